/* Decides which casts are printed.
 *
 * The IR has every conversion, and C makes most of them unasked. But C gives some expressions
 * another type than the IR does: a comparison and an enumerator are int. So each place compares the
 * type that C would arrive at with the one that is meant. New nodes share their operands. */
#include "device/print/printer.h"

static bool is_arithmetic(const IrType *type) {
    return type->kind == IR_BOOL || type->kind == IR_INTEGER || type->kind == IR_FLOAT;
}

static bool is_implicit_cast(const IrExpr *expr) {
    return expr->kind == IR_CAST && expr->is_implicit;
}

static bool is_named_here(const Printer *printer, const IrConstant *constant) {
    if (!constant->is_local)
        return true;
    return g_ptr_array_find(printer->visible_constants, constant, NULL) &&
           (!printer->needs_constant || listing_is_enumerator(constant));
}

/* The type that C gives the printed expression. */
static const IrType *natural_type(Printer *printer, const IrExpr *expr) {
    switch (expr->kind) {
    case IR_INTEGER_LITERAL:
        if (expr->type->kind == IR_POINTER)
            return ir_void_type();
        return expr->type->kind == IR_BOOL ? expr->type : ir_promoted_type(expr->type);
    case IR_CONSTANT:
        return listing_is_enumerator(expr->constant) && is_named_here(printer, expr->constant) &&
                       !expr->constant->declaration.is_predefined
                   ? ir_integer_type(4, true)
                   : expr->type;
    case IR_VARIABLE: return expr->variable->type;
    case IR_BINARY:
        if (expr->op == IR_COMMA)
            return natural_type(printer, ir_operand(expr, 1));
        return ir_promoted_type(expr->type);
    case IR_UNARY: return edit_is_store(expr) ? expr->type : ir_promoted_type(expr->type);
    case IR_CONDITIONAL: return ir_promoted_type(expr->type);
    default: return expr->type;
    }
}

/* A literal of `type` with the value of `expr`, or NULL where it is no plain number. */
static const IrExpr *fold(Printer *printer, const IrType *type, const IrExpr *expr) {
    IrModule *module = printer->module;
    if (expr->kind == IR_UNARY && expr->op == IR_NEGATE && type->kind == IR_FLOAT &&
        ir_operand(expr, 0)->kind == IR_FLOAT_LITERAL)
        return ir_unary(module, IR_NEGATE, (IrExpr *)fold(printer, type, ir_operand(expr, 0)));
    IrExpr *literal = NULL;
    if (expr->kind == IR_FLOAT_LITERAL && type->kind == IR_FLOAT) {
        const bool is_narrow = type->size == 4 || expr->type->size == 4;
        literal = ir_real(module, type, is_narrow ? (float)expr->real : expr->real);
    } else if (expr->kind != IR_INTEGER_LITERAL || !is_arithmetic(expr->type) ||
               !is_arithmetic(type)) {
        return NULL;
    } else if (type->kind != IR_FLOAT) {
        literal = ir_integer(module, type, expr->integer);
    } else if (expr->integer <= 1 << 24) {
        literal = ir_real(module, type, (double)expr->integer);
    }
    if (literal && literal->kind == expr->kind && literal->integer == expr->integer)
        literal->text = expr->text;
    if (literal)
        literal->marks = expr->marks;
    return literal;
}

static bool is_same_place(IrSpace left, IrSpace right) {
    return left == right || ((left == IR_SPACE_GLOBAL || left == IR_SPACE_TAGGED) &&
                             (right == IR_SPACE_GLOBAL || right == IR_SPACE_TAGGED));
}

/* Whether a cast between pointers at most adds const, in a way that C allows unasked. */
static bool only_adds_const(const IrType *from, const IrType *to) {
    const IrType *source = edit_element_type(from->target), *result = edit_element_type(to->target);
    return is_same_place(from->space, to->space) && ir_same_type(from->target, to->target) &&
           source->is_volatile == result->is_volatile &&
           (source->is_const == result->is_const ||
            (result->is_const && from->target->kind != IR_ARRAY));
}

