/* The arithmetic of sums. */
#include "device/block/sums.h"

/* Products of two such numbers cannot overflow. */
enum { LARGEST_FACTOR = 1 << 30 };

SumPool sum_pool_create(void) {
    return (SumPool){ir_module_create(),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), 0};
}

void sum_pool_destroy(SumPool *pool) {
    g_hash_table_unref(pool->results);
    ir_module_destroy(pool->memory);
}

/* A sum in the making. */
typedef struct {
    int64_t constant;
    unsigned count;
    Term terms[SUM_TERMS];
    bool is_too_large;
} Draft;

static unsigned number_of(const Unknown *unknown) { return unknown ? unknown->number : 0; }

static int compare_terms(const Term *left, const Term *right) {
    for (unsigned i = 0; i < SUM_DEGREE; i++)
        if (left->unknowns[i] != right->unknowns[i])
            return number_of(left->unknowns[i]) < number_of(right->unknowns[i]) ? -1 : 1;
    return 0;
}

static int64_t bounded(Draft *draft, int64_t number) {
    draft->is_too_large |= number < -LARGEST_FACTOR || number > LARGEST_FACTOR;
    return draft->is_too_large ? 1 : number;
}

static void add_term(Draft *draft, Term term) {
    unsigned place = 0;
    while (place < draft->count && compare_terms(&draft->terms[place], &term) < 0)
        place++;
    Term *at = &draft->terms[place];
    if (place < draft->count && compare_terms(at, &term) == 0) {
        term.factor += at->factor;
        memmove(at, at + 1, (--draft->count - place) * sizeof *at);
    }
    term.factor = bounded(draft, term.factor);
    draft->is_too_large |= draft->count == SUM_TERMS;
    if (!term.factor || draft->is_too_large)
        return;
    memmove(at + 1, at, (draft->count++ - place) * sizeof *at);
    *at = term;
}

static void add_multiple(Draft *draft, int64_t factor, const Sum *sum) {
    factor = bounded(draft, factor);
    draft->constant = bounded(draft, draft->constant + factor * sum->constant);
    for (unsigned i = 0; i < sum->count; i++) {
        Term term = sum->terms[i];
        term.factor *= factor;
        add_term(draft, term);
    }
}

static const Sum *finish(SumPool *pool, const Draft *draft) {
    Sum *sum = ir_allocate(pool->memory, sizeof *sum + draft->count * sizeof(Term));
    sum->constant = draft->constant;
    sum->count = draft->count;
    memcpy(sum->terms, draft->terms, draft->count * sizeof(Term));
    return sum;
}

static const Sum *create_unknown(SumPool *pool, unsigned qualities, Unknown **unknown) {
    *unknown = IR_NEW(pool->memory, Unknown);
    const unsigned number = ++pool->unknown_count;
    **unknown = (Unknown){number, number, qualities, NULL};
    return finish(pool, &(Draft){.count = 1, .terms = {{1, {*unknown}}}});
}

const Sum *sum_unknown(SumPool *pool, unsigned qualities) {
    Unknown *unknown;
    return create_unknown(pool, qualities, &unknown);
}

const Sum *sum_unknown_below(SumPool *pool, const Sum *bound) {
    Unknown *unknown;
    const Sum *sum = create_unknown(pool, UNKNOWN_NATURAL, &unknown);
    unknown->facts = facts_add(pool, NULL, sum, 1, bound);
    return sum;
}

const Sum *sum_constant(SumPool *pool, int64_t value) {
    Draft draft = {0};
    draft.constant = bounded(&draft, value);
    return draft.is_too_large ? sum_unknown(pool, UNKNOWN_UNIFORM) : finish(pool, &draft);
}

/* Sets `unknown` only if the result is new. */
static const Sum *apply(SumPool *pool, const char *name, const Sum *const *operands, unsigned count,
                        bool is_natural, Unknown **unknown) {
    g_autoptr(GString) key = g_string_new(name);
    unsigned uniform = UNKNOWN_UNIFORM, newest = 0;
    for (unsigned i = 0; i < count; i++) {
        uniform &= sum_qualities(operands[i]);
        g_string_append_printf(key, ",%" G_GINT64_FORMAT, operands[i]->constant);
        for (unsigned j = 0; j < operands[i]->count; j++) {
            const Term *term = &operands[i]->terms[j];
            g_string_append_printf(key, "+%" G_GINT64_FORMAT, term->factor);
            for (unsigned k = 0; k < SUM_DEGREE && term->unknowns[k]; k++) {
                g_string_append_printf(key, "*%u", term->unknowns[k]->number);
                newest = MAX(newest, term->unknowns[k]->newest);
            }
        }
    }
    g_string_append_c(key, is_natural ? 'u' : 's');
    const Sum *result = g_hash_table_lookup(pool->results, key->str);
    if (!result) {
        result = create_unknown(pool, uniform | (is_natural ? UNKNOWN_NATURAL : 0), unknown);
        (*unknown)->newest = newest;
        g_hash_table_insert(pool->results, g_strdup(key->str), (void *)result);
    }
    return result;
}

const Sum *sum_apply(SumPool *pool, const char *name, const Sum *const *operands, unsigned count,
                     bool is_natural) {
    Unknown *unknown;
    return apply(pool, name, operands, count, is_natural, &unknown);
}

