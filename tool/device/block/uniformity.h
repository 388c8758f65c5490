/* Which values and jumps of a flat kernel are the same for all threads that reach them.
 *
 * The model is a block in lockstep. Threads that branch away from the others wait at a later point
 * of the program until the others arrive. A variable is uniform if it is only given uniform values,
 * and only while no thread waits within its scope. A jump is uniform if it passes no waiting
 * thread. Every answer errs towards "not uniform". */
#ifndef CUTOVER_DEVICE_BLOCK_UNIFORMITY_H
#define CUTOVER_DEVICE_BLOCK_UNIFORMITY_H

#include "device/block/survey.h"

typedef struct Uniformity Uniformity;

typedef enum {
    /* Loads from one address agree, as they do in a program without races. */
    UNIFORM_IF_EQUAL,
    /* Uniform code touches no memory and cannot trap, so it may run once for the whole block, even
     * when every thread waits. */
    UNIFORM_IF_HARMLESS,
} UniformityStandard;

/* What is known of one statement. Places are numbers that grow through the program. */
typedef struct {
    int begin, end;
    int destination; /* a jump's: a label's begin, or the end of a loop, its body or the kernel */
    bool some_wait;  /* not every thread runs when it begins */
    bool is_convergent; /* those that do not have returned */
    bool is_uniform;    /* its value or condition; for a jump, the jump */
    bool has_uniform_step;
    bool loses_threads; /* a loop that some threads leave before others */
    bool is_block_wide; /* it holds a meeting, or a uniform jump or write that reaches outside it */
} StatementFacts;

/* The kernel must not write its parameters or take their addresses. */
Uniformity *uniformity_analyze(Survey *survey, IrFunction *kernel, UniformityStandard standard);
void uniformity_destroy(Uniformity *uniformity);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Uniformity, uniformity_destroy)

const StatementFacts *uniformity_of(const Uniformity *uniformity, const IrStmt *statement);

/* Whether a thread gets the variable's value by evaluating its initializer again, anywhere in its
 * scope. */
bool uniformity_is_repeatable(const Uniformity *uniformity, const IrVariable *variable);
const IrExpr *uniformity_initializer(const Uniformity *uniformity, const IrVariable *variable);

/* Whether `expr`, a part of the loop's header, has one value for all threads and all rounds. */
bool uniformity_is_invariant(const Uniformity *uniformity, const IrStmt *loop, IrExpr *expr);

/* False if a goto leads backwards or into a statement. The other answers mean nothing then. */
bool uniformity_is_structured(const Uniformity *uniformity);

/* Whether threads on two sides of a branch may expect to meet each other, which in lockstep they
 * never do. */
bool uniformity_meets_across_branches(const Uniformity *uniformity);

/* Whether all threads reach every meeting of these TRAIT_MEETS, and no jump cuts short a loop that
 * holds one. */
bool uniformity_has_plain_meetings(const Uniformity *uniformity, unsigned kinds);

#endif
