// From an object to its members and its bases.
#include "device/lower/context.h"

IrExpr *member_storage(Lowering *lowering, IrExpr *object, Member *member) {
    if (!member->type) { // One of these fails, and names the type.
        type_require_host_layout(lowering, clang_getCursorType(member->cursor));
        type_of(lowering, member->cursor);
    }
    if (!member->field)
        return member_at_offset(lowering, object, member->bit_offset / 8, member->type);
    if (member->bit_width)
        return bit_field_read(lowering, object, member);
    if (object->type->is_const && clang_CXXField_isMutable(member->cursor))
        object =
            value_reinterpret(lowering, ir_unqualified(lowering->module, object->type), object);
    // An array has no value apart from its place.
    if (member->type->kind == IR_ARRAY || value_is_glvalue(lowering, object))
        object = value_as_lvalue(lowering, object);
    const bool is_copy = g_hash_table_contains(lowering->copies, object);
    IrExpr *access = ir_member(lowering->module, object, member->field);
    return is_copy ? value_mark_copied(lowering, access) : access;
}

IrExpr *member_value(Lowering *lowering, IrExpr *object, Member *member) {
    IrExpr *storage = member_storage(lowering, object, member);
    return member->is_reference ? ir_dereference(lowering->module, storage) : storage;
}

IrExpr *member_at_offset(Lowering *lowering, IrExpr *object, int64_t offset, const IrType *type) {
    IrModule *module = lowering->module;
    type = ir_qualified_like(module, type, object->type);
    if (offset != 0) {
        const IrType *byte = ir_qualified_like(module, ir_integer_type(1, false), object->type);
        IrExpr *start = value_address(lowering, value_reinterpret(lowering, byte, object));
        object =
            ir_dereference(module, ir_binary(module, IR_ADD, start, ir_int(module, (int)offset)));
    }
    return value_reinterpret(lowering, type, object);
}

static IrExpr *member_base(Lowering *lowering, IrExpr *object, const Base *base) {
    if (!base->field)
        return member_at_offset(lowering, object, base->offset, base->class->type);
    return ir_member(lowering->module, value_as_lvalue(lowering, object), base->field);
}

IrExpr *member_part(Lowering *lowering, const IrExpr *object, unsigned index) {
    const Class *class = class_of(lowering, object->type);
    IrExpr *copy = value_copy_tree(lowering, object);
    if (index < class->bases->len)
        return member_base(lowering, copy, class->bases->pdata[index]);
    return member_storage(lowering, copy, class->members->pdata[index - class->bases->len]);
}

int64_t member_base_offset(const Class *derived, const Class *base) {
    if (derived == base)
        return 0;
    for (guint i = 0; i < derived->bases->len; i++) {
        const Base *direct = derived->bases->pdata[i];
        const int64_t offset = member_base_offset(direct->class, base);
        if (offset >= 0)
            return direct->offset + offset;
    }
    return -1;
}

IrExpr *member_upcast(Lowering *lowering, IrExpr *object, const Class *wanted) {
    const Class *class = class_of(lowering, object->type);
    if (class == wanted)
        return object;
    const Base *path = NULL;
    for (guint i = 0; class && i < class->bases->len; i++) {
        const Base *base = class->bases->pdata[i];
        if (member_base_offset(base->class, wanted) < 0)
            continue;
        // libclang does not show which path a qualified name chose.
        if (path && !wanted->is_empty)
            lower_unsupported(lowering, "a class that has the same base twice");
        path = base;
    }
    return path ? member_upcast(lowering, member_base(lowering, object, path), wanted) : NULL;
}

bool member_is(const Member *member, CXCursor field) {
    if (clang_Cursor_getTranslationUnit(field) == clang_Cursor_getTranslationUnit(member->cursor))
        return clang_equalCursors(member->cursor, field);
    return cursor_is_named(field, member->name) &&
           clang_Cursor_getOffsetOfField(field) == member->bit_offset;
}

// libclang leaves out the step into an anonymous struct or union.
static IrExpr *reach_owner(Lowering *lowering, IrExpr *object, CXCursor owner) {
    const Class *wanted = class_lower(lowering, clang_getCursorType(owner));
    if (class_of(lowering, object->type) == wanted || !clang_Cursor_isAnonymousRecordDecl(owner))
        return member_upcast(lowering, object, wanted);
    IrExpr *outer = reach_owner(lowering, object, clang_getCursorSemanticParent(owner));
    const GPtrArray *members = outer ? class_of(lowering, outer->type)->members : NULL;
    for (guint i = 0; members && i < members->len; i++) {
        Member *member = members->pdata[i];
        if (member->type && class_of(lowering, member->type) == wanted)
            return member_value(lowering, outer, member);
    }
    return NULL;
}

Member *member_find(Lowering *lowering, IrExpr **object, CXCursor field) {
    *object = reach_owner(lowering, *object, clang_getCursorSemanticParent(field));
    const GPtrArray *members = *object ? class_of(lowering, (*object)->type)->members : NULL;
    for (guint i = 0; members && i < members->len; i++) {
        Member *member = members->pdata[i];
        if (member_is(member, field))
            return member;
    }
    lower_unsupported(lowering, "this way of reaching a member");
}
