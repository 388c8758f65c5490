// Functions are lowered on first use, each once. A failure is kept with the function and passed on
// to every caller, so it reaches exactly the kernels that need it.
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/objects.h"
#include "device/lower/source.h"
#include "device/lower/statements.h"
#include "device/lower/types.h"
#include "device/lower/variables.h"

enum { FUNCTION_LIMIT = 20000 };

static const char UNSUPPORTED_MARK[] = "cutover-unsupported: ";

bool function_has_self(CXCursor function) {
    return function.kind == CXCursor_Constructor || function.kind == CXCursor_Destructor ||
           function.kind == CXCursor_ConversionFunction ||
           (function.kind == CXCursor_CXXMethod && !clang_CXXMethod_isStatic(function));
}

const IrType *function_self_type(Lowering *lowering, CXCursor method) {
    const CXType owner = clang_getCursorType(clang_getCursorSemanticParent(method));
    const IrType like = {.is_const =
                             clang_CXXMethod_isConst(method) && !type_has_mutable_part(owner)};
    const IrType *type =
        ir_qualified_like(lowering->module, class_lower(lowering, owner)->type, &like);
    return type_pointer(lowering, type);
}

static void add_parameter(Lowering *lowering, CXCursor cursor) {
    IrModule *module = lowering->module;
    const char *name = lower_spelling(lowering, cursor);
    const IrType *type = type_of(lowering, cursor);
    if (lowering->frame->function->is_kernel)
        type_require_host_layout(lowering, node_type(cursor));
    bool is_indirect = type_is_object_reference(node_type(cursor));
    // A kernel gets the host's bytes, whatever the class.
    if (class_is_managed(lowering, type) && !lowering->frame->function->is_kernel) {
        type = type_pointer(lowering, ir_unqualified(module, type));
        is_indirect = true;
    }
    if (!*name)
        name = clang_CXXMethod_isDefaulted(lowering->frame->cursor) ? "other"
               : decl_is_implicit(lowering->frame->cursor)          ? "argument"
                                                                    : "unused";
    IrVariable *parameter = frame_add_parameter(lowering, name, type);
    parameter->declaration = source_declaration(lowering, cursor, parameter->declaration.name);
    parameter->is_reference = type_is_object_reference(node_type(cursor));
    IrExpr *use = ir_use(module, parameter);
    variable_bind(lowering, cursor, is_indirect ? ir_dereference(module, use) : use);
}

static void lower_signature(Lowering *lowering, CXCursor cursor) {
    IrModule *module = lowering->module;
    Frame *frame = lowering->frame;
    const IrType *result =
        ir_unqualified(module, type_lower(lowering, function_result_type(cursor)));
    if (class_is_managed(lowering, result))
        frame->result = frame_add_object(lowering, "result", result);
    else
        frame->function->result = result;
    if (function_has_self(cursor)) {
        IrExpr *self =
            frame_add_object(lowering, "self", function_self_type(lowering, cursor)->target);
        const bool is_lambda = class_of(lowering, self->type)->facts.is_closure &&
                               cursor_is_named(cursor, "operator()");
        *(is_lambda ? &frame->closure : &frame->self) = self;
    }
    for (int i = 0; i < clang_Cursor_getNumArguments(cursor); i++)
        add_parameter(lowering, clang_Cursor_getArgument(cursor, (unsigned)i));
}

_Noreturn static void fail_undefined(Lowering *lowering, CXCursor declaration) {
    const char *name = lower_keep(lowering, cursor_qualified_name(declaration));
    const char *note =
        lower_spelling(lowering, cursor_child_of_kind(declaration, CXCursor_AnnotateAttr));
    if (g_str_has_prefix(note, UNSUPPORTED_MARK))
        lower_fail(lowering, "device-unsupported", "kernels cannot call '%s': %s", name,
                   note + strlen(UNSUPPORTED_MARK));
    if (unit_is_runtime_call(lowering->unit, declaration))
        lower_fail(lowering, "dynamic-parallelism", DYNAMIC_PARALLELISM_MESSAGE);
    if (lower_is_library(lowering, declaration) || g_str_has_prefix(name, "__builtin_"))
        lower_fail(lowering, "device-no-rule",
                   "'%s' has no Intrinsic rule for this target; add one with --rule-file", name);
    if (!cursor_has_child(declaration, CXCursor_CUDADeviceAttr))
        lower_fail(lowering, "device-undefined", "kernels cannot call the host function '%s'",
                   name);
    lower_fail(lowering, "device-undefined",
               "'%s' is defined in none of the files being migrated; add its file to the command",
               name);
}

