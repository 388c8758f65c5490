/* Every way to make or to size a plan becomes one request, which is checked in one place. */
#include "libraries/fft/plan.h"

#include "core/device.h"
#include "core/log.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

struct entry {
    struct entry *next;
    ctofftHandle handle;
    struct cto_fft_plan plan;
};

static struct {
    pthread_mutex_t lock;
    struct entry *first;
    ctofftHandle last_handle;
} plans = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Under the lock. It holds NULL if there is no such plan. */
static struct entry **link_to(ctofftHandle handle) {
    struct entry **link = &plans.first;
    while (*link && (*link)->handle != handle)
        link = &(*link)->next;
    return link;
}

static bool exchange(ctofftHandle handle, struct cto_fft_plan *plan, bool stores) {
    pthread_mutex_lock(&plans.lock);
    struct entry *entry = *link_to(handle);
    if (entry && stores)
        entry->plan = *plan;
    else if (entry)
        *plan = entry->plan;
    pthread_mutex_unlock(&plans.lock);
    return entry != NULL;
}

bool cto_fft_plan_find(ctofftHandle handle, struct cto_fft_plan *plan) {
    return exchange(handle, plan, false);
}

ctofftResult ctofftCreate(ctofftHandle *plan) {
    if (!plan)
        return CTOFFT_INVALID_VALUE;
    if (cto_device_get(NULL) != ctoSuccess)
        return CTOFFT_SETUP_FAILED;
    struct entry *entry = malloc(sizeof *entry);
    if (!entry)
        return CTOFFT_ALLOC_FAILED;
    pthread_mutex_lock(&plans.lock);
    plans.last_handle = plans.last_handle % INT_MAX + 1;
    *entry = (struct entry){.next = plans.first, .handle = plans.last_handle};
    *plan = entry->handle;
    plans.first = entry;
    pthread_mutex_unlock(&plans.lock);
    return CTOFFT_SUCCESS;
}

/* To cuFFT, -1 stands for no plan. */
ctofftResult ctofftDestroy(ctofftHandle plan) {
    pthread_mutex_lock(&plans.lock);
    struct entry **link = link_to(plan), *entry = *link;
    if (entry)
        *link = entry->next;
    pthread_mutex_unlock(&plans.lock);
    const ctofftResult status = entry || plan == -1 ? CTOFFT_SUCCESS : CTOFFT_INVALID_PLAN;
    free(entry);
    return status;
}

ctofftResult ctofftSetStream(ctofftHandle plan, ctoStream_t stream) {
    struct cto_fft_plan found;
    if (!cto_fft_plan_find(plan, &found))
        return CTOFFT_INVALID_PLAN;
    found.stream = stream;
    return exchange(plan, &found, true) ? CTOFFT_SUCCESS : CTOFFT_INVALID_PLAN;
}

static ctofftResult require_plan(ctofftHandle plan) {
    return cto_fft_plan_find(plan, &(struct cto_fft_plan){0}) ? CTOFFT_SUCCESS
                                                              : CTOFFT_INVALID_PLAN;
}

ctofftResult ctofftSetAutoAllocation(ctofftHandle plan, int allocates) {
    (void)allocates;
    return require_plan(plan);
}

ctofftResult ctofftSetWorkArea(ctofftHandle plan, void *area) {
    (void)area;
    return require_plan(plan);
}

/* A transform takes what it needs from its stream's scratch memory. */
static ctofftResult tell_work_size(ctofftResult status, size_t *work_size) {
    if (status == CTOFFT_SUCCESS && work_size)
        *work_size = 0;
    return status == CTOFFT_SUCCESS && !work_size ? CTOFFT_INVALID_VALUE : status;
}

ctofftResult ctofftGetSize(ctofftHandle plan, size_t *work_size) {
    struct cto_fft_plan found;
    const bool is_made = cto_fft_plan_find(plan, &found) && found.type;
    return tell_work_size(is_made ? CTOFFT_SUCCESS : CTOFFT_INVALID_PLAN, work_size);
}

