// The built-in operators. clang has already converted their operands.
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/objects.h"
#include "device/lower/types.h"

static const IrOperator BINARY[] = {
    [BINARY_Mul] = IR_MULTIPLY,    [BINARY_MulAssign] = IR_MULTIPLY,
    [BINARY_Div] = IR_DIVIDE,      [BINARY_DivAssign] = IR_DIVIDE,
    [BINARY_Rem] = IR_REMAINDER,   [BINARY_RemAssign] = IR_REMAINDER,
    [BINARY_Add] = IR_ADD,         [BINARY_AddAssign] = IR_ADD,
    [BINARY_Sub] = IR_SUBTRACT,    [BINARY_SubAssign] = IR_SUBTRACT,
    [BINARY_Shl] = IR_SHIFT_LEFT,  [BINARY_ShlAssign] = IR_SHIFT_LEFT,
    [BINARY_Shr] = IR_SHIFT_RIGHT, [BINARY_ShrAssign] = IR_SHIFT_RIGHT,
    [BINARY_And] = IR_BIT_AND,     [BINARY_AndAssign] = IR_BIT_AND,
    [BINARY_Xor] = IR_BIT_XOR,     [BINARY_XorAssign] = IR_BIT_XOR,
    [BINARY_Or] = IR_BIT_OR,       [BINARY_OrAssign] = IR_BIT_OR,
    [BINARY_LT] = IR_LESS,         [BINARY_GT] = IR_GREATER,
    [BINARY_LE] = IR_LESS_EQUAL,   [BINARY_GE] = IR_GREATER_EQUAL,
    [BINARY_EQ] = IR_EQUAL,        [BINARY_NE] = IR_NOT_EQUAL,
    [BINARY_LAnd] = IR_AND,        [BINARY_LOr] = IR_OR,
    [BINARY_Comma] = IR_COMMA,     [BINARY_Assign] = IR_SET,
};

IrOperator operator_of(CXCursor binary) { return BINARY[node_operation(binary)]; }

// A bit-field stays the call that reads it. A choice between two is an lvalue to C++ alone.
static IrExpr *lower_target(Lowering *lowering, CXCursor node) {
    IrExpr *target = expr_lower(lowering, node);
    if (g_hash_table_contains(lowering->bit_fields, target->function))
        return target;
    if (node_is_bit_field(node))
        lower_unsupported(lowering, "this expression as the target of an assignment");
    return value_as_lvalue(lowering, target);
}

static bool is_step(CXCursor node) {
    return node_kind(node) == NODE_UnaryOperator &&
           (node_operation(node) == UNARY_PostInc || node_operation(node) == UNARY_PostDec);
}

static bool is_int_to_nvcc(CXCursor operand);

// nvcc promotes a narrow `bits++` to int as it does `bits`. clang keeps the declared type, and so
// gives that type to the arithmetic around it.
static bool is_mistyped(CXCursor node) {
    node = lower_unwrap(node);
    const NodeKind kind = node_kind(node);
    if ((kind != NODE_UnaryOperator && kind != NODE_BinaryOperator &&
         kind != NODE_ConditionalOperator) ||
        node_is_glvalue(node) || node_promotes_to_int(node) ||
        node_type(node).kind == CXType_Record)
        return false;
    const CXCursor first = node_child(node, kind == NODE_ConditionalOperator);
    if (kind == NODE_UnaryOperator)
        return node_operation(node) >= UNARY_Plus && node_operation(node) <= UNARY_Not &&
               is_int_to_nvcc(first);
    const CXCursor second = node_child(node, 1 + (kind == NODE_ConditionalOperator));
    if (kind == NODE_ConditionalOperator) // Arms of one type are not promoted.
        return !(is_step(lower_unwrap(first)) && is_step(lower_unwrap(second))) &&
               is_int_to_nvcc(second) && is_int_to_nvcc(first);
    if (node_operation(node) == BINARY_Comma)
        return is_mistyped(second);
    return (node_operation(node) == BINARY_Shl || node_operation(node) == BINARY_Shr ||
            is_int_to_nvcc(second)) &&
           is_int_to_nvcc(first);
}

