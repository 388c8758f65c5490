// OpenCL's vectors. Each type becomes a record with a field for each lane, as CUDA's are, and each
// operator and swizzle is done lane by lane.
#include "device/read/reader.h"

enum { MOST_LANES = 16 };

// Types

static const IrType *vector_type(Lowering *lowering, const IrType *element, unsigned count) {
    IrModule *module = lowering->module;
    const char *name = ir_format(module, "%s%u", edit_type_word(module, element), count);
    const IrType *type = g_hash_table_lookup(reader_of(lowering)->vectors, name);
    if (type)
        return type;
    IrRecord *record = edit_new_record(module, name);
    record->declaration.is_library = true;
    record->is_vector = count <= 4;
    for (unsigned i = 0; i < count; i++)
        edit_add_field(module, record,
                       count <= 4 ? ir_format(module, "%c", "xyzw"[i])
                                  : ir_format(module, "s%x", i),
                       element, 0);
    record->alignment = record->size = element->size * (count == 3 ? 4 : count);
    type = ir_record_type(module, record);
    g_hash_table_insert(reader_of(lowering)->vectors, (char *)name, (IrType *)type);
    return type;
}

const IrType *read_type(Lowering *lowering, CXType canonical) {
    if (canonical.kind == CXType_Half) // Its bits, for vload_half and vstore_half.
        return ir_integer_type(2, false);
    const long long count = clang_getNumElements(canonical);
    if (canonical.kind != CXType_ExtVector || clang_getElementType(canonical).kind == CXType_Half ||
        count < 2 || count > MOST_LANES || (count != 3 && (count & (count - 1))))
        return NULL;
    return vector_type(lowering, type_lower(lowering, clang_getElementType(canonical)),
                       (unsigned)count);
}

bool vector_is(const Lowering *lowering, const IrType *type) {
    const IrType *known =
        type->kind == IR_RECORD
            ? g_hash_table_lookup(reader_of(lowering)->vectors, type->record->declaration.name)
            : NULL;
    return known && known->record == type->record;
}

const IrType *vector_element(const IrType *type) {
    return type->kind == IR_RECORD ? ((const IrField *)type->record->fields->pdata[0])->type : type;
}

// Lanes

static bool is_repeatable(const IrExpr *expr) {
    const IrExpr *whole = expr;
    while (whole->kind == IR_MEMBER)
        whole = ir_operand(whole, 0);
    return edit_is_constant(expr) || (whole->kind == IR_VARIABLE && !expr->type->is_volatile);
}

static GPtrArray *members_of(Lowering *lowering, const IrExpr *vector) {
    GPtrArray *lanes = ir_list(lowering->module);
    const GPtrArray *fields = vector->type->record->fields;
    for (guint i = 0; i < fields->len; i++)
        g_ptr_array_add(lanes, ir_member(lowering->module, value_copy_tree(lowering, vector),
                                         fields->pdata[i]));
    return lanes;
}

GPtrArray *vector_split(Lowering *lowering, IrExpr *value, IrExpr **setup) {
    GPtrArray *lanes = ir_list(lowering->module);
    if (value->kind == IR_AGGREGATE && value->operands->len == value->type->record->fields->len) {
        for (guint i = 0; i < value->operands->len; i++)
            g_ptr_array_add(lanes, vector_split(lowering, ir_operand(value, i), setup)->pdata[0]);
        return lanes;
    }
    if (!is_repeatable(value) || value->kind == IR_AGGREGATE)
        value = emit_kept(lowering, "operand", value, setup);
    if (value->type->kind == IR_RECORD)
        return members_of(lowering, value);
    g_ptr_array_add(lanes, value);
    return lanes;
}

IrExpr *vector_lane(Lowering *lowering, const GPtrArray *lanes, unsigned index) {
    return value_copy_tree(lowering, lanes->pdata[lanes->len == 1 ? 0 : index]);
}

