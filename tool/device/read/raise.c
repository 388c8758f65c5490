// Takes from a module that was read back what the passes added to fit it to OpenCL: hidden
// parameters, the struct of variables, stand-ins for parameters, and the dispatch on tagged
// pointers. What is left is a module as CUDA's lowering gives it, so every pass can run again.
#include "device/read/reader.h"

#include "base/strings.h"
#include "device/passes/locals.h"

#include <string.h>

static const char *const spaces_header[] = {"device/spaces.h", NULL};

#define SPACE_TEST(test, space)                                                                  \
    {                                                                                            \
        .name = (test), .spellings[TARGET_OPENCL] = "(cto_space_of($1) == CTO_SPACE_" space ")", \
        .includes = {                                                                            \
            spaces_header,                                                                       \
            spaces_header                                                                        \
        }                                                                                        \
    }

const Intrinsic raise_space_tests[] = {SPACE_TEST("cto_is_local", "SHARED"),
                                       SPACE_TEST("cto_is_private", "PRIVATE"),
                                       SPACE_TEST("cto_is_constant", "CONSTANT")};

typedef struct {
    Lowering *lowering;
    IrModule *module;
    IrFunction *function;
    GHashTable *variables;  // From a field or a pointer to the IrVariable that it stands for.
    GHashTable *dispatched; // From a function that only dispatches to its access.
    const IrExpr *call;     // The one being replaced by such an access.
} Raising;

static void refuse(const Raising *raising, IrOrigin origin, const char *message) {
    ir_fail(raising->module, raising->function,
            origin.file ? origin : raising->function->declaration.origin, "device-unsupported",
            message);
}

// The file's declarations

static void read_annotations(IrFunction *function, CXCursor cursor) {
    g_autoptr(GArray) children = cursor_children(cursor);
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = g_array_index(children, CXCursor, i);
        g_autofree char *text = child.kind == CXCursor_AnnotateAttr ? cursor_spelling(child) : NULL;
        function->declaration.is_library |= g_strcmp0(text, "library") == 0;
        if (text && g_str_has_prefix(text, "threads "))
            function->max_threads = (int)g_ascii_strtoll(text + strlen("threads "), NULL, 10);
    }
}

static void read_kernel(Raising *raising, CXCursor cursor) {
    IrDeclaration *declaration = &raising->function->declaration;
    declaration->name = declaration->tied_name = lower_spelling(raising->lowering, cursor);
    declaration->has_fixed_name = raising->lowering->options->target == TARGET_OPENCL ||
                                  g_str_equal(declaration->name, "cto_initialize_variables");
    for (int i = 0; i < clang_Cursor_getNumArguments(cursor); i++) {
        const CXCursor parameter = clang_Cursor_getArgument(cursor, (unsigned)i);
        const CXType type = node_type(parameter);
        if (type.kind == CXType_Pointer && !cursor_is_named(parameter, "cto_dynamic_shared") &&
            type_is_local(type_inner(type)))
            refuse(raising, declaration->origin,
                   "a kernel's only __local parameter can be cto_dynamic_shared");
    }
}

typedef struct {
    Raising *raising;
    CXCursor cursor;
} Block;

static void read_variables(Lowering *lowering, void *data) {
    const Block *block = data;
    IrModule *module = lowering->module;
    IrFunction nowhere = {.body = ir_block(module)};
    frame_push(lowering, &nowhere, block->cursor);
    lowering->position = block->cursor;
    const IrRecord *record = type_lower(lowering, clang_getCursorType(block->cursor))->record;
    module->variables_layout = record;
    IR_FOR_EACH (IrField, field, record->fields) {
        // It is CONSTANT until a use says otherwise.
        IrVariable *variable = ir_new_variable(module, "", field->type, IR_STORAGE_CONSTANT);
        variable->declaration = field->declaration;
        variable->declaration.tied_name = field->declaration.name;
        g_ptr_array_add(module->variables, variable);
        g_hash_table_insert(block->raising->variables, field, variable);
    }
}

static void read_declarations(Raising *raising) {
    Lowering *lowering = raising->lowering;
    g_autoptr(GArray) declarations =
        cursor_children(clang_getTranslationUnitCursor(lowering->unit->device));
    for (guint i = 0; i < declarations->len; i++) {
        const CXCursor cursor = g_array_index(declarations, CXCursor, i);
        if (!clang_isDeclaration(cursor.kind) || !clang_isCursorDefinition(cursor))
            continue;
        if (cursor.kind == CXCursor_StructDecl && cursor_is_named(cursor, "cto_variables"))
            lower_attempt(lowering, read_variables, &(Block){raising, cursor});
        const Callable *callable =
            cursor.kind == CXCursor_FunctionDecl ? lower_find(lowering->functions, cursor) : NULL;
        if (!callable)
            continue;
        raising->function = callable->function;
        read_annotations(callable->function, cursor);
        if (callable->function->is_kernel)
            read_kernel(raising, cursor);
    }
}

