/* Gives a GPU's results to the arithmetic that C++ leaves undefined, and that real code relies on.
 *
 * A cast from a real to an integer saturates. A shift by the width or more leaves nothing, where
 * other targets take the count modulo the width. A division by zero gives a value; OpenCL promises
 * that too, and C does not. An operator stays as it is where its operands provably avoid all this.
 */
#include <math.h>

#include "device/passes/edit.h"
#include "device/passes/passes.h"
#include "device/passes/ranges.h"

static const char *const header[] = {"device/operators.h", NULL};

#define OPERATOR(function)                                                            \
    {                                                                                 \
        .name = #function, .spellings = {#function "($1, $2)", #function "($1, $2)"}, \
        .includes = {                                                                 \
            header,                                                                   \
            header                                                                    \
        }                                                                             \
    }

static const Intrinsic checked_operators[] = {[IR_DIVIDE] = OPERATOR(cto_divide),
                                              [IR_REMAINDER] = OPERATOR(cto_remainder),
                                              [IR_SHIFT_LEFT] = OPERATOR(cto_shift_left),
                                              [IR_SHIFT_RIGHT] = OPERATOR(cto_shift_right)};

typedef struct {
    IrModule *module;
    const IntrinsicTable *intrinsics;
    Target target;
    GHashTable *constants;   /* those that were folded already */
    GHashTable *temporaries; /* IrFunction to the declarations that it gains */
    unsigned fold_count;
} Arithmetic;

static bool is_shift(const IrExpr *expr) {
    return (expr->kind == IR_BINARY || expr->kind == IR_ASSIGN) &&
           (expr->op == IR_SHIFT_LEFT || expr->op == IR_SHIFT_RIGHT);
}

/* The type in which a binary operator or a compound assignment works. */
static const IrType *working_type(const IrExpr *expr) {
    const IrType *left = ir_operand(expr, 0)->type, *right = ir_operand(expr, 1)->type;
    return is_shift(expr) ? ir_promoted_type(left) : ir_common_type(left, right);
}

static bool needs_check(const Arithmetic *arithmetic, const Ranges *ranges, const IrExpr *expr) {
    const bool divides = expr->op == IR_DIVIDE || expr->op == IR_REMAINDER;
    if (!is_shift(expr) && !(divides && arithmetic->target == TARGET_C))
        return false;
    const IrType *type = working_type(expr);
    const Range right = range_of(ranges, ir_operand(expr, 1));
    if (!divides)
        return right.low < 0 || right.high >= (Bound)8 * type->size;
    return type->kind == IR_INTEGER &&
           (range_holds(right, 0) ||
            (range_holds(right, -1) &&
             range_holds(range_of(ranges, ir_operand(expr, 0)), range_of_type(type).low)));
}

/* Casts */

static bool is_truncation(const IrExpr *expr) {
    return expr->kind == IR_CAST && expr->type->kind == IR_INTEGER &&
           ir_operand(expr, 0)->type->kind == IR_FLOAT;
}

/* A narrow integer takes the low bits of the 32-bit result. */
static IrExpr *saturated(const Arithmetic *arithmetic, IrExpr *cast) {
    static const char *const integers[2][2] = {{"uint", "int"}, {"ull", "ll"}};
    IrModule *module = arithmetic->module;
    if (!is_truncation(cast) || edit_is_constant(cast))
        return cast;
    IrExpr *real = ir_operand(cast, 0);
    const bool is_wide = cast->type->size == 8, is_signed = cast->type->is_signed;
    const char *from = edit_type_word(module, real->type);
    const Intrinsic *rule =
        intrinsic_find(arithmetic->intrinsics,
                       ir_format(module, "__%s2%s_rz", from, integers[is_wide][is_signed]), from);
    if (!rule) /* a user's rule has replaced ours, and not for this target */
        return cast;
    IrExpr *call = ir_intrinsic(module, rule, ir_integer_type(is_wide ? 8 : 4, is_signed));
    call->origin = cast->origin;
    g_ptr_array_add(call->operands, real);
    IrExpr *result = ir_convert(module, cast->type, call);
    if (result != call)
        result->is_implicit = cast->is_implicit;
    return result;
}

/* Shifts and divisions */

static IrExpr *checked(IrModule *module, const IrExpr *operation) {
    IrExpr *call = ir_intrinsic(module, &checked_operators[operation->op], operation->type);
    call->origin = operation->origin;
    g_ptr_array_extend(call->operands, operation->operands, NULL, NULL);
    return call;
}

static bool is_checked(const IrExpr *expr, IrOperator op) {
    return expr->kind == IR_INTRINSIC && expr->intrinsic == &checked_operators[op];
}

static const IrExpr *without_casts(const IrExpr *expr) {
    while (expr->kind == IR_CAST && expr->is_implicit && expr->type->kind == IR_INTEGER)
        expr = ir_operand(expr, 0);
    return expr;
}

