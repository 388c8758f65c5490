/* What calling a function may change, beyond the function's own locals. Errs towards more. */
#ifndef CUTOVER_DEVICE_PASSES_WRITES_H
#define CUTOVER_DEVICE_PASSES_WRITES_H

#include "device/ir/ir.h"

typedef struct {
    bool is_unbounded;   /* anything; a barrier, an atomic or a volatile access counts as that */
    uint64_t parameters; /* bit n: the object that parameter n points into */
    bool may_trap;
} Writes;

/* Remembers each function's answer, so a function may only come to write less. */
GHashTable *writes_create_cache(void);

Writes writes_of(GHashTable *cache, IrFunction *function);

/* As ir_has_effects, but a call counts only if it writes or traps. */
bool writes_has_effects(GHashTable *cache, const IrExpr *expr);
/* The same of the node alone, without its operands. */
bool writes_acts(GHashTable *cache, const IrExpr *expr);

#endif
