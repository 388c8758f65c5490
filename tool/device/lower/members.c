// From an object to its members and its bases.
#include "device/lower/emit.h"
#include "device/lower/types.h"

// The field may be another unit's view of the class.
Member *member_of(const Class *class, CXCursor field) {
    guint index = MIN(field_index(field), class->members->len - 1);
    while (field_index(((Member *)class->members->pdata[index])->cursor) != field_index(field))
        index--;
    return class->members->pdata[index];
}

IrExpr *member_storage(Lowering *lowering, IrExpr *object, Member *member) {
    if (!member->type) { // One of these fails, and names the type.
        type_require_host_layout(lowering, node_type(member->cursor));
        type_of(lowering, member->cursor);
    }
    if (!member->field)
        return member_at_offset(lowering, object, member->bit_offset / 8, member->type);
    if (member->bit_width)
        return bit_field_read(lowering, object, member);
    // An array has no value apart from its place.
    if (member->type->kind == IR_ARRAY || value_is_place(object))
        object = value_as_lvalue(lowering, object);
    return ir_member(lowering->module, object, member->field);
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

Path member_path(Lowering *lowering, const Class *derived, const Class *base) {
    Path path = {derived, derived == base ? ir_list(lowering->module) : NULL, 0};
    IR_FOR_EACH (Base, direct, derived->bases) {
        const Path rest = member_path(lowering, direct->class, base);
        if (!rest.steps)
            continue;
        if (path.steps)
            lower_unsupported(lowering, "indirect calls on a class that has the same base twice");
        g_ptr_array_insert(rest.steps, 0, direct);
        path = (Path){derived, rest.steps, direct->offset + rest.offset};
    }
    return path;
}

Path member_path_of_cast(Lowering *lowering, const Class *derived, CXCursor cast) {
    Path path = {derived, ir_list(lowering->module), 0};
    for (unsigned i = 0; node_cast_step(cast, i).kind != CXType_Invalid; i++) {
        const Class *next = class_lower(lowering, node_cast_step(cast, i));
        Base **base = (Base **)derived->bases->pdata;
        while ((*base)->class != next)
            base++;
        g_ptr_array_add(path.steps, *base);
        path.offset += (*base)->offset;
        derived = next;
    }
    return path;
}

IrExpr *member_follow(Lowering *lowering, IrExpr *object, Path path) {
    if (class_of(lowering, object->type) != path.derived)
        return member_at_offset(lowering, object, -path.offset, path.derived->type);
    for (guint i = 0; i < path.steps->len; i++)
        object = member_base(lowering, object, path.steps->pdata[i]);
    return object;
}

IrExpr *member_follow_pointer(Lowering *lowering, IrExpr *pointer, Path path) {
    IrModule *module = lowering->module;
    IrExpr *test = NULL;
    if (path.offset > 0 && pointer->kind != IR_ADDRESS)
        pointer = emit_kept(lowering, "object", pointer, &test);
    pointer =
        value_address(lowering, member_follow(lowering, ir_dereference(module, pointer), path));
    return test ? ir_conditional(module, ir_convert(module, ir_bool_type(), test), pointer,
                                 ir_zero(module, pointer->type))
                : pointer;
}
