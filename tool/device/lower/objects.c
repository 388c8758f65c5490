// The life of an object: initialization, copying and destruction. Each function is given the
// object as an lvalue without effects, and returns the effect that does the work.
#include "device/lower/context.h"

static bool has_same_type(CXCursor left, CXCursor right) {
    return clang_equalTypes(
        clang_getUnqualifiedType(clang_getCanonicalType(clang_getCursorType(left))),
        clang_getUnqualifiedType(clang_getCanonicalType(clang_getCursorType(right))));
}

// The node that builds the object, past all that only hands it on.
static CXCursor builder_of(Lowering *lowering, CXCursor cursor) {
    for (;;) {
        CXCursor inner = lower_wrapped(lowering, cursor);
        const bool is_class =
            clang_getCanonicalType(clang_getCursorType(cursor)).kind == CXType_Record;
        if (is_class &&
            (cursor.kind == CXCursor_ParenExpr || cursor.kind == CXCursor_CompoundLiteralExpr ||
             cursor.kind == CXCursor_CXXFunctionalCastExpr ||
             cursor.kind == CXCursor_CStyleCastExpr || cursor.kind == CXCursor_CXXStaticCastExpr))
            inner = lower_last_operand(lowering, cursor);
        if (call_is_construction(cursor) &&
            clang_getCursorReferenced(cursor).kind != CXCursor_Constructor)
            inner = clang_Cursor_getArgument(cursor, 0);
        if (clang_Cursor_isNull(inner) || !has_same_type(cursor, inner))
            return cursor;
        cursor = inner;
    }
}

static bool returns_value(CXCursor call) {
    const CXCursor callee = clang_getCursorReferenced(call);
    CXType type = clang_getCanonicalType(
        clang_getCursorType(cursor_is_function(callee) ? callee : cursor_child(call, 0)));
    if (type.kind == CXType_Pointer)
        type = clang_getPointeeType(type);
    return !lower_is_reference(clang_getResultType(type));
}

bool object_is_fresh(Lowering *lowering, CXCursor cursor) {
    cursor = builder_of(lowering, cursor);
    if (cursor.kind == CXCursor_ConditionalOperator)
        return object_is_fresh(lowering, lower_last_operand(lowering, cursor));
    return cursor.kind == CXCursor_InitListExpr || cursor.kind == CXCursor_LambdaExpr ||
           call_is_construction(cursor) ||
           (cursor.kind == CXCursor_CallExpr && returns_value(cursor));
}

static IrExpr *copy_element(Lowering *lowering, IrExpr *target, IrExpr *source,
                            void *data G_GNUC_UNUSED) {
    return object_copy(lowering, target, source);
}

IrExpr *object_default_element(Lowering *lowering, IrExpr *target, IrExpr *source G_GNUC_UNUSED,
                               void *data G_GNUC_UNUSED) {
    return object_default_initialize(lowering, target);
}

IrExpr *object_destroy_element(Lowering *lowering, IrExpr *target, IrExpr *source G_GNUC_UNUSED,
                               void *data G_GNUC_UNUSED) {
    return object_destroy(lowering, target);
}

static IrExpr *construct_element(Lowering *lowering, IrExpr *target, IrExpr *source G_GNUC_UNUSED,
                                 void *construction) {
    return object_initialize(lowering, target, *(CXCursor *)construction);
}

static IrExpr *unqualified_place(Lowering *lowering, IrExpr *target) {
    if (!target->type->is_const)
        return target;
    return value_reinterpret(lowering, ir_unqualified(lowering->module, target->type), target);
}

// The user's constructor of which `is_wanted` holds, or a null cursor.
static CXCursor find_constructor(Lowering *lowering, const Class *class,
                                 unsigned (*is_wanted)(CXCursor)) {
    const Cursors methods = lower_methods(lowering, class);
    for (unsigned i = 0; i < methods.count; i++)
        if (is_wanted(methods.at[i]) && !clang_CXXMethod_isDefaulted(methods.at[i]) &&
            !clang_CXXMethod_isDeleted(methods.at[i]))
            return methods.at[i];
    return clang_getNullCursor();
}

