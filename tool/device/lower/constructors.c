// The parts of constructors and destructors that nobody writes, and the choice of a constructor or
// conversion inside braces, where libclang shows the arguments but not clang's choice.
#include "device/lower/context.h"

static CXCursor written_member_initializer(Cursors children, const Member *member) {
    for (unsigned i = 0; i + 1 < children.count; i++)
        if (children.at[i].kind == CXCursor_MemberRef &&
            member_is(member, clang_getCursorReferenced(children.at[i])))
            return children.at[i + 1];
    return clang_getNullCursor();
}

static CXCursor written_class_initializer(Lowering *lowering, Cursors children,
                                          const Class *class) {
    for (unsigned i = 0; i < children.count; i++) {
        const CXType type = clang_getCanonicalType(clang_getCursorType(children.at[i]));
        if (cursor_is_expression(children.at[i]) && type.kind == CXType_Record &&
            (i == 0 || children.at[i - 1].kind != CXCursor_MemberRef) &&
            class_lower(lowering, type) == class)
            return children.at[i];
    }
    return clang_getNullCursor();
}

static CXCursor find_in_bases(Lowering *lowering, const Class *class, CXCursor constructor) {
    for (guint i = 0; i < class->bases->len; i++) {
        const Class *base = ((Base *)class->bases->pdata[i])->class;
        const Cursors methods = lower_methods(lowering, base);
        for (unsigned j = 0; j < methods.count; j++)
            if (methods.at[j].kind == CXCursor_Constructor &&
                lower_spelling(lowering, methods.at[j]) == lower_spelling(lowering, constructor) &&
                type_same_parameters(clang_getCursorType(methods.at[j]),
                                     clang_getCursorType(constructor)))
                return methods.at[j];
    }
    lower_unsupported(lowering, "this inherited constructor");
}

// `using Base::Base` makes constructors that keep the base's name.
CXCursor constructor_inherited(Lowering *lowering, CXCursor constructor) {
    const CXCursor parent = clang_getCursorSemanticParent(constructor);
    const Class *class = class_lower(lowering, clang_getCursorType(parent));
    if (class->bases->len == 0 || clang_CXXMethod_isDefaulted(constructor) ||
        lower_spelling(lowering, constructor) == lower_spelling(lowering, parent))
        return clang_getNullCursor();
    return find_in_bases(lowering, class, constructor);
}

static IrExpr *forward_parameters(Lowering *lowering, IrExpr *base, CXCursor inherited) {
    const Cursors parameters = lower_parameters(lowering, lowering->frame->cursor);
    Call call = {.callee = inherited, .target = base, .count = parameters.count};
    call.arguments = ir_allocate(lowering->module, (parameters.count + 1) * sizeof(Argument));
    for (unsigned i = 0; i < parameters.count; i++)
        call.arguments[i].value = variable_use(lowering, parameters.at[i]);
    return call_build(lowering, &call);
}

static bool is_anonymous_record(Lowering *lowering, const Member *member) {
    const Class *class = member->type ? class_of(lowering, member->type) : NULL;
    return class && clang_Cursor_isAnonymousRecordDecl(class->cursor);
}

// The members of an anonymous struct or union are named in the list as the class's own.
static void emit_members(Lowering *lowering, IrExpr *object, Cursors children) {
    const Class *class = class_of(lowering, object->type);
    bool is_chosen = false;
    for (guint i = 0; i < class->members->len; i++)
        is_chosen |=
            !clang_Cursor_isNull(written_member_initializer(children, class->members->pdata[i]));
    for (guint i = 0; i < class->members->len; i++) {
        Member *member = class->members->pdata[i];
        const CXCursor written = written_member_initializer(children, member);
        if (!clang_Cursor_isNull(written))
            emit_effect(lowering, object_initialize_member(lowering, object, member, written));
        else if (is_anonymous_record(lowering, member))
            emit_members(lowering,
                         member_storage(lowering, value_copy_tree(lowering, object), member),
                         children);
        else if (!class->type->record->is_union ||
                 (!is_chosen && lower_has_written_initializer(lowering, member->cursor)))
            emit_effect(lowering,
                        object_default_member(lowering, object, member, object_default_initialize));
    }
}

void constructor_emit_initializers(Lowering *lowering, CXCursor constructor) {
    IrExpr *self = lowering->frame->self;
    const Class *class = class_of(lowering, self->type);
    const Cursors children = lower_children(lowering, constructor);
    const CXCursor delegation = written_class_initializer(lowering, children, class);
    if (!clang_Cursor_isNull(delegation)) {
        emit_effect(lowering,
                    object_initialize(lowering, value_copy_tree(lowering, self), delegation));
        return;
    }
    const CXCursor inherited = constructor_inherited(lowering, constructor);
    for (guint i = 0; i < class->bases->len; i++) {
        IrExpr *base = member_part(lowering, self, i);
        const Class *base_class = class_of(lowering, base->type);
        const CXCursor written = written_class_initializer(lowering, children, base_class);
        if (clang_equalCursors(clang_getCursorSemanticParent(inherited), base_class->cursor))
            emit_effect(lowering, forward_parameters(lowering, base, inherited));
        else if (clang_Cursor_isNull(written))
            emit_effect(lowering, object_default_initialize(lowering, base));
        else
            emit_effect(lowering, object_initialize(lowering, base, written));
    }
    emit_effect(lowering, dispatch_tag_object(lowering, self));
    emit_members(lowering, self, children);
}