// What a lambda's conversion to a function pointer points to has no body of its own.
static void emit_invocation(Lowering *lowering, CXCursor invoked) {
    IrModule *module = lowering->module;
    IrExpr *call = call_begin(lowering, invoked, false);
    const IrFunction *function = lowering->frame->function;
    for (guint i = 0; i < function->parameters->len; i++)
        g_ptr_array_add(call->operands, ir_use(module, function->parameters->pdata[i]));
    IrExpr *closure = ir_zero(module, function_self_type(lowering, invoked)->target);
    g_ptr_array_insert(call->operands, lowering->frame->result != NULL,
                       call_self_argument(lowering, closure, invoked));
    emit_return(lowering, call);
}

static void lower_body(Lowering *lowering, CXCursor definition, const FunctionFacts *facts) {
    scope_push(lowering);
    if (definition.kind == CXCursor_Constructor)
        constructor_emit_initializers(lowering, definition);
    if (exists(facts->invoked))
        emit_invocation(lowering, facts->invoked);
    else
        stmt_lower_contents(lowering, facts->body);
    scope_pop(lowering);
}

static void lower_definition(Lowering *lowering, void *data) {
    Callable *callable = data;
    IrFunction *function = callable->function;
    const CXCursor definition = linking_definition(lowering, callable->declaration);
    if (!exists(definition))
        fail_undefined(lowering, callable->declaration);
    lower_enter(lowering, definition);
    lowering->is_file_scope = false;
    function->declaration = source_declaration(lowering, definition, function->declaration.name);
    lower_require_intact(lowering, definition);
    if (lowering->module->functions->len > FUNCTION_LIMIT)
        lower_fail(lowering, "device-limit",
                   "the kernels use more than %d functions and instantiations; split the file",
                   FUNCTION_LIMIT);
    function->declaration.name = name_of_function(lowering, definition);
    const FunctionFacts facts = function_facts(definition);
    function->is_force_inline = facts.is_force_inline && !function->declaration.is_library;
    function->is_no_inline = facts.is_no_inline && !function->declaration.is_library;
    function->max_threads = facts.max_threads;
    function->min_blocks = facts.min_blocks;

    frame_push(lowering, function, definition);
    lower_signature(lowering, definition);
    lower_body(lowering, definition, &facts);
    frame_pop(lowering);
    // A defaulted constructor may have to keep the zeros that were put in its object.
    const bool may_keep_zeros =
        clang_CXXMethod_isDefaulted(definition) && clang_Cursor_getNumArguments(definition) == 0;
    if (definition.kind == CXCursor_Constructor && !callable->is_recursive && !may_keep_zeros)
        callable->returns_object = constructor_return_object(lowering, function);
    effects_note_function(lowering, function);
}

static Callable *find_or_lower(Lowering *lowering, CXCursor declaration) {
    Callable *callable = linking_find(lowering, lowering->functions, declaration);
    if (callable)
        return callable;
    IrModule *module = lowering->module;
    callable = IR_NEW(module, Callable);
    callable->function =
        ir_new_function(module, lower_spelling(lowering, declaration), ir_void_type());
    callable->function->is_kernel = cursor_is_kernel(declaration);
    lower_remember(lowering->functions, declaration, callable);

    callable->declaration = declaration;
    callable->is_being_lowered = true;
    callable->function->failure = lower_attempt(lowering, lower_definition, callable);
    callable->is_being_lowered = false;
    if (callable->function->failure)
        callable->function->body = ir_block(module);
    return callable;
}

const Callable *function_lower(Lowering *lowering, CXCursor declaration) {
    Callable *callable = find_or_lower(lowering, declaration);
    callable->is_recursive |= callable->is_being_lowered;
    if (callable->function->failure)
        lower_rethrow(lowering, callable->function->failure);
    return callable;
}

IrFunction *function_lower_kernel(Lowering *lowering, CXCursor declaration) {
    lowering->position = declaration;
    IrFunction *kernel = find_or_lower(lowering, declaration)->function;
    kernel->usr = lower_keep(lowering, cursor_identity(declaration));
    kernel->signature = name_signature(lowering, declaration);
    return kernel;
}