static bool is_int_to_nvcc(CXCursor operand) {
    operand = lower_unwrap(operand);
    if (node_kind(operand) == NODE_ImplicitCastExpr)
        return node_operation(operand) == CAST_IntegralCast &&
               (node_promotes_to_int(node_child(operand, 0)) ||
                is_int_to_nvcc(node_child(operand, 0)));
    return is_step(operand) ? node_promotes_to_int(node_child(operand, 0)) : is_mistyped(operand);
}

void operator_check_deduction(Lowering *lowering, CXCursor node) {
    node = lower_unwrap(node);
    if (node_kind(node) == NODE_MaterializeTemporaryExpr ||
        (node_kind(node) == NODE_ImplicitCastExpr && node_operation(node) == CAST_NoOp))
        operator_check_deduction(lowering, node_child(node, 0));
    else if (is_mistyped(node))
        lower_unsupported(lowering, "arithmetic on a bit-field's 'x++' or 'x--' as an argument or "
                                    "for 'auto', without a cast");
}

static IrExpr *increment(Lowering *lowering, IrOperator op, CXCursor operand) {
    IrExpr *target = lower_target(lowering, operand);
    return node_is_bit_field(operand) ? bit_field_update(lowering, target, op, NULL)
                                      : ir_unary(lowering->module, op, target);
}

static IrExpr *address_of(Lowering *lowering, CXCursor node, CXCursor operand) {
    if (node_type(node).kind == CXType_MemberPointer)
        return fold_node(lowering, node);
    IrExpr *value = expr_lower(lowering, operand);
    return node_type(operand).kind == CXType_FunctionProto ? value : value_address(lowering, value);
}

IrExpr *operator_unary(Lowering *lowering, CXCursor node) {
    IrModule *module = lowering->module;
    const CXCursor operand = node_child(node, 0);
    const UnaryOperation kind = node_operation(node);
    if (node_type(node).kind == CXType_Complex && kind != UNARY_Deref && kind != UNARY_Extension)
        lower_unsupported(lowering, "this operator on _Complex numbers");
    switch (kind) {
    case UNARY_Real:
    case UNARY_Imag:
        return complex_part(lowering, expr_lower(lowering, operand), kind == UNARY_Imag);
    case UNARY_PostInc: return increment(lowering, IR_POST_INCREMENT, operand);
    case UNARY_PostDec: return increment(lowering, IR_POST_DECREMENT, operand);
    case UNARY_PreInc: return increment(lowering, IR_PRE_INCREMENT, operand);
    case UNARY_PreDec: return increment(lowering, IR_PRE_DECREMENT, operand);
    case UNARY_AddrOf: return address_of(lowering, node, operand);
    case UNARY_Deref:
        return node_type(node).kind == CXType_FunctionProto ? expr_lower(lowering, operand)
                                                            : expr_object(lowering, operand);
    case UNARY_Plus:
    case UNARY_Extension: return expr_lower(lowering, operand);
    case UNARY_Minus: return ir_unary(module, IR_NEGATE, expr_lower(lowering, operand));
    case UNARY_Not: return ir_unary(module, IR_COMPLEMENT, expr_lower(lowering, operand));
    case UNARY_LNot: return ir_unary(module, IR_NOT, expr_lower(lowering, operand));
    default: lower_unsupported(lowering, "this operator");
    }
}

// `object.*member` and `pointer->*member`. The member is an offset, as on the host.
static IrExpr *member_through_pointer(Lowering *lowering, CXCursor node) {
    IrModule *module = lowering->module;
    IrExpr *start = value_address(lowering, expr_object(lowering, node_child(node, 0)));
    const IrType *type = type_of(lowering, node);
    const IrType *byte = ir_qualified_like(module, ir_integer_type(1, false), type);
    start = ir_cast(module, type_pointer(lowering, byte), start);
    start = ir_binary(module, IR_ADD, start, expr_lower(lowering, node_child(node, 1)));
    return value_reinterpret(lowering, type,
                             ir_dereference(module, effects_in_order(lowering, start, false)));
}

