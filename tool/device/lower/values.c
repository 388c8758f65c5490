// Lvalues and conversions. C reads an lvalue wherever it wants a value, so both have one shape in
// the IR. A temporary that nothing else can name stays a value until its address is wanted.
#include "device/lower/emit.h"
#include "device/lower/types.h"

IrExpr *value_copy_tree(Lowering *lowering, const IrExpr *expr) {
    return ir_copy_expr(lowering->module, expr, NULL);
}

static bool yields_operand(const IrExpr *expr) {
    return expr->kind == IR_ASSIGN || (expr->kind == IR_UNARY && (expr->op == IR_PRE_INCREMENT ||
                                                                  expr->op == IR_PRE_DECREMENT));
}

static bool is_comma(const IrExpr *expr) { return expr->kind == IR_BINARY && expr->op == IR_COMMA; }

bool value_is_place(const IrExpr *expr) {
    if (is_comma(expr))
        return value_is_place(ir_operand(expr, 1));
    if (expr->kind == IR_CONDITIONAL)
        return value_is_place(ir_operand(expr, 1)) || value_is_place(ir_operand(expr, 2));
    return yields_operand(expr) || ir_is_lvalue(expr) || expr->kind == IR_STRING;
}

IrExpr *value_stabilize(Lowering *lowering, IrExpr *lvalue, IrExpr **setup) {
    lvalue = value_as_lvalue(lowering, lvalue);
    if (!ir_has_effects(lvalue))
        return lvalue;
    return ir_dereference(lowering->module,
                          emit_kept(lowering, "object", value_address(lowering, lvalue), setup));
}

IrExpr *value_address(Lowering *lowering, IrExpr *expr) {
    IrModule *module = lowering->module;
    if (!value_is_place(expr)) {
        IrVariable *temporary = emit_temporary(lowering, "temporary", expr->type);
        IrExpr *store = value_store(lowering, ir_use(module, temporary), expr);
        return emit_sequence(lowering, store, ir_address(module, ir_use(module, temporary)));
    }
    if (is_comma(expr))
        return emit_sequence(lowering, ir_operand(expr, 0),
                             value_address(lowering, ir_operand(expr, 1)));
    if (expr->kind == IR_CONDITIONAL) {
        IrExpr *then = value_address(lowering, ir_operand(expr, 1));
        IrExpr *otherwise = value_address(lowering, ir_operand(expr, 2));
        const IrType *target =
            ir_qualified_like(module, then->type->target, otherwise->type->target);
        const IrType *type = type_pointer(lowering, target);
        return ir_conditional(module, ir_operand(expr, 0), ir_convert(module, type, then),
                              ir_convert(module, type, otherwise));
    }
    if (expr->kind == IR_STRING) {
        const IrType *array = ir_array_type(module, expr->type->target, (int64_t)expr->integer + 1);
        return ir_cast(module, type_pointer(lowering, array), expr);
    }
    effects_note_address(lowering, yields_operand(expr) ? ir_operand(expr, 0) : expr);
    if (!yields_operand(expr))
        return ir_address(module, expr);
    IrExpr *setup = NULL;
    IrExpr *place = value_stabilize(lowering, ir_operand(expr, 0), &setup);
    expr->operands->pdata[0] = value_copy_tree(lowering, place);
    return emit_sequence(lowering, emit_sequence(lowering, setup, expr), ir_address(module, place));
}

IrExpr *value_as_lvalue(Lowering *lowering, IrExpr *expr) {
    if (ir_is_lvalue(expr))
        return expr;
    return ir_dereference(lowering->module, value_address(lowering, expr));
}

IrExpr *value_reinterpret(Lowering *lowering, const IrType *type, IrExpr *lvalue) {
    IrModule *module = lowering->module;
    const IrType *pointer = type_pointer(lowering, type);
    IrExpr *address = value_address(lowering, lvalue);
    if (!ir_same_type(pointer, address->type))
        address = ir_cast(module, pointer, address);
    return ir_dereference(module, address);
}

IrExpr *value_convert(Lowering *lowering, const IrType *type, IrExpr *value) {
    IrModule *module = lowering->module;
    if (type->kind == IR_ARRAY || type->kind == IR_RECORD)
        return value;
    if (type->kind == IR_VOID)
        return value_discard(lowering, value);
    if (type->kind == IR_POINTER && value->kind == IR_INTEGER_LITERAL && value->integer == 0)
        return ir_zero(module, type);
    return ir_convert(module, type, ir_decay(module, value));
}

IrExpr *value_number(Lowering *lowering, IrExpr *pointer) {
    const IrRecord *record = pointer->type->record;
    return record ? ir_member(lowering->module, pointer, record->fields->pdata[0]) : pointer;
}

IrExpr *value_store(Lowering *lowering, IrExpr *target, IrExpr *value) {
    if (g_hash_table_contains(lowering->bit_fields, target->function))
        return bit_field_write(lowering, target, value);
    // An empty class may share its byte with another object.
    const Class *class = class_of(lowering, target->type);
    if (class && class->facts.is_empty)
        return ir_has_effects(value) ? value : NULL;
    const IrType *type = ir_unqualified(lowering->module, target->type);
    if (type->kind == IR_RECORD && target->type->is_volatile)
        target = value_reinterpret(lowering, type, target);
    return ir_assign(lowering->module, target, value_convert(lowering, type, value));
}

IrExpr *value_store_zero(Lowering *lowering, IrExpr *target) {
    return value_store(lowering, target, ir_zero(lowering->module, target->type));
}

IrExpr *value_discard(Lowering *lowering, IrExpr *effect) {
    if (effect && effect->type->kind == IR_VOID)
        return effect;
    while (effect && effect->kind == IR_DEREFERENCE && !effect->type->is_volatile)
        effect = ir_operand(effect, 0);
    return ir_cast(lowering->module, ir_void_type(),
                   effect && ir_has_effects(effect) ? effect : ir_int(lowering->module, 0));
}

IrExpr *value_after(Lowering *lowering, IrExpr *ignored, IrExpr *value) {
    return ignored && ir_has_effects(ignored)
               ? emit_sequence(lowering, value_discard(lowering, ignored), value)
               : value;
}