// What an implicit copy or move constructor does.
static IrExpr *copy_members(Lowering *lowering, IrExpr *target, IrExpr *source, bool is_move) {
    const Class *class = class_of(lowering, target->type);
    IrExpr *effect = NULL;
    source = value_stabilize(lowering, source, &effect);
    const bool was_moving = lowering->frame->is_moving;
    lowering->frame->is_moving = is_move;
    for (guint i = 0; i < class->bases->len + class->members->len; i++) {
        IrExpr *to = member_part(lowering, target, i), *from = member_part(lowering, source, i);
        effect = emit_sequence(lowering, effect, object_copy(lowering, to, from));
    }
    lowering->frame->is_moving = was_moving;
    return emit_sequence(lowering, effect, dispatch_tag_object(lowering, target));
}

IrExpr *object_copy(Lowering *lowering, IrExpr *target, IrExpr *source) {
    if (target->type->kind == IR_ARRAY) {
        IrExpr *setup = NULL;
        const ElementLoop loop = {.verb = "copy",
                                  .target = target,
                                  .source = value_stabilize(lowering, source, &setup),
                                  .step = copy_element};
        return emit_sequence(lowering, setup, array_for_each(lowering, &loop));
    }
    const Class *class = class_of(lowering, target->type);
    if (!class || !class->has_user_copy)
        return emit_sequence(lowering, value_store(lowering, target, source),
                             dispatch_tag_object(lowering, target));
    const bool is_move = lowering->frame->is_moving && !source->type->is_const;
    CXCursor constructor =
        is_move ? find_constructor(lowering, class, clang_CXXConstructor_isMoveConstructor)
                : clang_getNullCursor();
    if (clang_Cursor_isNull(constructor))
        constructor = find_constructor(lowering, class, clang_CXXConstructor_isCopyConstructor);
    if (clang_Cursor_isNull(constructor))
        return copy_members(lowering, target, source, is_move);
    Argument argument = {.value = source};
    return call_build(
        lowering,
        &(Call){.callee = constructor, .target = target, .arguments = &argument, .count = 1});
}

IrExpr *object_assign(Lowering *lowering, IrExpr *target, IrExpr *source) {
    const Class *class = class_of(lowering, target->type);
    // As a base, such a class may hold a derived class's members in its tail padding.
    const bool may_share_bytes = target->kind == IR_DEREFERENCE && class->has_reusable_tail;
    if (!class->is_empty && !class->is_polymorphic && !may_share_bytes)
        return value_store(lowering, target, source);
    IrExpr *effect = NULL;
    source = value_stabilize(lowering, value_convert(lowering, class->type, source), &effect);
    target = value_stabilize(lowering, target, &effect);
    for (guint i = 0; i < class->bases->len + class->members->len; i++) {
        IrExpr *to = member_part(lowering, target, i), *from = member_part(lowering, source, i);
        effect = emit_sequence(lowering, effect,
                               i < class->bases->len ? object_assign(lowering, to, from)
                                                     : object_copy(lowering, to, from));
    }
    return emit_sequence(lowering, effect, target);
}

IrExpr *object_initialize_member(Lowering *lowering, IrExpr *object, Member *member,
                                 CXCursor initializer) {
    IrExpr *storage = member_storage(lowering, value_copy_tree(lowering, object), member);
    if (!member->is_reference)
        return object_initialize(lowering, storage, initializer);
    const Argument referent = {.cursor = initializer};
    return value_store(lowering, storage,
                       call_argument(lowering, &referent, clang_getCursorType(member->cursor)));
}

IrExpr *object_default_member(Lowering *lowering, IrExpr *object, Member *member,
                              IrExpr *(*otherwise)(Lowering *, IrExpr *)) {
    if (!lower_has_written_initializer(lowering, member->cursor)) {
        if (!member->type)
            return NULL;
        return otherwise(lowering,
                         member_storage(lowering, value_copy_tree(lowering, object), member));
    }
    if (member->bit_width)
        return value_store(lowering,
                           member_storage(lowering, value_copy_tree(lowering, object), member),
                           bit_field_default(lowering, member));
    Frame *frame = lowering->frame;
    IrExpr *self = frame->self;
    frame->self = object;
    IrExpr *effect = object_initialize_member(lowering, object, member,
                                              lower_last_operand(lowering, member->cursor));
    frame->self = self;
    return effect;
}

