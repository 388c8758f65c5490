// Braced lists. libclang shows only what was written, so brace elision, designators, default member
// initializers and the zeros for what was left out are all worked out here.
#include "device/lower/context.h"

typedef struct {
    Cursors items;
    unsigned next;
} List;

Parts parts_begin(Lowering *lowering, IrExpr *target) {
    return (Parts){.target = target, .effects = ir_list(lowering->module)};
}

void parts_add(Parts *parts, IrExpr *effect) {
    if (effect)
        g_ptr_array_add(parts->effects, effect);
}

static bool is_same_place(const IrExpr *left, const IrExpr *right) {
    bool is_same = left->kind == right->kind && left->variable == right->variable &&
                   left->field == right->field && left->integer == right->integer &&
                   left->operands->len == right->operands->len;
    for (guint i = 0; is_same && i < left->operands->len; i++)
        is_same = is_same_place(ir_operand(left, i), ir_operand(right, i));
    return is_same;
}

// Which field or element the effect stores to, or -1 if it does more than that.
static int64_t stored_position(const Parts *parts, const IrExpr *effect) {
    if (effect->kind != IR_ASSIGN)
        return -1;
    const IrExpr *part = ir_operand(effect, 0);
    guint index = 0;
    if (part->kind == IR_MEMBER && is_same_place(ir_operand(part, 0), parts->target) &&
        g_ptr_array_find(parts->target->type->record->fields, part->field, &index))
        return index;
    if (part->kind == IR_INDEX && ir_operand(part, 0)->kind == IR_DECAY &&
        is_same_place(ir_operand(ir_operand(part, 0), 0), parts->target))
        return (int64_t)ir_operand(part, 1)->integer;
    return -1;
}

static bool is_implied_zero(const IrExpr *value) {
    if (value->kind == IR_AGGREGATE)
        return value->operands->len == 0;
    return !value->origin.file &&
           (value->kind == IR_INTEGER_LITERAL || value->kind == IR_FLOAT_LITERAL) &&
           value->integer == 0 && value->real == 0;
}

