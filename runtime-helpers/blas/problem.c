/* How every back end spreads a problem over teams, and whether it may take the plain code. */
#include "blas/backend.h"
#include "blaslt/layout.h"

static int64_t groups_of(int64_t count, int64_t size) { return (count - 1) / size + 1; }

int64_t cto_blas_team_count(const cto_blas_problem *problem, int lanes) {
    int64_t columns = problem->n * problem->batch_count;
    switch ((enum cto_operation)problem->operation) {
    case CTO_COMBINE:
    case CTO_ROTATE: return groups_of(problem->m * columns, CTO_TEAM_ELEMENTS);
    case CTO_MULTIPLY: return groups_of(problem->m * columns, lanes / problem->split);
    case CTO_SOLVE: return groups_of(columns, lanes / problem->split);
    case CTO_PERMUTE:
    case CTO_FIND_SINGULAR: return groups_of(columns, lanes);
    case CTO_REDUCE: return problem->k;
    case CTO_CONCLUDE:
    case CTO_FACTOR_LU:
    case CTO_FACTOR_QR: break;
    }
    return problem->batch_count;
}

/* An operand that a problem does not have is all zeros. */
static bool has_own_type(const cto_array *array, int arithmetic) {
    cto_format own = cto_format_of(cto_sum_type(arithmetic));
    return array->format.size == 0 ||
           (array->format.type == own.type && array->format.size == own.size);
}

static bool is_dense(const cto_array *array) {
    return array->format.size == 0 ||
           (array->below == CTO_FULL_BAND && array->above == CTO_FULL_BAND);
}

bool cto_blas_has_own_types(const cto_blas_problem *problem, int arithmetic) {
    /* Pivots and results are not reached as values, so their types do not count. */
    if (problem->operation != CTO_COMBINE && problem->operation != CTO_MULTIPLY &&
        problem->operation != CTO_ROTATE && problem->operation != CTO_REDUCE)
        return true;
    return has_own_type(&problem->a, arithmetic) && has_own_type(&problem->b, arithmetic) &&
           has_own_type(&problem->c, arithmetic) && has_own_type(&problem->d, arithmetic);
}

bool cto_blas_is_plain(const cto_blas_problem *problem, int arithmetic) {
    return problem->operation == CTO_CONCLUDE ||
           (cto_blas_has_own_types(problem, arithmetic) && is_dense(&problem->a) &&
            is_dense(&problem->b) && is_dense(&problem->c) && is_dense(&problem->d));
}