// Follows the pointers into a constructor's object.
typedef struct {
    IrModule *module;
    IrVariable *self, *object;
    int unexplained; // Such pointers, less those that are used up on the spot.
} SelfUses;

static bool points_into(const IrExpr *expr, const IrVariable *self) {
    if (expr->kind != IR_ADDRESS && expr->kind != IR_DECAY)
        return expr->variable == self;
    while (expr->operands->len > 0 && expr->kind != IR_CALL)
        expr = ir_operand(expr, 0);
    return expr->variable == self;
}

static void count_pointers(IrExpr **slot, void *data) {
    SelfUses *uses = data;
    const IrExpr *expr = *slot;
    uses->unexplained += points_into(expr, uses->self);
    if (expr->kind != IR_DEREFERENCE && expr->kind != IR_INDEX && expr->kind != IR_INTRINSIC)
        return;
    for (guint i = 0; i < expr->operands->len; i++) {
        const IrExpr *operand = ir_operand(expr, i);
        while (operand->kind == IR_CAST && operand->type->kind == IR_POINTER)
            operand = ir_operand(operand, 0);
        uses->unexplained -= points_into(operand, uses->self);
    }
}

static void use_object(IrExpr **slot, void *data) {
    const SelfUses *uses = data;
    if ((*slot)->variable == uses->self)
        *slot = ir_address(uses->module, ir_use(uses->module, uses->object));
    else if ((*slot)->kind == IR_DEREFERENCE)
        *slot = ir_dereference(uses->module, ir_operand(*slot, 0));
}

static void return_object(IrStmt *statement, void *data) {
    const SelfUses *uses = data;
    if (statement->kind == IR_RETURN && !statement->value)
        statement->value = ir_use(uses->module, uses->object);
}

bool constructor_return_object(Lowering *lowering, IrFunction *function) {
    IrModule *module = lowering->module;
    SelfUses uses = {.module = module, .self = function->parameters->pdata[0]};
    const IrType *type = uses.self->type->target;
    ir_walk_stmt(function->body, &(IrVisitor){.expr = count_pointers, .data = &uses});
    if (uses.unexplained > 0 || class_is_managed(lowering, type) ||
        function->body->statements->len == 0)
        return false;
    uses.object = ir_new_variable(module, "self", type, IR_STORAGE_LOCAL);
    ir_append(function->body, ir_stmt(module, IR_RETURN, NULL));
    ir_walk_stmt(function->body, &(IrVisitor){return_object, use_object, &uses});
    g_ptr_array_insert(function->body->statements, 0, ir_declare(module, uses.object, NULL));
    g_ptr_array_remove_index(function->parameters, 0);
    function->result = type;
    function->declaration.name = ir_format(module, "make_%s", type->record->declaration.name);
    return true;
}

static CXCursor written_destructor(Lowering *lowering, const Class *class) {
    const Cursors methods = lower_methods(lowering, class);
    for (unsigned i = 0; i < methods.count; i++)
        if (methods.at[i].kind == CXCursor_Destructor &&
            !clang_CXXMethod_isDefaulted(methods.at[i]))
            return methods.at[i];
    return clang_getNullCursor();
}

static void fill_destructor(Lowering *lowering, void *data) {
    const Class *class = data;
    IrModule *module = lowering->module;
    IrFunction *function = class->destructor;
    const CXCursor written = written_destructor(lowering, class);
    const CXCursor definition =
        clang_Cursor_isNull(written) ? written : linking_definition(lowering, written);
    if (!clang_Cursor_isNull(written) && clang_Cursor_isNull(definition))
        function_lower(lowering, written); // Fails, and says why.
    const CXCursor source = clang_Cursor_isNull(written) ? class->cursor : definition;
    lower_enter(lowering, source);
    lower_require_intact(lowering, source);
    function->declaration = source_declaration(lowering, source, function->declaration.name);

    Frame frame;
    Scope members;
    frame_push(lowering, &frame, function, source);
    const IrType *pointer = ir_pointer_type(module, class->type, IR_SPACE_UNKNOWN);
    frame.self =
        ir_dereference(module, ir_use(module, frame_add_parameter(lowering, "self", pointer)));
    scope_push(lowering, &members);
    for (guint i = 0; i < class->bases->len + class->members->len && !class->type->record->is_union;
         i++)
        scope_add_cleanup(lowering, object_destroy(lowering, member_part(lowering, frame.self, i)));
    emit_effect(lowering, dispatch_tag_object(lowering, frame.self));
    if (!clang_Cursor_isNull(written))
        stmt_lower_contents(lowering, cursor_child_of_kind(definition, CXCursor_CompoundStmt));
    scope_pop(lowering);
    frame_pop(lowering);
}