IrExpr *vector_join(Lowering *lowering, const IrType *type, const GPtrArray *lanes, IrExpr *setup) {
    IrModule *module = lowering->module;
    const IrType *element = ir_unqualified(module, vector_element(type));
    if (type->kind != IR_RECORD)
        return emit_sequence(lowering, setup,
                             ir_convert(module, element, vector_lane(lowering, lanes, 0)));
    IrExpr *vector = ir_expr(module, IR_AGGREGATE, ir_unqualified(module, type), NULL, NULL);
    for (guint i = 0; i < (lanes->len == 1 ? type->record->fields->len : lanes->len); i++)
        g_ptr_array_add(vector->operands,
                        ir_convert(module, element, vector_lane(lowering, lanes, i)));
    return emit_sequence(lowering, setup, vector);
}

IrExpr *vector_mask(Lowering *lowering, const IrType *element, IrExpr *truth) {
    IrModule *module = lowering->module;
    return ir_unary(module, IR_NEGATE,
                    ir_convert(module, ir_promoted_type(element), read_truth(module, truth)));
}

IrExpr *vector_top_bit(Lowering *lowering, IrExpr *lane) {
    IrModule *module = lowering->module;
    const IrType *type = ir_integer_type(lane->type->size, true), *wide = ir_promoted_type(type);
    return ir_binary(module, IR_LESS, ir_convert(module, wide, ir_convert(module, type, lane)),
                     ir_zero(module, wide));
}

// Swizzles

static bool has_vector_type(CXCursor node) { return node_type(node).kind == CXType_ExtVector; }

static bool is_swizzle(CXCursor node) {
    return node_kind(lower_unwrap(node)) == NODE_ExtVectorElementExpr;
}

static GPtrArray *chosen_lanes(Lowering *lowering, CXCursor swizzle, const GPtrArray *all) {
    GPtrArray *lanes = ir_list(lowering->module);
    for (int lane; (lane = node_swizzled_lane(swizzle, lanes->len)) >= 0;) {
        if ((guint)lane >= all->len)
            lower_unsupported(lowering, "the fourth lane of a vector of three");
        g_ptr_array_add(lanes, all->pdata[lane]);
    }
    return lanes;
}

// The lanes that a store to the node changes.
static GPtrArray *place_lanes(Lowering *lowering, CXCursor node, IrExpr **setup) {
    node = lower_unwrap(node);
    if (is_swizzle(node))
        return chosen_lanes(lowering, node, place_lanes(lowering, node_child(node, 0), setup));
    return members_of(lowering, value_stabilize(lowering, expr_object(lowering, node), setup));
}

static IrExpr *read_swizzle(Lowering *lowering, CXCursor node) {
    const CXCursor base = node_child(node, 0);
    IrExpr *setup = NULL;
    if (is_swizzle(base) && node_is_glvalue(node) && !has_vector_type(node)) {
        const GPtrArray *lanes = place_lanes(lowering, node, &setup);
        return emit_sequence(lowering, setup, vector_lane(lowering, lanes, 0));
    }
    IrExpr *vector = expr_object(lowering, base);
    if (has_vector_type(node)) {
        const GPtrArray *all = vector_split(lowering, vector, &setup);
        return vector_join(lowering, type_of(lowering, node), chosen_lanes(lowering, node, all),
                           setup);
    }
    const GPtrArray *fields = vector->type->record->fields;
    if (vector->kind == IR_AGGREGATE && vector->operands->len == fields->len &&
        !ir_has_effects(vector))
        return chosen_lanes(lowering, node, vector->operands)->pdata[0];
    return ir_member(lowering->module,
                     node_is_glvalue(node) && value_is_place(vector)
                         ? value_as_lvalue(lowering, vector)
                         : vector,
                     chosen_lanes(lowering, node, fields)->pdata[0]);
}

// Operators

static IrExpr *promoted(Lowering *lowering, IrExpr *lane) {
    return ir_convert(lowering->module, ir_promoted_type(lane->type), lane);
}