static IrExpr *as_aggregate(Lowering *lowering, const Parts *parts) {
    IrModule *module = lowering->module;
    const IrType *type = parts->target->type;
    IrExpr *aggregate = ir_zero(module, type);
    GPtrArray *values = aggregate->operands;
    for (guint i = 0; i < parts->effects->len; i++) {
        const IrExpr *effect = parts->effects->pdata[i];
        const int64_t position = stored_position(parts, effect);
        if (position < (int64_t)values->len)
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
    while (values->len > 0 && is_implied_zero(values->pdata[values->len - 1]))
        g_ptr_array_set_size(values, (int)values->len - 1);
    return aggregate;
}

IrExpr *parts_finish(Lowering *lowering, const Parts *parts) {
    IrExpr *aggregate = parts->must_run_in_order ? NULL : as_aggregate(lowering, parts);
    if (aggregate)
        return value_store(lowering, parts->target, aggregate);
    IrExpr *effect =
        value_store(lowering, parts->target, ir_zero(lowering->module, parts->target->type));
    for (guint i = 0; i < parts->effects->len; i++)
        effect = emit_sequence(lowering, effect, parts->effects->pdata[i]);
    return effect;
}

static IrExpr *element_at(Lowering *lowering, const IrExpr *array, int64_t index) {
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

static bool is_aggregate(Lowering *lowering, const IrType *type) {
    return type->kind == IR_ARRAY ||
           (type->kind == IR_RECORD && class_of(lowering, type)->is_aggregate);
}

// A designator is an unnamed node of no type, holding the names or indices and then the value.
static bool is_designated(Lowering *lowering, CXCursor item) {
    return item.kind == CXCursor_UnexposedExpr && clang_getCursorType(item).kind == CXType_Void &&
           lower_children(lowering, item).count >= 2;
}

// Whether the item is the whole of an aggregate, not its first element with braces left out.
static bool is_whole(Lowering *lowering, const IrType *type, CXCursor item) {
    if (item.kind == CXCursor_InitListExpr)
        return true;
    if (type->kind == IR_ARRAY)
        return type->target->kind == IR_INTEGER &&
               lower_unwrap(lowering, item).kind == CXCursor_StringLiteral;
    const CXType given = clang_getCanonicalType(clang_getCursorType(item));
    return given.kind == CXType_Record &&
           member_base_offset(class_lower(lowering, given), class_of(lowering, type)) >= 0;
}

static IrExpr *fill(Lowering *lowering, IrExpr *target, List *list, bool is_braced);

static IrExpr *take_item(Lowering *lowering, IrExpr *part, List *list) {
    const CXCursor item = list->items.at[list->next];
    if (is_designated(lowering, item)) {
        list->next++;
        return object_initialize(lowering, part, lower_last_operand(lowering, item));
    }
    if (is_aggregate(lowering, part->type) && !is_whole(lowering, part->type, item))
        return fill(lowering, part, list, false);
    list->next++;
    return object_initialize(lowering, part, item);
}

// What the next item names, or a null cursor.
static CXCursor next_designator(Lowering *lowering, const List *list) {
    if (list->next >= list->items.count || !is_designated(lowering, list->items.at[list->next]))
        return clang_getNullCursor();
    const Cursors children = lower_children(lowering, list->items.at[list->next]);
    if (children.count > 2)
        lower_unsupported(lowering, "nested designators");
    return children.at[0];
}

static IrExpr *fill_array(Lowering *lowering, IrExpr *target, List *list, bool is_braced) {
    Parts parts = parts_begin(lowering, target);
    int64_t index = 0;
    for (; list->next < list->items.count && index < target->type->count; index++) {
        const CXCursor designator = next_designator(lowering, list);
        if (!clang_Cursor_isNull(designator)) {
            if (!is_braced)
                break;
            const IrExpr *chosen = constant_fold(lowering, designator, ir_integer_type(8, true));
            if (!chosen || (int64_t)chosen->integer < index ||
                target->type->target->kind == IR_RECORD)
                lower_unsupported(lowering, "this array designator");
            index = (int64_t)chosen->integer;
        }
        parts_add(&parts, take_item(lowering, element_at(lowering, target, index), list));
    }
    const ElementLoop rest = {
        .verb = "construct", .target = target, .first = index, .step = object_default_element};
    parts_add(&parts, array_for_each(lowering, &rest));
    return parts_finish(lowering, &parts);
}

static IrExpr *fill_member(Lowering *lowering, IrExpr *target, Member *member, List *list) {
    if (!member->is_reference)
        return take_item(lowering,
                         member_storage(lowering, value_copy_tree(lowering, target), member), list);
    CXCursor item = list->items.at[list->next++];
    item = is_designated(lowering, item) ? lower_last_operand(lowering, item) : item;
    IrExpr *effect = object_initialize_member(lowering, target, member, item);
    const IrExpr *whole = target;
    while (whole->kind == IR_MEMBER || whole->kind == IR_INDEX || whole->kind == IR_DECAY)
        whole = ir_operand(whole, 0);
    // Only the author's variables have an origin.
    if (whole->kind == IR_VARIABLE && whole->variable->declaration.origin.file)
        variable_extend_temporary(lowering, item);
    return effect;
}

static IrExpr *fill_class(Lowering *lowering, IrExpr *target, List *list, bool is_braced) {
    const Class *class = class_of(lowering, target->type);
    const bool is_union = class->type->record->is_union;
    Parts parts = parts_begin(lowering, target);
    for (guint i = 0; i < class->bases->len; i++) {
        IrExpr *base = member_part(lowering, target, i);
        const bool has_item =
            list->next < list->items.count && clang_Cursor_isNull(next_designator(lowering, list));
        parts_add(&parts, has_item ? take_item(lowering, base, list)
                                   : object_value_initialize(lowering, base));
    }
    for (guint i = 0; i < class->members->len; i++) {
        Member *member = class->members->pdata[i];
        const CXCursor designator = next_designator(lowering, list);
        const bool is_next =
            clang_Cursor_isNull(designator) ||
            (is_braced && member_is(member, clang_getCursorReferenced(designator)));
        if (list->next < list->items.count && is_next) {
            parts_add(&parts, fill_member(lowering, target, member, list));
            if (is_union)
                break;
        } else if (!is_union || (list->next == list->items.count &&
                                 lower_has_written_initializer(lowering, member->cursor))) {
            // A default initializer may read the members before it.
            lowering->frame->uses_self = false;
            parts_add(&parts,
                      object_default_member(lowering, target, member, object_value_initialize));
            parts.must_run_in_order |= lowering->frame->uses_self;
        }
    }
    return parts_finish(lowering, &parts);
}

static IrExpr *fill(Lowering *lowering, IrExpr *target, List *list, bool is_braced) {
    return target->type->kind == IR_ARRAY ? fill_array(lowering, target, list, is_braced)
                                          : fill_class(lowering, target, list, is_braced);
}

IrExpr *aggregate_from_list(Lowering *lowering, IrExpr *target, CXCursor cursor) {
    List list = {.items = lower_operands(lowering, cursor)};
    const IrType *type = target->type;
    const bool is_compound = type->kind == IR_ARRAY || type->kind == IR_RECORD;
    if (list.items.count == 1 && (!is_compound || (list.items.at[0].kind != CXCursor_InitListExpr &&
                                                   is_whole(lowering, type, list.items.at[0]))))
        return object_initialize(lowering, target, list.items.at[0]);
    if (!is_aggregate(lowering, type))
        return list.items.count == 0 ? object_value_initialize(lowering, target)
                                     : constructor_choose(lowering, target, list.items);
    lowering->frame->ordered_depth += list.items.count > 1;
    IrExpr *effect = fill(lowering, target, &list, true);
    lowering->frame->ordered_depth -= list.items.count > 1;
    if (list.next < list.items.count)
        lower_unsupported(lowering, "designators out of order, or into an anonymous member");
    return effect;
}
