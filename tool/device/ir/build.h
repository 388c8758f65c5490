/* Makes IR nodes. A node takes its origin from its first operand, and owns the operands given. */
#ifndef CUTOVER_DEVICE_IR_BUILD_H
#define CUTOVER_DEVICE_IR_BUILD_H

#include "device/ir/ir.h"

const IrType *ir_void_type(void);
const IrType *ir_bool_type(void);
const IrType *ir_integer_type(int64_t size, bool is_signed);
const IrType *ir_float_type(int64_t size);
const IrType *ir_pointer_type(IrModule *module, const IrType *target, IrSpace space);
const IrType *ir_array_type(IrModule *module, const IrType *element, int64_t count);
const IrType *ir_record_type(IrModule *module, IrRecord *record);
IrType *ir_copy_type(IrModule *module, const IrType *type);
const IrType *ir_unqualified(IrModule *module, const IrType *type);
/* `type` with the const and volatile of `like` added. */
const IrType *ir_qualified_like(IrModule *module, const IrType *type, const IrType *like);
/* Equal but for aliases and top-level qualifiers. */
bool ir_same_type(const IrType *left, const IrType *right);
/* C's integer promotions, and its usual arithmetic conversions. */
const IrType *ir_promoted_type(const IrType *type);
const IrType *ir_common_type(const IrType *left, const IrType *right);

IrVariable *ir_new_variable(IrModule *module, const char *name, const IrType *type,
                            IrStorage storage);
/* With no parameters and an empty body, and in the module's list. */
IrFunction *ir_new_function(IrModule *module, const char *name, const IrType *result);

/* Any node, with up to two operands, each optional. */
IrExpr *ir_expr(IrModule *module, IrExprKind kind, const IrType *type, IrExpr *first,
                IrExpr *second);
IrExpr *ir_integer(IrModule *module, const IrType *type, uint64_t value);
IrExpr *ir_int(IrModule *module, int value);
IrExpr *ir_real(IrModule *module, const IrType *type, double value);
/* What C++ zero-initializes an object to, and whether some of its bits are then set. */
IrExpr *ir_zero(IrModule *module, const IrType *type);
bool ir_zero_has_ones(const IrType *type);
/* `text` must last as long as the module. */
IrExpr *ir_string_literal(IrModule *module, const char *text, size_t length);
IrExpr *ir_use(IrModule *module, IrVariable *variable);
IrExpr *ir_use_constant(IrModule *module, IrConstant *constant);
IrExpr *ir_member(IrModule *module, IrExpr *record, IrField *field);
IrExpr *ir_index(IrModule *module, IrExpr *pointer_or_array, IrExpr *index);
IrExpr *ir_dereference(IrModule *module, IrExpr *pointer); /* *&x is x */
IrExpr *ir_address(IrModule *module, IrExpr *lvalue);      /* &*p is p */
IrExpr *ir_decay(IrModule *module, IrExpr *value);         /* all but arrays are left alone */
IrExpr *ir_cast(IrModule *module, const IrType *type, IrExpr *value);
/* An implicit cast, or `value` itself where it has the type already. */
IrExpr *ir_convert(IrModule *module, const IrType *type, IrExpr *value);
IrExpr *ir_unary(IrModule *module, IrOperator op, IrExpr *operand);
/* Has bool type for comparisons and logic, the right's for a comma, else the left's. */
IrExpr *ir_binary(IrModule *module, IrOperator op, IrExpr *left, IrExpr *right);
IrExpr *ir_assign(IrModule *module, IrExpr *lvalue, IrExpr *value);
IrExpr *ir_conditional(IrModule *module, IrExpr *condition, IrExpr *then, IrExpr *otherwise);
/* The caller appends the arguments to `operands`. */
IrExpr *ir_call(IrModule *module, IrFunction *function);
IrExpr *ir_intrinsic(IrModule *module, const Intrinsic *intrinsic, const IrType *result);
/* Appends the arguments that are not NULL, and returns the call. C works them out in any order. */
#define IR_PASS(call, ...) \
    ir_pass(call, (IrExpr *[]){__VA_ARGS__}, G_N_ELEMENTS(((IrExpr *[]){__VA_ARGS__})))
IrExpr *ir_pass(IrExpr *call, IrExpr *const *arguments, size_t count);

IrStmt *ir_stmt(IrModule *module, IrStmtKind kind, IrExpr *value);
IrStmt *ir_block(IrModule *module);
IrStmt *ir_declare(IrModule *module, IrVariable *variable, IrExpr *initializer);
/* A `for` with an empty body, in which `index` takes each value from `first` up to but not `end`.
 */
IrStmt *ir_counting_loop(IrModule *module, IrVariable *index, int64_t first, IrExpr *end,
                         bool is_reversed);
/* Returns `statement`. */
IrStmt *ir_append(IrStmt *block, IrStmt *statement);

#endif