static IrExpr *combine(Lowering *lowering, const IrType *element, IrOperator op, IrExpr *left,
                       IrExpr *right) {
    IrModule *module = lowering->module;
    if (op == IR_AND || op == IR_OR)
        return vector_mask(
            lowering, element,
            ir_binary(module, op, read_truth(module, left), read_truth(module, right)));
    right = promoted(lowering, right);
    // A count is taken modulo the lane's width, and not that of the promoted type.
    if ((op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT) && left->type->size < 4)
        right = ir_binary(module, IR_BIT_AND, right,
                          ir_integer(module, right->type, 8 * (uint64_t)left->type->size - 1));
    IrExpr *result = ir_binary(module, op, promoted(lowering, left), right);
    return result->type->kind == IR_BOOL ? vector_mask(lowering, element, result) : result;
}

// The value is kept whole first, since it may read the lanes that are stored.
static IrExpr *store_lanes(Lowering *lowering, CXCursor target, IrOperator op, IrExpr *value,
                           bool gives_old) {
    IrModule *module = lowering->module;
    const IrType *type = type_of(lowering, target), *element = vector_element(type);
    IrExpr *effect = NULL;
    if (!edit_is_constant(value))
        value = emit_kept(lowering, "value", value, &effect);
    const GPtrArray *values = vector_split(lowering, value, &effect);
    const GPtrArray *places = place_lanes(lowering, target, &effect);
    IrExpr *old =
        gives_old ? emit_kept(lowering, "old", vector_join(lowering, type, places, NULL), &effect)
                  : NULL;
    for (guint i = 0; i < places->len; i++) {
        IrExpr *lane = vector_lane(lowering, values, i);
        if (op != IR_SET)
            lane = combine(lowering, element, op, vector_lane(lowering, places, i), lane);
        effect = emit_sequence(
            lowering, effect,
            ir_assign(module, vector_lane(lowering, places, i), ir_convert(module, element, lane)));
    }
    return old ? emit_sequence(lowering, effect, old) : vector_join(lowering, type, places, effect);
}

static IrExpr *read_binary(Lowering *lowering, CXCursor node) {
    const CXCursor first = node_child(node, 0), second = node_child(node, 1);
    const IrOperator op = operator_of(node);
    if (op == IR_COMMA || (op == IR_SET && !is_swizzle(first)))
        return NULL;
    if (op == IR_SET || node_kind(node) == NODE_CompoundAssignOperator)
        return store_lanes(lowering, first, op, expr_lower(lowering, second), false);
    const IrType *type = type_of(lowering, node);
    IrExpr *setup = NULL;
    const GPtrArray *left = vector_split(lowering, expr_lower(lowering, first), &setup);
    const GPtrArray *right = vector_split(lowering, expr_lower(lowering, second), &setup);
    GPtrArray *lanes = ir_list(lowering->module);
    for (guint i = 0; i < type->record->fields->len; i++)
        g_ptr_array_add(lanes,
                        combine(lowering, vector_element(type), op, vector_lane(lowering, left, i),
                                vector_lane(lowering, right, i)));
    return vector_join(lowering, type, lanes, setup);
}

static IrExpr *read_unary(Lowering *lowering, CXCursor node) {
    IrModule *module = lowering->module;
    const UnaryOperation kind = node_operation(node);
    const IrType *type = type_of(lowering, node);
    if (kind <= UNARY_PreDec)
        return store_lanes(lowering, node_child(node, 0),
                           kind == UNARY_PostInc || kind == UNARY_PreInc ? IR_ADD : IR_SUBTRACT,
                           ir_convert(module, vector_element(type), ir_int(module, 1)),
                           kind <= UNARY_PostDec);
    if (kind != UNARY_Minus && kind != UNARY_Not && kind != UNARY_LNot)
        return NULL;
    IrExpr *setup = NULL;
    GPtrArray *lanes = vector_split(lowering, expr_lower(lowering, node_child(node, 0)), &setup);
    for (guint i = 0; i < lanes->len; i++)
        lanes->pdata[i] =
            kind == UNARY_LNot
                ? vector_mask(lowering, vector_element(type),
                              ir_unary(module, IR_NOT, read_truth(module, lanes->pdata[i])))
                : ir_unary(module, kind == UNARY_Minus ? IR_NEGATE : IR_COMPLEMENT,
                           promoted(lowering, lanes->pdata[i]));
    return vector_join(lowering, type, lanes, setup);
}

