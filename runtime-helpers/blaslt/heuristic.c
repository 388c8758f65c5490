// Ranks the paths for a problem that is described but has no data yet, and remembers the answers.
// The first is the one that a matmul with no algorithm would take.
#include "blaslt/algorithm.h"
#include "blaslt/descriptors.h"
#include "blaslt/handle.h"
#include "blaslt/plan.h"
#include "blaslt/validate.h"

#include <pthread.h>
#include <stdlib.h>

// The descriptors, word for word.
struct question {
    ctoblasLtMatmulDescOpaque_t descriptor;
    ctoblasLtMatrixLayoutOpaque_t a, b, c, d;
    ctoblasLtMatmulPreferenceOpaque_t preference;
    int64_t device;
};

struct answer {
    int count;
    int ids[CTO_MAX_PATHS];
};

// Each question has one slot, and takes it from whichever held it before.
static struct {
    pthread_mutex_t lock;
    size_t capacity;
    struct slot {
        struct question question;
        struct answer answer; // of count 0 in a free slot
    } *slots;                 // allocated at first use
} cache = {.lock = PTHREAD_MUTEX_INITIALIZER, .capacity = 8192};

// Needs the lock. NULL where there is no cache.
static struct slot *slot_for(const struct question *question) {
    if (!cache.capacity ||
        (!cache.slots && !(cache.slots = calloc(cache.capacity, sizeof *cache.slots))))
        return NULL;
    uint64_t words[sizeof *question / sizeof(uint64_t)], hash = 0;
    memcpy(words, question, sizeof words);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = (hash ^ hash >> 32 ^ words[i]) * 0x9e3779b97f4a7c15;
    return &cache.slots[(hash >> 24) % cache.capacity];
}

static bool recall(const struct question *question, struct answer *answer) {
    pthread_mutex_lock(&cache.lock);
    const struct slot *slot = slot_for(question);
    bool found = slot && slot->answer.count && !memcmp(&slot->question, question, sizeof *question);
    if (found)
        *answer = slot->answer;
    pthread_mutex_unlock(&cache.lock);
    return found;
}

static void remember(const struct question *question, const struct answer *answer) {
    pthread_mutex_lock(&cache.lock);
    struct slot *slot = slot_for(question);
    if (slot)
        *slot = (struct slot){*question, *answer};
    pthread_mutex_unlock(&cache.lock);
}

