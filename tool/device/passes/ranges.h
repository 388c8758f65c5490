/* The values that an integer expression can have. Every answer errs towards more values. */
#ifndef CUTOVER_DEVICE_PASSES_RANGES_H
#define CUTOVER_DEVICE_PASSES_RANGES_H

#include "device/ir/ir.h"

/* Holds any value of a signed or an unsigned type. */
__extension__ typedef __int128 Bound;

typedef struct {
    Bound low, high; /* both included */
} Range;

/* What is known of variables at one place in a function. */
typedef struct Ranges Ranges;

Range range_of_type(const IrType *type);
/* With NULL, nothing is known of any variable. */
Range range_of(const Ranges *ranges, const IrExpr *expr);

static inline bool range_holds(Range range, Bound value) {
    return range.low <= value && value <= range.high;
}

/* Calls `visit` for each expression of each live function, after its operands. It may replace the
 * expression by one of the same value. The calls must have no cycle. */
typedef void RangeVisitor(IrExpr **slot, const Ranges *ranges, IrFunction *function, void *data);
void ranges_walk(IrModule *module, RangeVisitor *visit, void *data);
/* The same for one function, of whose parameters nothing is known. */
void ranges_walk_function(IrFunction *function, RangeVisitor *visit, void *data);

#endif
