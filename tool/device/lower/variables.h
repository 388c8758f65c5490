// What the name of a variable means.
#ifndef CUTOVER_DEVICE_LOWER_VARIABLES_H
#define CUTOVER_DEVICE_LOWER_VARIABLES_H

#include "device/lower/context.h"

// variables.c

// From now on, in the present function, `declaration` means `expr`.
void variable_bind(Lowering *lowering, CXCursor declaration, IrExpr *expr);
const IrVariable *variable_find(Lowering *lowering, CXCursor declaration); // Or NULL.
IrExpr *variable_use(Lowering *lowering, CXCursor declaration);
// What the present lambda captured of a variable, or of `this` for a null cursor; else NULL.
IrExpr *variable_captured(Lowering *lowering, CXCursor declaration);
void variable_declare(Lowering *lowering, CXCursor declaration);

// statics.c: variables that outlive a thread.

bool statics_is_static(CXCursor variable);
bool statics_is_symbol(CXCursor variable); // Whether the host can name it.
IrExpr *statics_use(Lowering *lowering, CXCursor declaration);
IrVariable *statics_lower(Lowering *lowering, CXCursor declaration);

#endif
