// Local variables. A name is bound to the expression that it means: a reference to what a pointer
// points to, a structured binding to a member, a constexpr scalar to a constant.
#include "device/lower/variables.h"
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/objects.h"
#include "device/lower/source.h"
#include "device/lower/types.h"

typedef struct {
    const IrFunction *function;
    IrExpr *meaning;
} Binding;

void variable_bind(Lowering *lowering, CXCursor declaration, IrExpr *expr) {
    Binding *binding = IR_NEW(lowering->module, Binding);
    *binding = (Binding){lowering->frame->function, expr};
    lower_remember(lowering->bindings, declaration, binding);
}

IrExpr *variable_captured(Lowering *lowering, CXCursor declaration) {
    const Frame *frame = lowering->frame;
    if (!frame->closure || lowering->is_file_scope)
        return NULL;
    const CXType closure = clang_getCursorType(clang_getCursorSemanticParent(frame->cursor));
    CURSORS_FOR_EACH (field, lower_visit(lowering, closure, clang_Type_visitFields))
        if (clang_equalCursors(field_captured(*field.at), declaration))
            return member_value(lowering, value_copy_tree(lowering, frame->closure),
                                member_of(class_of(lowering, frame->closure->type), *field.at));
    return NULL;
}

// A constant that stands for a function needs no storage, and its calls are direct.
static bool names_function(CXCursor variable) {
    return decl_is_variable(variable) && decl_is_constexpr(variable) &&
           exists(fold_function(variable));
}

// What has no storage here: a constant that a lambda did not have to capture, a constant
// reference, or a class as a template's value.
static IrExpr *use_value(Lowering *lowering, CXCursor declaration) {
    const Folded folded = folded_value(declaration);
    if (folded.kind == FOLDED_NONE)
        lower_unsupported(lowering, ir_format(lowering->module, "this way of reaching '%s'",
                                              lower_spelling(lowering, declaration)));
    IrExpr *value = fold_value(lowering, &folded, type_of(lowering, declaration));
    return type_is_object_reference(node_type(declaration))
               ? ir_dereference(lowering->module, value)
               : value;
}

const IrVariable *variable_find(Lowering *lowering, CXCursor declaration) {
    const Binding *binding = lower_find(lowering->bindings, declaration);
    return binding ? binding->meaning->variable : lower_find(lowering->statics, declaration);
}

IrExpr *variable_use(Lowering *lowering, CXCursor declaration) {
    const Binding *binding = lower_find(lowering->bindings, declaration);
    if (binding && binding->function == lowering->frame->function && !lowering->is_file_scope)
        return value_copy_tree(lowering, binding->meaning);
    IrExpr *value = variable_captured(lowering, declaration);
    if (!value)
        value = builtin_variable(lowering, declaration, clang_getNullCursor());
    if (!value)
        value = constant_from_declaration(lowering, declaration, false);
    if (value)
        return value;
    if (!decl_is_variable(declaration) && exists(decl_initializer(declaration)))
        return expr_lower(lowering, decl_initializer(declaration));
    const bool is_stored = statics_is_static(declaration) && !names_function(declaration) &&
                           !type_is_object_reference(node_type(declaration));
    return is_stored ? statics_use(lowering, declaration) : use_value(lowering, declaration);
}

static const char *local_name(Lowering *lowering, CXCursor declaration) {
    const char *name = lower_spelling(lowering, declaration);
    const bool is_clangs =
        decl_is_implicit(declaration) || clang_CXXMethod_isDefaulted(lowering->frame->cursor);
    if (is_clangs && g_str_has_prefix(name, "__")) // __range1, __begin1, __i0
        return name[2] == 'b' ? "at"
                              : ir_format(lowering->module, "%.*s",
                                          (int)strcspn(name + 2, "0123456789"), name + 2);
    // The library's reserved names are the compiler's too: OpenCL has a macro `__half`.
    if (g_str_has_prefix(name, "__") && lower_is_library(lowering, declaration))
        return name + 2;
    if (*name != '[')
        return *name ? name : "anonymous";
    // Structured bindings are spelled "[a, b]".
    g_autofree char *names = g_strndup(name + 1, strlen(name) - 2);
    g_auto(GStrv) parts = g_strsplit(names, ", ", -1);
    return lower_keep(lowering, g_strjoinv("_", parts));
}

