/* The steps from a kernel that one thread runs to one that runs a block. block.c gives their order.
 *
 * A meeting is a barrier or a warp operation. A thread loop is an IR_THREADS statement. */
#ifndef CUTOVER_DEVICE_BLOCK_PASSES_H
#define CUTOVER_DEVICE_BLOCK_PASSES_H

#include "device/block/survey.h"
#include "device/block/uniformity.h"

typedef struct {
    IrModule *module;
    Target target;
    Survey *survey;
    IrFunction *function; /* the one being changed */
    unsigned label_count;
} BlockPass;

/* A name that no other label has. */
const char *block_new_label(BlockPass *pass, const char *stem);
/* An IR_LABEL or an IR_GOTO. */
IrStmt *block_label_statement(BlockPass *pass, IrStmtKind kind, const char *label);
IrStmt *block_if(BlockPass *pass, IrExpr *condition, IrStmt *statement);
IrStmt *block_assign(BlockPass *pass, IrExpr *lvalue, IrExpr *value);
/* Appends a thread loop to `block`, and returns the loop's body. */
IrStmt *block_append_threads(BlockPass *pass, IrStmt *block);
/* Appends OPERATION_MEET where the target's threads may run side by side. */
void block_append_meet(BlockPass *pass, IrStmt *block);
/* Moves the comments above `statement` to the one at `first`, where its work now starts. */
void block_pass_on_comments(IrStmt *statement, const IrStmt *block, guint first);
/* Empties `block` and returns what it held. */
GPtrArray *block_take_statements(BlockPass *pass, IrStmt *block);

/* dead_branches.c. `settled` may be NULL, or leads from some conditions to their literal values. */
void block_remove_dead_branches(IrFunction *function, GHashTable *settled);

/* known_values.c: for a flat kernel. */
void block_use_known_values(BlockPass *pass);

/* prune.c. `slot` holds a call that still has an argument for each of `all_parameters`. */
void block_prune_parameters(BlockPass *pass);
void block_prune_arguments(BlockPass *pass, IrExpr **slot, const GPtrArray *all_parameters);
void block_prune_locals(BlockPass *pass);
/* Like ir_has_effects, but it looks into calls. It takes NULL. */
bool block_has_effects(BlockPass *pass, IrExpr *expr);

/* sequence.c: evaluates operands in clang's order, under any compiler. */
void block_sequence_operands(BlockPass *pass);

/* in_step.c: adds a converge for each of trace.c's marks. */
void block_keep_warps_in_step(BlockPass *pass, GHashTable *marks);

/* spins.c: adds a yield to each loop that waits, and notes in a block form what it waits for. */
void block_yield_in_spin_loops(BlockPass *pass);
void block_note_signals(IrModule *module, IrFunction *kernel, IrFunction *form);

/* flatten.c: leaves each meeting as a whole statement of the function, either evaluated or a
 * declaration's initializer, outside any switch. Its operands, but for the value that it publishes,
 * have no effects and read only locals. The callees must be flat already. */
void block_flatten(BlockPass *pass);
/* Turns each break or continue that leaves `statement` into a goto, and says if there was one. */
bool block_redirect(IrStmt *statement, IrStmtKind kind, const char *label);
/* Leaves each call that has TRAIT_RECURSES as such a statement, inside a switch or not. */
void block_flatten_recursion(BlockPass *pass);

/* tail_calls.c: makes jumps of the tail calls of such a function to itself, and says if it had one.
 */
bool block_loop_tail_calls(BlockPass *pass);

/* outliving.c: the variables of such a body that may be read with a value from before a call to a
 * function in `cycle`, or through a pointer. The caller releases the set. */
GHashTable *block_find_outliving(IrStmt *body, GHashTable *cycle);

/* inline.c: appends the callee's body to `block`, and returns the result, or NULL if void.
 * `escaping` holds the caller's variables that the callee could change. */
IrExpr *block_inline(BlockPass *pass, IrStmt *block, IrExpr *call, GHashTable *escaping);
/* Makes `x` of `*&x`, and drops the cast of an array that is indexed. */
void block_skip_pointer(IrExpr **slot);

/* indices.c: forms that let a thread loop use the cache and vectorise. The second needs a flat
 * kernel. */
void block_sign_indices(BlockPass *pass);
void block_share_strides(BlockPass *pass);

/* lockstep.c and turns.c: the two ways to turn a flat kernel's body into thread loops. */
void block_run_in_lockstep(BlockPass *pass, const Uniformity *uniformity);
void block_run_in_turns(BlockPass *pass);

/* keep.c: makes each local in `variables` an array with an element for each thread. */
void block_keep_in_arrays(BlockPass *pass, GHashTable *variables);
/* Recomputes or keeps each local that outlives its thread loop. `spanning` holds those that were
 * in scope at the end of one. */
void block_carry_variables(BlockPass *pass, const Uniformity *uniformity, GHashTable *spanning);

/* bounds.c: gives thread loops the bounds that their opening tests imply. */
void block_bound_loops(BlockPass *pass);

/* unrolling.c: whether a CPU should ignore its #pragma unroll lines. */
bool block_unrolls_far(IrFunction *kernel);

/* identity.c: passes threadIdx and its kin from `kernels` down to the functions that read them. */
void block_pass_identity(BlockPass *pass, const GPtrArray *kernels);

#endif
