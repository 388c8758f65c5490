/* Gives CUDA's result to the shifts that are written to reach the type's whole width.
 *
 * There a shift by the width or more leaves nothing, while other targets take the count modulo the
 * width. C++ promises neither, but `~0u >> (32 - n)` and `(1u << n) - 1` rely on the first. Those
 * two forms call a function that checks the count. Other shifts stay as they are. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    GHashTable *functions; /* by name */
} Clamper;

/* The literal that `expr` names or converts, or NULL. */
static const IrExpr *literal_of(const IrExpr *expr) {
    while (expr->kind == IR_CAST || expr->kind == IR_CONSTANT)
        expr = expr->kind == IR_CAST ? ir_operand(expr, 0) : expr->constant->value;
    return expr->kind == IR_INTEGER_LITERAL ? expr : NULL;
}

static bool is_literal(const IrExpr *expr, uint64_t value) {
    return literal_of(expr) && literal_of(expr)->integer == value;
}

static bool is_operation(const IrExpr *expr, IrOperator op) {
    return expr->kind == IR_BINARY && expr->op == op;
}

/* A constant that is more than a literal is a size, and stays an operator so that it stays one. */
static bool is_known_short(const IrExpr *count, uint64_t width) {
    return literal_of(count) ? literal_of(count)->integer < width : edit_is_constant(count);
}

static IrFunction *checked_shift(Clamper *clamper, IrOperator op, const IrType *written) {
    IrModule *module = clamper->module;
    const IrType *type = ir_integer_type(written->size, written->is_signed);
    const IrType *count_type = ir_integer_type(4, false);
    const char *name = ir_format(module, "shift_%s_%s", op == IR_SHIFT_LEFT ? "left" : "right",
                                 edit_type_word(module, type));
    IrFunction *function = g_hash_table_lookup(clamper->functions, name);
    if (function)
        return function;
    function = ir_new_function(module, name, type);
    function->declaration.comment = "/* As in CUDA, the count may be the whole width. */";
    IrVariable *value = ir_new_variable(module, "value", type, IR_STORAGE_PARAMETER);
    IrVariable *count = ir_new_variable(module, "count", count_type, IR_STORAGE_PARAMETER);
    g_ptr_array_add(function->parameters, value);
    g_ptr_array_add(function->parameters, count);
    const int width = 8 * (int)type->size;
    IrExpr *fits = ir_binary(module, IR_LESS, ir_use(module, count),
                             ir_convert(module, count_type, ir_int(module, width)));
    IrExpr *shifted = ir_binary(module, op, ir_use(module, value), ir_use(module, count));
    IrExpr *rest = op == IR_SHIFT_RIGHT && type->is_signed
                       ? ir_binary(module, op, ir_use(module, value), ir_int(module, width - 1))
                       : ir_zero(module, type);
    ir_append(function->body,
              ir_stmt(module, IR_RETURN, ir_conditional(module, fits, shifted, rest)));
    g_hash_table_insert(clamper->functions, (void *)name, function);
    return function;
}

static void check_count(Clamper *clamper, IrExpr **slot) {
    const IrExpr *shift = *slot;
    if (is_known_short(ir_operand(shift, 1), 8 * (uint64_t)shift->type->size))
        return;
    *slot = ir_call(clamper->module, checked_shift(clamper, shift->op, shift->type));
    g_ptr_array_add((*slot)->operands, ir_operand(shift, 0));
    g_ptr_array_add((*slot)->operands,
                    ir_convert(clamper->module, ir_integer_type(4, false), ir_operand(shift, 1)));
}

static bool is_shift(const IrExpr *expr) {
    return is_operation(expr, IR_SHIFT_LEFT) || is_operation(expr, IR_SHIFT_RIGHT);
}

static bool counts_from_width(const IrExpr *shift) {
    const IrExpr *count = ir_operand(shift, 1);
    return is_operation(count, IR_SUBTRACT) &&
           is_literal(ir_operand(count, 0), 8 * (uint64_t)shift->type->size);
}

/* `x << n | x >> (32 - n)` is right either way, and compilers know it for one instruction. */
static bool is_rotation(const IrExpr *expr) {
    if (!is_operation(expr, IR_BIT_OR))
        return false;
    const IrExpr *left = ir_operand(expr, 0), *right = ir_operand(expr, 1);
    return is_shift(left) && is_shift(right) && ir_operand(left, 0)->variable &&
           ir_operand(left, 0)->variable == ir_operand(right, 0)->variable;
}

static void check_shifts(Clamper *clamper, IrExpr **slot) {
    IrExpr *expr = *slot;
    if (!expr || is_rotation(expr))
        return;
    for (guint i = 0; i < expr->operands->len; i++)
        check_shifts(clamper, (IrExpr **)&expr->operands->pdata[i]);
    if (is_shift(expr) && counts_from_width(expr))
        check_count(clamper, slot);
    else if (is_operation(expr, IR_SUBTRACT) && is_literal(ir_operand(expr, 1), 1) &&
             is_operation(ir_operand(expr, 0), IR_SHIFT_LEFT) &&
             is_literal(ir_operand(ir_operand(expr, 0), 0), 1))
        check_count(clamper, (IrExpr **)&expr->operands->pdata[0]);
}

static void check_statement(IrStmt *statement, void *clamper) {
    if (statement->kind == IR_CASE)
        return;
    check_shifts(clamper, &statement->value);
    check_shifts(clamper, &statement->step);
}

void shifts_check_counts(IrModule *module) {
    g_autoptr(GHashTable) functions = g_hash_table_new(g_str_hash, g_str_equal);
    Clamper clamper = {module, functions};
    edit_walk_functions(edit_live_functions(module),
                        &(IrVisitor){.stmt = check_statement, .data = &clamper});
}
