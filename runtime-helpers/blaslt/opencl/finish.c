// Launches the kernels that take a whole snapshot, and the passes of blaslt/backend.h with them.
#include "blaslt/opencl/finish.h"

#include "blaslt/backend.h"
#include "blaslt/layout.h"
#include "blaslt/opencl/problem.h"
#include "blaslt/opencl/tiled/row_sums.h"
#include "core/error.h"
#include "core/opencl/program.h"
#include "core/scratch.h"

// Below this many elements, one general kernel serves every type and epilogue: building a special
// one would take longer than thousands of calls.
enum { SPECIALIZE_FROM = 256 * 256 };

// A row is summed in up to this many interleaved parts, so that few rows still fill a device.
enum { MAX_ROW_PARTS = 64 };

static const char finish_file[] = "blaslt/opencl/finish.cl";

bool cto_is_worth_specializing(const struct cto_matmul *matmul) {
    double m = matmul->m, n = matmul->n, k = matmul->k;
    return (m * n + (m + n) * k / 8) * matmul->batch_count >= SPECIALIZE_FROM;
}

void cto_options_if_worthwhile(struct cto_options *options, const struct cto_device *device,
                               const struct cto_matmul *matmul) {
    if (cto_is_worth_specializing(matmul))
        cto_options_for_matmul(options, device, matmul);
    else
        cto_options_for_arithmetic(options, matmul);
}

static bool has_pointer_array(const struct cto_matmul *matmul) {
    return matmul->a.format.indirect || matmul->b.format.indirect ||
           matmul->epilogue.c.format.indirect || matmul->epilogue.d.format.indirect;
}

ctoError_t cto_launch_problem(const struct cto_device *device, const char *file, const char *name,
                              int block, const struct cto_matmul *matmul, int splits,
                              ctoStream_t stream) {
    bool binds = device->memory_mode == CTO_MEMORY_BUFFER;
    if (binds && has_pointer_array(matmul))
        return cto_error_explain(ctoErrorNotSupported,
                                 "this device cannot follow an array of pointers");
    size_t side = device->max_group_size >= 256 ? 16 : 8, tile = side * block;

    struct cto_options options;
    cto_options_if_worthwhile(&options, device, matmul);
    cto_options_define(&options, "SIDE", side);
    if (binds)
        cto_options_define(&options, "CTO_BIND_ADDRESSES", 1);
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get(file, options.text, name, &kernel));

    cto_problem problem = {matmul->m, matmul->n, matmul->k, matmul->batch_count,
                           splits,    matmul->a, matmul->b, matmul->epilogue};
#define BOUND(name, field) , CTO_POINTER((const void *)problem.field)
    const struct cto_argument arguments[] = {CTO_VALUE(problem) CTO_EACH_ADDRESS(BOUND)};
    size_t tiles =
        ((matmul->m - 1) / tile + 1) * ((matmul->n - 1) / tile + 1) * matmul->batch_count;
    struct cto_grid grid = {.groups = {tiles}, .group_size = {side * side}};
    return cto_kernel_launch(kernel, stream, &grid, arguments,
                             binds ? sizeof arguments / sizeof *arguments : 1);
}

enum cto_order cto_backend_packed_order(const struct cto_device *device) {
    return device->is_cpu ? CTO_ORDER_PANELS : CTO_ORDER_COLUMNS;
}

ctoError_t cto_backend_transform(const struct cto_device *device, const struct cto_matmul *pass,
                                 bool reads_a, ctoStream_t stream) {
    return cto_launch_problem(device, finish_file, "finish", 1, pass, reads_a ? 1 : 0, stream);
}

cto_epilogue cto_store_sums(const struct cto_matmul *matmul, void *sums) {
    return (cto_epilogue){.d = cto_dense_sums(sums, matmul),
                          .alpha = cto_factor_one(matmul->arithmetic)};
}

ctoError_t cto_finish_sums(const struct cto_device *device, const struct cto_matmul *matmul,
                           const void *sums, int splits, ctoStream_t stream) {
    struct cto_matmul pass = *matmul;
    pass.k = 0;
    pass.a = cto_dense_sums(sums, matmul);
    pass.b = (cto_matrix){0};
    return cto_launch_problem(device, finish_file, "finish", 1, &pass, splits, stream);
}

static ctoError_t fold_columns(const struct cto_device *device, const struct cto_matmul *pass,
                               ctoStream_t stream) {
    return cto_launch_problem(device, finish_file, "fold_columns", 1, pass, 1, stream);
}

ctoError_t cto_backend_sum_rows(const struct cto_device *device, const struct cto_matmul *pass,
                                ctoStream_t stream) {
    if (cto_row_sums_serve(device, pass))
        return cto_row_sums_launch(device, pass, stream);
    if (pass->k <= 2 * MAX_ROW_PARTS)
        return fold_columns(device, pass, stream);

    void *parts;
    size_t count = (size_t)pass->m * MAX_ROW_PARTS * pass->batch_count;
    CTO_TRY(cto_scratch_acquire(stream, count * cto_sum_size(pass->arithmetic), &parts));
    struct cto_matmul first = *pass, second = *pass;
    first.n = second.k = MAX_ROW_PARTS;
    first.epilogue.d = second.a = cto_dense_sums(parts, &first);
    ctoError_t error = fold_columns(device, &first, stream);
    if (error == ctoSuccess)
        error = fold_columns(device, &second, stream);
    cto_scratch_release(stream, parts);
    return error;
}
