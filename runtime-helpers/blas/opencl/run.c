/* Runs a BLAS problem on CLBlast or on the kernels of kernels.cl. A program is built for each
 * arithmetic, in up to three forms, from plain to general; all else is an argument. */
#include "blas/backend.h"
#include "blas/opencl/clblast.h"
#include "core/error.h"
#include "core/opencl/program.h"

static const char *const kernel_names[] = {
    [CTO_COMBINE] = "combine",     [CTO_MULTIPLY] = "multiply_arrays",
    [CTO_SOLVE] = "solve",         [CTO_ROTATE] = "rotate_pairs",
    [CTO_REDUCE] = "reduce",       [CTO_CONCLUDE] = "conclude",
    [CTO_FACTOR_LU] = "factor_lu", [CTO_FACTOR_QR] = "factor_qr",
    [CTO_PERMUTE] = "permute",     [CTO_FIND_SINGULAR] = "find_singular",
};

/* Oclgrind is a CPU device with only buffers. It gets real teams, so that it checks them. */
static int lanes_for(const struct cto_device *device) {
    if (device->is_cpu)
        return device->memory_mode == CTO_MEMORY_BUFFER ? 64 : 1;
    return device->max_group_size >= 256 ? 256 : 64;
}

/* Sums are shared out until the device is full, as long as each lane keeps a few terms. Where A
 * runs along its rows, sharing is also what makes neighbouring lanes read neighbouring memory. */
static int32_t split_for(const struct cto_device *device, const cto_blas_problem *problem,
                         int lanes) {
    const cto_array *a = &problem->a;
    int64_t band = 2 * (a->below > a->above ? a->below : a->above) + 1;
    int64_t terms = band < problem->k ? band : problem->k;
    int64_t elements = problem->m * problem->n * problem->batch_count,
            wanted = (int64_t)device->compute_units * 2048;
    bool runs_across = a->column_step == 1 && a->row_step != 1;
    int32_t most = runs_across || elements < 8 ? lanes : lanes / 8, split = 1;
    while (split < most && (int64_t)split * 4 <= terms &&
           (elements * split < wanted || (runs_across && split < 32)))
        split *= 2;
    return split;
}

static ctoError_t find_kernel(const struct cto_device *device, const cto_blas_problem *problem,
                              int arithmetic, struct cto_kernel **kernel) {
    const char *name = kernel_names[problem->operation];
    bool is_alone = !device->is_cpu;
    char options[192];
    snprintf(options, sizeof options,
             "-DCTO_ARITHMETIC=%d -DCTO_OWN_TYPES=%d -DCTO_PLAIN=%d -DCTO_LANES=%d%s%s%s",
             arithmetic, cto_blas_has_own_types(problem, arithmetic),
             cto_blas_is_plain(problem, arithmetic), lanes_for(device),
             is_alone ? " -DCTO_ONLY=cto_" : "", is_alone ? name : "",
             device->has_exact_divide ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
    return cto_kernel_get("blas/opencl/kernels.cl", options, is_alone ? "only" : name, kernel);
}

ctoError_t cto_backend_run_blas(const struct cto_device *device, const cto_blas_problem *problem,
                                int arithmetic, ctoStream_t stream) {
    ctoError_t status;
    if (cto_blas_try_clblast(device, problem, arithmetic, stream, &status))
        return status;

    int lanes = lanes_for(device);
    struct cto_kernel *kernel;
    CTO_TRY(find_kernel(device, problem, arithmetic, &kernel));

    cto_blas_problem argument = *problem;
    argument.split = problem->operation == CTO_MULTIPLY ? split_for(device, problem, lanes) : 1;
    if (problem->operation == CTO_SOLVE && problem->m <= CTO_SOLVE_BLOCK && lanes > 1)
        argument.split = CTO_SOLVE_BLOCK;
    struct cto_argument arguments[] = {
        CTO_VALUE(argument),
        CTO_POINTER((void *)problem->a.address),
        CTO_POINTER((void *)problem->b.address),
        CTO_POINTER((void *)problem->c.address),
        CTO_POINTER((void *)problem->d.address),
        CTO_POINTER((void *)problem->alpha.address),
        CTO_POINTER((void *)problem->beta.address),
    };
    struct cto_grid grid = {{cto_blas_team_count(&argument, lanes)}, {lanes}};
    return cto_kernel_launch(kernel, stream, &grid, arguments,
                             sizeof arguments / sizeof *arguments);
}
