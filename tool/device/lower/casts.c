// Casts, written or not, by the kind that clang gives each.
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/types.h"

static IrExpr *cast_class(Lowering *lowering, CXCursor node, const IrType *type, IrExpr *value) {
    const bool is_pointer = type->kind == IR_POINTER;
    const IrType *derived = node_operation(node) == CAST_BaseToDerived ? type : value->type;
    const Path path = member_path_of_cast(
        lowering, class_of(lowering, is_pointer ? derived->target : derived), node);
    if (!is_pointer)
        return member_follow(lowering, value, path);
    if (node_operation(node) != CAST_UncheckedDerivedToBase)
        return member_follow_pointer(lowering, value, path);
    return value_address(lowering,
                         member_follow(lowering, ir_dereference(lowering->module, value), path));
}

// A method's number is the same in every class. A field's offset moves with its base.
static IrExpr *cast_member_pointer(Lowering *lowering, CXCursor node, IrExpr *value) {
    const CXType type = node_type(node), from = node_type(node_child(node, 0));
    const int operation = node_operation(node);
    IrModule *module = lowering->module;
    if (operation == CAST_NullToMemberPointer)
        return value_after(lowering, value, ir_zero(module, type_of(lowering, node)));
    if (operation == CAST_MemberPointerToBoolean) {
        value = value_number(lowering, value);
        return ir_binary(module, IR_NOT_EQUAL, value, ir_zero(module, value->type));
    }
    if (!value->type->is_member_offset)
        return value;
    const bool is_to_derived = operation == CAST_BaseToDerivedMemberPointer;
    const CXType derived =
        clang_Type_getClassType(clang_getCanonicalType(is_to_derived ? type : from));
    const Path path = member_path_of_cast(lowering, class_lower(lowering, derived), node);
    if (path.offset == 0)
        return value;
    if (folded_value(node).kind == FOLDED_MEMBER)
        return fold_node(lowering, node);
    IrExpr *setup = NULL;
    value = emit_kept(lowering, "member", value, &setup);
    IrExpr *is_null =
        ir_binary(module, IR_EQUAL, value_copy_tree(lowering, value), ir_zero(module, value->type));
    IrExpr *moved = ir_binary(module, is_to_derived ? IR_ADD : IR_SUBTRACT, value,
                              ir_integer(module, value->type, (uint64_t)path.offset));
    return emit_sequence(lowering, setup,
                         ir_conditional(module, is_null, ir_zero(module, value->type), moved));
}

// `c ? "no" : name` chooses between arrays where they have one size, but reads better as it stands.
static IrExpr *decay_arms(Lowering *lowering, const IrType *type, IrExpr *value) {
    IrExpr *pointer = value->kind == IR_DEREFERENCE ? ir_operand(value, 0) : NULL;
    if (pointer && pointer->kind == IR_CAST && ir_operand(pointer, 0)->kind == IR_STRING)
        return ir_operand(pointer, 0);
    if (!pointer || pointer->kind != IR_CONDITIONAL)
        return value_convert(lowering, type,
                             value->type->kind == IR_ARRAY ? value_as_lvalue(lowering, value)
                                                           : value);
    for (guint i = 1; i < 3; i++)
        pointer->operands->pdata[i] =
            decay_arms(lowering, type, ir_dereference(lowering->module, ir_operand(pointer, i)));
    pointer->type = ir_unqualified(lowering->module, type);
    return pointer;
}

// What is left is to give the value the node's type.
static IrExpr *cast_operand(Lowering *lowering, CXCursor node, const IrType *type, IrExpr *value) {
    switch ((CastOperation)node_operation(node)) {
    case CAST_ArrayToPointerDecay:
        effects_note_address(lowering, value);
        return decay_arms(lowering, type, value);
    case CAST_BitCast:
    case CAST_BuiltinFnToFnPtr:
    case CAST_ConstructorConversion:
    case CAST_FloatingCast:
    case CAST_FloatingToBoolean:
    case CAST_FloatingToIntegral:
    case CAST_FunctionToPointerDecay:
    case CAST_IntegralCast:
    case CAST_IntegralToBoolean:
    case CAST_IntegralToFloating:
    case CAST_IntegralToPointer:
    case CAST_LValueToRValue:
    case CAST_NoOp:
    case CAST_PointerToBoolean:
    case CAST_PointerToIntegral:
    case CAST_ToVoid:
    case CAST_UserDefinedConversion: return value;
    case CAST_NullToPointer: return value_after(lowering, value, ir_zero(lowering->module, type));
    case CAST_FloatingComplexCast:
    case CAST_FloatingRealToComplex: return complex_convert(lowering, type, value);
    case CAST_LValueBitCast:
    case CAST_LValueToRValueBitCast: return value_reinterpret(lowering, type, value);
    case CAST_BaseToDerived:
    case CAST_DerivedToBase:
    case CAST_UncheckedDerivedToBase: return cast_class(lowering, node, type, value);
    case CAST_BaseToDerivedMemberPointer:
    case CAST_DerivedToBaseMemberPointer:
    case CAST_MemberPointerToBoolean:
    case CAST_NullToMemberPointer: return cast_member_pointer(lowering, node, value);
    default:
        lower_unsupported(lowering,
                          ir_format(lowering->module, "a conversion to '%s'",
                                    lower_keep(lowering, type_spelling(node_type(node)))));
    }
}

static bool changes_access(const IrType *to, const IrType *from) {
    return !ir_same_type(to, from) || (from->is_const && !to->is_const) ||
           to->is_volatile != from->is_volatile;
}

IrExpr *cast_lower(Lowering *lowering, CXCursor node) {
    const bool is_written = node_kind(node) != NODE_ImplicitCastExpr;
    const int operation = node_operation(node);
    IrExpr *value = expr_lower(lowering, node_child(node, 0));
    if (node_type(node).kind == CXType_FunctionProto)
        return value;
    const IrType *type = type_of(lowering, node);
    value = cast_operand(lowering, node, type, value);
    if (node_is_glvalue(node))
        return is_written && value->kind != IR_STRING && value_is_place(value) &&
                       changes_access(type, value->type)
                   ? value_reinterpret(lowering, type, value)
                   : value;
    if (operation ==
        CAST_UncheckedDerivedToBase) // clang leaves the object's const out of its type.
        return value;
    // An enumerator stays an int until it is converted.
    if (!is_written && type->kind != IR_POINTER &&
        (operation == CAST_NoOp || operation == CAST_LValueToRValue))
        return value;
    value = value_convert(lowering, type, value);
    if (is_written && value->kind == IR_CAST && ir_same_type(value->type, type)) {
        value->is_implicit = false;
        value->type = ir_unqualified(lowering->module, type);
    }
    return value;
}
