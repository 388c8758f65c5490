/* What the block form of a kernel asks of device/block.h in the runtime, as IR. This is the one
 * place where these passes spell anything for a target. */
#ifndef CUTOVER_DEVICE_BLOCK_OPERATIONS_H
#define CUTOVER_DEVICE_BLOCK_OPERATIONS_H

#include "device/ir/ir.h"

typedef enum {
    /* Meetings that CUDA leaves unwritten. They are gone from a finished kernel. */
    OPERATION_CONVERGE, /* the lanes that run together finish what came before */
    OPERATION_YIELD,    /* other threads get a turn */
    OPERATION_IDLE,     /* the same, in a loop that only they or the host can end */

    OPERATION_THREAD, /* the thread's number in its block */
    OPERATION_SLOT,   /* its index in the arrays of kept values */
    OPERATION_MEET,   /* what threads stored becomes visible to the others */

    OPERATION_CLEAR,          /* (published, element size) */
    OPERATION_EXISTING_LANES, /* the mask of the lanes that this thread's warp has */
    OPERATION_FIND_RUNNING,   /* (waits, masks): stores the mask of each warp's running lanes */
    OPERATION_ANY_RUNNING,    /* (waits, scratch) */

    OPERATION_BLOCK_STOP,    /* (stops): a barrier's or the exit's kind, if all are that far */
    OPERATION_MAY_RESUME,    /* (stops, masks, block's stop) */
    OPERATION_ARRIVED_LANES, /* (stops, masks) */

    OPERATION_START_WATCH, /* (watch) */
    OPERATION_NOTE_TURN,   /* (watch, the stop from which a thread goes on) */
    OPERATION_PAUSE, /* (watch, block's stop): that stop, or the exit's if waiting is in vain */
    OPERATION_COUNT,
} Operation;

/* The operands end with NULL. */
IrExpr *operation_call(IrModule *module, Operation operation, ...) G_GNUC_NULL_TERMINATED;
IrStmt *operation_statement(IrModule *module, Operation operation);
bool operation_is(const IrExpr *expr, Operation operation);

/* An expression that is `spelling` in every target. */
IrExpr *operation_spelled(IrModule *module, const char *spelling, IntrinsicEffect effect,
                          const IrType *type);

/* A constant that the header defines. `value` is its default, or its largest. */
IrExpr *operation_constant(IrModule *module, const char *name, int value);

/* An array with an element for each thread of the block, or each that one work-item runs. */
const IrType *operation_block_array(IrModule *module, const IrType *element);
const IrType *operation_slot_array(IrModule *module, Target target, const IrType *element);

#endif
