// Records and arrays that are initialized part by part: lists, strings and closures. clang gives
// each part its initializer, whatever was written.
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/objects.h"
#include "device/lower/types.h"

// Which field or element the effect stores to, or -1 if it does more than that.
static int64_t stored_position(const IrExpr *target, const IrExpr *effect) {
    if (effect->kind != IR_ASSIGN)
        return -1;
    const IrExpr *part = ir_operand(effect, 0);
    guint index = 0;
    if (part->kind == IR_MEMBER && ir_same_tree(ir_operand(part, 0), target) &&
        g_ptr_array_find(target->type->record->fields, part->field, &index))
        return index;
    if (part->kind == IR_INDEX && ir_operand(part, 0)->kind == IR_DECAY &&
        ir_same_tree(ir_operand(ir_operand(part, 0), 0), target))
        return (int64_t)ir_operand(part, 1)->integer;
    return -1;
}

bool aggregate_is_zero(const IrExpr *value) {
    if (value->kind == IR_AGGREGATE)
        return value->operands->len == 0;
    return !value->origin.file &&
           (value->kind == IR_INTEGER_LITERAL || value->kind == IR_FLOAT_LITERAL) &&
           value->integer == 0 && value->real == 0 && !__builtin_signbit(value->real);
}

// A default initializer may read the members before it. So may a function that gets the object
// around the target, and any pointer where `new` builds it.
static bool may_read_earlier(const Frame *frame, const IrExpr *value, const IrExpr *target) {
    while (target->kind == IR_MEMBER || target->kind == IR_INDEX || target->kind == IR_DECAY)
        target = ir_operand(target, 0);
    const bool is_known = target->kind != IR_DEREFERENCE ||
                          (frame->self && ir_same_tree(target, frame->self)) ||
                          (frame->result && ir_same_tree(target, frame->result));
    if (!is_known)
        return ir_has_kind(value, 1U << IR_CALL | 1U << IR_DEREFERENCE | 1U << IR_INDEX);
    return ir_has_kind(value, 1U << IR_CALL) &&
           ir_contains(value, target->kind == IR_DEREFERENCE ? ir_operand(target, 0) : target);
}

static IrExpr *as_aggregate(Lowering *lowering, const IrExpr *target, const GPtrArray *effects) {
    IrModule *module = lowering->module;
    const IrType *type = target->type;
    IrExpr *aggregate = ir_expr(module, IR_AGGREGATE, ir_unqualified(module, type), NULL, NULL);
    GPtrArray *values = aggregate->operands;
    for (guint i = 0; i < effects->len; i++) {
        const IrExpr *effect = effects->pdata[i];
        const int64_t position = stored_position(target, effect);
        if (position < (int64_t)values->len || ir_contains(ir_operand(effect, 1), target) ||
            (i > 0 && may_read_earlier(lowering->frame, ir_operand(effect, 1), target)))
            return NULL;
        if (type->kind == IR_RECORD && type->record->is_union)
            aggregate->field = ir_operand(effect, 0)->field;
        while (!aggregate->field && (int64_t)values->len < position) {
            const IrField *field =
                type->kind == IR_RECORD ? type->record->fields->pdata[values->len] : NULL;
            g_ptr_array_add(values, ir_zero(module, field ? field->type : type->target));
        }
        g_ptr_array_add(values, ir_operand(effect, 1));
    }
    while (values->len > 0 && aggregate_is_zero(values->pdata[values->len - 1]))
        g_ptr_array_set_size(values, (int)values->len - 1);
    return effects_are_ordered(lowering, values) ? NULL : aggregate;
}

IrExpr *aggregate_from_parts(Lowering *lowering, IrExpr *target, GPtrArray *effects) {
    guint count = 0;
    for (guint i = 0; i < effects->len; i++)
        if (effects->pdata[i])
            effects->pdata[count++] = effects->pdata[i];
    // Where each part is stored, nothing is cleared that a value might still read.
    const IrType *type = target->type;
    bool is_whole = count == effects->len &&
                    count == (type->kind == IR_ARRAY ? type->count : type->record->fields->len);
    for (guint i = 0; is_whole && i < count; i++)
        is_whole = stored_position(target, effects->pdata[i]) == i;
    g_ptr_array_set_size(effects, (int)count);
    IrExpr *aggregate = as_aggregate(lowering, target, effects);
    IrExpr *first = aggregate || is_whole ? aggregate : ir_zero(lowering->module, type);
    IrExpr *effect = first ? value_store(lowering, target, first) : NULL;
    for (guint i = 0; !aggregate && i < effects->len; i++)
        effect = emit_sequence(lowering, effect, effects->pdata[i]);
    return effect;
}