static bool converts_to_void_pointer(const IrType *from, const IrType *to) {
    const IrType *source = edit_element_type(from->target);
    return to->target->kind == IR_VOID && is_same_place(from->space, to->space) &&
           source->is_const <= to->target->is_const &&
           source->is_volatile <= to->target->is_volatile;
}

/* The deepest pointer under implicit casts that C would convert to the type of `expr`. */
static const IrExpr *strip_pointer_casts(const IrExpr *expr, bool allows_void) {
    const IrExpr *deepest = expr;
    for (const IrExpr *at = expr; is_implicit_cast(at) && at->type->kind == IR_POINTER;) {
        at = ir_operand(at, 0);
        if (at->type->kind == IR_POINTER &&
            (only_adds_const(at->type, expr->type) ||
             (allows_void && converts_to_void_pointer(at->type, expr->type))))
            deepest = at;
    }
    return deepest;
}

/* Past one implicit conversion between numbers, and the promotions under it. */
static const IrExpr *strip_conversion(const IrExpr *expr) {
    if (!is_implicit_cast(expr) || !is_arithmetic(expr->type) ||
        !is_arithmetic(ir_operand(expr, 0)->type))
        return expr;
    expr = ir_operand(expr, 0);
    while (is_implicit_cast(expr) && is_arithmetic(ir_operand(expr, 0)->type) &&
           ir_same_type(expr->type, ir_promoted_type(ir_operand(expr, 0)->type)))
        expr = ir_operand(expr, 0);
    return expr;
}

const IrExpr *as_exact(Printer *printer, const IrExpr *expr) {
    const IrType *type = expr->type;
    /* NULL may be a private pointer, which no cast moves to another space. */
    if (type->kind == IR_POINTER)
        return edit_is_null(expr) ? ir_cast(printer->module, type, ir_int(printer->module, 0))
                                  : strip_pointer_casts(expr, true);
    if (!is_arithmetic(type))
        return expr;
    const IrExpr *value = strip_conversion(expr), *literal = fold(printer, type, value);
    if (literal)
        value = literal;
    if (ir_same_type(natural_type(printer, value), type))
        return value;
    IrExpr *cast = ir_cast(printer->module, type, (IrExpr *)value);
    cast->is_implicit = true;
    return cast;
}

const IrExpr *as_assigned(Printer *printer, const IrExpr *expr) {
    if (expr->type->kind == IR_POINTER)
        return strip_pointer_casts(expr, true);
    const IrExpr *value = strip_conversion(expr);
    const bool narrows_real = expr->type->kind == IR_FLOAT && value->type->kind == IR_FLOAT &&
                              expr->type->size < value->type->size;
    const IrExpr *literal = narrows_real ? fold(printer, expr->type, value) : NULL;
    return literal ? literal : value;
}

bool is_converted_by_assignment(Printer *printer, const IrExpr *expr) {
    const IrExpr *value = as_assigned(printer, expr);
    if (expr->type->kind == IR_POINTER)
        return edit_is_null(expr) || !only_adds_const(value->type, expr->type);
    if (!is_arithmetic(expr->type))
        return false;
    return !ir_same_type(natural_type(printer, value), expr->type) ||
           !ir_same_type(natural_type(printer, as_shown(printer, value)), expr->type);
}

const IrExpr *as_promoted(Printer *printer, const IrExpr *expr) {
    if (!is_arithmetic(expr->type))
        return strip_pointer_casts(expr, false);
    const IrExpr *candidates[] = {strip_conversion(expr), expr};
    for (size_t i = expr->type->size < 4; i < G_N_ELEMENTS(candidates); i++)
        if (!is_implicit_cast(candidates[i]) &&
            ir_same_type(ir_promoted_type(natural_type(printer, candidates[i])),
                         ir_promoted_type(expr->type)))
            return candidates[i];
    return as_exact(printer, expr);
}

const IrExpr *as_condition(const IrExpr *expr) {
    return is_implicit_cast(expr) && expr->type->kind == IR_BOOL ? ir_operand(expr, 0) : expr;
}

