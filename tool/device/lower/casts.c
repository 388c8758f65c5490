// Casts. libclang gives neither a cast's kind nor whether it is to a reference, so both are worked
// out from the types and from the operand's shape.
#include "device/lower/context.h"

bool cast_is_explicit(CXCursor cursor) {
    return cursor.kind == CXCursor_CStyleCastExpr || cursor.kind == CXCursor_CXXStaticCastExpr ||
           cursor.kind == CXCursor_CXXReinterpretCastExpr ||
           cursor.kind == CXCursor_CXXConstCastExpr ||
           cursor.kind == CXCursor_CXXFunctionalCastExpr;
}

// std::initializer_list is a pointer and a count, over an array that clang shows as its operand.
static IrExpr *initializer_list(Lowering *lowering, const IrType *type, IrExpr *array) {
    IrModule *module = lowering->module;
    const GPtrArray *fields = type->record->fields;
    const IrField *first = fields->len == 2 ? fields->pdata[0] : NULL;
    const IrField *second = first ? fields->pdata[1] : NULL;
    if (!first || first->type->kind != IR_POINTER || second->type->kind != IR_INTEGER)
        lower_unsupported(lowering, "this library's std::initializer_list");
    IrExpr *count = ir_integer(module, second->type, (uint64_t)array->type->count);
    return ir_expr(module, IR_AGGREGATE, ir_unqualified(module, type),
                   value_convert(lowering, first->type, array), count);
}

// A null pointer to a member is not zero, and one into a base moves.
static void refuse_member_conversion(Lowering *lowering, CXCursor cursor, CXCursor operand) {
    const CXType to = clang_getCanonicalType(clang_getCursorType(cursor));
    const CXType from = clang_getCanonicalType(clang_getCursorType(operand));
    if ((to.kind == CXType_MemberPointer || from.kind == CXType_MemberPointer) &&
        to.kind != CXType_Void &&
        !clang_equalTypes(clang_Type_getClassType(to), clang_Type_getClassType(from)))
        lower_unsupported(lowering, "a null pointer to a member, or a conversion of one");
}

IrExpr *cast_implicit(Lowering *lowering, CXCursor cursor, CXCursor operand) {
    refuse_member_conversion(lowering, cursor, operand);
    IrExpr *value = expr_lower(lowering, operand);
    const CXType clang_type = clang_getCanonicalType(clang_getCursorType(cursor));
    if (clang_type.kind == CXType_FunctionProto)
        return value;
    const IrType *type = type_of(lowering, cursor);
    if (type->kind == IR_RECORD && value->type->kind == IR_ARRAY)
        return initializer_list(lowering, type, value);
    // Reading a number, or adding const to it, leaves it as it is.
    const CXType from = clang_getCanonicalType(clang_getCursorType(operand));
    if (type->kind != IR_POINTER &&
        clang_equalTypes(clang_getUnqualifiedType(clang_type), clang_getUnqualifiedType(from)))
        return value;
    IrExpr *converted = value_convert(lowering, type, value);
    // int to an enum, or long to long long, changes nothing here but still makes a copy.
    if (converted == value && type->kind != IR_POINTER && type->kind != IR_RECORD &&
        type->kind != IR_ARRAY)
        value_mark_copied(lowering, converted);
    return converted;
}

// A cast to a value reads its operand first, which shows as an implicit node; that value is never
// const or volatile.
static bool is_to_reference(Lowering *lowering, CXCursor operand, const IrType *type,
                            const IrExpr *value) {
    if (type->kind == IR_VOID || !value_is_glvalue(lowering, value))
        return false;
    if (type->kind == IR_RECORD || type->kind == IR_ARRAY)
        return true;
    return operand.kind != CXCursor_UnexposedExpr || type->is_const || type->is_volatile;
}

static IrExpr *cast_to_reference(Lowering *lowering, CXCursor cursor, const IrType *type,
                                 IrExpr *value) {
    const Class *from = class_of(lowering, value->type), *to = class_of(lowering, type);
    if (from && to && from != to && cursor.kind != CXCursor_CXXReinterpretCastExpr) {
        const int64_t down = member_base_offset(to, from);
        if (member_base_offset(from, to) >= 0)
            value = member_upcast(lowering, value, to);
        else if (down >= 0)
            value = member_at_offset(lowering, value, -down, to->type);
    }
    const bool drops_const = value->type->is_const && !type->is_const;
    if (ir_same_type(type, value->type) && !drops_const &&
        type->is_volatile == value->type->is_volatile)
        return value;
    return value_reinterpret(lowering, type, value);
}

IrExpr *cast_explicit(Lowering *lowering, CXCursor cursor) {
    IrModule *module = lowering->module;
    const CXCursor operand = lower_last_operand(lowering, cursor);
    const IrType *type = type_of(lowering, cursor);
    if (operand.kind == CXCursor_InitListExpr)
        return object_materialize(lowering, type, operand);
    refuse_member_conversion(lowering, cursor, operand);
    IrExpr *value = expr_lower(lowering, operand);
    if (is_to_reference(lowering, operand, type, value))
        return cast_to_reference(lowering, cursor, type, value);
    const bool is_bitwise = cursor.kind == CXCursor_CXXReinterpretCastExpr;
    value = is_bitwise && type->kind != IR_RECORD
                ? ir_convert(module, type, ir_decay(module, value))
                : value_convert(lowering, type, value);
    if (value->kind == IR_CAST && ir_same_type(value->type, type)) {
        value->is_implicit = false;
        value->type = ir_unqualified(module, type);
    }
    return value_mark_copied(lowering, value);
}
