/* Moves what only a kernel can own into the kernels, and passes it down to its users.
 *
 * That is shared variables, which go down by address, and hidden parameters, which go down by
 * value. Callees are done first, so each call finds the list of what its callee needs. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    Target target;
    IrVariable *named[4]; /* the hidden parameters that intrinsics name in their spelling */
    GHashTable *needs;    /* each function's list of the variables that it is passed */
    IrFunction *function;
    GHashTable *handles; /* what stands for each such variable in `function` */
    GPtrArray *hoisted;  /* declarations to put first in a kernel */
} Hoister;

static bool is_shared(const IrVariable *variable) { return variable->storage == IR_STORAGE_SHARED; }

static IrVariable *copy_for_function(Hoister *hoister, IrVariable *variable) {
    IrVariable *handle = IR_NEW(hoister->module, IrVariable);
    *handle = *variable;
    g_hash_table_insert(hoister->handles, variable, handle);
    return handle;
}

static IrVariable *handle_of(Hoister *hoister, IrVariable *variable) {
    IrModule *module = hoister->module;
    IrVariable *handle = g_hash_table_lookup(hoister->handles, variable);
    if (handle)
        return handle;
    handle = copy_for_function(hoister, variable);
    if (is_shared(variable) && hoister->function->is_kernel) {
        IrStmt *declaration = ir_declare(module, handle, NULL);
        declaration->comment = variable->declaration.comment;
        declaration->trailing_comment = variable->declaration.trailing_comment;
        g_ptr_array_add(hoister->hoisted, declaration);
        return handle;
    }
    if (is_shared(variable)) {
        const IrType *type = variable->type;
        *handle = *ir_new_variable(
            module, variable->declaration.name,
            ir_pointer_type(module, type->kind == IR_ARRAY ? type->target : type, IR_SPACE_UNKNOWN),
            IR_STORAGE_PARAMETER);
    }
    g_ptr_array_add(hoister->function->parameters, handle);
    g_ptr_array_add(g_hash_table_lookup(hoister->needs, hoister->function), variable);
    return handle;
}

static IrExpr *use_of(Hoister *hoister, IrVariable *variable) {
    IrVariable *handle = handle_of(hoister, variable);
    IrExpr *use = ir_use(hoister->module, handle);
    if (is_shared(variable) && !is_shared(handle))
        return edit_object_at(hoister->module, use, variable->type);
    return use;
}

static void pass_needs(Hoister *hoister, IrExpr *call) {
    IrModule *module = hoister->module;
    const GPtrArray *needs = g_hash_table_lookup(hoister->needs, call->function);
    for (guint i = 0; i < needs->len; i++) {
        IrVariable *handle = handle_of(hoister, needs->pdata[i]);
        IrExpr *argument = ir_use(module, handle);
        if (is_shared(handle))
            argument = handle->type->kind == IR_ARRAY ? ir_decay(module, argument)
                                                      : ir_address(module, argument);
        g_ptr_array_add(call->operands, argument);
    }
}

static bool is_foreign(const Hoister *hoister, IrVariable *variable) {
    return is_shared(variable) ||
           (variable->storage == IR_STORAGE_PARAMETER && variable->declaration.has_fixed_name &&
            !g_ptr_array_find(hoister->function->parameters, variable, NULL));
}

static void hoist_use(IrExpr **slot, void *data) {
    Hoister *hoister = data;
    IrExpr *expr = *slot;
    if (expr->measured && g_hash_table_contains(hoister->handles, expr->measured))
        expr->measured = g_hash_table_lookup(hoister->handles, expr->measured);
    if (expr->kind == IR_VARIABLE && is_foreign(hoister, expr->variable)) {
        *slot = use_of(hoister, expr->variable);
    } else if (expr->kind == IR_CALL) {
        pass_needs(hoister, expr);
    } else if (expr->kind == IR_INTRINSIC) {
        const char *spelling = expr->intrinsic->spellings[hoister->target];
        for (size_t i = 0; spelling && i < G_N_ELEMENTS(hoister->named); i++)
            if (edit_mentions(spelling, hoister->named[i]->declaration.name))
                handle_of(hoister, hoister->named[i]);
    } else {
        edit_fold_address(hoister->module, slot);
    }
}

/* In a function, the comment at the end of the line goes with the variable to the kernels. */
static bool take_from_function(IrStmt *declaration, void *unused G_GNUC_UNUSED) {
    IrVariable *variable = declaration->variable;
    if (is_shared(variable) && declaration->trailing_comment)
        variable->declaration.trailing_comment = declaration->trailing_comment;
    return is_shared(variable);
}

static bool take_from_kernel(IrStmt *declaration, void *data) {
    Hoister *hoister = data;
    if (!is_shared(declaration->variable))
        return false;
    IrStmt *moved = ir_copy_stmt(hoister->module, declaration, NULL);
    moved->variable = copy_for_function(hoister, declaration->variable);
    declaration->comment = NULL;
    g_ptr_array_add(hoister->hoisted, moved);
    return true;
}

/* It points to a struct of its own name, which a header of the runtime defines. */
static IrVariable *runtime_parameter(IrModule *module, const char *name) {
    IrRecord *record = edit_new_record(module, name);
    record->declaration.has_fixed_name = record->is_incomplete = true;
    return edit_hidden_parameter(module, name, ir_record_type(module, record));
}

/* Each shared variable moves out to just before the top-level statement that held it. */
static void lift_to_top_level(Hoister *hoister, IrStmt *body) {
    GPtrArray *lifted = hoister->hoisted = ir_list(hoister->module);
    for (guint i = 0; i < body->statements->len; i++) {
        IrStmt *statement = body->statements->pdata[i];
        const guint first = lifted->len;
        if (statement->kind == IR_DECLARE && is_shared(statement->variable))
            statement->variable = copy_for_function(hoister, statement->variable);
        edit_remove_declarations(statement, take_from_kernel, hoister);
        if (first < lifted->len)
            ((IrStmt *)lifted->pdata[first])->follows_blank_line |= statement->follows_blank_line;
        g_ptr_array_add(lifted, statement);
    }
    body->statements = lifted;
}

void hoist_into_kernels(IrModule *module, Target target) {
    g_autoptr(GHashTable) needs = g_hash_table_new(NULL, NULL);
    Hoister hoister = {
        .module = module,
        .target = target,
        .named = {runtime_parameter(module, "cto_fault"), runtime_parameter(module, "cto_heap"),
                  runtime_parameter(module, "cto_output"), runtime_parameter(module, "cto_grid")},
        .needs = needs};
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        g_autoptr(GHashTable) handles = g_hash_table_new(NULL, NULL);
        IrFunction *function = hoister.function = functions->pdata[i];
        hoister.handles = handles;
        g_hash_table_insert(needs, function, ir_list(module));
        if (function->is_kernel)
            lift_to_top_level(&hoister, function->body);
        else
            edit_remove_declarations(function->body, take_from_function, NULL);
        hoister.hoisted = ir_list(module);
        ir_walk_stmt(function->body, &(IrVisitor){.expr = hoist_use, .data = &hoister});
        edit_prepend(function->body, hoister.hoisted);
    }
}
