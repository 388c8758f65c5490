// The one argument of the portable kernels: a snapshot, as C and OpenCL C both lay it out.
//
// On a device with only buffers, an address means nothing inside a struct. There, with
// CTO_BIND_ADDRESSES, each one is passed again as a pointer argument, and put back in its place.
#ifndef CUTOVER_BLASLT_OPENCL_PROBLEM_H
#define CUTOVER_BLASLT_OPENCL_PROBLEM_H

#include "blaslt/common/terms.h"

typedef struct {
    int32_t m, n, k, batch_count, splits;
    cto_matrix a, b;
    cto_epilogue epilogue;
} cto_problem;

// Applies X to a name and a field for each address in a problem.
// clang-format off
#define CTO_EACH_ADDRESS(X) \
    X(a, a.address) X(b, b.address) X(c, epilogue.c.address) X(d, epilogue.d.address) \
    X(aux, epilogue.aux.address) X(bias, epilogue.bias.address) \
    X(alpha, epilogue.alpha.address) X(beta, epilogue.beta.address) \
    X(a_scale, epilogue.a_scale) X(b_scale, epilogue.b_scale) X(c_scale, epilogue.c_scale) \
    X(d_scale, epilogue.d_scale) X(aux_scale, epilogue.aux_scale) \
    X(d_amax, epilogue.d_amax) X(aux_amax, epilogue.aux_amax) \
    X(operand_0, epilogue.post_ops[0].operand) X(operand_1, epilogue.post_ops[1].operand) \
    X(operand_2, epilogue.post_ops[2].operand) X(operand_3, epilogue.post_ops[3].operand) \
    X(operand_4, epilogue.post_ops[4].operand) X(operand_5, epilogue.post_ops[5].operand) \
    X(operand_6, epilogue.post_ops[6].operand) X(operand_7, epilogue.post_ops[7].operand)
// clang-format on

#ifdef CTO_OPENCL

#include "blaslt/common/epilogue.h"

// A kernel's parameters are CTO_PROBLEM, and its first statement is CTO_PREPARE_PROBLEM.
#ifdef CTO_BIND_ADDRESSES
#define CTO_PARAMETER(name, field) , __global char *bound_##name
#define CTO_BIND(name, field) problem.field = (cto_address)bound_##name;
#else
#define CTO_PARAMETER(name, field)
#define CTO_BIND(name, field)
#endif
#define CTO_PROBLEM cto_problem problem CTO_EACH_ADDRESS(CTO_PARAMETER)
#define CTO_PREPARE_PROBLEM CTO_EACH_ADDRESS(CTO_BIND) cto_problem_specialize(&problem)

static inline void cto_problem_specialize(cto_problem *problem) {
#ifdef CTO_FIXED_STEPS
    problem->a.format = (cto_format){CTO_FIXED_A};
    problem->b.format = (cto_format){CTO_FIXED_B};
#endif
    cto_epilogue_specialize(&problem->epilogue);
}

// Work-groups lie along one dimension, where no device limits their number. Each has a tile of D.
typedef struct {
    int batch, row, column;
} cto_tile;

static inline cto_tile cto_tile_of_group(const cto_problem *problem, int height, int width) {
    uint down = (problem->m - 1) / height + 1, across = (problem->n - 1) / width + 1;
    uint group = get_group_id(0);
    return (cto_tile){group / down / across, group % down * height, group / down % across * width};
}

#endif

#endif