// Hidden parameters

static bool is_hidden(const IrVariable *variable) {
    return variable && variable->storage == IR_STORAGE_PARAMETER &&
           string_is_any(variable->declaration.name, "cto_variables", "cto_constants",
                         "cto_dynamic_shared", "cto_fault", "cto_heap", "cto_output", "cto_grid");
}

static void drop_hidden_arguments(const Raising *raising, IrExpr *call) {
    for (guint i = call->operands->len; i-- > 0;) {
        const IrVariable *parameter = call->function->parameters->pdata[i];
        if (!is_hidden(parameter))
            continue;
        const IrExpr *given = g_ptr_array_remove_index(call->operands, i);
        while (given->kind == IR_CAST)
            given = ir_operand(given, 0);
        if (!is_hidden(given->variable) ||
            (g_str_equal(parameter->declaration.name, "cto_dynamic_shared") &&
             !g_str_equal(given->variable->declaration.name, "cto_dynamic_shared")))
            refuse(raising, call->origin,
                   ir_format(raising->module, "%s must be passed on as it was received",
                             parameter->declaration.name));
    }
}

// The struct may be a copy of cto_variables whose pointers have other address spaces.
static IrVariable *variable_named_by(const Raising *raising, const IrExpr *member) {
    const IrExpr *object = ir_operand(member, 0);
    const IrVariable *block =
        object->kind == IR_DEREFERENCE ? ir_operand(object, 0)->variable : NULL;
    if (!is_hidden(block) || !raising->module->variables_layout ||
        !string_is_any(block->declaration.name, "cto_variables", "cto_constants"))
        return NULL;
    IR_FOR_EACH (IrField, field, raising->module->variables_layout->fields)
        if (field->bit_offset == member->field->bit_offset &&
            field->type->size == member->field->type->size &&
            g_str_equal(field->declaration.name, member->field->declaration.name))
            return g_hash_table_lookup(raising->variables, field);
    return NULL;
}

static void raise_use(IrExpr **slot, void *data) {
    const Raising *raising = data;
    IrExpr *expr = *slot;
    if (expr->kind == IR_CALL)
        drop_hidden_arguments(raising, expr);
    IrVariable *variable = expr->kind == IR_MEMBER ? variable_named_by(raising, expr) : NULL;
    if (!variable)
        return;
    if (!ir_operand(expr, 0)->type->is_const &&
        !g_str_equal(raising->function->declaration.name, "cto_initialize_variables"))
        variable->storage = IR_STORAGE_DEVICE;
    IrModule *module = raising->module;
    *slot = ir_use(module, variable);
    if (!ir_same_type(variable->type, expr->field->type)) {
        IrExpr *address = ir_address(module, *slot);
        const IrType *pointer = ir_pointer_type(module, expr->type, address->type->space);
        *slot = ir_dereference(module, ir_cast(module, pointer, address));
    }
    (*slot)->origin = expr->origin;
}

static IrVariable *add_dynamic_shared(const Raising *raising, const IrVariable *pointer,
                                      const char *name) {
    IrModule *module = raising->module;
    const IrType *element = pointer->type->target;
    IrVariable *array = ir_new_variable(
        module, name,
        ir_array_type(module, element->size ? element : ir_integer_type(1, false), -1),
        IR_STORAGE_DYNAMIC_SHARED);
    g_ptr_array_add(module->variables, array);
    g_hash_table_insert(raising->variables, (void *)pointer, array);
    return array;
}

static bool keeps_its_value(const Raising *raising, const IrVariable *variable) {
    g_autoptr(GHashTable) written = locals_written(raising->function->body);
    g_autoptr(GHashTable) escaping = locals_escaping(raising->function->body);
    return !g_hash_table_contains(written, variable) && !g_hash_table_contains(escaping, variable);
}

// `__local T *name = (__local T *)cto_dynamic_shared;` was `extern __shared__ T name[];`.
static void raise_shared_view(IrStmt *statement, void *data) {
    const IrExpr *value = statement->kind == IR_DECLARE ? statement->value : NULL;
    while (value && value->kind == IR_CAST && value->type->kind == IR_POINTER)
        value = ir_operand(value, 0);
    if (!value || !is_hidden(value->variable) ||
        !g_str_equal(value->variable->declaration.name, "cto_dynamic_shared") ||
        !keeps_its_value(data, value->variable) || !keeps_its_value(data, statement->variable))
        return;
    add_dynamic_shared(data, statement->variable, statement->variable->declaration.name);
    *statement = (IrStmt){.kind = IR_EMPTY, .origin = statement->origin};
}