static IrVariable *new_local(Lowering *lowering, CXCursor declaration, const IrType *type) {
    IrVariable *variable = emit_temporary(lowering, local_name(lowering, declaration), type);
    variable->declaration.origin = source_origin(lowering, declaration);
    variable->alignment = decl_alignment(declaration);
    return variable;
}

// A variable keeps its qualifiers only if its declaration initializes all of it.
static void emit_local(Lowering *lowering, IrVariable *variable, const IrType *type,
                       IrExpr *effect) {
    const GPtrArray *statements = lowering->frame->block->statements;
    emit_effect(lowering, effect);
    emit_declaration(lowering, variable);
    const IrStmt *last = statements->pdata[statements->len - 1];
    if (!edit_element_type(type)->is_const ||
        (last->variable == variable && last->value && !class_is_managed(lowering, type)))
        variable->type = type;
}

static void declare_reference(Lowering *lowering, CXCursor declaration) {
    IrModule *module = lowering->module;
    IrExpr *address = value_convert(lowering, type_of(lowering, declaration),
                                    call_argument(lowering, decl_initializer(declaration)));
    IrVariable *pointer = new_local(lowering, declaration, address->type);
    emit_effect(lowering, ir_assign(module, ir_use(module, pointer), address));
    variable_bind(lowering, declaration, ir_dereference(module, ir_use(module, pointer)));
}

// As nvcc does, a variable of the outermost scope that is always returned is built in the result.
static bool declare_result(Lowering *lowering, CXCursor declaration) {
    Frame *frame = lowering->frame;
    if (!frame->result || frame->scope->outer || !decl_is_named_result(declaration) ||
        lower_holds(function_facts(frame->cursor).body, NODE_ReturnStmt, declaration, false))
        return false;
    variable_bind(lowering, declaration, frame->result);
    emit_effect(lowering,
                fold_initialize(lowering, value_copy_tree(lowering, frame->result), declaration));
    return frame->has_named_result = true;
}

static void declare_object(Lowering *lowering, CXCursor declaration) {
    IrModule *module = lowering->module;
    const IrType *type = type_as_declared(lowering, declaration);
    IrVariable *variable = new_local(lowering, declaration, type);
    const char *name = variable->declaration.name;
    class_name_after(lowering, type, name);
    if (node_kind(object_builder(decl_initializer(declaration))) == NODE_LambdaExpr)
        type->record->declaration.name = ir_format(module, "%s_lambda", name);
    variable_bind(lowering, declaration, ir_use(module, variable));
    emit_local(lowering, variable, type,
               fold_initialize(lowering, ir_use(module, variable), declaration));
    variable_bind(lowering, declaration, ir_use(module, variable));
    scope_add_cleanup(lowering, object_destroy(lowering, ir_use(module, variable)));
}

static bool declare_constant(Lowering *lowering, CXCursor declaration) {
    IrExpr *use = constant_from_declaration(lowering, declaration, true);
    if (!use)
        return false;
    emit_new(lowering, IR_DECLARE_CONSTANT, NULL)->constant = use->constant;
    variable_bind(lowering, declaration, use);
    return true;
}

void variable_declare(Lowering *lowering, CXCursor declaration) {
    const CXCursor previous = lower_enter(lowering, declaration);
    if (decl_is_deduced(declaration))
        operator_check_deduction(lowering, decl_initializer(declaration));
    if (names_function(declaration) || declare_constant(lowering, declaration)) {
        // A constant has no storage.
    } else if (statics_is_static(declaration)) {
        emit_statement(lowering,
                       ir_declare(lowering->module, statics_lower(lowering, declaration), NULL));
    } else if (type_is_object_reference(node_type(declaration))) {
        declare_reference(lowering, declaration);
    } else if (!declare_result(lowering, declaration)) {
        declare_object(lowering, declaration);
    }
    for (unsigned i = 0; exists(decl_holder(declaration, i)); i++)
        variable_declare(lowering, decl_holder(declaration, i));
    lower_leave(lowering, previous);
}
