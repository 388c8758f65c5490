// Eight threads share a handle, each with its own stream, and make fresh descriptors for every
// matmul. Every call must count, and memory must stay flat. With CUTOVER_TEST_ALL they make 100,000
// calls in all, and otherwise 4,000.
#include "core/memory.h"
#include "matrix.h"

#include <malloc.h>
#include <pthread.h>

// K is deep enough for a gradient to need scratch memory.
enum { THREADS = 8, ROUNDS = 5, SIZE = 8, K = 160, GROWTH_LIMIT = 1 << 20 };

static ctoblasLtHandle_t handle;
static int calls_per_round;

struct worker {
    pthread_t thread;
    ctoStream_t stream;
    struct array ones, d, gradient;
    int expected[SIZE]; // for each column of D, how often a product was added to it
};

static void add_product(struct worker *worker, int n, bool with_gradient) {
    ctoblasLtMatmulDesc_t descriptor;
    ctoblasLtMatmulPreference_t preference;
    ctoblasLtMatrixLayout_t a, b, d;
    MUST(ctoblasLtMatmulDescCreate(&descriptor, CTOBLAS_COMPUTE_32F, CTO_R_32F));
    MUST(ctoblasLtMatmulPreferenceCreate(&preference));
    MUST(ctoblasLtMatrixLayoutCreate(&a, CTO_R_32F, SIZE, K, SIZE));
    MUST(ctoblasLtMatrixLayoutCreate(&b, CTO_R_32F, K, n, K));
    MUST(ctoblasLtMatrixLayoutCreate(&d, CTO_R_32F, SIZE, n, SIZE));
    if (with_gradient) {
        SET_MATMUL(descriptor, EPILOGUE, int32_t, CTOBLASLT_EPILOGUE_BGRADA);
        SET_MATMUL(descriptor, BIAS_POINTER, void *, array_pointer(&worker->gradient, 0));
    }
    ctoblasLtMatmulHeuristicResult_t best;
    void *ones = array_pointer(&worker->ones, 0), *sums = array_pointer(&worker->d, 0);
    MUST(ctoblasLtMatmulAlgoGetHeuristic(handle, descriptor, a, b, d, d, preference, 1, &best,
                                         &(int){0}));
    MUST(ctoblasLtMatmul(handle, descriptor, &(float){1}, ones, a, ones, b, &(float){1}, sums, d,
                         sums, d, &best.algo, NULL, 0, worker->stream));
    MUST(ctoblasLtMatmulDescDestroy(descriptor));
    MUST(ctoblasLtMatmulPreferenceDestroy(preference));
    MUST(ctoblasLtMatrixLayoutDestroy(a));
    MUST(ctoblasLtMatrixLayoutDestroy(b));
    MUST(ctoblasLtMatrixLayoutDestroy(d));
    for (int column = 0; column < n; column++)
        worker->expected[column]++;
}

static void *work(void *argument) {
    struct worker *worker = argument;
    for (int call = 0; call < calls_per_round; call++)
        add_product(worker, 1 + call % SIZE, call % 3 == 0);
    MUST(ctoStreamSynchronize(worker->stream));
    return NULL;
}

static struct array filled(size_t count, double value) {
    struct array array = array_create(CTO_R_32F, count, 0, false);
    for (size_t i = 0; i < count; i++)
        array_set(&array, i, value);
    array_upload(&array);
    return array;
}

static void check_and_destroy(struct worker *worker) {
    array_download(&worker->d);
    array_download(&worker->gradient);
    for (int column = 0; column < SIZE; column++)
        for (int row = 0; row < SIZE; row++)
            EXPECT(
                array_take(&worker->d, "D", column * SIZE + row, K * worker->expected[column], 0));
    for (int row = 0; row < SIZE; row++)
        EXPECT(array_take(&worker->gradient, "gradient", row, K, 0));
    array_destroy(&worker->ones), array_destroy(&worker->d), array_destroy(&worker->gradient);
    MUST(ctoStreamDestroy(worker->stream));
}

static long long bytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (long long)heap.uordblks + (long long)heap.hblkhd + (long long)cto_memory_device_bytes();
}

int main(void) {
    calls_per_round = (getenv("CUTOVER_TEST_ALL") ? 100000 : 4000) / THREADS / ROUNDS;
    MUST(ctoblasLtCreate(&handle));
    struct worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.ones = filled((size_t)SIZE * K, 1),
                                     .d = filled((size_t)SIZE * SIZE, 0),
                                     .gradient = filled(SIZE, 0)};
        MUST(ctoStreamCreate(&workers[i].stream));
    }

    long long after_first_round = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < THREADS; i++)
            MUST(pthread_create(&workers[i].thread, NULL, work, &workers[i]));
        for (int i = 0; i < THREADS; i++)
            MUST(pthread_join(workers[i].thread, NULL));
        if (round == 0)
            after_first_round = bytes_in_use();
    }
    long long growth = bytes_in_use() - after_first_round;
    printf("%d matmuls; memory grew by %lld bytes after the first fifth\n",
           calls_per_round * THREADS * ROUNDS, growth);
    EXPECT(growth < GROWTH_LIMIT);

    for (int i = 0; i < THREADS; i++)
        check_and_destroy(&workers[i]);
    MUST(ctoblasLtDestroy(handle));
    return 0;
}