ctofftResult ctofftGetVersion(int *version) {
    if (version)
        *version = CTOFFT_VERSION;
    return version ? CTOFFT_SUCCESS : CTOFFT_INVALID_VALUE;
}

ctofftResult ctofftGetProperty(libraryPropertyType type, int *value) {
    static const int values[] = {CTOFFT_VER_MAJOR, CTOFFT_VER_MINOR, CTOFFT_VER_PATCH};
    if (!value || (unsigned)type > PATCH_LEVEL)
        return value ? CTOFFT_INVALID_TYPE : CTOFFT_INVALID_VALUE;
    *value = values[type];
    return CTOFFT_SUCCESS;
}

/* Requests */

struct layout {
    long embed[3], stride, distance;
};

/* The arrays hold `rank` values. */
struct request {
    int rank;
    long n[3];
    ctofftType type;
    long batch;
    bool has_layouts;
    struct layout input, output;
};

void cto_fft_pack_steps(struct cto_fft_array *array, const long embed[4], long stride) {
    for (int axis = 3; axis >= 0; stride *= embed[axis--])
        array->steps[axis] = stride;
}

/* An array far larger than any memory would overflow the offsets. */
static const double largest_span = 0x1p56;

static ctofftResult describe_array(const struct request *request, const struct layout *layout,
                                   bool is_real, bool is_half, struct cto_fft_array *array) {
    *array = (struct cto_fft_array){.extents = {request->batch, 1, 1, 1}, .parts = is_real ? 1 : 2};
    long *extents = array->extents + 4 - request->rank;
    for (int i = 0; i < request->rank; i++)
        extents[i] = request->n[i];
    array->width = is_half ? array->extents[3] / 2 + 1 : array->extents[3];
    long embed[4] = {1, array->extents[1], array->extents[2], array->width};
    for (int i = 1; request->has_layouts && i < request->rank; i++) {
        if (layout->embed[i] < 1)
            return CTOFFT_INVALID_SIZE;
        embed[4 - request->rank + i] = layout->embed[i];
    }
    const long stride = request->has_layouts ? layout->stride : 1;
    const long distance = request->has_layouts ? layout->distance : 1;
    if (stride < 1 || distance < 1)
        return CTOFFT_INVALID_VALUE;
    const double span = (double)embed[1] * (double)embed[2] * (double)embed[3] * (double)stride;
    const double count =
        (double)array->extents[1] * (double)array->extents[2] * (double)array->extents[3];
    if ((count + span + (double)distance) * (double)request->batch > largest_span)
        return CTOFFT_INVALID_SIZE;
    cto_fft_pack_steps(array, embed, stride);
    if (request->has_layouts && request->batch > 1)
        array->steps[0] = distance;
    return CTOFFT_SUCCESS;
}

static ctofftResult describe(const struct request *request, struct cto_fft_plan *plan) {
    const ctofftType type = request->type;
    const bool is_from_real = type == CTOFFT_R2C || type == CTOFFT_D2Z;
    const bool is_to_real = type == CTOFFT_C2R || type == CTOFFT_Z2D;
    if (request->rank < 1 || request->rank > 3)
        return CTOFFT_INVALID_VALUE;
    if (request->batch < 1)
        return CTOFFT_INVALID_SIZE;
    for (int i = 0; i < request->rank; i++)
        if (request->n[i] < 1)
            return CTOFFT_INVALID_SIZE;
    if (!is_from_real && !is_to_real && type != CTOFFT_C2C && type != CTOFFT_Z2Z)
        return CTOFFT_INVALID_TYPE;
    plan->type = type;
    plan->is_basic = !request->has_layouts;
    plan->device = cto_current_device();
    plan->fft.is_double = type == CTOFFT_D2Z || type == CTOFFT_Z2D || type == CTOFFT_Z2Z;
    const struct cto_device *device;
    if (cto_device_get(&device) != ctoSuccess)
        return CTOFFT_SETUP_FAILED;
    if (plan->fft.is_double && !device->has_fp64) {
        cto_report("cuFFT: %s has no double precision", device->name);
        return CTOFFT_NOT_SUPPORTED;
    }
    const ctofftResult status =
        describe_array(request, &request->input, is_from_real, is_to_real, &plan->fft.from);
    return status
               ? status
               : describe_array(request, &request->output, is_to_real, is_from_real, &plan->fft.to);
}

