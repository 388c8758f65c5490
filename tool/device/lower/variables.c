// Local variables. A name is bound to the expression that it means: a reference to what a pointer
// points to, a structured binding to a member, a constexpr scalar to a constant.
#include "device/lower/context.h"

typedef struct {
    const IrFunction *function;
    IrExpr *meaning;
} Binding;

void variable_bind(Lowering *lowering, CXCursor declaration, IrExpr *expr) {
    Binding *binding = IR_NEW(lowering->module, Binding);
    *binding = (Binding){lowering->frame->function, expr};
    lower_remember(lowering->bindings, declaration, binding);
}

IrExpr *variable_use(Lowering *lowering, CXCursor declaration) {
    const Binding *binding = lower_find(lowering->bindings, declaration);
    if (binding && binding->function == lowering->frame->function && !lowering->is_file_scope)
        return value_copy_tree(lowering, binding->meaning);
    IrExpr *value = lowering->is_file_scope ? NULL : lambda_captured(lowering, declaration);
    if (!value)
        value = builtin_variable(lowering, declaration, clang_getNullCursor());
    if (!value)
        value = constant_from_declaration(lowering, declaration, false);
    if (value)
        return value;
    if (!statics_is_static(declaration))
        lower_unsupported(lowering, ir_format(lowering->module, "this way of reaching '%s'",
                                              lower_spelling(lowering, declaration)));
    return statics_use(lowering, declaration);
}

static IrVariable *new_local(Lowering *lowering, CXCursor declaration, const char *name,
                             const IrType *type) {
    IrVariable *variable = emit_temporary(lowering, name, type);
    variable->declaration.origin = source_origin(lowering, declaration);
    variable->alignment = attributes_alignment(lowering, declaration);
    return variable;
}

// A variable keeps its qualifiers only if its declaration initializes all of it.
static void emit_local(Lowering *lowering, IrVariable *variable, const IrType *type,
                       IrExpr *effect) {
    const GPtrArray *statements = lowering->frame->block->statements;
    emit_effect(lowering, effect);
    emit_declaration(lowering, variable);
    const IrStmt *last = statements->pdata[statements->len - 1];
    const IrType *element = type;
    while (element->kind == IR_ARRAY)
        element = element->target;
    if (!element->is_const ||
        (last->variable == variable && last->value && !class_is_managed(lowering, type)))
        variable->type = type;
}

void variable_extend_temporary(Lowering *lowering, CXCursor initializer) {
    CXCursor bound = lower_unwrap(lowering, initializer);
    while (bound.kind == CXCursor_MemberRefExpr && lower_operands(lowering, bound).count == 1)
        bound = lower_unwrap(lowering, lower_last_operand(lowering, bound));
    GPtrArray *cleanups = lowering->frame->temporaries;
    if (cleanups->len > 0 && class_is_managed(lowering, type_of(lowering, bound)) &&
        object_is_fresh(lowering, bound))
        scope_add_cleanup(lowering, g_ptr_array_remove_index(cleanups, cleanups->len - 1));
}

static IrExpr *declare_reference(Lowering *lowering, CXCursor declaration, const char *name,
                                 CXCursor initializer) {
    IrModule *module = lowering->module;
    CXCursor referent = initializer;
    if (referent.kind == CXCursor_InitListExpr && lower_operands(lowering, referent).count == 1 &&
        ir_same_type(type_of(lowering, referent),
                     type_of(lowering, lower_last_operand(lowering, referent))))
        referent = lower_last_operand(lowering, referent);
    IrExpr *address =
        call_argument(lowering, &(Argument){.cursor = referent}, clang_getCursorType(declaration));
    variable_extend_temporary(lowering, referent);
    IrVariable *pointer = new_local(lowering, declaration, name, address->type);
    emit_effect(lowering, ir_assign(module, ir_use(module, pointer), address));
    return pointer->type->kind == IR_POINTER ? ir_dereference(module, ir_use(module, pointer))
                                             : ir_use(module, pointer);
}

static const IrType *type_of_local(Lowering *lowering, CXCursor declaration, CXCursor initializer) {
    const IrType *type = type_of(lowering, declaration);
    if (type->kind != IR_ARRAY)
        return type;
    // libclang shows `auto` that was deduced from an array parameter as the array.
    const CXCursor source = lower_unwrap(lowering, initializer);
    if (declaration.kind == CXCursor_VarDecl && !clang_Cursor_isNull(source) &&
        source.kind != CXCursor_InitListExpr && source.kind != CXCursor_StringLiteral &&
        !call_is_construction(source))
        return ir_pointer_type(lowering->module, type->target, IR_SPACE_UNKNOWN);
    return type_with_written_bounds(lowering, type, declaration);
}

// `T x;` and `T x{};` both show as a call of the default constructor, but only the second zeroes.
static bool is_default_initialized(Lowering *lowering, CXCursor declaration, CXCursor initializer) {
    if (clang_Cursor_isNull(initializer))
        return true;
    return call_is_construction(initializer) && clang_Cursor_getNumArguments(initializer) == 0 &&
           clang_CXXMethod_isDefaulted(clang_getCursorReferenced(initializer)) &&
           !lower_has_written_initializer(lowering, declaration);
}

