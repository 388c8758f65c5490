// The built-in operators. clang has already converted their operands.
#include "device/lower/context.h"

static const struct {
    enum CX_BinaryOperatorKind plain, assigning;
    IrOperator op;
} BINARY[] = {
    {CX_BO_Mul, CX_BO_MulAssign, IR_MULTIPLY},    {CX_BO_Div, CX_BO_DivAssign, IR_DIVIDE},
    {CX_BO_Rem, CX_BO_RemAssign, IR_REMAINDER},   {CX_BO_Add, CX_BO_AddAssign, IR_ADD},
    {CX_BO_Sub, CX_BO_SubAssign, IR_SUBTRACT},    {CX_BO_Shl, CX_BO_ShlAssign, IR_SHIFT_LEFT},
    {CX_BO_Shr, CX_BO_ShrAssign, IR_SHIFT_RIGHT}, {CX_BO_And, CX_BO_AndAssign, IR_BIT_AND},
    {CX_BO_Xor, CX_BO_XorAssign, IR_BIT_XOR},     {CX_BO_Or, CX_BO_OrAssign, IR_BIT_OR},
    {CX_BO_LT, CX_BO_Invalid, IR_LESS},           {CX_BO_GT, CX_BO_Invalid, IR_GREATER},
    {CX_BO_LE, CX_BO_Invalid, IR_LESS_EQUAL},     {CX_BO_GE, CX_BO_Invalid, IR_GREATER_EQUAL},
    {CX_BO_EQ, CX_BO_Invalid, IR_EQUAL},          {CX_BO_NE, CX_BO_Invalid, IR_NOT_EQUAL},
    {CX_BO_LAnd, CX_BO_Invalid, IR_AND},          {CX_BO_LOr, CX_BO_Invalid, IR_OR},
    {CX_BO_Comma, CX_BO_Invalid, IR_COMMA},       {CX_BO_Invalid, CX_BO_Assign, IR_SET},
};

static bool is_function(CXCursor cursor) {
    const enum CXTypeKind kind = clang_getCanonicalType(clang_getCursorType(cursor)).kind;
    return kind == CXType_FunctionProto || kind == CXType_Overload;
}

// A choice between bit-fields is an lvalue to C++ alone.
static IrExpr *as_target(Lowering *lowering, IrExpr *operand) {
    if (operand->type->kind != IR_RECORD && !value_is_glvalue(lowering, operand))
        lower_unsupported(lowering, "this expression as the target of an assignment");
    return value_as_lvalue(lowering, operand);
}

static IrExpr *increment(Lowering *lowering, IrOperator op, IrExpr *operand) {
    if (g_hash_table_contains(lowering->bit_fields, operand))
        return bit_field_update(lowering, operand, op, NULL);
    return ir_unary(lowering->module, op, as_target(lowering, operand));
}

static bool is_member_pointer(CXCursor cursor) {
    return clang_getCanonicalType(clang_getCursorType(cursor)).kind == CXType_MemberPointer;
}

// A pointer to a data member is its offset, as on the host.
static IrExpr *offset_of_member(Lowering *lowering, CXCursor address, CXCursor field) {
    const IrType *type = type_of(lowering, address);
    const CXType owner =
        clang_Type_getClassType(clang_getCanonicalType(clang_getCursorType(address)));
    const long long bits = clang_Type_getOffsetOf(owner, lower_spelling(lowering, field));
    if (bits < 0)
        lower_unsupported(lowering, "a pointer to this member");
    return ir_integer(lowering->module, type, (uint64_t)bits / 8);
}

// `object.*member` and `pointer->*member`.
static IrExpr *member_through_pointer(Lowering *lowering, CXCursor cursor, Cursors operands) {
    IrModule *module = lowering->module;
    IrExpr *object = ir_decay(module, expr_lower(lowering, operands.at[0]));
    IrExpr *offset = expr_lower(lowering, operands.at[1]);
    IrExpr *start = object->type->kind == IR_POINTER ? object : value_address(lowering, object);
    const IrType *type = type_of(lowering, cursor);
    const IrType *byte = ir_qualified_like(module, ir_integer_type(1, false), type);
    start = ir_cast(module, ir_pointer_type(module, byte, IR_SPACE_UNKNOWN), start);
    return value_reinterpret(lowering, type,
                             ir_dereference(module, ir_binary(module, IR_ADD, start, offset)));
}