static ctofftResult make(ctofftHandle handle, struct request request, size_t *work_size) {
    struct cto_fft_plan plan;
    if (!cto_fft_plan_find(handle, &plan) || plan.type)
        return CTOFFT_INVALID_PLAN;
    const ctofftResult status =
        tell_work_size(describe(&request, &plan), work_size ? work_size : &(size_t){0});
    return status || exchange(handle, &plan, true) ? status : CTOFFT_INVALID_PLAN;
}

static ctofftResult create_and_make(ctofftHandle *handle, struct request request) {
    ctofftResult status = ctofftCreate(handle);
    if (status == CTOFFT_SUCCESS && (status = make(*handle, request, NULL)) != CTOFFT_SUCCESS)
        ctofftDestroy(*handle);
    return status;
}

static ctofftResult estimate(struct request request, size_t *work_size) {
    return tell_work_size(describe(&request, &(struct cto_fft_plan){0}), work_size);
}

static ctofftResult measure(ctofftHandle plan, struct request request, size_t *work_size) {
    return require_plan(plan) ? CTOFFT_INVALID_PLAN : estimate(request, work_size);
}

static struct request plain(int rank, long nx, long ny, long nz, ctofftType type, long batch) {
    return (struct request){.rank = rank, .n = {nx, ny, nz}, .type = type, .batch = batch};
}

/* Both widths of integer come as `const void *`, with the size of one. */
static void read_sizes(long sizes[3], const void *given, size_t size, int rank) {
    for (int i = 0; given && i < rank && i < 3; i++)
        sizes[i] =
            size == sizeof(int) ? ((const int *)given)[i] : (long)((const long long *)given)[i];
}

static struct request many(size_t size, int rank, const void *n, const void *input_embed,
                           long input_stride, long input_distance, const void *output_embed,
                           long output_stride, long output_distance, ctofftType type, long batch) {
    struct request request = plain(rank, 0, 0, 0, type, batch);
    request.has_layouts = input_embed && output_embed;
    request.input = (struct layout){.stride = input_stride, .distance = input_distance};
    request.output = (struct layout){.stride = output_stride, .distance = output_distance};
    read_sizes(request.n, n, size, rank);
    read_sizes(request.input.embed, input_embed, size, rank);
    read_sizes(request.output.embed, output_embed, size, rank);
    return request;
}

#define MANY(type)                                                                    \
    many(sizeof *n, rank, n, input_embed, input_stride, input_distance, output_embed, \
         output_stride, output_distance, type, batch)

static ctofftResult find_type(ctoDataType input, ctoDataType output, ctoDataType execution,
                              ctofftType *type) {
    const bool is_double = execution == CTO_C_64F || execution == CTO_R_64F;
    const ctoDataType real = is_double ? CTO_R_64F : CTO_R_32F,
                      pair = is_double ? CTO_C_64F : CTO_C_32F;
    if (execution == CTO_C_16F || execution == CTO_C_16BF) {
        cto_report("cuFFT: transforms in 16-bit floats are not supported");
        return CTOFFT_NOT_SUPPORTED;
    }
    if ((execution != pair && execution != real) || (input != pair && output != pair) ||
        (input != pair && input != real) || (output != pair && output != real))
        return CTOFFT_INVALID_TYPE;
    const ctofftType types[2][3] = {{CTOFFT_C2C, CTOFFT_R2C, CTOFFT_C2R},
                                    {CTOFFT_Z2Z, CTOFFT_D2Z, CTOFFT_Z2D}};
    *type = types[is_double][(input == real) + 2 * (output == real)];
    return CTOFFT_SUCCESS;
}

ctofftResult ctofftPlan1d(ctofftHandle *plan, int nx, ctofftType type, int batch) {
    return create_and_make(plan, plain(1, nx, 0, 0, type, batch));
}

