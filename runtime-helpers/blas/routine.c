/* Tells which problems are a plain call of a BLAS library. Those have no negative or zero
 * increment, no scalar on the device and no mixed types. A zero alpha is left out too, since
 * libraries differ in whether they then read the operand. */
#include "blas/routine.h"
#include "blas/backend.h"

static bool is_same(const cto_array *a, const cto_array *b) {
    return a->address == b->address && a->row_step == b->row_step &&
           a->column_step == b->column_step && a->first_row == b->first_row &&
           a->first_column == b->first_column;
}

static bool is_vector(const cto_array *array) {
    return array->row_step > 0 && array->column_step == 0 && !array->format.conjugated;
}

static bool is_row(const cto_array *array) {
    return array->column_step > 0 && array->row_step == 0 && !array->format.conjugated;
}

static bool is_column_major(const cto_array *array, int64_t rows) {
    return array->row_step == 1 && array->column_step >= rows && !array->format.conjugated;
}

static bool equals(const cto_factor *factor, int arithmetic, float value) {
    return CTO_ARITHMETIC_IS_DOUBLE(arithmetic)
               ? factor->value.f64[0] == value && factor->value.f64[1] == 0
               : factor->value.f32[0] == value && factor->value.f32[1] == 0;
}

static enum cto_routine recognise_sum(const cto_blas_problem *problem, int arithmetic) {
    bool adds_to_d = equals(&problem->beta, arithmetic, 1) && is_same(&problem->c, &problem->d);
    if (!is_vector(&problem->a) || equals(&problem->alpha, arithmetic, 0))
        return CTO_ROUTINE_NONE;
    if (problem->variant == CTO_TIMES_B)
        return adds_to_d && is_row(&problem->b) && is_column_major(&problem->d, problem->m)
                   ? CTO_ROUTINE_GER
                   : CTO_ROUTINE_NONE;
    if (problem->n > 1 || !is_vector(&problem->d))
        return CTO_ROUTINE_NONE;
    if (!equals(&problem->beta, arithmetic, 0))
        return adds_to_d ? CTO_ROUTINE_AXPY : CTO_ROUTINE_NONE;
    return is_same(&problem->a, &problem->d)        ? CTO_ROUTINE_SCAL
           : equals(&problem->alpha, arithmetic, 1) ? CTO_ROUTINE_COPY
                                                    : CTO_ROUTINE_NONE;
}

static bool is_gemv(const cto_blas_problem *problem, int arithmetic) {
    const cto_array *a = &problem->a;
    bool is_transposed = a->column_step == 1 && a->row_step >= problem->k && a->row_step > 1;
    return problem->n == 1 && problem->k > 0 && (is_transposed || is_column_major(a, problem->m)) &&
           is_vector(&problem->b) && is_vector(&problem->d) &&
           !equals(&problem->alpha, arithmetic, 0);
}

int64_t cto_blas_reach(const cto_array *array, int64_t rows, int64_t columns) {
    return (rows - 1) * array->row_step + (columns - 1) * array->column_step + 1;
}

enum cto_routine cto_blas_recognise(const cto_blas_problem *problem, int arithmetic) {
    const cto_array *arrays[] = {&problem->a, &problem->b, &problem->c, &problem->d};
    int64_t rows = problem->m > problem->k ? problem->m : problem->k,
            columns = problem->operation == CTO_MULTIPLY ? problem->k : problem->n;
    /* Both libraries index with int. */
    for (size_t i = 0; i < sizeof arrays / sizeof(cto_array *); i++)
        if (arrays[i]->format.indirect || cto_blas_reach(arrays[i], rows, columns) > INT32_MAX / 2)
            return CTO_ROUTINE_NONE;
    if (problem->batch_count > 1 || problem->alpha.address || problem->beta.address ||
        !cto_blas_is_plain(problem, arithmetic))
        return CTO_ROUTINE_NONE;
    switch (problem->operation) {
    case CTO_COMBINE: return recognise_sum(problem, arithmetic);
    case CTO_MULTIPLY: return is_gemv(problem, arithmetic) ? CTO_ROUTINE_GEMV : CTO_ROUTINE_NONE;
    case CTO_ROTATE:
        return problem->variant == CTO_SWAP && is_vector(&problem->c) && is_vector(&problem->d)
                   ? CTO_ROUTINE_SWAP
                   : CTO_ROUTINE_NONE;
    case CTO_REDUCE:
        return problem->variant == CTO_DOT && is_vector(&problem->a) && is_vector(&problem->b)
                   ? CTO_ROUTINE_DOT
                   : CTO_ROUTINE_NONE;
    default: return CTO_ROUTINE_NONE;
    }
}

void *cto_blas_start(const cto_array *array) {
    int64_t offset = array->first_row * array->row_step + array->first_column * array->column_step;
    return (void *)(array->address + offset * array->format.size);
}

int64_t cto_blas_step(const cto_array *array) {
    return array->row_step > array->column_step ? array->row_step : array->column_step;
}