IrExpr *operator_unary(Lowering *lowering, CXCursor cursor) {
    IrModule *module = lowering->module;
    const CXCursor inner = lower_last_operand(lowering, cursor);
    const enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(cursor);
    if (kind == CXUnaryOperator_AddrOf && is_member_pointer(cursor))
        return offset_of_member(lowering, cursor, clang_getCursorReferenced(inner));
    IrExpr *operand = expr_lower(lowering, inner);
    switch (kind) {
    case CXUnaryOperator_PostInc: return increment(lowering, IR_POST_INCREMENT, operand);
    case CXUnaryOperator_PostDec: return increment(lowering, IR_POST_DECREMENT, operand);
    case CXUnaryOperator_PreInc: return increment(lowering, IR_PRE_INCREMENT, operand);
    case CXUnaryOperator_PreDec: return increment(lowering, IR_PRE_DECREMENT, operand);
    case CXUnaryOperator_AddrOf:
        return value_mark_copied(lowering,
                                 is_function(inner) ? operand : value_address(lowering, operand));
    case CXUnaryOperator_Deref:
        return is_function(cursor) ? operand : ir_dereference(module, ir_decay(module, operand));
    case CXUnaryOperator_Plus: return value_mark_copied(lowering, operand);
    case CXUnaryOperator_Minus: return ir_unary(module, IR_NEGATE, operand);
    case CXUnaryOperator_Not: return ir_unary(module, IR_COMPLEMENT, operand);
    case CXUnaryOperator_LNot: return ir_unary(module, IR_NOT, operand);
    case CXUnaryOperator_Extension: return operand;
    default: lower_unsupported(lowering, "this operator");
    }
}

static IrExpr *lower_skippable(Lowering *lowering, CXCursor cursor) {
    lowering->frame->conditional_depth++;
    IrExpr *expr = expr_lower(lowering, cursor);
    lowering->frame->conditional_depth--;
    return expr;
}

static IrExpr *assignment(Lowering *lowering, IrOperator op, IrExpr *target, IrExpr *value) {
    IrModule *module = lowering->module;
    if (g_hash_table_contains(lowering->bit_fields, target))
        return op == IR_SET ? bit_field_write(lowering, target, value)
                            : bit_field_update(lowering, target, op, value);
    target = as_target(lowering, target);
    IrExpr *setup = NULL;
    // C++ works out the value before it reads or finds the target; C may do either first.
    const bool may_change_target = op != IR_SET && value->kind == IR_ASSIGN;
    if (ir_has_effects(value) && (may_change_target || ir_has_effects(target)) &&
        !target->type->is_volatile) {
        IrVariable *kept = emit_temporary(lowering, "value", value->type);
        setup = ir_assign(module, ir_use(module, kept), value);
        value = ir_use(module, kept);
    }
    IrExpr *store =
        op == IR_SET ? value_store(lowering, target, value) : ir_assign(module, target, value);
    store->op = op;
    return emit_sequence(lowering, setup, store);
}

static IrExpr *arithmetic(Lowering *lowering, CXCursor cursor, IrOperator op, IrExpr *left,
                          IrExpr *right) {
    IrModule *module = lowering->module;
    const bool is_left_pointer = left->type->kind == IR_POINTER;
    const bool is_right_pointer = right->type->kind == IR_POINTER;
    if (op == IR_ADD && is_right_pointer)
        return ir_binary(module, op, right, left);
    // An enumerator is an int here, whatever its enum's type.
    if (op >= IR_LESS && op <= IR_NOT_EQUAL && !is_left_pointer && left->type->size < 4) {
        left = ir_convert(module, ir_integer_type(4, true), left);
        right = ir_convert(module, left->type, right);
    } else if (op >= IR_LESS && op <= IR_NOT_EQUAL && !is_left_pointer) {
        if (left->kind == IR_CONSTANT && right->type->size >= 4)
            left = ir_convert(module, right->type, left);
        right = ir_convert(module, left->type, right);
    }
    IrExpr *result = ir_binary(module, op, left, right);
    if (op == IR_SUBTRACT && is_right_pointer)
        result->type = type_of(lowering, cursor);
    return result;
}

// The library's own constant of the ordering's class, such as `less`.
static IrExpr *ordering(Lowering *lowering, const Class *class, const char *name) {
    const Cursors children = lower_children(lowering, class->cursor);
    for (unsigned i = 0; i < children.count; i++)
        if (children.at[i].kind == CXCursor_VarDecl && cursor_is_named(children.at[i], name)) {
            const CXCursor definition = clang_getCursorDefinition(children.at[i]);
            return object_materialize(lowering, class->type,
                                      clang_Cursor_getVarDeclInitializer(definition));
        }
    lower_unsupported(lowering, "this library's orderings");
}