static IrExpr *declare_object(Lowering *lowering, CXCursor declaration, const char *name,
                              CXCursor initializer) {
    IrModule *module = lowering->module;
    const IrType *type = type_of_local(lowering, declaration, initializer);
    class_name_after(lowering, type, name);
    const Class *class = class_of(lowering, type);
    if (class && class->is_closure &&
        lower_unwrap(lowering, initializer).kind == CXCursor_LambdaExpr)
        type->record->declaration.name = ir_format(module, "%s_lambda", name);
    IrVariable *variable = new_local(lowering, declaration, name, type);
    variable_bind(lowering, declaration, ir_use(module, variable));
    IrExpr *target = ir_use(module, variable);
    emit_local(lowering, variable, type,
               is_default_initialized(lowering, declaration, initializer)
                   ? object_default_initialize(lowering, target)
                   : object_initialize(lowering, target, initializer));
    scope_add_cleanup(lowering, object_destroy(lowering, ir_use(module, variable)));
    return ir_use(module, variable);
}

static bool has_method(Lowering *lowering, const Class *class, const char *name) {
    const Cursors children = lower_children(lowering, class->cursor);
    for (unsigned i = 0; i < children.count; i++)
        if (cursor_is_function(children.at[i]) && cursor_is_named(children.at[i], name))
            return true;
    return false;
}

// libstdc++ keeps each element of a tuple in a base of its own. NULL if there is none.
static IrExpr *tuple_element(Lowering *lowering, IrExpr *object, unsigned index) {
    const Class *class = class_of(lowering, object->type);
    if (cursor_is_named(class->cursor, "_Head_base") && class->members->len == 1 &&
        clang_Cursor_getTemplateArgumentValue(class->cursor, 0) == index)
        return member_value(lowering, object, class->members->pdata[0]);
    IrExpr *element = NULL;
    for (guint i = 0; !element && i < class->bases->len; i++)
        element = tuple_element(lowering, member_part(lowering, object, i), index);
    return element;
}

// The `index`th part, of `count`. std::pair and std::array give theirs through get<>, in this
// order.
static IrExpr *binding_part(Lowering *lowering, IrExpr *whole, unsigned index, unsigned count) {
    if (whole->type->kind == IR_ARRAY)
        return ir_index(lowering->module, whole, ir_int(lowering->module, (int)index));
    const Class *class = class_of(lowering, whole->type);
    const char *name = lower_keep(lowering, cursor_qualified_name(class->cursor));
    if (g_str_equal(name, "std::array"))
        return binding_part(lowering, member_value(lowering, whole, class->members->pdata[0]),
                            index, count);
    IrExpr *element = tuple_element(lowering, whole, index);
    if (element)
        return element;
    if (class->members->len == 0 && class->bases->len == 1 && !g_str_equal(name, "std::tuple"))
        return binding_part(lowering, member_part(lowering, whole, 0), index, count);
    if (class->members->len != count || has_method(lowering, class, "get"))
        lower_unsupported(lowering, "structured bindings that go through get<>");
    return member_value(lowering, whole, class->members->pdata[index]);
}

static void bind_parts(Lowering *lowering, CXCursor declaration, const IrExpr *whole) {
    Cursors names = lower_children(lowering, declaration);
    unsigned count = 0;
    for (unsigned i = 0; i < names.count; i++)
        if (names.at[i].kind == CXCursor_UnexposedDecl)
            names.at[count++] = names.at[i];
    for (unsigned i = 0; i < count; i++)
        variable_bind(lowering, names.at[i],
                      binding_part(lowering, value_copy_tree(lowering, whole), i, count));
}

static const char *local_name(Lowering *lowering, CXCursor declaration) {
    const char *name = lower_spelling(lowering, declaration);
    if (declaration.kind == CXCursor_VarDecl)
        return g_str_has_prefix(name, "__range") ? "range" : *name ? name : "anonymous";
    // Structured bindings are spelled "[a, b]".
    g_autofree char *names = g_strndup(name + 1, strlen(name) - 2);
    g_auto(GStrv) parts = g_strsplit(names, ", ", -1);
    return lower_keep(lowering, g_strjoinv("_", parts));
}

static bool declare_constant(Lowering *lowering, CXCursor declaration) {
    IrExpr *use = constant_from_declaration(lowering, declaration, true);
    if (!use)
        return false;
    emit_statement(lowering, ir_stmt(lowering->module, IR_DECLARE_CONSTANT, NULL))->constant =
        use->constant;
    variable_bind(lowering, declaration, use);
    return true;
}

void variable_declare(Lowering *lowering, CXCursor declaration) {
    const CXCursor previous = lower_enter(lowering, declaration);
    if (declaration.kind == CXCursor_VarDecl && declare_constant(lowering, declaration)) {
        // A constant has no storage.
    } else if (statics_is_static(declaration)) {
        statics_declare(lowering, declaration);
    } else {
        const CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
        const char *name = local_name(lowering, declaration);
        IrExpr *meaning = lower_is_reference(clang_getCursorType(declaration))
                              ? declare_reference(lowering, declaration, name, initializer)
                              : declare_object(lowering, declaration, name, initializer);
        variable_bind(lowering, declaration, meaning);
        if (declaration.kind == CXCursor_UnexposedDecl)
            bind_parts(lowering, declaration, meaning);
    }
    lower_leave(lowering, previous);
}
