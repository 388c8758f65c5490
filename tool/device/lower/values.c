// Lvalues, copies and conversions. libclang shows no value categories, so they are read off the IR:
// an expression is an lvalue if it has an lvalue's shape and was not marked as a copy.
#include "device/lower/context.h"

IrExpr *value_copy_tree(Lowering *lowering, const IrExpr *expr) {
    IrExpr *copy = ir_copy_expr(lowering->module, expr, NULL);
    Member *bit_field = g_hash_table_lookup(lowering->bit_fields, expr);
    if (bit_field)
        g_hash_table_insert(lowering->bit_fields, copy, bit_field);
    return copy;
}

IrExpr *value_mark_copied(Lowering *lowering, IrExpr *expr) {
    g_hash_table_add(lowering->copies, expr);
    return expr;
}

static bool yields_operand(const IrExpr *expr) {
    return expr->kind == IR_ASSIGN || (expr->kind == IR_UNARY && (expr->op == IR_PRE_INCREMENT ||
                                                                  expr->op == IR_PRE_DECREMENT));
}

static bool is_comma(const IrExpr *expr) { return expr->kind == IR_BINARY && expr->op == IR_COMMA; }

bool value_is_glvalue(Lowering *lowering, const IrExpr *expr) {
    if (g_hash_table_contains(lowering->copies, expr))
        return false;
    if (is_comma(expr))
        return value_is_glvalue(lowering, ir_operand(expr, 1));
    if (expr->kind == IR_CONDITIONAL)
        return value_is_glvalue(lowering, ir_operand(expr, 1)) &&
               value_is_glvalue(lowering, ir_operand(expr, 2));
    return yields_operand(expr) || ir_is_lvalue(expr);
}

IrExpr *value_stabilize(Lowering *lowering, IrExpr *lvalue, IrExpr **setup) {
    IrModule *module = lowering->module;
    lvalue = value_as_lvalue(lowering, lvalue);
    if (!ir_has_effects(lvalue))
        return lvalue;
    IrExpr *address = value_address(lowering, lvalue);
    IrVariable *pointer = emit_temporary(lowering, "object", address->type);
    *setup = emit_sequence(lowering, *setup, ir_assign(module, ir_use(module, pointer), address));
    return ir_dereference(module, ir_use(module, pointer));
}

IrExpr *value_address(Lowering *lowering, IrExpr *expr) {
    IrModule *module = lowering->module;
    if (!value_is_glvalue(lowering, expr)) {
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
        const IrType *type = ir_pointer_type(module, target, IR_SPACE_UNKNOWN);
        return ir_conditional(module, ir_operand(expr, 0), ir_convert(module, type, then),
                              ir_convert(module, type, otherwise));
    }
    if (!yields_operand(expr))
        return ir_address(module, expr);
    IrExpr *setup = NULL;
    IrExpr *place = value_stabilize(lowering, ir_operand(expr, 0), &setup);
    expr->operands->pdata[0] = value_copy_tree(lowering, place);
    return emit_sequence(lowering, emit_sequence(lowering, setup, expr), ir_address(module, place));
}

IrExpr *value_as_lvalue(Lowering *lowering, IrExpr *expr) {
    if (ir_is_lvalue(expr) && value_is_glvalue(lowering, expr))
        return expr;
    return ir_dereference(lowering->module, value_address(lowering, expr));
}

// One that is built in only some branches of its full expression has a flag that says so.
static IrExpr *destroy_if_built(Lowering *lowering, IrExpr *cleanup, IrExpr **construction) {
    IrModule *module = lowering->module;
    IrVariable *flag = ir_new_variable(module, "is_built", ir_bool_type(), IR_STORAGE_LOCAL);
    emit_statement(lowering, ir_declare(module, flag, ir_zero(module, flag->type)));
    IrExpr *set = ir_assign(module, ir_use(module, flag), ir_integer(module, flag->type, 1));
    *construction = emit_sequence(lowering, *construction, set);
    IrExpr *clear = ir_assign(module, ir_use(module, flag), ir_zero(module, flag->type));
    return ir_conditional(module, ir_use(module, flag),
                          value_discard(lowering, emit_sequence(lowering, clear, cleanup)),
                          value_discard(lowering, NULL));
}