static IrExpr *compare_three_ways(Lowering *lowering, CXCursor cursor, Cursors operands) {
    static const struct {
        IrOperator op;
        const char *name;
    } OUTCOMES[] = {{IR_EQUAL, "equivalent"}, {IR_GREATER, "greater"}, {IR_LESS, "less"}};
    IrModule *module = lowering->module;
    const Class *class = class_of(lowering, type_of(lowering, cursor));
    IrVariable *sides[2];
    IrExpr *setup = NULL;
    for (unsigned i = 0; i < 2; i++) {
        IrExpr *value = expr_lower(lowering, operands.at[i]);
        sides[i] = emit_temporary(lowering, i ? "right" : "left", value->type);
        setup = emit_sequence(lowering, setup, ir_assign(module, ir_use(module, sides[i]), value));
    }
    const bool is_partial = sides[0]->type->kind == IR_FLOAT;
    IrExpr *result = ordering(lowering, class, is_partial ? "unordered" : "equivalent");
    for (unsigned i = !is_partial; i < G_N_ELEMENTS(OUTCOMES); i++)
        result = ir_conditional(
            module,
            ir_binary(module, OUTCOMES[i].op, ir_use(module, sides[0]), ir_use(module, sides[1])),
            ordering(lowering, class, OUTCOMES[i].name), result);
    return emit_sequence(lowering, setup, value_mark_copied(lowering, result));
}

IrExpr *operator_binary(Lowering *lowering, CXCursor cursor) {
    const enum CX_BinaryOperatorKind kind = clang_Cursor_getBinaryOpcode(cursor);
    const Cursors operands = lower_operands(lowering, cursor);
    if (kind == CX_BO_PtrMemD || kind == CX_BO_PtrMemI)
        return member_through_pointer(lowering, cursor, operands);
    if (kind == CX_BO_Cmp)
        return compare_three_ways(lowering, cursor, operands);
    unsigned row = 0;
    while (row < G_N_ELEMENTS(BINARY) && BINARY[row].plain != kind && BINARY[row].assigning != kind)
        row++;
    if (kind == CX_BO_Invalid || row == G_N_ELEMENTS(BINARY))
        lower_unsupported(lowering, "this operator");
    const IrOperator op = BINARY[row].op;
    IrExpr *left = expr_lower(lowering, operands.at[0]);
    lowering->frame->ordered_depth += op == IR_COMMA;
    IrExpr *right = op == IR_AND || op == IR_OR ? lower_skippable(lowering, operands.at[1])
                                                : expr_lower(lowering, operands.at[1]);
    lowering->frame->ordered_depth -= op == IR_COMMA;
    if (kind == BINARY[row].assigning)
        return assignment(lowering, op, left, right);
    if (op != IR_COMMA)
        return arithmetic(lowering, cursor, op, left, right);
    if (left->kind == IR_DEREFERENCE || left->type->kind == IR_ARRAY || !ir_has_effects(left))
        left = value_discard(lowering, left);
    IrExpr *comma = ir_binary(lowering->module, op, left, right);
    return right->type->kind == IR_ARRAY ? value_as_lvalue(lowering, comma) : comma;
}

IrExpr *operator_conditional(Lowering *lowering, CXCursor cursor) {
    IrModule *module = lowering->module;
    const Cursors operands = lower_operands(lowering, cursor);
    const IrType *type = type_of(lowering, cursor);
    if (class_is_managed(lowering, type) && object_is_fresh(lowering, cursor))
        return object_materialize(lowering, type, cursor);
    IrExpr *condition = expr_lower(lowering, operands.at[0]);
    IrExpr *then = lower_skippable(lowering, operands.at[1]);
    IrExpr *otherwise = lower_skippable(lowering, operands.at[2]);
    if (type->kind != IR_ARRAY && type->kind != IR_RECORD) {
        then = value_convert(lowering, type, then);
        otherwise = value_convert(lowering, type, otherwise);
    }
    IrExpr *choice = ir_conditional(module, condition, then, otherwise);
    // An arm that has been read makes the whole a value.
    if (type->kind < IR_ARRAY && !type->is_const && !type->is_volatile &&
        operands.at[1].kind == CXCursor_UnexposedExpr)
        return value_mark_copied(lowering, choice);
    return then->type->kind == IR_ARRAY ? value_as_lvalue(lowering, choice) : choice;
}

IrExpr *operator_or_else(Lowering *lowering, const IrType *type, CXCursor first, CXCursor second) {
    IrModule *module = lowering->module;
    IrExpr *value = ir_decay(module, expr_lower(lowering, first));
    IrVariable *kept = emit_temporary(lowering, "value", value->type);
    IrExpr *store = ir_assign(module, ir_use(module, kept), value);
    IrExpr *otherwise = value_convert(lowering, type, lower_skippable(lowering, second));
    IrExpr *choice =
        ir_conditional(module, ir_convert(module, ir_bool_type(), ir_use(module, kept)),
                       value_convert(lowering, type, ir_use(module, kept)), otherwise);
    return emit_sequence(lowering, store, value_mark_copied(lowering, choice));
}
