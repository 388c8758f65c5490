/* Which pointer an integer was computed from, as in `((uintptr_t)p + 15) & ~15`. */
#ifndef CUTOVER_DEVICE_PASSES_PROVENANCE_H
#define CUTOVER_DEVICE_PASSES_PROVENANCE_H

#include "device/ir/ir.h"

/* Maps each local that only ever holds an address from one pointer to that pointer's expression.
 * The caller owns the table. */
GHashTable *provenance_of_locals(IrFunction *function);

/* The pointer whose space `integer` is certain to be in, or NULL. */
IrExpr *provenance_find(GHashTable *locals, const IrExpr *integer);

#endif