static bool meet_as(Printer *printer, const IrExpr *left, const IrExpr *right, const IrType *type) {
    return ir_same_type(ir_common_type(natural_type(printer, left), natural_type(printer, right)),
                        type);
}

/* A conversion to a small type loses bits, which C's own would not. */
static const IrExpr *strip_widening(const IrExpr *expr) {
    return expr->type->size < 4 ? expr : strip_conversion(expr);
}

void as_balanced(Printer *printer, const IrExpr *operands[2]) {
    if (!is_arithmetic(operands[0]->type) || !is_arithmetic(operands[1]->type)) {
        for (int i = 0; i < 2; i++)
            operands[i] = as_promoted(printer, operands[i]);
        return;
    }
    const IrType *type = ir_common_type(operands[0]->type, operands[1]->type);
    const IrExpr *left = strip_widening(operands[0]), *right = strip_widening(operands[1]);
    const IrExpr *exact_left = as_exact(printer, operands[0]);
    const IrExpr *exact_right = as_exact(printer, operands[1]);
    const IrExpr *choices[][2] = {
        {left, right}, {left, exact_right}, {exact_left, right}, {exact_left, exact_right}};
    size_t choice = 0;
    while (choice + 1 < G_N_ELEMENTS(choices) &&
           !meet_as(printer, choices[choice][0], choices[choice][1], type))
        choice++;
    operands[0] = choices[choice][0];
    operands[1] = choices[choice][1];
}

const IrExpr *as_compound_value(Printer *printer, const IrExpr *assignment) {
    const IrExpr *target = ir_operand(assignment, 0), *value = ir_operand(assignment, 1);
    if (!is_arithmetic(target->type) || assignment->op == IR_SHIFT_LEFT ||
        assignment->op == IR_SHIFT_RIGHT)
        return as_promoted(printer, value);
    const IrType *type = ir_common_type(target->type, value->type);
    const IrExpr *stripped = ir_same_type(type, value->type) ? strip_conversion(value) : value;
    return meet_as(printer, target, stripped, type) ? stripped : as_exact(printer, value);
}

const IrExpr *as_cast_operand(const IrExpr *cast) {
    const IrExpr *value = ir_operand(cast, 0);
    while (is_implicit_cast(value) &&
           (ir_same_type(value->type, cast->type) ||
            (cast->type->kind == IR_POINTER && value->type->kind == IR_POINTER &&
             ir_operand(value, 0)->type->kind == IR_POINTER)))
        value = ir_operand(value, 0);
    return value;
}

/* Templates leave many casts of a number to its own type. */
static bool is_idle(Printer *printer, const IrExpr *cast) {
    return is_arithmetic(cast->type) && !cast->type->alias &&
           ir_same_type(cast->type, natural_type(printer, as_cast_operand(cast)));
}

const IrExpr *as_shown(Printer *printer, const IrExpr *expr) {
    IrModule *module = printer->module;
    if (expr->kind == IR_DECAY)
        return as_shown(printer, ir_operand(expr, 0));
    if (expr->kind == IR_CONSTANT && !is_named_here(printer, expr->constant))
        return as_shown(printer, as_exact(printer, expr->constant->value));
    if (expr->kind == IR_SIZEOF &&
        !edit_sizeof_subject(module, expr, printer->dialect->vocabulary.target))
        return ir_integer(module, expr->type, expr->integer);
    if (expr->kind == IR_INTEGER_LITERAL && expr->type->kind == IR_POINTER && expr->integer) {
        IrExpr *cast = ir_cast(module, expr->type,
                               ir_integer(module, ir_integer_type(8, false), expr->integer));
        cast->is_implicit = true;
        return cast;
    }
    if (expr->kind != IR_CAST)
        return expr;
    if (is_idle(printer, expr))
        return as_shown(printer, as_cast_operand(expr));
    const bool can_fold = expr->type->size >= 4 && (expr->is_implicit || !expr->type->alias);
    const IrExpr *literal = can_fold ? fold(printer, expr->type, as_cast_operand(expr)) : NULL;
    return literal ? literal : expr;
}