ctofftResult ctofftPlan2d(ctofftHandle *plan, int nx, int ny, ctofftType type) {
    return create_and_make(plan, plain(2, nx, ny, 0, type, 1));
}

ctofftResult ctofftPlan3d(ctofftHandle *plan, int nx, int ny, int nz, ctofftType type) {
    return create_and_make(plan, plain(3, nx, ny, nz, type, 1));
}

ctofftResult ctofftPlanMany(ctofftHandle *plan, CTO_FFT_LAYOUTS(int)) {
    return create_and_make(plan, MANY(type));
}

ctofftResult ctofftMakePlan1d(ctofftHandle plan, int nx, ctofftType type, int batch,
                              size_t *work_size) {
    return make(plan, plain(1, nx, 0, 0, type, batch), work_size);
}

ctofftResult ctofftMakePlan2d(ctofftHandle plan, int nx, int ny, ctofftType type,
                              size_t *work_size) {
    return make(plan, plain(2, nx, ny, 0, type, 1), work_size);
}

ctofftResult ctofftMakePlan3d(ctofftHandle plan, int nx, int ny, int nz, ctofftType type,
                              size_t *work_size) {
    return make(plan, plain(3, nx, ny, nz, type, 1), work_size);
}

ctofftResult ctofftMakePlanMany(ctofftHandle plan, CTO_FFT_LAYOUTS(int), size_t *work_size) {
    return make(plan, MANY(type), work_size);
}

ctofftResult ctofftMakePlanMany64(ctofftHandle plan, CTO_FFT_LAYOUTS(long long),
                                  size_t *work_size) {
    return make(plan, MANY(type), work_size);
}

ctofftResult ctofftXtMakePlanMany(ctofftHandle plan, CTO_FFT_TYPED_LAYOUTS) {
    ctofftType type;
    const ctofftResult status = find_type(input_type, output_type, execution_type, &type);
    return status ? status : make(plan, MANY(type), work_size);
}

ctofftResult ctofftEstimate1d(int nx, ctofftType type, int batch, size_t *work_size) {
    return estimate(plain(1, nx, 0, 0, type, batch), work_size);
}

ctofftResult ctofftEstimate2d(int nx, int ny, ctofftType type, size_t *work_size) {
    return estimate(plain(2, nx, ny, 0, type, 1), work_size);
}

ctofftResult ctofftEstimate3d(int nx, int ny, int nz, ctofftType type, size_t *work_size) {
    return estimate(plain(3, nx, ny, nz, type, 1), work_size);
}

ctofftResult ctofftEstimateMany(CTO_FFT_LAYOUTS(int), size_t *work_size) {
    return estimate(MANY(type), work_size);
}

ctofftResult ctofftGetSize1d(ctofftHandle plan, int nx, ctofftType type, int batch,
                             size_t *work_size) {
    return measure(plan, plain(1, nx, 0, 0, type, batch), work_size);
}

ctofftResult ctofftGetSize2d(ctofftHandle plan, int nx, int ny, ctofftType type,
                             size_t *work_size) {
    return measure(plan, plain(2, nx, ny, 0, type, 1), work_size);
}

ctofftResult ctofftGetSize3d(ctofftHandle plan, int nx, int ny, int nz, ctofftType type,
                             size_t *work_size) {
    return measure(plan, plain(3, nx, ny, nz, type, 1), work_size);
}

ctofftResult ctofftGetSizeMany(ctofftHandle plan, CTO_FFT_LAYOUTS(int), size_t *work_size) {
    return measure(plan, MANY(type), work_size);
}

ctofftResult ctofftGetSizeMany64(ctofftHandle plan, CTO_FFT_LAYOUTS(long long), size_t *work_size) {
    return measure(plan, MANY(type), work_size);
}

ctofftResult ctofftXtGetSizeMany(ctofftHandle plan, CTO_FFT_TYPED_LAYOUTS) {
    ctofftType type;
    const ctofftResult status = find_type(input_type, output_type, execution_type, &type);
    return status ? status : measure(plan, MANY(type), work_size);
}