static void raise_dynamic_shared(IrExpr **slot, void *data) {
    const Raising *raising = data;
    IrModule *module = raising->module;
    const IrExpr *expr = *slot;
    IrVariable *array =
        expr->kind == IR_VARIABLE ? g_hash_table_lookup(raising->variables, expr->variable) : NULL;
    if (!array && (expr->kind != IR_VARIABLE || !is_hidden(expr->variable)))
        return;
    const char *name = expr->variable->declaration.name;
    if (!array &&
        (!g_str_equal(name, "cto_dynamic_shared") || !keeps_its_value(raising, expr->variable))) {
        refuse(raising, expr->origin,
               ir_format(module,
                         "%s can only be used as the migrated kernels use it, and passed on",
                         name));
        return;
    }
    array = array ? array : add_dynamic_shared(raising, expr->variable, "dynamic_shared");
    *slot = ir_convert(module, expr->type, ir_decay(module, ir_use(module, array)));
}

// Stand-ins

static void count_use(IrExpr **slot, void *counts) {
    IrVariable *variable = (*slot)->variable;
    g_hash_table_insert(
        counts, variable,
        GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(counts, variable)) + 1));
}

static GHashTable *count_uses(IrStmt *body) {
    GHashTable *counts = g_hash_table_new(NULL, NULL);
    ir_walk_stmt(body, &(IrVisitor){.expr = count_use, .data = counts});
    return counts;
}

// The p of `*(T *)&p`, where both have one size; or NULL.
static IrVariable *unpacked_by(const IrExpr *value) {
    const IrExpr *at = value;
    static const IrExprKind path[] = {IR_DEREFERENCE, IR_CAST, IR_ADDRESS};
    for (size_t i = 0; at && i < G_N_ELEMENTS(path); i++)
        at = at->kind == path[i] ? ir_operand(at, 0) : NULL;
    return at && value->type->kind == IR_RECORD && at->type->size == value->type->size
               ? at->variable
               : NULL;
}

static void raise_stand_ins(IrFunction *kernel) {
    g_autoptr(GHashTable) counts = count_uses(kernel->body);
    GPtrArray *statements = kernel->body->statements;
    for (guint i = 0; i < statements->len; i++) {
        const IrStmt *statement = statements->pdata[i];
        if (statement->kind == IR_LABEL || statement->body || statement->statements)
            return;
        IrVariable *packed = statement->kind == IR_DECLARE ? unpacked_by(statement->value) : NULL;
        guint index;
        if (!packed || GPOINTER_TO_INT(g_hash_table_lookup(counts, packed)) != 1 ||
            !g_ptr_array_find(kernel->parameters, packed, &index))
            continue;
        statement->variable->storage = IR_STORAGE_PARAMETER;
        kernel->parameters->pdata[index] = statement->variable;
        g_ptr_array_remove_index(statements, i--);
    }
}

// Tagged pointers

static bool is_space_test(const IrExpr *expr) {
    for (size_t i = 0; expr && i < G_N_ELEMENTS(raise_space_tests); i++)
        if (expr->intrinsic == &raise_space_tests[i])
            return true;
    return false;
}

static bool is_same_access(const IrExpr *left, const IrExpr *right) {
    const bool is_same_rule = left->intrinsic == right->intrinsic ||
                              (left->intrinsic && right->intrinsic &&
                               !g_strcmp0(left->intrinsic->spellings[TARGET_OPENCL],
                                          right->intrinsic->spellings[TARGET_OPENCL]));
    bool is_same = left->kind == right->kind && left->op == right->op && is_same_rule &&
                   left->variable == right->variable && left->function == right->function &&
                   left->field == right->field && left->constant == right->constant &&
                   left->kind != IR_STRING && left->kind != IR_FLOAT_LITERAL &&
                   left->integer == right->integer && ir_same_type(left->type, right->type) &&
                   left->operands->len == right->operands->len;
    for (guint i = 0; is_same && i < left->operands->len; i++)
        is_same = is_same_access(ir_operand(left, i), ir_operand(right, i));
    return is_same;
}

// What the block does in whichever space, if that is one and the same; or NULL.
static const IrStmt *only_access(const IrStmt *block) {
    const IrStmt *only = block && block->statements->len == 1 ? block->statements->pdata[0] : NULL;
    if (!only || only->kind != IR_IF)
        return only && only->value && (only->kind == IR_RETURN || only->kind == IR_EVALUATE) ? only
                                                                                             : NULL;
    if (!is_space_test(only->value) || ir_has_effects(only->value))
        return NULL;
    const IrStmt *then = only_access(only->body), *otherwise = only_access(only->otherwise);
    return then && otherwise && then->kind == otherwise->kind &&
                   is_same_access(then->value, otherwise->value)
               ? otherwise
               : NULL;
}

