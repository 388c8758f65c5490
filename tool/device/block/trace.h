/* One lane's way through a kernel and into its calls, with sums for values. Each statement is
 * visited once in each call, and stands for all the rounds of the loops around it.
 *
 * trace.c follows the statements, and trace_values.c the expressions. */
#ifndef CUTOVER_DEVICE_BLOCK_TRACE_H
#define CUTOVER_DEVICE_BLOCK_TRACE_H

#include "device/block/hazards.h"
#include "device/block/survey.h"

typedef struct {
    const Sum *sum; /* a number, an address, or a name for a record's value; NULL if unknown */
    Regions regions;
    const Facts *if_true, *if_false;
} Value;

typedef struct Call Call;

typedef struct {
    Survey *survey;
    Pointees *pointees;
    SumPool *pool;
    Hazards hazards;
    Regions watched;
    const Sum *block_size[3];
    GHashTable *values;   /* each local in scope, and each variable in memory, to its Value */
    GHashTable *escaping; /* the locals of the functions so far that a pointer may change */
    GHashTable *entered, *entered_blindly; /* functions */
    unsigned steps;

    Call *call;
    const Facts *facts;
    bool is_unreachable;
    bool is_in_library, is_synchronized;
    bool is_conditional; /* in an operand that may not be evaluated */
} Trace;

/* Adds to `marks` the statements and accesses, in the kernel and its callees, before which a warp
 * must converge. */
void trace_kernel(IrModule *module, Survey *survey, IrFunction *kernel, GHashTable *marks);

Value trace_call(Trace *trace, IrFunction *function, const Value *arguments);
/* It takes NULL. */
Value trace_expr(Trace *trace, const IrExpr *expr);

Value trace_get(Trace *trace, const IrVariable *local);
void trace_set(Trace *trace, const IrVariable *local, Value value);
/* The local comes to hold any value that has these qualities. */
void trace_forget(Trace *trace, const IrVariable *local, unsigned qualities);
/* Whether its sum is 0 or 1, as where a constant argument decides it. */
bool trace_is_settled(Value condition);
Value trace_choose(Trace *trace, Value condition, Value then, Value otherwise);

#endif
