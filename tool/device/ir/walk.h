/* Visits, copies and asks questions of IR trees. */
#ifndef CUTOVER_DEVICE_IR_WALK_H
#define CUTOVER_DEVICE_IR_WALK_H

#include "device/ir/ir.h"

/* Each callback is optional. A statement is visited before its parts, and an expression after its
 * operands; `expr` may replace the expression in its slot. */
typedef struct {
    void (*stmt)(IrStmt *statement, void *data);
    void (*expr)(IrExpr **slot, void *data);
    void *data;
} IrVisitor;

void ir_walk_stmt(IrStmt *statement, const IrVisitor *visitor);
void ir_walk_expr(IrExpr **slot, const IrVisitor *visitor);

/* Deep copies. `renamed` maps each IrVariable to the one that the copy uses, and gains a fresh one
 * for each local that the statement declares. With NULL, the copy shares all variables. */
IrExpr *ir_copy_expr(IrModule *module, const IrExpr *expr, GHashTable *renamed);
IrStmt *ir_copy_stmt(IrModule *module, const IrStmt *statement, GHashTable *renamed);
/* With its own parameters and locals, and in the module's list. */
IrFunction *ir_copy_function(IrModule *module, const IrFunction *function);

bool ir_is_lvalue(const IrExpr *expr);
/* Whether evaluating it twice, or not at all, could be noticed. Any call counts. */
bool ir_has_effects(const IrExpr *expr);
/* Whether it or any operand, at any depth, has one of the kinds: a set of 1 << IrExprKind. */
bool ir_has_kind(const IrExpr *expr, unsigned kinds);
/* The kinds of a statement and of all in it: a set of 1 << IrStmtKind. */
unsigned ir_statement_kinds(IrStmt *statement);
/* Whether both are written alike; and whether `part` is so written anywhere in `whole`. */
bool ir_same_tree(const IrExpr *left, const IrExpr *right);
bool ir_contains(const IrExpr *whole, const IrExpr *part);
/* Whether both are the same expression, and it has no effects. */
bool ir_same_value(const IrExpr *left, const IrExpr *right);

/* While calls are settled, no function may gain or lose one, and each body is searched only once.
 * Returns whether they were. */
bool ir_settle_calls(IrModule *module, bool are_settled);

/* `root` and all that it calls, callees first. The module owns the list. */
GPtrArray *ir_reached_functions(IrModule *module, IrFunction *root);
/* The first failure among them, or NULL. */
const IrFailure *ir_reached_failure(IrModule *module, IrFunction *root);

#endif