static void substitute(IrExpr **slot, void *data) {
    const Raising *raising = data;
    guint index;
    if (g_ptr_array_find(raising->call->function->parameters, (*slot)->variable, &index))
        *slot = ir_operand(raising->call, index);
    else if ((*slot)->kind == IR_DEREFERENCE && ir_operand(*slot, 0)->kind == IR_ADDRESS)
        *slot = ir_operand(ir_operand(*slot, 0), 0);
}

static void inline_dispatch(IrExpr **slot, void *data) {
    Raising *raising = data;
    const IrExpr *access = g_hash_table_lookup(raising->dispatched, (*slot)->function);
    if (!access)
        return;
    raising->call = *slot;
    *slot = ir_copy_expr(raising->module, access, NULL);
    ir_walk_expr(slot, &(IrVisitor){.expr = substitute, .data = raising});
    if (raising->call->type->kind == IR_VOID && (*slot)->type->kind != IR_VOID &&
        (*slot)->kind != IR_INTRINSIC)
        *slot = ir_cast(raising->module, ir_void_type(), *slot);
    (*slot)->type = raising->call->type->kind == IR_VOID ? ir_void_type() : (*slot)->type;
}

static void note_dispatcher(const Raising *raising) {
    IrFunction *function = raising->function;
    const IrStmt *access = function->is_kernel ? NULL : only_access(function->body);
    if (!access || access == function->body->statements->pdata[0])
        return;
    g_autoptr(GHashTable) counts = count_uses((IrStmt *)access);
    IR_FOR_EACH (IrVariable, parameter, function->parameters)
        if (GPOINTER_TO_INT(g_hash_table_lookup(counts, parameter)) != 1)
            return;
    g_hash_table_insert(raising->dispatched, function, access->value);
}

// What no target can have

static void check_use(IrExpr **slot, void *data) {
    const Raising *raising = data;
    const IrExpr *expr = *slot;
    if (is_space_test(expr) && raising->lowering->options->target == TARGET_C)
        refuse(raising, expr->origin,
               ir_format(raising->module, "C has one address space, so %s has no answer there",
                         expr->intrinsic->name));
    const IrVariable *table = expr->variable;
    if (table && table->storage >= IR_STORAGE_DEVICE && !table->declaration.tied_name &&
        (table->storage != IR_STORAGE_READ_ONLY || edit_holds_pointer(table->type)))
        refuse(raising, expr->origin,
               ir_format(raising->module,
                         "the table '%s' holds pointers or is computed; make it a member of "
                         "struct cto_variables",
                         table->declaration.name));
}

static void make_condition(IrStmt *statement, void *module) {
    if (statement->value && statement->body && statement->kind != IR_SWITCH)
        statement->value = read_truth(module, statement->value);
}

static void raise_function(Raising *raising, IrFunction *function) {
    raising->function = function;
    IrStmt *body = function->body;
    ir_walk_stmt(body, &(IrVisitor){.stmt = make_condition, .data = raising->module});
    ir_walk_stmt(body, &(IrVisitor){.expr = raise_use, .data = raising});
    ir_walk_stmt(body, &(IrVisitor){.stmt = raise_shared_view, .data = raising});
    ir_walk_stmt(body, &(IrVisitor){.expr = raise_dynamic_shared, .data = raising});
    if (function->is_kernel)
        raise_stand_ins(function);
}

static void drop_hidden_parameters(IrFunction *function) {
    for (guint i = function->parameters->len; i-- > 0;)
        if (is_hidden(function->parameters->pdata[i]))
            g_ptr_array_remove_index(function->parameters, i);
}

void raise_module(Lowering *lowering) {
    IrModule *module = lowering->module;
    g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) dispatched = g_hash_table_new(NULL, NULL);
    Raising raising = {lowering, module, NULL, variables, dispatched, NULL};
    module->is_read_back = true;
    read_declarations(&raising);
    IR_FOR_EACH (IrFunction, function, module->functions)
        raise_function(&raising, function);
    IR_FOR_EACH (IrFunction, function, module->functions)
        drop_hidden_parameters(function);
    const GPtrArray *callees_first = edit_live_functions(module);
    IR_FOR_EACH (IrFunction, function, callees_first) {
        raising.function = function;
        ir_walk_stmt(function->body, &(IrVisitor){.expr = inline_dispatch, .data = &raising});
        note_dispatcher(&raising);
        ir_walk_stmt(function->body, &(IrVisitor){.expr = check_use, .data = &raising});
    }
    // The byte by which shared addresses are found is no shared memory of the author's.
    IR_FOR_EACH (IrVariable, variable, module->variables)
        if (g_str_equal(variable->declaration.name, "shared_origin"))
            variable->declaration.origin = (IrOrigin){0};
}