/* Whether `second` is `first` with the other direction and the rest of the width. */
static bool completes_rotation(const IrExpr *first, const IrExpr *second) {
    const bool is_left =
        is_checked(first, IR_SHIFT_LEFT) || (is_shift(first) && first->op == IR_SHIFT_LEFT);
    if (!(is_left || is_shift(first) || is_checked(first, IR_SHIFT_RIGHT)) ||
        first->kind == IR_ASSIGN || !is_checked(second, is_left ? IR_SHIFT_RIGHT : IR_SHIFT_LEFT))
        return false;
    const IrExpr *rest = ir_operand(second, 1);
    if (first->type->is_signed || rest->kind != IR_BINARY || rest->op != IR_SUBTRACT)
        return false;
    const Range whole = range_of(NULL, ir_operand(rest, 0));
    return whole.low == whole.high && whole.low == (Bound)8 * first->type->size &&
           ir_same_value(without_casts(ir_operand(rest, 1)), without_casts(ir_operand(first, 1))) &&
           ir_same_value(ir_operand(first, 0), ir_operand(second, 0));
}

/* Compilers, nvcc among them, make one instruction of `x << n | x >> (32 - n)`, which wraps. */
static void restore_rotation(IrModule *module, IrExpr *expr) {
    if (!completes_rotation(ir_operand(expr, 0), ir_operand(expr, 1)) &&
        !completes_rotation(ir_operand(expr, 1), ir_operand(expr, 0)))
        return;
    for (guint i = 0; i < 2; i++) {
        const IrExpr *half = ir_operand(expr, i);
        if (half->kind != IR_INTRINSIC)
            continue;
        IrExpr *shift = ir_binary(module, (IrOperator)(half->intrinsic - checked_operators),
                                  ir_operand(half, 0), ir_operand(half, 1));
        shift->is_parenthesized = true;
        shift->marks = half->marks;
        expr->operands->pdata[i] = shift;
    }
}

/* In a kernel file that is read back, the operator is OpenCL's, which wraps its count. */
static void wrap_count(IrModule *module, IrExpr *shift) {
    IrExpr *count =
        ir_convert(module, ir_promoted_type(ir_operand(shift, 1)->type), ir_operand(shift, 1));
    shift->operands->pdata[1] =
        ir_binary(module, IR_BIT_AND, count,
                  ir_integer(module, count->type, 8 * (uint64_t)working_type(shift)->size - 1));
    ir_operand(shift, 1)->is_parenthesized = true;
}

/* Constants, which must stay so and therefore call nothing */

static IrExpr *folded_shift(IrModule *module, IrExpr *shift) {
    const Range count = range_of(NULL, ir_operand(shift, 1));
    const int width = 8 * (int)shift->type->size;
    if (count.high >= 0 && count.low < width)
        return shift;
    if (module->is_read_back) {
        wrap_count(module, shift);
        return shift;
    }
    if (shift->op == IR_SHIFT_LEFT || !shift->type->is_signed)
        return ir_zero(module, shift->type);
    return ir_binary(module, IR_SHIFT_RIGHT, ir_operand(shift, 0), ir_int(module, width - 1));
}

/* Near enough to tell whether an integer can hold it. NaN if it is not known. */
static double real_value(const IrExpr *expr) {
    if (expr->type->kind != IR_FLOAT) {
        const Range range = range_of(NULL, expr);
        return range.low == range.high ? (double)range.low : NAN;
    }
    if (expr->kind == IR_CONSTANT)
        return real_value(expr->constant->value);
    if (!expr->operands->len)
        return expr->real;
    const double left = real_value(ir_operand(expr, 0));
    if (expr->kind == IR_CAST || expr->kind == IR_UNARY)
        return expr->kind == IR_UNARY && expr->op == IR_NEGATE ? -left : left;
    const double right = expr->kind == IR_BINARY ? real_value(ir_operand(expr, 1)) : NAN;
    return expr->op == IR_ADD        ? left + right
           : expr->op == IR_SUBTRACT ? left - right
           : expr->op == IR_MULTIPLY ? left * right
           : expr->op == IR_DIVIDE   ? left / right
                                     : NAN;
}

static IrExpr *folded_cast(IrModule *module, IrExpr *cast) {
    const Range all = range_of_type(cast->type);
    const double real = real_value(ir_operand(cast, 0));
    if (real >= (double)(all.high + 1) || real <= (double)(all.low - 1))
        return ir_integer(module, cast->type, (uint64_t)(real > 0 ? all.high : all.low));
    return cast;
}

