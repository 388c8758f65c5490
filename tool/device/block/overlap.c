/* Writes what is known of two lanes as linear inequalities, with a column for each product of
 * unknowns. An unknown on which the lanes agree is common to both, and any other is each lane's
 * own.
 */
#include "device/block/overlap.h"

#include "device/block/inequalities.h"

enum { WARP_SIZE = 32, MAX_SPLITS = 3, MAX_FACTS = 48, ROWS_IN_A_WARP = 4 };

typedef struct {
    const Unknown *common[SUM_DEGREE], *own[SUM_DEGREE];
    int64_t lane; /* 0 where nothing is its own */
} Column;

typedef struct {
    const Lanes *lanes;
    Column columns[INEQUALITY_COLUMNS];
    unsigned column_count;
    GArray *rows;
    GPtrArray *known[2]; /* the Facts that each lane has stated */
    bool is_full;
} Problem;

static bool is_common(const Lanes *lanes, const Unknown *unknown) {
    return unknown->qualities & UNKNOWN_UNIFORM &&
           (!lanes->round || unknown->newest < lanes->round->terms[0].unknowns[0]->number);
}

static Column column_for(const Lanes *lanes, const Term *term, int lane) {
    Column column = {0};
    for (unsigned i = 0, common = 0, own = 0; i < SUM_DEGREE && term->unknowns[i]; i++) {
        if (is_common(lanes, term->unknowns[i])) {
            column.common[common++] = term->unknowns[i];
        } else {
            column.own[own++] = term->unknowns[i];
            column.lane = lane;
        }
    }
    return column;
}

static bool are_natural(const Unknown *const *unknowns) {
    for (unsigned i = 0; i < SUM_DEGREE && unknowns[i]; i++)
        if (!(unknowns[i]->qualities & UNKNOWN_NATURAL))
            return false;
    return true;
}

static unsigned place_of(Problem *problem, Column column) {
    for (unsigned i = 0; i < problem->column_count; i++)
        if (memcmp(&problem->columns[i], &column, sizeof column) == 0)
            return i;
    problem->is_full |= problem->column_count == INEQUALITY_COLUMNS;
    if (problem->is_full)
        return 0;
    const unsigned place = problem->column_count++;
    problem->columns[place] = column;
    if (are_natural(column.common) && are_natural(column.own)) {
        Inequality row = {0};
        row.factors[place] = 1;
        g_array_append_val(problem->rows, row);
    }
    return place;
}

/* Once the columns have run out, nothing more is stated. */
static void state(Problem *problem, Inequality row) {
    if (!problem->is_full)
        g_array_append_val(problem->rows, row);
}

static void add_sum(Problem *problem, Inequality *row, int sign, const Sum *sum, int lane) {
    row->constant += sign * sum->constant;
    for (unsigned i = 0; i < sum->count; i++)
        row->factors[place_of(problem, column_for(problem->lanes, &sum->terms[i], lane))] +=
            sign * sum->terms[i].factor;
}

/* low <= the second lane's `second` - the first lane's `first` <= high. A `high` of G_MAXINT is
 * none. */
static void state_gap(Problem *problem, const Sum *first, const Sum *second, int64_t low,
                      int64_t high) {
    for (int sign = -1; sign <= 1; sign += 2) {
        Inequality row = {.constant = sign > 0 ? -low : high};
        if (row.constant == G_MAXINT)
            continue;
        add_sum(problem, &row, -sign, first, 0);
        add_sum(problem, &row, sign, second, 1);
        state(problem, row);
    }
}

static void state_facts(Problem *problem, const Facts *facts, int lane);

static void state_facts_of_unknowns(Problem *problem, const Sum *sum, int lane) {
    for (unsigned i = 0; i < sum->count; i++)
        for (unsigned j = 0; j < SUM_DEGREE && sum->terms[i].unknowns[j]; j++)
            state_facts(problem, sum->terms[i].unknowns[j]->facts, lane);
}

static void state_facts(Problem *problem, const Facts *facts, int lane) {
    GPtrArray *known = problem->known[lane];
    for (; facts && known->len < MAX_FACTS && !g_ptr_array_find(known, facts, NULL);
         facts = facts->next) {
        g_ptr_array_add(known, (void *)facts);
        Inequality row = {0};
        add_sum(problem, &row, 1, facts->sum, lane);
        state(problem, row);
        state_facts_of_unknowns(problem, facts->sum, lane);
    }
}

/* Products with a stride */

/* Makes the second lane's `own` part of `product` less than the first's, equal or greater, as
 * `sign` says. Multiplied by a stride, the two then differ by at least that stride. */
