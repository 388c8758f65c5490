/* Integers and addresses as polynomials over unknowns, with no regard to overflow. What does not
 * fit that form becomes an unknown of its own. Sums never change, and last as long as their pool.
 */
#ifndef CUTOVER_DEVICE_BLOCK_SUMS_H
#define CUTOVER_DEVICE_BLOCK_SUMS_H

#include "device/ir/ir.h"

enum { SUM_DEGREE = 3, SUM_TERMS = 16 };

typedef struct Sum Sum;

/* A list of sums, none of which is negative. */
typedef struct Facts {
    const Sum *sum;
    const struct Facts *next;
} Facts;

enum {
    UNKNOWN_UNIFORM = 1 << 0, /* the lanes of a warp agree on it */
    UNKNOWN_NATURAL = 1 << 1, /* it is never negative */
};

typedef struct {
    unsigned number; /* in the order of creation, from 1 */
    unsigned newest; /* the highest number among the unknowns that it follows from */
    unsigned qualities;
    const Facts *facts;
} Unknown;

typedef struct {
    int64_t factor;
    const Unknown *unknowns[SUM_DEGREE]; /* from the highest number down, then NULL */
} Term;

struct Sum {
    int64_t constant;
    unsigned count;
    Term terms[]; /* sorted, and none is zero */
};

typedef struct {
    IrModule *memory;
    GHashTable *results; /* each operation with its operands, as text, to its Sum */
    unsigned unknown_count;
} SumPool;

SumPool sum_pool_create(void);
void sum_pool_destroy(SumPool *pool);

const Sum *sum_constant(SumPool *pool, int64_t value);
const Sum *sum_unknown(SumPool *pool, unsigned qualities);
/* A natural unknown that is less than `bound`. */
const Sum *sum_unknown_below(SumPool *pool, const Sum *bound);
/* left + factor * right */
const Sum *sum_add(SumPool *pool, const Sum *left, int64_t factor, const Sum *right);
const Sum *sum_multiply(SumPool *pool, const Sum *left, const Sum *right);
/* Both round down, and take the divisor to be positive. */
const Sum *sum_quotient(SumPool *pool, const Sum *dividend, const Sum *divisor);
const Sum *sum_remainder(SumPool *pool, const Sum *dividend, const Sum *divisor);
/* The result of a function of which nothing is known but that equal operands give equal results. */
const Sum *sum_apply(SumPool *pool, const char *name, const Sum *const *operands, unsigned count,
                     bool is_natural);

/* Those that all its unknowns have. A negative factor or constant is not natural. */
unsigned sum_qualities(const Sum *sum);
bool sum_equals(const Sum *left, const Sum *right);

/* `facts`, and that low + gap <= high. */
const Facts *facts_add(SumPool *pool, const Facts *facts, const Sum *low, int64_t gap,
                       const Sum *high);
const Facts *facts_join(SumPool *pool, const Facts *few, const Facts *many);

#endif
