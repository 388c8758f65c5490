// The `tiny` path: tiny.cl, for large batches of products that would leave a tile nearly empty.
#include "blaslt/opencl/finish.h"
#include "blaslt/opencl/paths.h"
#include "blaslt/opencl/problem.h"
#include "core/error.h"
#include "core/opencl/program.h"

enum { THREADS = 64, MAX_SIDE = 32, MAX_PRODUCTS = 2048, WORTHWHILE_BATCHES = 256 };

static const char *plan_tiny(const struct cto_device *device, const struct cto_matmul *matmul,
                             struct cto_matmul_plan *plan) {
    if (device->is_cpu || device->memory_mode == CTO_MEMORY_BUFFER)
        return "it is for GPUs with real addresses";
    if ((double)matmul->m * matmul->n * matmul->batch_count > INT32_MAX)
        return "D is too large";
    plan->is_reluctant = matmul->batch_count < WORTHWHILE_BATCHES || matmul->m > MAX_SIDE ||
                         matmul->n > MAX_SIDE || matmul->k > MAX_SIDE ||
                         matmul->m * matmul->n * matmul->k > MAX_PRODUCTS;
    return NULL;
}

static ctoError_t launch_tiny(const struct cto_device *device, const struct cto_matmul *matmul,
                              const struct cto_matmul_plan *plan, void *scratch,
                              ctoStream_t stream) {
    (void)plan, (void)scratch;
    struct cto_options options;
    cto_options_if_worthwhile(&options, device, matmul);
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get("blaslt/opencl/tiny.cl", options.text, "multiply_tiny", &kernel));
    cto_problem problem = {matmul->m, matmul->n, matmul->k, matmul->batch_count,
                           1,         matmul->a, matmul->b, matmul->epilogue};
    size_t elements = (size_t)matmul->m * matmul->n * matmul->batch_count;
    struct cto_grid grid = {{(elements + THREADS - 1) / THREADS}, {THREADS}};
    return cto_kernel_launch(kernel, stream, &grid, &CTO_VALUE(problem), 1);
}

const struct cto_matmul_path cto_tiny_path = {
    .name = "tiny", .id = 9, .plan = plan_tiny, .launch = launch_tiny};