static void state_order(Problem *problem, Column product, int sign) {
    Column part = product, stride = product;
    memset(part.common, 0, sizeof part.common);
    memset(stride.own, 0, sizeof stride.own);
    stride.lane = 0;
    for (int turn = 0; turn < (sign ? 1 : 2); turn++) {
        const int direction = sign ? sign : 2 * turn - 1;
        Inequality parts = {.constant = -ABS(sign)}, products = {0};
        for (int lane = 0; lane < 2; lane++) {
            part.lane = product.lane = lane;
            parts.factors[place_of(problem, part)] += lane ? direction : -direction;
            products.factors[place_of(problem, product)] += lane ? direction : -direction;
        }
        products.factors[place_of(problem, stride)] -= ABS(sign);
        state(problem, parts);
        state(problem, products);
    }
    Inequality positive = {.constant = -1};
    positive.factors[place_of(problem, stride)] = 1;
    state(problem, positive);
}

static bool may_hold(Problem *problem, unsigned first_column, unsigned splits);

/* Tries what was stated since there were `row_count` rows and `column_count` columns, and takes it
 * back. */
static bool try_case(Problem *problem, guint row_count, unsigned column_count,
                     unsigned first_column, unsigned splits) {
    const bool holds = may_hold(problem, first_column, splits);
    g_array_set_size(problem->rows, row_count);
    problem->column_count = column_count;
    return holds;
}

static bool may_hold(Problem *problem, unsigned first_column, unsigned splits) {
    if (!inequalities_may_hold(problem->rows, problem->column_count))
        return false;
    const guint row_count = problem->rows->len;
    const unsigned count = problem->column_count;
    for (unsigned i = first_column; splits && i < count; i++) {
        const Column product = problem->columns[i];
        if (!product.common[0] || !product.own[0] || product.lane)
            continue;
        for (int sign = -1; sign <= 1; sign++) {
            state_order(problem, product, sign);
            if (try_case(problem, row_count, count, i + 1, splits - 1))
                return true;
        }
        return false;
    }
    return true;
}

/* Lanes */

/* Whether it is made of every axis in use, and otherwise of what is common. */
static bool is_own_address(const Lanes *lanes, const Sum *address, int64_t size) {
    unsigned missing = 0;
    for (unsigned axis = 0; axis < 3; axis++)
        missing |= lanes->axes[axis]->count << axis;
    for (unsigned i = 0; i < address->count; i++) {
        const Column column = column_for(lanes, &address->terms[i], 0);
        if (!column.own[0])
            continue;
        unsigned axis = 0;
        while (axis < 3 && !(lanes->axes[axis]->count &&
                             lanes->axes[axis]->terms[0].unknowns[0] == column.own[0]))
            axis++;
        if (axis == 3 || column.own[1] || ABS(address->terms[i].factor) < size)
            return false;
        missing &= ~(1U << axis);
    }
    return !missing;
}

/* Tries each axis as the highest along which the lanes differ. */
static bool may_hold_for_two_lanes(Problem *problem) {
    const Sum *const *axes = problem->lanes->axes;
    for (int axis = 2; axis >= 0; axis--) {
        const guint row_count = problem->rows->len;
        const unsigned count = problem->column_count;
        for (int sign = -1; axes[axis]->count && sign <= 1; sign += 2) {
            state_gap(problem, axes[axis], axes[axis], sign > 0 ? 1 : 1 - WARP_SIZE,
                      sign > 0 ? WARP_SIZE - 1 : -1);
            if (try_case(problem, row_count, count, 0, MAX_SPLITS))
                return true;
        }
        state_gap(problem, axes[axis], axes[axis], 0, 0);
    }
    return false;
}

static void state_one_warp(Problem *problem) {
    const Lanes *lanes = problem->lanes;
    if (lanes->warp) {
        state_gap(problem, lanes->warp, lanes->warp, 0, 0);
        state_facts_of_unknowns(problem, lanes->warp, 0);
        state_facts_of_unknowns(problem, lanes->warp, 1);
    } else if (lanes->is_one_store) {
        /* A loop that fills a tile steps by the block's height, which its text does not tell. */
        state_gap(problem, lanes->axes[0], lanes->axes[0], 1 - WARP_SIZE, WARP_SIZE - 1);
        state_gap(problem, lanes->axes[1], lanes->axes[1], 1 - ROWS_IN_A_WARP, ROWS_IN_A_WARP - 1);
    }
}

bool overlap_is_possible(const Lanes *lanes, const Bytes *first, const Bytes *second) {
    if (sum_equals(first->address, second->address) &&
        is_own_address(lanes, first->address, MAX(first->size, second->size)))
        return false;
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Inequality));
    g_autoptr(GPtrArray) first_known = g_ptr_array_new(), second_known = g_ptr_array_new();
    Problem problem = {.lanes = lanes, .rows = rows, .known = {first_known, second_known}};
    state_gap(&problem, first->address, second->address, 1 - second->size, first->size - 1);
    if (lanes->round)
        state_gap(&problem, lanes->round, lanes->round, 1, G_MAXINT);
    state_one_warp(&problem);
    const Bytes *both[] = {first, second};
    for (int lane = 0; lane < 2; lane++)
        state_facts_of_unknowns(&problem, both[lane]->address, lane);
    for (int lane = 0; lane < 2; lane++)
        state_facts(&problem, both[lane]->facts, lane);
    return inequalities_may_hold(rows, problem.column_count) && may_hold_for_two_lanes(&problem);
}