IrExpr *aggregate_element(Lowering *lowering, const IrExpr *array, int64_t index) {
    return ir_index(lowering->module, value_copy_tree(lowering, array),
                    ir_int(lowering->module, (int)index));
}

IrExpr *aggregate_from_string(Lowering *lowering, IrExpr *target, const IrExpr *string) {
    IrExpr *characters = ir_zero(lowering->module, target->type);
    for (uint64_t i = 0; i < string->integer; i++) {
        const char character = string->text[i];
        IrExpr *literal = ir_integer(lowering->module, target->type->target, (uint64_t)character);
        if (g_ascii_isprint(character) && character != '\'' && character != '\\')
            literal->text = ir_format(lowering->module, "'%c'", character);
        g_ptr_array_add(characters->operands, literal);
    }
    return value_store(lowering, target, characters);
}

// Whether the initializer is clang's way to say that a part was left out, and is all zeros.
static bool is_left_zero(Lowering *lowering, CXCursor node) {
    if (exists(node) && ir_zero_has_ones(type_of(lowering, node)))
        return false;
    if (node_kind(node) == NODE_CXXConstructExpr)
        return node_call(node).argument_count == 0 &&
               function_facts(node_call(node).function).is_trivial;
    if (node_kind(node) != NODE_InitListExpr)
        return !exists(node) || node_kind(node) == NODE_ImplicitValueInitExpr;
    bool is_zero = is_left_zero(lowering, node_list(node).filler);
    CURSORS_FOR_EACH (item, node_children(node))
        is_zero = is_zero && is_left_zero(lowering, *item.at);
    return is_zero;
}

static IrExpr *initialize_part(Lowering *lowering, IrExpr *target, CXCursor list, unsigned index,
                               CXCursor item) {
    if (is_left_zero(lowering, item))
        return NULL;
    if (target->type->kind == IR_ARRAY)
        return object_initialize(lowering, aggregate_element(lowering, target, index), item);
    const Class *class = class_of(lowering, target->type);
    if (index < class->bases->len) // nvcc builds it in place, where clang moves a temporary.
        return object_initialize(lowering, member_part(lowering, target, index),
                                 object_skip_copy(lower_unwrap(item)));
    if (class->facts.is_closure)
        operator_check_deduction(lowering, item);
    Member *member = class->type->record->is_union
                         ? member_of(class, node_list(list).field)
                         : class->members->pdata[index - class->bases->len];
    return object_initialize_member(lowering, target, member, item);
}

// A lambda's children are the initializers of its captures, and then its body.
IrExpr *aggregate_from_list(Lowering *lowering, IrExpr *target, CXCursor list) {
    Cursors items = node_children(list);
    items.count -= node_kind(list) == NODE_LambdaExpr;
    if (node_type(list).kind == CXType_Complex && items.count == 2) {
        IrExpr *real = expr_lower(lowering, items.at[0]);
        IrExpr *number =
            complex_join(lowering, target->type, real, expr_lower(lowering, items.at[1]));
        return value_store(lowering, target, effects_in_order(lowering, number, false));
    }
    if (node_type(list).kind == CXType_ExtVector)
        return value_store(lowering, target, expr_lower(lowering, list));
    if (target->type->kind < IR_ARRAY || node_type(list).kind == CXType_Complex)
        return items.count ? object_initialize(lowering, target, items.at[0])
                           : value_store_zero(lowering, target);
    GPtrArray *effects = ir_list(lowering->module);
    lowering->frame->follows_work |= items.count > 1;
    for (unsigned i = 0; i < items.count; i++)
        g_ptr_array_add(effects, initialize_part(lowering, target, list, i, items.at[i]));
    const CXCursor filler = node_list(list).filler;
    const ElementLoop rest = {.target = target, .first = items.count};
    if (!is_left_zero(lowering, filler))
        g_ptr_array_add(effects, object_initialize_elements(lowering, rest, filler));
    return aggregate_from_parts(lowering, target, effects);
}