const Sum *sum_add(SumPool *pool, const Sum *left, int64_t factor, const Sum *right) {
    Draft draft = {0};
    add_multiple(&draft, 1, left);
    add_multiple(&draft, factor, right);
    if (!draft.is_too_large)
        return finish(pool, &draft);
    return sum_apply(pool, "sum", (const Sum *[]){left, sum_constant(pool, factor), right}, 3,
                     false);
}

static void add_product(Draft *draft, const Term *left, const Term *right) {
    Term product = {.factor = left->factor * right->factor};
    const Unknown *const *from[] = {left->unknowns, right->unknowns};
    unsigned taken[] = {0, 0};
    for (unsigned i = 0; i <= SUM_DEGREE; i++) {
        const Unknown *heads[2];
        for (unsigned side = 0; side < 2; side++)
            heads[side] = taken[side] < SUM_DEGREE ? from[side][taken[side]] : NULL;
        const unsigned side = number_of(heads[1]) > number_of(heads[0]);
        taken[side]++;
        if (i < SUM_DEGREE)
            product.unknowns[i] = heads[side];
        else
            draft->is_too_large |= heads[side] != NULL;
    }
    add_term(draft, product);
}

const Sum *sum_multiply(SumPool *pool, const Sum *left, const Sum *right) {
    Draft draft = {0};
    add_multiple(&draft, left->constant, right);
    for (unsigned i = 0; i < left->count; i++) {
        add_product(&draft, &left->terms[i], &(Term){.factor = right->constant});
        for (unsigned j = 0; j < right->count; j++)
            add_product(&draft, &left->terms[i], &right->terms[j]);
    }
    if (!draft.is_too_large)
        return finish(pool, &draft);
    return sum_apply(pool, "product", (const Sum *[]){left, right}, 2, false);
}

/* The quotient and the remainder, each of which knows how the two make the dividend. */
static const Sum *divide(SumPool *pool, const Sum *dividend, const Sum *divisor, bool wants_rest) {
    if (!dividend->count && !divisor->count && dividend->constant >= 0 && divisor->constant > 0)
        return sum_constant(pool, wants_rest ? dividend->constant % divisor->constant
                                             : dividend->constant / divisor->constant);
    const Sum *operands[] = {dividend, divisor};
    Unknown *whole = NULL, *rest = NULL;
    const Sum *quotient =
        apply(pool, "quotient", operands, 2, sum_qualities(dividend) & UNKNOWN_NATURAL, &whole);
    const Sum *remainder = apply(pool, "remainder", operands, 2, true, &rest);
    if (whole && rest) {
        const Sum *total = sum_add(pool, remainder, 1, sum_multiply(pool, quotient, divisor));
        const Facts *facts = facts_add(pool, NULL, remainder, 1, divisor);
        facts = facts_add(pool, facts, total, 0, dividend);
        whole->facts = rest->facts = facts_add(pool, facts, dividend, 0, total);
    }
    return wants_rest ? remainder : quotient;
}

static bool is_multiple(const Sum *sum, int64_t divisor) {
    for (unsigned i = 0; i < sum->count; i++)
        if (sum->terms[i].factor % divisor)
            return false;
    return sum->constant % divisor == 0;
}

const Sum *sum_quotient(SumPool *pool, const Sum *dividend, const Sum *divisor) {
    if (!divisor->count && is_multiple(dividend, divisor->constant)) {
        Draft draft = {0};
        add_multiple(&draft, 1, dividend);
        draft.constant /= divisor->constant;
        for (unsigned i = 0; i < draft.count; i++)
            draft.terms[i].factor /= divisor->constant;
        return finish(pool, &draft);
    }
    return divide(pool, dividend, divisor, false);
}

const Sum *sum_remainder(SumPool *pool, const Sum *dividend, const Sum *divisor) {
    return divide(pool, dividend, divisor, true);
}

unsigned sum_qualities(const Sum *sum) {
    unsigned qualities = UNKNOWN_UNIFORM | (sum->constant >= 0 ? UNKNOWN_NATURAL : 0);
    for (unsigned i = 0; i < sum->count; i++) {
        if (sum->terms[i].factor < 0)
            qualities &= ~UNKNOWN_NATURAL;
        for (unsigned j = 0; j < SUM_DEGREE && sum->terms[i].unknowns[j]; j++)
            qualities &= sum->terms[i].unknowns[j]->qualities;
    }
    return qualities;
}

bool sum_equals(const Sum *left, const Sum *right) {
    return left->constant == right->constant && left->count == right->count &&
           memcmp(left->terms, right->terms, left->count * sizeof(Term)) == 0;
}

static const Facts *prepend(SumPool *pool, const Sum *sum, const Facts *facts) {
    Facts *fact = IR_NEW(pool->memory, Facts);
    *fact = (Facts){sum, facts};
    return fact;
}

const Facts *facts_add(SumPool *pool, const Facts *facts, const Sum *low, int64_t gap,
                       const Sum *high) {
    const Sum *room = sum_add(pool, high, -1, low);
    return prepend(pool, sum_add(pool, room, -1, sum_constant(pool, gap)), facts);
}

const Facts *facts_join(SumPool *pool, const Facts *few, const Facts *many) {
    for (; few; few = few->next)
        many = prepend(pool, few->sum, many);
    return many;
}
