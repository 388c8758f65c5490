// Expressions. A node enters, and a value of the IR leaves; nothing is emitted.
#ifndef CUTOVER_DEVICE_LOWER_EXPRESSIONS_H
#define CUTOVER_DEVICE_LOWER_EXPRESSIONS_H

#include "device/lower/context.h"

// expressions.c, operators.c and casts.c

IrExpr *expr_lower(Lowering *lowering, CXCursor node);
// An operand that is not always evaluated, or is evaluated many times.
IrExpr *expr_lower_skippable(Lowering *lowering, CXCursor node);
// A default argument or initializer. With a target, the result is the effect that initializes it.
IrExpr *expr_default(Lowering *lowering, CXCursor node, IrExpr *target);
IrExpr *expr_string(Lowering *lowering, CXCursor literal);
// The object that the node is, or points to.
IrExpr *expr_object(Lowering *lowering, CXCursor node);
IrOperator operator_of(CXCursor binary);
IrExpr *operator_unary(Lowering *lowering, CXCursor node);
IrExpr *operator_binary(Lowering *lowering, CXCursor node);
IrExpr *operator_conditional(Lowering *lowering, CXCursor node);
IrExpr *operator_or_else(Lowering *lowering, CXCursor node);
// Refuses a value from which nvcc would deduce another type than clang has.
void operator_check_deduction(Lowering *lowering, CXCursor node);
IrExpr *cast_lower(Lowering *lowering, CXCursor node);

// constants.c

IrConstant *constant_create(Lowering *lowering, IrDeclaration declaration, IrExpr *value);
// Whether it is made of literals, named constants and operators alone. With `is_global`, it must
// also mean the same in every function.
bool constant_is_plain(Lowering *lowering, CXCursor node, bool is_global);
// A constant expression, as written where C can say the same; NULL if it is no constant number.
IrExpr *constant_expression(Lowering *lowering, CXCursor node);
IrExpr *constant_from_template_argument(Lowering *lowering, CXCursor node);
// An enumerator or a const scalar, as a named constant; NULL for other declarations.
IrExpr *constant_from_declaration(Lowering *lowering, CXCursor declaration, bool is_local);

// folding.c: clang's constant values, as the IR's.

// An expression's or a variable's value as a literal; NULL if it is no constant number.
IrExpr *fold_number(Lowering *lowering, CXCursor cursor, const IrType *type);
IrExpr *fold_node(Lowering *lowering, CXCursor node);
IrExpr *fold_value(Lowering *lowering, const Folded *folded, const IrType *type);
// The function that a callee always is, or a null cursor.
CXCursor fold_function(CXCursor callee);
bool fold_runs_code(Lowering *lowering, CXCursor node); // Whether it calls anything.
// The effect that gives a variable its first value: clang's result where the initializer calls
// something and is constant, and else the initializer as written.
IrExpr *fold_initialize(Lowering *lowering, IrExpr *target, CXCursor variable);

#endif