// What an implicit default constructor does.
static IrExpr *default_members(Lowering *lowering, IrExpr *target) {
    const Class *class = class_of(lowering, target->type);
    IrExpr *effect = NULL;
    for (guint i = 0; i < class->bases->len; i++)
        effect =
            emit_sequence(lowering, effect,
                          object_default_initialize(lowering, member_part(lowering, target, i)));
    effect = emit_sequence(lowering, effect, dispatch_tag_object(lowering, target));
    for (guint i = 0; i < class->members->len; i++) {
        Member *member = class->members->pdata[i];
        if (!class->type->record->is_union ||
            lower_has_written_initializer(lowering, member->cursor))
            effect = emit_sequence(
                lowering, effect,
                object_default_member(lowering, target, member, object_default_initialize));
    }
    return effect;
}

IrExpr *object_default_initialize(Lowering *lowering, IrExpr *target) {
    if (target->type->kind == IR_ARRAY)
        return array_for_each(
            lowering,
            &(ElementLoop){.verb = "construct", .target = target, .step = object_default_element});
    const Class *class = class_of(lowering, target->type);
    if (!class)
        return NULL;
    const CXCursor constructor =
        find_constructor(lowering, class, clang_CXXConstructor_isDefaultConstructor);
    if (clang_Cursor_isNull(constructor))
        return default_members(lowering, target);
    return call_build(lowering, &(Call){.callee = constructor, .target = target});
}

IrExpr *object_value_initialize(Lowering *lowering, IrExpr *target) {
    const Class *class = class_of(lowering, target->type);
    if (class && !clang_Cursor_isNull(
                     find_constructor(lowering, class, clang_CXXConstructor_isDefaultConstructor)))
        return object_default_initialize(lowering, target);
    IrExpr *zero = value_store(lowering, target, ir_zero(lowering->module, target->type));
    return emit_sequence(lowering, zero,
                         object_default_initialize(lowering, value_copy_tree(lowering, target)));
}

IrExpr *object_destroy(Lowering *lowering, IrExpr *target) {
    if (!class_is_managed(lowering, target->type))
        return NULL;
    if (target->type->kind == IR_ARRAY)
        return array_for_each(lowering, &(ElementLoop){.verb = "destroy",
                                                       .target = target,
                                                       .is_reversed = true,
                                                       .step = object_destroy_element});
    Class *class = class_of(lowering, target->type);
    if (!class->has_destructor)
        return NULL;
    IrExpr *call = ir_call(lowering->module, destructor_lower(lowering, class));
    g_ptr_array_add(call->operands, value_address(lowering, unqualified_place(lowering, target)));
    return call;
}

static IrExpr *construct(Lowering *lowering, IrExpr *target, CXCursor cursor) {
    Call call = {.callee = clang_getCursorReferenced(cursor), .target = target};
    call_take_arguments(lowering, &call, cursor, 0);
    if (!clang_CXXMethod_isDefaulted(call.callee))
        return call_build(lowering, &call);
    // The declaration of a variable, where `T x;` leaves it unset, has dealt with that case.
    if (call.count == 0)
        return object_value_initialize(lowering, target);
    IrExpr *source = value_convert(
        lowering, target->type, object_operand(lowering, target->type, call.arguments[0].cursor));
    if (class_of(lowering, target->type)->has_user_copy)
        return copy_members(lowering, target, source,
                            clang_CXXConstructor_isMoveConstructor(call.callee));
    return object_copy(lowering, target, source);
}

static IrExpr *initialize_either(Lowering *lowering, IrExpr *target, CXCursor conditional) {
    const Cursors operands = lower_operands(lowering, conditional);
    IrExpr *condition = expr_lower(lowering, operands.at[0]);
    lowering->frame->conditional_depth++;
    IrExpr *then = object_initialize(lowering, value_copy_tree(lowering, target), operands.at[1]);
    IrExpr *otherwise = object_initialize(lowering, target, operands.at[2]);
    lowering->frame->conditional_depth--;
    return ir_conditional(lowering->module, condition, value_discard(lowering, then),
                          value_discard(lowering, otherwise));
}