// Both sides are worked out, and each lane of the condition chooses by its top bit.
static IrExpr *read_choice(Lowering *lowering, CXCursor node) {
    IrExpr *setup = NULL;
    const GPtrArray *parts[3];
    for (unsigned i = 0; i < 3; i++)
        parts[i] = vector_split(lowering, expr_lower(lowering, node_child(node, i)), &setup);
    GPtrArray *lanes = ir_list(lowering->module);
    for (guint i = 0; i < parts[0]->len; i++)
        g_ptr_array_add(lanes, ir_conditional(lowering->module,
                                              vector_top_bit(lowering, parts[0]->pdata[i]),
                                              vector_lane(lowering, parts[1], i),
                                              vector_lane(lowering, parts[2], i)));
    return vector_join(lowering, type_of(lowering, node), lanes, setup);
}

static IrExpr *read_list(Lowering *lowering, CXCursor node) {
    IrModule *module = lowering->module;
    const IrType *type = ir_unqualified(module, type_of(lowering, node));
    IrExpr *setup = NULL, *vector = ir_expr(module, IR_AGGREGATE, type, NULL, NULL);
    const Cursors items = node_children(node);
    for (unsigned i = 0; i < items.count; i++) {
        IrExpr *item = expr_lower(lowering, items.at[i]);
        if (has_vector_type(items.at[i]))
            g_ptr_array_extend(vector->operands, vector_split(lowering, item, &setup), NULL, NULL);
        else
            g_ptr_array_add(vector->operands, ir_convert(module, vector_element(type), item));
    }
    return emit_sequence(lowering, setup, effects_in_order(lowering, vector, false));
}

static IrExpr *read_splat(Lowering *lowering, CXCursor node) {
    IrExpr *setup = NULL;
    const GPtrArray *lanes =
        vector_split(lowering, expr_lower(lowering, node_child(node, 0)), &setup);
    return vector_join(lowering, type_of(lowering, node), lanes, setup);
}

// `vector[index]`, which clang allows.
static IrExpr *read_subscript(Lowering *lowering, CXCursor node) {
    IrExpr *first = value_reinterpret(lowering, type_of(lowering, node),
                                      expr_lower(lowering, node_child(node, 0)));
    if (is_swizzle(node_child(node, 0)))
        lower_unsupported(lowering, "an index into a swizzle");
    return ir_index(lowering->module, value_address(lowering, first),
                    expr_lower(lowering, node_child(node, 1)));
}

IrExpr *vector_expression(Lowering *lowering, CXCursor node) {
    const NodeKind kind = node_kind(node);
    if (kind == NODE_ExtVectorElementExpr)
        return read_swizzle(lowering, node);
    if (kind == NODE_ArraySubscriptExpr && has_vector_type(node_child(node, 0)))
        return read_subscript(lowering, node);
    if (!has_vector_type(node))
        return NULL;
    switch (kind) {
    case NODE_InitListExpr: return read_list(lowering, node);
    case NODE_CompoundLiteralExpr: return expr_lower(lowering, node_child(node, 0));
    case NODE_BinaryOperator:
    case NODE_CompoundAssignOperator: return read_binary(lowering, node);
    case NODE_UnaryOperator: return read_unary(lowering, node);
    case NODE_ConditionalOperator:
        return has_vector_type(node_child(node, 0)) ? read_choice(lowering, node) : NULL;
    default:
        if (node_is_cast(node) && node_operation(node) == CAST_BitCast)
            return builtins_reinterpret(lowering, type_of(lowering, node),
                                        expr_lower(lowering, node_child(node, 0)));
        return node_is_cast(node) && node_operation(node) == CAST_VectorSplat
                   ? read_splat(lowering, node)
                   : NULL;
    }
}
