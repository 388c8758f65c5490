/* Which locals and parameters a piece of IR uses, writes or takes the address of. */
#ifndef CUTOVER_DEVICE_PASSES_LOCALS_H
#define CUTOVER_DEVICE_PASSES_LOCALS_H

#include "device/ir/ir.h"

bool locals_is_local(const IrVariable *variable);
/* The local or parameter of which `lvalue` names a part, or NULL. */
IrVariable *locals_root(const IrExpr *lvalue);
/* The local or parameter that the expression itself assigns or steps, or NULL. */
IrVariable *locals_stored_by(const IrExpr *expr);

/* Sets of IrVariable, which the caller releases. A declaration is neither a use nor a write. */
GHashTable *locals_used(IrStmt *statement);
GHashTable *locals_written(IrStmt *statement);
GHashTable *locals_escaping(IrStmt *statement); /* a pointer to them may exist */

#endif