ctoblasStatus_t ctoblasLtHeuristicsCacheGetCapacity(size_t *capacity) {
    if (!capacity)
        return CTO_BLAS_INVALID("there is no place for the capacity");
    pthread_mutex_lock(&cache.lock);
    *capacity = cache.capacity;
    pthread_mutex_unlock(&cache.lock);
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasLtHeuristicsCacheSetCapacity(size_t capacity) {
    pthread_mutex_lock(&cache.lock);
    free(cache.slots);
    cache.slots = NULL;
    cache.capacity = capacity;
    pthread_mutex_unlock(&cache.lock);
    return CTOBLAS_STATUS_SUCCESS;
}

// A made-up address that has just this alignment.
static const void *aligned_to(uint32_t alignment) {
    return (const void *)(uintptr_t)(1024 + alignment);
}

// The snapshot of a call with an alpha of 1 and a beta of 0.
static ctoblasStatus_t describe(struct cto_matmul_call call,
                                const struct cto_preference *preference,
                                struct cto_matmul *matmul) {
    static _Alignas(256) const double zero[2];
    call.alpha = call.beta = zero;
    call.a = aligned_to(preference->a_alignment);
    call.b = aligned_to(preference->b_alignment);
    call.c = aligned_to(preference->c_alignment);
    call.d = aligned_to(preference->d_alignment);
    CTO_BLAS_TRY(cto_matmul_validate(&call, matmul));
    if (!matmul->epilogue.alpha.address)
        matmul->epilogue.alpha = cto_factor_one(matmul->arithmetic);
    // An empty D runs no path, and paths are promised that they never see one.
    matmul->m += matmul->m == 0;
    matmul->n += matmul->n == 0;
    matmul->batch_count += matmul->batch_count == 0;
    return CTOBLAS_STATUS_SUCCESS;
}

static void offer(struct answer *answer, int id, const struct cto_matmul *matmul,
                  const struct cto_preference *preference) {
    ctoblasLtMatmulAlgo_t algo = cto_algorithm_make(id, matmul);
    // A program that insists on tensor cores still runs, on a device that has none.
    uint64_t allowed = preference->implementation_mask | CTOBLASLT_NUMERICAL_IMPL_FLAGS_FMA;
    if (answer->count < CTO_MAX_PATHS && !(cto_algorithm_flags(&algo) & ~allowed))
        answer->ids[answer->count++] = id;
}

// Tuners often time an algorithm's first call, which builds its kernel, and so pick at random. They
// are offered only the paths that can rival the first, so that such a pick costs little.
static bool is_rival(const struct cto_matmul_plan *plan, const struct answer *answer) {
    if (!answer->count)
        return true;
    bool is_last_resort = !plan->path->plan;
    return !plan->is_reluctant && !is_last_resort &&
           plan->path->uses_tensor_cores == cto_path_with_id(answer->ids[0])->uses_tensor_cores;
}

static ctoblasStatus_t rank(const struct cto_matmul *matmul,
                            const struct cto_preference *preference, struct answer *answer) {
    const struct cto_device *device;
    struct cto_matmul_plan best, other;
    CTO_BLAS_TRY(cto_blas_status(cto_device_get(&device)));
    CTO_BLAS_TRY(cto_plan(device, matmul, NULL, &best));
    offer(answer, best.path->id, matmul, preference);
    bool lists_all = preference->search_mode == CTOBLASLT_SEARCH_LIMITED_BY_ALGO_ID;
    for (const struct cto_matmul_path *const *path = cto_matmul_paths; *path; path++)
        if (*path != best.path && !cto_plan_with(*path, device, matmul, &other) &&
            (lists_all || is_rival(&other, answer)))
            offer(answer, (*path)->id, matmul, preference);
    return CTOBLAS_STATUS_SUCCESS;
}

static void fill_result(ctoblasLtMatmulHeuristicResult_t *result) {
    result->workspaceSize = 0;
    result->state = CTOBLAS_STATUS_SUCCESS;
    result->wavesCount = 1;
}

ctoblasStatus_t
ctoblasLtMatmulAlgoGetHeuristic(ctoblasLtHandle_t handle, ctoblasLtMatmulDesc_t descriptor,
                                ctoblasLtMatrixLayout_t a_layout, ctoblasLtMatrixLayout_t b_layout,
                                ctoblasLtMatrixLayout_t c_layout, ctoblasLtMatrixLayout_t d_layout,
                                ctoblasLtMatmulPreference_t preference, int capacity,
                                ctoblasLtMatmulHeuristicResult_t results[], int *count) {
    CTO_BLAS_TRY(cto_blaslt_begin(__func__, handle));
    if (!preference || capacity <= 0 || !results || !count)
        return CTO_BLAS_INVALID("the heuristic needs a preference, and room for a result");
    *count = 0;
    struct cto_preference wishes = CTO_READ(struct cto_preference, preference);
    struct cto_matmul_call call = {descriptor, a_layout, b_layout, c_layout, .d_layout = d_layout};
    struct cto_matmul matmul;
    CTO_BLAS_TRY(describe(call, &wishes, &matmul));

    struct question question = {
        *descriptor, *a_layout,   *b_layout,           *(c_layout ? c_layout : d_layout),
        *d_layout,   *preference, cto_current_device()};
    struct answer answer = {0};
    if (recall(&question, &answer)) {
        cto_blaslt_log(CTO_BLASLT_INFO, "the heuristic's answer comes from its cache");
    } else {
        CTO_BLAS_TRY(rank(&matmul, &wishes, &answer));
        remember(&question, &answer);
    }

    bool is_limited = wishes.search_mode == CTOBLASLT_SEARCH_LIMITED_BY_ALGO_ID;
    const struct cto_matmul_path *only = is_limited ? cto_algorithm_path(&results[0].algo) : NULL;
    for (int i = 0; i < answer.count && *count < capacity; i++) {
        if (only && only->id != answer.ids[i])
            continue;
        results[*count] =
            (ctoblasLtMatmulHeuristicResult_t){.algo = cto_algorithm_make(answer.ids[i], &matmul)};
        fill_result(&results[(*count)++]);
    }
    for (int i = *count; i < capacity; i++)
        results[i].state = CTOBLAS_STATUS_NOT_SUPPORTED;
    return *count ? CTOBLAS_STATUS_SUCCESS
                  : CTO_BLAS_UNSUPPORTED("the preference rules out every algorithm");
}

ctoblasStatus_t ctoblasLtMatmulAlgoCheck(ctoblasLtHandle_t handle, ctoblasLtMatmulDesc_t descriptor,
                                         ctoblasLtMatrixLayout_t a_layout,
                                         ctoblasLtMatrixLayout_t b_layout,
                                         ctoblasLtMatrixLayout_t c_layout,
                                         ctoblasLtMatrixLayout_t d_layout,
                                         const ctoblasLtMatmulAlgo_t *algo,
                                         ctoblasLtMatmulHeuristicResult_t *result) {
    CTO_BLAS_TRY(cto_blaslt_begin(__func__, handle));
    if (!algo || !result)
        return CTO_BLAS_INVALID("the check needs an algorithm, and room for its result");
    struct cto_matmul_call call = {descriptor, a_layout, b_layout, c_layout, .d_layout = d_layout};
    struct cto_matmul matmul;
    const struct cto_device *device;
    CTO_BLAS_TRY(describe(call, &(struct cto_preference){0}, &matmul));
    CTO_BLAS_TRY(cto_blas_status(cto_device_get(&device)));

    const struct cto_matmul_path *path = cto_algorithm_path(algo);
    struct cto_matmul_plan plan;
    const char *refusal = path ? cto_plan_with(path, device, &matmul, &plan) : NULL;
    if (refusal)
        return CTO_BLAS_UNSUPPORTED("algorithm %d (%s) cannot serve this matmul: %s", path->id,
                                    path->name, refusal);
    fill_result(result);
    return CTOBLAS_STATUS_SUCCESS;
}