IrExpr *value_of_temporary(Lowering *lowering, IrVariable *temporary, IrExpr *construction) {
    IrModule *module = lowering->module;
    if (!class_is_managed(lowering, temporary->type) && temporary->type->kind != IR_ARRAY) {
        const Class *class = class_of(lowering, temporary->type);
        if (!construction && class && class->is_empty)
            return ir_zero(module, temporary->type);
        const IrExpr *target =
            construction && construction->kind == IR_ASSIGN ? ir_operand(construction, 0) : NULL;
        if (target && target->variable == temporary)
            return value_mark_copied(lowering, ir_operand(construction, 1));
    }
    IrExpr *cleanup = object_destroy(lowering, ir_use(module, temporary));
    if (cleanup && lowering->frame->conditional_depth > 0)
        cleanup = destroy_if_built(lowering, cleanup, &construction);
    if (cleanup)
        g_ptr_array_add(lowering->frame->temporaries, cleanup);
    IrExpr *address = ir_address(module, ir_use(module, temporary));
    return ir_dereference(module, emit_sequence(lowering, construction, address));
}

IrExpr *value_reinterpret(Lowering *lowering, const IrType *type, IrExpr *lvalue) {
    IrModule *module = lowering->module;
    const IrType *pointer = ir_pointer_type(module, type, IR_SPACE_UNKNOWN);
    IrExpr *address = value_address(lowering, lvalue);
    if (!ir_same_type(pointer, address->type))
        address = ir_cast(module, pointer, address);
    return ir_dereference(module, address);
}

// Between a class and its base, either way; NULL for other pointers. Null stays null.
static IrExpr *convert_class_pointer(Lowering *lowering, const IrType *type, IrExpr *pointer) {
    IrModule *module = lowering->module;
    const Class *from = class_of(lowering, pointer->type->target);
    const Class *to = class_of(lowering, type->target);
    if (!from || !to || from == to)
        return NULL;
    const int64_t up = member_base_offset(from, to), down = member_base_offset(to, from);
    if (up < 0 && down < 0)
        return NULL;
    IrExpr *condition = NULL;
    if (MAX(up, down) > 0 && pointer->kind != IR_ADDRESS) {
        IrVariable *kept = emit_temporary(lowering, "object", pointer->type);
        condition =
            ir_convert(module, ir_bool_type(), ir_assign(module, ir_use(module, kept), pointer));
        pointer = ir_use(module, kept);
    }
    IrExpr *object = ir_dereference(module, pointer);
    object = up >= 0 ? member_upcast(lowering, object, to)
                     : member_at_offset(lowering, object, -down, to->type);
    pointer = ir_convert(module, type, value_address(lowering, object));
    return condition ? ir_conditional(module, condition, pointer, ir_zero(module, type)) : pointer;
}

IrExpr *value_convert(Lowering *lowering, const IrType *type, IrExpr *value) {
    IrModule *module = lowering->module;
    if (type->kind == IR_ARRAY)
        return value;
    if (type->kind == IR_VOID)
        return value_discard(lowering, value);
    if (type->kind == IR_RECORD || value->type->kind == IR_RECORD) {
        IrExpr *base = type->kind == IR_RECORD
                           ? member_upcast(lowering, value, class_of(lowering, type))
                           : NULL;
        if (!base)
            lower_unsupported(lowering, "this conversion to or from a class");
        return base;
    }
    value = ir_decay(module, value);
    if (type->kind != IR_POINTER)
        return ir_convert(module, type, value);
    if (value->kind == IR_INTEGER_LITERAL && value->integer == 0)
        return ir_zero(module, type);
    IrExpr *adjusted =
        value->type->kind == IR_POINTER ? convert_class_pointer(lowering, type, value) : NULL;
    return adjusted ? adjusted : ir_convert(module, type, value);
}

IrExpr *value_store(Lowering *lowering, IrExpr *target, IrExpr *value) {
    if (g_hash_table_contains(lowering->bit_fields, target))
        return bit_field_write(lowering, target, value);
    // An empty class may share its byte with another object.
    const Class *class = class_of(lowering, target->type);
    if (class && class->is_empty)
        return ir_has_effects(value) ? value : NULL;
    const IrType *type = ir_unqualified(lowering->module, target->type);
    if (type->kind == IR_RECORD && target->type->is_volatile)
        target = value_reinterpret(lowering, type, target);
    return ir_assign(lowering->module, target, value_convert(lowering, type, value));
}

IrExpr *value_discard(Lowering *lowering, IrExpr *effect) {
    if (effect && effect->type->kind == IR_VOID)
        return effect;
    while (effect && effect->kind == IR_DEREFERENCE && !effect->type->is_volatile)
        effect = ir_operand(effect, 0);
    return ir_cast(lowering->module, ir_void_type(),
                   effect && ir_has_effects(effect) ? effect : ir_int(lowering->module, 0));
}