static void fold_constant(IrExpr **slot, void *data) {
    Arithmetic *arithmetic = data;
    IrExpr *expr = *slot;
    if (expr->kind == IR_CONSTANT) {
        IrConstant *constant = expr->constant;
        const unsigned before = arithmetic->fold_count;
        if (g_hash_table_add(arithmetic->constants, constant))
            ir_walk_expr(&constant->value, &(IrVisitor){.expr = fold_constant, .data = data});
        constant->is_undefined_on_host |= arithmetic->fold_count != before;
        arithmetic->fold_count += constant->is_undefined_on_host;
    } else if ((is_shift(expr) || is_truncation(expr)) && edit_is_constant(expr)) {
        *slot = (is_shift(expr) ? folded_shift : folded_cast)(arithmetic->module, expr);
        arithmetic->fold_count += *slot != expr;
    }
}

/* Compound assignments */

/* Appends the store of `value` in a new local to `*before`, and returns that local. */
static IrExpr *keep(const Arithmetic *arithmetic, IrFunction *function, const char *name,
                    IrExpr *value, IrExpr **before) {
    IrModule *module = arithmetic->module;
    IrVariable *kept =
        ir_new_variable(module, name, ir_unqualified(module, value->type), IR_STORAGE_LOCAL);
    if (!g_hash_table_contains(arithmetic->temporaries, function))
        g_hash_table_insert(arithmetic->temporaries, function, ir_list(module));
    g_ptr_array_add(g_hash_table_lookup(arithmetic->temporaries, function),
                    ir_declare(module, kept, NULL));
    IrExpr *store = ir_assign(module, ir_use(module, kept), value);
    *before = *before ? ir_binary(module, IR_COMMA, *before, store) : store;
    return ir_use(module, kept);
}

/* `x op= y` as `x = x op y`, with each evaluated once and the right one first. */
static IrExpr *spelled_out(const Arithmetic *arithmetic, IrFunction *function,
                           const IrExpr *assignment, bool is_checked_operator) {
    IrModule *module = arithmetic->module;
    const IrType *type = working_type(assignment);
    IrExpr *target = ir_operand(assignment, 0), *value = ir_operand(assignment, 1), *before = NULL;
    const bool target_has_effects = target->kind != IR_VARIABLE && ir_has_effects(target);
    if (ir_has_effects(value) || (target_has_effects && !edit_is_constant(value)))
        value = keep(arithmetic, function, "operand", value, &before);
    if (target_has_effects)
        target = ir_dereference(
            module, keep(arithmetic, function, "target", ir_address(module, target), &before));
    IrExpr *result = ir_binary(module, assignment->op,
                               ir_convert(module, type, ir_copy_expr(module, target, NULL)),
                               is_shift(assignment) ? value : ir_convert(module, type, value));
    result = ir_convert(module, ir_unqualified(module, target->type),
                        is_checked_operator ? checked(module, result) : result);
    IrExpr *store = ir_assign(module, target, saturated(arithmetic, result));
    return before ? ir_binary(module, IR_COMMA, before, store) : store;
}

static void visit(IrExpr **slot, const Ranges *ranges, IrFunction *function, void *data) {
    const Arithmetic *arithmetic = data;
    fold_constant(slot, data);
    IrExpr *expr = *slot;
    if (expr->kind == IR_CAST) {
        *slot = saturated(arithmetic, expr);
    } else if (is_shift(expr) && arithmetic->module->is_read_back) {
        if (needs_check(arithmetic, ranges, expr))
            wrap_count(arithmetic->module, expr);
    } else if (expr->kind == IR_BINARY && expr->op == IR_BIT_OR) {
        restore_rotation(arithmetic->module, expr);
    } else if (expr->kind == IR_BINARY) {
        if (needs_check(arithmetic, ranges, expr) && !edit_is_constant(expr))
            *slot = checked(arithmetic->module, expr);
    } else if (expr->kind == IR_ASSIGN && expr->op != IR_SET) {
        const bool is_checked_operator = needs_check(arithmetic, ranges, expr);
        if (is_checked_operator ||
            (expr->type->kind == IR_INTEGER && ir_operand(expr, 1)->type->kind == IR_FLOAT))
            *slot = spelled_out(arithmetic, function, expr, is_checked_operator);
    }
}

static void declare_temporaries(gpointer function, gpointer declarations,
                                gpointer unused G_GNUC_UNUSED) {
    edit_prepend(((IrFunction *)function)->body, declarations);
}

void arithmetic_define(IrModule *module, const IntrinsicTable *intrinsics, Target target) {
    g_autoptr(GHashTable) constants = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) temporaries = g_hash_table_new(NULL, NULL);
    Arithmetic arithmetic = {module, intrinsics, target, constants, temporaries, 0};
    for (guint i = 0; i < module->variables->len; i++)
        ir_walk_expr(&((IrVariable *)module->variables->pdata[i])->initializer,
                     &(IrVisitor){.expr = fold_constant, .data = &arithmetic});
    ranges_walk(module, visit, &arithmetic);
    g_hash_table_foreach(temporaries, declare_temporaries, NULL);
}