IrFunction *destructor_lower(Lowering *lowering, Class *class) {
    IrModule *module = lowering->module;
    if (!class->destructor) {
        const char *name = ir_format(module, "%s_destroy", class->type->record->declaration.name);
        class->destructor = ir_new_function(module, name, ir_void_type());
        class->destructor->failure = lower_attempt(lowering, fill_destructor, class);
    }
    if (class->destructor->failure)
        lower_rethrow(lowering, class->destructor->failure);
    return class->destructor;
}

enum { NO_MATCH = -1, EXACT, PROMOTION, CONVERSION, CONSTRUCTION };

static int match_rank(Lowering *lowering, CXType parameter, CXCursor argument) {
    const CXType wanted =
        clang_getUnqualifiedType(clang_getCanonicalType(clang_getNonReferenceType(parameter)));
    const CXType given =
        clang_getUnqualifiedType(clang_getCanonicalType(clang_getCursorType(argument)));
    if (clang_equalTypes(wanted, given))
        return EXACT;
    if (given.kind == CXType_Record && wanted.kind == CXType_Record &&
        member_base_offset(class_lower(lowering, given), class_lower(lowering, wanted)) >= 0)
        return CONVERSION;
    if (wanted.kind == CXType_Record || given.kind == CXType_Record || given.kind == CXType_Void)
        return CONSTRUCTION;
    const bool is_address = given.kind == CXType_Pointer || given.kind == CXType_NullPtr ||
                            given.kind == CXType_ConstantArray ||
                            given.kind == CXType_IncompleteArray;
    if (is_address || wanted.kind == CXType_Pointer)
        return is_address && wanted.kind == CXType_Pointer ? PROMOTION : NO_MATCH;
    const bool is_small = given.kind == CXType_Enum || clang_Type_getSizeOf(given) < 4;
    const bool is_promotion = (wanted.kind == CXType_Int && is_small) ||
                              (wanted.kind == CXType_Double && given.kind == CXType_Float);
    return is_promotion ? PROMOTION : CONVERSION;
}

static int constructor_rank(Lowering *lowering, CXCursor method, Cursors arguments) {
    const Cursors parameters = lower_parameters(lowering, method);
    if (method.kind != CXCursor_Constructor || clang_CXXMethod_isDefaulted(method) ||
        clang_CXXMethod_isDeleted(method) || clang_CXXMethod_isExplicit(method) ||
        parameters.count < arguments.count ||
        (parameters.count > arguments.count &&
         clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(parameters.at[arguments.count]))))
        return NO_MATCH;
    int total = 0;
    for (unsigned i = 0; i < arguments.count; i++) {
        const int rank =
            match_rank(lowering, clang_getCursorType(parameters.at[i]), arguments.at[i]);
        if (rank == NO_MATCH)
            return NO_MATCH;
        total += rank;
    }
    return total;
}

// clang found one best constructor. Where ours is not clearly that one, we ask the indexer.
IrExpr *constructor_choose(Lowering *lowering, IrExpr *target, Cursors arguments) {
    const Class *class = class_of(lowering, target->type);
    if (arguments.count == 1 &&
        match_rank(lowering, class->clang_type, arguments.at[0]) < CONSTRUCTION)
        return object_copy(
            lowering, target,
            value_convert(lowering, class->type, expr_lower(lowering, arguments.at[0])));
    const Cursors methods = lower_methods(lowering, class);
    Call call = {.target = target, .count = arguments.count};
    int best = INT_MAX, winners = 0;
    for (unsigned i = 0; i < methods.count; i++) {
        const int rank = constructor_rank(lowering, methods.at[i], arguments);
        if (rank == NO_MATCH || rank > best)
            continue;
        winners = rank == best ? winners + 1 : 1;
        best = rank;
        call.callee = methods.at[i];
    }
    if (winners != 1 || (class->has_constructor_template && best != EXACT)) {
        const CXCursor construction = resolved_construction(lowering, class, arguments);
        if (!clang_Cursor_isNull(construction))
            return object_initialize(lowering, target, construction);
        lower_fail(lowering, "device-unsupported",
                   "cannot tell which constructor of '%s' these braces call; write the class's "
                   "name before them",
                   lower_keep(lowering, type_spelling(class->clang_type)));
    }
    call.arguments = ir_allocate(lowering->module, (arguments.count + 1) * sizeof(Argument));
    for (unsigned i = 0; i < arguments.count; i++)
        call.arguments[i].cursor = arguments.at[i];
    return call_build(lowering, &call);
}

IrExpr *constructor_convert(Lowering *lowering, const IrType *type, IrExpr *value) {
    const Class *class = class_of(lowering, value->type);
    if (!class || type->kind == IR_RECORD)
        return value;
    const Cursors methods = lower_methods(lowering, class);
    for (unsigned i = 0; i < methods.count; i++)
        if (methods.at[i].kind == CXCursor_ConversionFunction &&
            ir_same_type(type_lower(lowering, clang_getCursorResultType(methods.at[i])), type))
            return call_build(lowering, &(Call){.callee = methods.at[i], .object = value});
    return value;
}
