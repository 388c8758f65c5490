/* Fourier-Motzkin elimination, with each row rounded to whole numbers and equations solved exactly.
 * A row that grows too large is dropped, which can only add solutions. */
#include "device/block/inequalities.h"

enum { MAX_ROWS = 160, LARGEST_NUMBER = 1 << 30 };

typedef struct {
    Inequality rows[MAX_ROWS];
    unsigned count, columns;
    int equation; /* a row whose opposite holds too, or -1 */
    bool is_contradictory;
} System;

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : ABS(a);
}

static int64_t divide_down(int64_t a, int64_t b) { return a / b - (a % b < 0); }

static bool is_multiple(const System *system, const Inequality *a, int sign, const Inequality *b) {
    for (unsigned i = 0; i < system->columns; i++)
        if (a->factors[i] != sign * b->factors[i])
            return false;
    return true;
}

/* False if the row says nothing more, or too much to keep. */
static bool reduce(System *system, Inequality *row) {
    int64_t divisor = 0, largest = 0;
    for (unsigned i = 0; i < system->columns; i++) {
        divisor = common_divisor(divisor, row->factors[i]);
        largest = MAX(largest, ABS(row->factors[i]));
    }
    if (!divisor) {
        system->is_contradictory |= row->constant < 0;
        return false;
    }
    for (unsigned i = 0; divisor > 1 && i < system->columns; i++)
        row->factors[i] /= divisor;
    row->constant = divide_down(row->constant, divisor);
    return largest / divisor <= LARGEST_NUMBER && ABS(row->constant) <= LARGEST_NUMBER;
}

static void add_row(System *system, Inequality row) {
    if (!reduce(system, &row))
        return;
    bool is_new = true;
    for (unsigned i = 0; i < system->count; i++) {
        Inequality *other = &system->rows[i];
        if (is_multiple(system, other, 1, &row)) {
            other->constant = MIN(other->constant, row.constant);
            is_new = false;
        } else if (is_multiple(system, other, -1, &row)) {
            system->is_contradictory |= other->constant + row.constant < 0;
            if (other->constant + row.constant == 0)
                system->equation = (int)i;
        }
    }
    if (is_new && system->count < MAX_ROWS)
        system->rows[system->count++] = row;
}

static Inequality combine(const System *system, int64_t m, const Inequality *a, int64_t n,
                          const Inequality *b) {
    Inequality row = {.constant = m * a->constant + n * b->constant};
    for (unsigned i = 0; i < system->columns; i++)
        row.factors[i] = m * a->factors[i] + n * b->factors[i];
    return row;
}

/* Removes a variable whose factor in the equation is 1 or -1. Failing that, it changes variables as
 * Euclid would, which makes the factors smaller. */
static void use_equation(const System *from, System *to) {
    const Inequality *equation = &from->rows[from->equation];
    unsigned pivot = 0;
    for (unsigned i = 0; i < from->columns; i++)
        if (equation->factors[i] && (!equation->factors[pivot] ||
                                     ABS(equation->factors[i]) < ABS(equation->factors[pivot])))
            pivot = i;
    const int64_t least = equation->factors[pivot];
    Inequality step = {.constant = ABS(least) == 1 ? equation->constant / least : 0};
    for (unsigned i = 0; i < from->columns; i++)
        step.factors[i] = i == pivot && ABS(least) != 1 ? 0 : equation->factors[i] / least;
    for (unsigned i = 0; i < from->count; i++)
        add_row(to, combine(from, 1, &from->rows[i], -from->rows[i].factors[pivot], &step));
}

static unsigned cheapest_column(const System *system) {
    unsigned best = 0, least = G_MAXUINT;
    for (unsigned column = 0; column < system->columns; column++) {
        unsigned lower = 0, upper = 0;
        for (unsigned i = 0; i < system->count; i++) {
            lower += system->rows[i].factors[column] > 0;
            upper += system->rows[i].factors[column] < 0;
        }
        if (lower + upper && lower * upper < least) {
            best = column;
            least = lower * upper;
        }
    }
    return best;
}

static void eliminate(const System *from, System *to) {
    const unsigned column = cheapest_column(from);
    for (unsigned i = 0; i < from->count; i++) {
        const Inequality *lower = &from->rows[i];
        if (!lower->factors[column])
            add_row(to, *lower);
        for (unsigned j = 0; lower->factors[column] > 0 && j < from->count; j++) {
            const Inequality *upper = &from->rows[j];
            if (upper->factors[column] < 0)
                add_row(to, combine(from, -upper->factors[column], lower, lower->factors[column],
                                    upper));
        }
    }
}

static System *clear(System *system, unsigned columns) {
    system->count = 0;
    system->columns = columns;
    system->equation = -1;
    system->is_contradictory = false;
    return system;
}

bool inequalities_may_hold(const GArray *rows, unsigned columns) {
    g_autofree System *systems = g_new(System, 2);
    System *now = clear(systems, columns);
    for (guint i = 0; i < rows->len; i++)
        add_row(now, g_array_index(rows, Inequality, i));
    for (unsigned step = 1; step < 4 * INEQUALITY_COLUMNS && now->count && !now->is_contradictory;
         step++) {
        System *next = clear(&systems[step % 2], columns);
        if (now->equation >= 0)
            use_equation(now, next);
        else
            eliminate(now, next);
        now = next;
    }
    return !now->is_contradictory;
}
