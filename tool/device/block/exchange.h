/* A warp operation as an exchange through shared memory: each lane publishes a value, and after
 * the warp has met, works out its result as the operation's rule says. */
#ifndef CUTOVER_DEVICE_BLOCK_EXCHANGE_H
#define CUTOVER_DEVICE_BLOCK_EXCHANGE_H

#include "device/block/passes.h"

/* The arrays of one kernel, one for each type that it publishes on each side. */
typedef struct {
    BlockPass *pass;
    GPtrArray *arrays;      /* IrVariable */
    bool is_on_second_side; /* so a thread can publish while others still read the first */
} Exchange;

/* Each takes a statement for which survey_is_meeting holds of `value`. */

/* Whether its value is small enough to be worth an array on each side. */
bool exchange_has_two_sides(const IrStmt *meeting);
/* The statement that stores this thread's value, or NULL if the meeting has none. */
IrStmt *exchange_publish(Exchange *exchange, const IrStmt *meeting);
/* The block-wide statement that zeroes what absent lanes would publish, or NULL. */
IrStmt *exchange_clear(Exchange *exchange, const IrStmt *meeting);
bool exchange_needs_present_lanes(const Exchange *exchange, const IrStmt *meeting);
/* This thread's result, or NULL if the meeting has none. */
IrExpr *exchange_result(Exchange *exchange, const IrStmt *meeting, IrExpr *present_lanes);

/* Appends the declarations of the arrays, and zeroes the lanes that a short last warp lacks. */
void exchange_declare(Exchange *exchange, IrStmt *block);

/* A new shared variable, which the caller declares. */
IrVariable *exchange_shared_variable(BlockPass *pass, const char *name, const IrType *type);

#endif