static IrExpr *initialize_array(Lowering *lowering, IrExpr *target, CXCursor builder) {
    if (call_is_construction(builder)) {
        if (clang_CXXMethod_isDefaulted(clang_getCursorReferenced(builder)))
            return object_value_initialize(lowering, target);
        return array_for_each(lowering, &(ElementLoop){.verb = "construct",
                                                       .target = target,
                                                       .step = construct_element,
                                                       .data = &builder});
    }
    // The copy of a whole array shows as the source, then the copy of one element.
    if (builder.kind == CXCursor_UnexposedExpr && lower_operands(lowering, builder).count == 2)
        builder = lower_operands(lowering, builder).at[0];
    IrExpr *source = expr_lower(lowering, builder);
    return source->kind == IR_STRING ? aggregate_from_string(lowering, target, source)
                                     : object_copy(lowering, target, source);
}

static bool has_type(Lowering *lowering, CXCursor cursor, const IrType *type) {
    return clang_getCanonicalType(clang_getCursorType(cursor)).kind == CXType_Record &&
           ir_same_type(type_of(lowering, cursor), type);
}

static IrExpr *initialize_class(Lowering *lowering, IrExpr *target, CXCursor builder) {
    const bool is_element =
        clang_getCanonicalType(clang_getCursorType(builder)).kind == CXType_ConstantArray;
    if (call_is_construction(builder) && (is_element || has_type(lowering, builder, target->type)))
        return construct(lowering, target, builder);
    if (!has_type(lowering, builder, target->type))
        return constructor_choose(lowering, target, (Cursors){&builder, 1});
    if (builder.kind == CXCursor_LambdaExpr)
        return lambda_initialize(lowering, target, builder);
    if (!class_is_managed(lowering, target->type) || !object_is_fresh(lowering, builder))
        return object_copy(lowering, target, expr_lower(lowering, builder));
    return builder.kind == CXCursor_CallExpr ? call_lower(lowering, builder, target)
                                             : initialize_either(lowering, target, builder);
}

IrExpr *object_initialize(Lowering *lowering, IrExpr *target, CXCursor initializer) {
    const CXCursor previous = lower_enter(lowering, initializer);
    const CXCursor builder = builder_of(lowering, initializer);
    const IrTypeKind kind = target->type->kind;
    IrExpr *effect;
    if (builder.kind == CXCursor_InitListExpr)
        effect = aggregate_from_list(lowering, target, builder);
    else if (builder.kind == CXCursor_UnexposedExpr && kind != IR_INTEGER && kind != IR_BOOL &&
             lower_operands(lowering, builder).count == 0)
        effect = object_value_initialize(lowering, target);
    else if (kind == IR_ARRAY)
        effect = initialize_array(lowering, target, builder);
    else if (kind == IR_RECORD)
        effect = initialize_class(lowering, target, builder);
    else
        effect = value_store(
            lowering, target,
            constructor_convert(lowering, target->type, expr_lower(lowering, initializer)));
    lower_leave(lowering, previous);
    return effect;
}

IrExpr *object_materialize(Lowering *lowering, const IrType *type, CXCursor initializer) {
    IrVariable *temporary = emit_temporary(lowering, "temporary", type);
    IrExpr *effect = object_initialize(lowering, ir_use(lowering->module, temporary), initializer);
    return value_of_temporary(lowering, temporary, effect);
}

IrExpr *object_operand(Lowering *lowering, const IrType *type, CXCursor cursor) {
    const enum CXTypeKind kind = clang_getCanonicalType(clang_getCursorType(cursor)).kind;
    if (kind == CXType_Void || (type->kind == IR_RECORD && kind != CXType_Record))
        return object_materialize(lowering, type, cursor);
    return constructor_convert(lowering, type, expr_lower(lowering, cursor));
}
