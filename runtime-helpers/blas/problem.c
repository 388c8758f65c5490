/* How every back end spreads a problem over teams, and whether it may take the plain code. */
#include "blas/backend.h"
#include "blaslt/layout.h"

static int64_t groups_of(int64_t count, int64_t size) { return (count - 1) / size + 1; }

/* Oclgrind is a CPU device with only buffers. It gets real teams, so that it checks them. */
int cto_blas_lanes(const struct cto_device *device) {
    if (device->is_cpu)
        return device->memory_mode == CTO_MEMORY_BUFFER ? 64 : 1;
    return device->max_group_size >= 256 ? 256 : 64;
}

/* Sums are shared out until the device is full, as long as each lane keeps a few terms. Where A
 * runs along its rows, sharing is also what makes neighbouring lanes read neighbouring memory. */
static int32_t split_product(const struct cto_device *device, const cto_blas_problem *problem,
                             int lanes) {
    const cto_array *a = &problem->a;
    int64_t band = 2 * (a->below > a->above ? a->below : a->above) + 1;
    int64_t terms = band < problem->k ? band : problem->k;
    int64_t elements = problem->m * problem->n * problem->batch_count,
            wanted = (int64_t)device->compute_units * 2048;
    bool is_across = a->column_step == 1 && a->row_step != 1;
    /* A dense matrix is read faster in longer runs, if those leave each compute unit a team. */
    int32_t run = a->below == a->above && elements >= 16 * (int64_t)device->compute_units ? 16 : 8;
    int32_t most = is_across || elements < run ? lanes : lanes / run, split = 1;
    while (split < most && (int64_t)split * 4 <= terms &&
           (elements * split < wanted || (is_across && split < 32)))
        split *= 2;
    return split;
}

static int32_t power_of_two_for(int64_t size, int32_t limit) {
    int32_t power = 1;
    while (power < limit && power < size)
        power *= 2;
    return power;
}

static bool runs_across(const cto_array *array) {
    return array->column_step == 1 && array->row_step > 1;
}

/* A column gets as many lanes as it can keep busy. If an operand runs across it gets few, so that
 * neighbouring lanes stay within a few cache lines in both directions. */
static int32_t split_sum(const cto_blas_problem *problem, int lanes) {
    enum { FEW = 8 };
    bool has_both_directions =
        problem->n > 1 && (runs_across(&problem->a) || runs_across(&problem->c) ||
                           runs_across(&problem->d) || problem->a.mirror);
    int64_t busy = has_both_directions ? 0 : problem->m / cto_lane_elements(lanes);
    return power_of_two_for(busy > FEW ? busy : problem->m < FEW ? problem->m : FEW, lanes);
}

void cto_blas_split(const struct cto_device *device, cto_blas_problem *problem) {
    int lanes = cto_blas_lanes(device);
    problem->split = 1;
    if (problem->operation == CTO_COMBINE)
        problem->split = split_sum(problem, lanes);
    else if (problem->operation == CTO_MULTIPLY)
        problem->split = split_product(device, problem, lanes);
    else if (problem->operation == CTO_SOLVE && problem->m <= lanes)
        problem->split = power_of_two_for(problem->m, lanes);
    else if (problem->operation == CTO_FACTOR_SMALL_LU)
        problem->split =
            CTO_SMALL_LU_STEP * power_of_two_for(groups_of(problem->m, CTO_SMALL_LU_STEP), lanes);
}

int64_t cto_blas_team_count(const cto_blas_problem *problem, int lanes) {
    int64_t columns = problem->n * problem->batch_count;
    switch ((enum cto_operation)problem->operation) {
    case CTO_COMBINE:
        return groups_of(problem->m, (int64_t)problem->split * cto_lane_elements(lanes)) *
               groups_of(columns, lanes / problem->split);
    case CTO_ROTATE: return groups_of(problem->m, (int64_t)lanes * cto_lane_elements(lanes));
    case CTO_MULTIPLY: return groups_of(problem->m * columns, lanes / problem->split);
    case CTO_MULTIPLY_DOWN: return groups_of(problem->m, CTO_DOWN_ROWS) * columns;
    case CTO_SOLVE: return groups_of(columns, lanes / problem->split);
    case CTO_PERMUTE:
    case CTO_FIND_SINGULAR: return groups_of(columns, lanes);
    case CTO_REDUCE: return problem->k;
    case CTO_SOLVE_WIDE: return groups_of(problem->n, CTO_WIDE_COLUMNS) * problem->batch_count;
    case CTO_FACTOR_SMALL_LU: return groups_of(problem->batch_count, lanes / problem->split);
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

static bool is_dense(const cto_array *array, int arithmetic) {
    (void)arithmetic;
    return array->format.size == 0 ||
           (array->below == CTO_FULL_BAND && array->above == CTO_FULL_BAND);
}

/* Of a reduction, only the vectors count: its results are not reached as values. */
static bool holds_for_operands(const cto_blas_problem *problem, int arithmetic,
                               bool (*holds)(const cto_array *, int arithmetic)) {
    return holds(&problem->a, arithmetic) && holds(&problem->b, arithmetic) &&
           (problem->operation == CTO_REDUCE ||
            (holds(&problem->c, arithmetic) && holds(&problem->d, arithmetic)));
}

bool cto_blas_has_own_types(const cto_blas_problem *problem, int arithmetic) {
    /* Pivots are not reached as values either. */
    if (problem->operation != CTO_COMBINE && problem->operation != CTO_MULTIPLY &&
        problem->operation != CTO_ROTATE && problem->operation != CTO_REDUCE)
        return true;
    return holds_for_operands(problem, arithmetic, has_own_type);
}

bool cto_blas_is_plain(const cto_blas_problem *problem, int arithmetic) {
    return problem->operation == CTO_CONCLUDE ||
           (cto_blas_has_own_types(problem, arithmetic) &&
            holds_for_operands(problem, arithmetic, is_dense));
}