// C++ works out the value before it reads or finds the target; C may do either first.
static IrExpr *assignment(Lowering *lowering, CXCursor node, IrOperator op) {
    IrExpr *value = expr_lower(lowering, node_child(node, 1));
    IrExpr *target = lower_target(lowering, node_child(node, 0));
    const bool is_bit_field = node_is_bit_field(node_child(node, 0));
    IrExpr *setup = NULL, *store = NULL;
    if (effects_conflict(lowering, value,
                         is_bit_field && op == IR_SET ? ir_operand(target, 0) : target) ||
        (op != IR_SET && value->kind == IR_ASSIGN))
        value = emit_kept(lowering, "value", value, &setup);
    if (op == IR_SET) {
        store = value_store(lowering, target, value);
    } else if (target->type->kind == IR_RECORD || value->type->kind == IR_RECORD) {
        target = value_stabilize(lowering, target, &setup);
        store = value_store(lowering, target,
                            complex_arithmetic(lowering, target->type, op,
                                               value_copy_tree(lowering, target), value));
    } else if (is_bit_field) {
        store = bit_field_update(lowering, target, op, value);
    } else {
        store = ir_assign(lowering->module, target, value);
        store->op = op;
    }
    return emit_sequence(lowering, setup, store);
}

static IrExpr *arithmetic(Lowering *lowering, CXCursor node, IrOperator op, IrExpr *left,
                          IrExpr *right) {
    IrModule *module = lowering->module;
    const bool is_left_pointer = left->type->kind == IR_POINTER;
    const bool is_right_pointer = right->type->kind == IR_POINTER;
    if (node_type(node_child(node, 0)).kind == CXType_MemberPointer)
        return effects_in_order(
            lowering,
            ir_binary(module, op, value_number(lowering, left), value_number(lowering, right)),
            false);
    if (left->type->kind == IR_RECORD || right->type->kind == IR_RECORD)
        return complex_arithmetic(lowering, type_of(lowering, node), op, left, right);
    if (op == IR_ADD && is_right_pointer)
        return effects_in_order(lowering, ir_binary(module, op, right, left), true);
    // An enumerator is an int here, whatever its enum's type.
    if (op >= IR_LESS && op <= IR_NOT_EQUAL && !is_left_pointer) {
        const IrType *common = type_of(lowering, node_child(node, 0));
        if (common->size < 4)
            common = ir_integer_type(4, true);
        else if (ir_same_type(left->type, right->type))
            common = left->type;
        left = ir_convert(module, common, left);
        right = ir_convert(module, common, right);
    }
    IrExpr *result = ir_binary(module, op, left, right);
    if (op == IR_SUBTRACT && is_right_pointer)
        result->type = type_of(lowering, node);
    return op == IR_AND || op == IR_OR ? result : effects_in_order(lowering, result, false);
}

static IrExpr *compare_three_ways(Lowering *lowering, CXCursor node) {
    static const struct {
        IrOperator op;
        const char *name;
    } OUTCOMES[] = {{IR_EQUAL, "equivalent"}, {IR_GREATER, "greater"}, {IR_LESS, "less"}};
    IrModule *module = lowering->module;
    const CXCursor ordering = class_of(lowering, type_of(lowering, node))->cursor;
    IrExpr *setup = NULL;
    IrExpr *left = emit_kept(lowering, "left", expr_lower(lowering, node_child(node, 0)), &setup);
    IrExpr *right = emit_kept(lowering, "right", expr_lower(lowering, node_child(node, 1)), &setup);
    const bool is_partial = left->type->kind == IR_FLOAT;
    IrExpr *result =
        fold_node(lowering, decl_named(ordering, is_partial ? "unordered" : "equivalent"));
    for (unsigned i = !is_partial; i < G_N_ELEMENTS(OUTCOMES); i++)
        result =
            ir_conditional(module,
                           ir_binary(module, OUTCOMES[i].op, value_copy_tree(lowering, left),
                                     value_copy_tree(lowering, right)),
                           fold_node(lowering, decl_named(ordering, OUTCOMES[i].name)), result);
    return emit_sequence(lowering, setup, result);
}

