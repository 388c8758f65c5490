/* Runs a BLAS problem on the kernels of kernels.cl. A program is built for each
 * arithmetic, in up to three forms, from plain to general; all else is an argument. */
#include "blas/backend.h"
#include "core/error.h"
#include "core/opencl/program.h"

static const char *const kernel_names[] = {
    [CTO_COMBINE] = "combine",
    [CTO_MULTIPLY] = "multiply_arrays",
    [CTO_SOLVE] = "solve",
    [CTO_ROTATE] = "rotate_pairs",
    [CTO_REDUCE] = "reduce",
    [CTO_CONCLUDE] = "conclude",
    [CTO_FACTOR_LU] = "factor_lu",
    [CTO_FACTOR_QR] = "factor_qr",
    [CTO_PERMUTE] = "permute",
    [CTO_FIND_SINGULAR] = "find_singular",
    [CTO_SOLVE_WIDE] = "solve_wide",
    [CTO_FACTOR_SMALL_LU] = "factor_small_lu",
    [CTO_MULTIPLY_DOWN] = "multiply_down",
};

static ctoError_t find_kernel(const struct cto_device *device, const cto_blas_problem *problem,
                              int arithmetic, struct cto_kernel **kernel) {
    const char *name = kernel_names[problem->operation];
    bool is_alone = !device->is_cpu;
    char options[192];
    snprintf(options, sizeof options,
             "-DCTO_ARITHMETIC=%d -DCTO_OWN_TYPES=%d -DCTO_PLAIN=%d -DCTO_LANES=%d%s%s%s",
             arithmetic, cto_blas_has_own_types(problem, arithmetic),
             cto_blas_is_plain(problem, arithmetic), cto_blas_lanes(device),
             is_alone ? " -DCTO_ONLY=cto_" : "", is_alone ? name : "",
             device->has_exact_divide ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
    return cto_kernel_get("blas/opencl/kernels.cl", options, is_alone ? "only" : name, kernel);
}

ctoError_t cto_backend_run_blas(const struct cto_device *device, const cto_blas_problem *problem,
                                int arithmetic, ctoStream_t stream) {
    int lanes = cto_blas_lanes(device);
    struct cto_kernel *kernel;
    CTO_TRY(find_kernel(device, problem, arithmetic, &kernel));

    cto_blas_problem argument = *problem;
    cto_blas_split(device, &argument);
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