IrExpr *operator_binary(Lowering *lowering, CXCursor node) {
    const BinaryOperation kind = node_operation(node);
    if (kind == BINARY_PtrMemD || kind == BINARY_PtrMemI)
        return member_through_pointer(lowering, node);
    if (kind == BINARY_Cmp)
        return compare_three_ways(lowering, node);
    const IrOperator op = BINARY[kind];
    if (kind == BINARY_Assign || node_kind(node) == NODE_CompoundAssignOperator)
        return assignment(lowering, node, op);
    IrExpr *left = expr_lower(lowering, node_child(node, 0));
    IrExpr *right = op == IR_AND || op == IR_OR
                        ? expr_lower_skippable(lowering, node_child(node, 1))
                        : expr_lower(lowering, node_child(node, 1));
    if (op != IR_COMMA) {
        if (is_int_to_nvcc(node_child(node, 1)) && is_int_to_nvcc(node_child(node, 0)) &&
            !node_promotes_to_int(node_child(node, 0))) {
            left = ir_convert(lowering->module, ir_integer_type(4, true), left);
            right = ir_convert(lowering->module, ir_integer_type(4, true), right);
        }
        return arithmetic(lowering, node, op, left, right);
    }
    if (left->kind == IR_DEREFERENCE || left->type->kind == IR_ARRAY || !ir_has_effects(left))
        left = value_discard(lowering, left);
    IrExpr *comma = ir_binary(lowering->module, op, left, right);
    return right->type->kind == IR_ARRAY ? value_as_lvalue(lowering, comma) : comma;
}

// An arm that throws has no value, so it gets one.
static IrExpr *lower_arm(Lowering *lowering, CXCursor choice, CXCursor arm) {
    IrModule *module = lowering->module;
    const IrType *type = type_of(lowering, choice);
    IrExpr *value = expr_lower_skippable(lowering, arm);
    if (type->kind == IR_ARRAY && value->kind == IR_STRING)
        return ir_dereference(module, value_address(lowering, value));
    if (value->type->kind != IR_VOID || type->kind == IR_VOID)
        return node_is_glvalue(choice) && value_is_place(value)
                   ? value
                   : value_convert(lowering, type, value);
    if (!node_is_glvalue(choice))
        return emit_sequence(lowering, value, ir_zero(module, type));
    return emit_sequence(lowering, value,
                         ir_use(module, emit_temporary(lowering, "unreached", type)));
}

// The operands are the last three children of either kind of node.
IrExpr *operator_conditional(Lowering *lowering, CXCursor node) {
    if (!node_is_glvalue(node) && class_is_managed(lowering, type_of(lowering, node)))
        return object_materialize(lowering, node);
    const Cursors operands = lower_last_children(node, 3);
    IrExpr *condition = expr_lower(lowering, operands.at[0]);
    IrExpr *then = lower_arm(lowering, node, operands.at[1]);
    IrExpr *choice = ir_conditional(lowering->module, condition, then,
                                    lower_arm(lowering, node, operands.at[2]));
    if (is_mistyped(node))
        return ir_convert(lowering->module, ir_integer_type(4, true), choice);
    return then->type->kind == IR_ARRAY ? value_as_lvalue(lowering, choice) : choice;
}

// GNU's `a ?: b`.
IrExpr *operator_or_else(Lowering *lowering, CXCursor node) {
    const CXCursor first = node_child(node, 0);
    IrExpr *setup = NULL, *outer = lowering->frame->opaque;
    IrExpr *value = expr_lower(lowering, first);
    lowering->frame->opaque = node_is_glvalue(first) ? value_stabilize(lowering, value, &setup)
                                                     : emit_kept(lowering, "value", value, &setup);
    IrExpr *choice = operator_conditional(lowering, node);
    lowering->frame->opaque = outer;
    return emit_sequence(lowering, setup, choice);
}
