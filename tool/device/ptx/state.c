/* Follows a variable through the calls of a module, which may still hold cycles. */
#include "device/ptx/state.h"

#include "device/passes/edit.h"

#include <string.h>

typedef struct {
    IrModule *module;
    IrVariable *variable;
    GHashTable *users;
    bool is_found;
    IrExpr *home;        /* what stands for the variable in the present function */
    IrVariable *pointer; /* the parameter that leads there, or NULL */
} Search;

static bool calls_user(const IrExpr *expr, GHashTable *users) {
    return expr->kind == IR_CALL && g_hash_table_contains(users, expr->function);
}

static void find_use(IrExpr **slot, void *data) {
    Search *search = data;
    search->is_found |= (*slot)->variable == search->variable || calls_user(*slot, search->users);
}

static bool is_user(IrFunction *function, IrVariable *variable, GHashTable *users) {
    Search search = {.variable = variable, .users = users};
    ir_walk_stmt(function->body, &(IrVisitor){.expr = find_use, .data = &search});
    return search.is_found;
}

GHashTable *ptx_state_users(IrModule *module, IrVariable *variable) {
    GHashTable *users = g_hash_table_new(NULL, NULL);
    guint known;
    do {
        known = g_hash_table_size(users);
        for (guint i = 0; i < module->functions->len; i++) {
            IrFunction *function = module->functions->pdata[i];
            if (!g_hash_table_contains(users, function) && is_user(function, variable, users))
                g_hash_table_add(users, function);
        }
    } while (known != g_hash_table_size(users));
    return users;
}

/* The carry flag */

typedef struct {
    GHashTable *users;
    bool is_own; /* on every way here, the function itself was the last to set it */
    bool crosses;
} Carry;

static void follow_expression(IrExpr **slot, void *data) {
    Carry *carry = data;
    carry->is_own &= !calls_user(*slot, carry->users);
    const char *name = (*slot)->kind == IR_INTRINSIC ? (*slot)->intrinsic->name : "";
    if (g_str_has_prefix(name, "ptx:addc.") || g_str_has_prefix(name, "ptx:subc.") ||
        g_str_has_prefix(name, "ptx:madc."))
        carry->crosses |= !carry->is_own;
    carry->is_own |= strstr(name, ".cc.") != NULL;
}

static void follow_statement(Carry *carry, IrStmt *statement) {
    if (!statement)
        return;
    const IrVisitor visitor = {.expr = follow_expression, .data = carry};
    carry->is_own &= statement->kind != IR_LABEL && statement->kind != IR_CASE;
    for (guint i = 0; statement->statements && i < statement->statements->len; i++)
        follow_statement(carry, statement->statements->pdata[i]);
    follow_statement(carry, statement->start);
    ir_walk_expr(&statement->value, &visitor);
    const bool was_own = carry->is_own;
    follow_statement(carry, statement->body);
    ir_walk_expr(&statement->step, &visitor);
    const bool is_own_after_body = carry->is_own;
    /* A later round of a loop would start with another function's flag. */
    if (statement->body && statement->kind != IR_IF)
        carry->crosses |= was_own && !is_own_after_body;
    if (statement->body) {
        carry->is_own = was_own;
        follow_statement(carry, statement->otherwise);
        carry->is_own &= is_own_after_body;
    }
}

bool ptx_state_carry_crosses(IrModule *module, IrVariable *variable) {
    g_autoptr(GHashTable) users = ptx_state_users(module, variable);
    Carry carry = {.users = users};
    for (guint i = 0; i < module->functions->len; i++) {
        IrFunction *function = module->functions->pdata[i];
        carry.is_own = false;
        if (g_hash_table_contains(users, function))
            follow_statement(&carry, function->body);
    }
    return carry.crosses;
}

/* Placing */

static void use_home(IrExpr **slot, void *data) {
    const Search *search = data;
    IrModule *module = search->module;
    if ((*slot)->variable == search->variable)
        *slot = ir_copy_expr(module, search->home, NULL);
    else if ((*slot)->kind == IR_ADDRESS && ir_operand(*slot, 0)->kind == IR_DEREFERENCE &&
             ir_operand(ir_operand(*slot, 0), 0)->variable == search->pointer && search->pointer)
        *slot = ir_use(module, search->pointer);
    else if (calls_user(*slot, search->users))
        g_ptr_array_add((*slot)->operands,
                        ir_address(module, ir_copy_expr(module, search->home, NULL)));
}

void ptx_state_place(IrModule *module, IrVariable *variable, bool crosses_calls) {
    g_autoptr(GHashTable) users =
        crosses_calls ? ptx_state_users(module, variable) : g_hash_table_new(NULL, NULL);
    const char *name = variable->declaration.name;
    for (guint i = 0; i < module->functions->len; i++) {
        IrFunction *function = module->functions->pdata[i];
        if (!is_user(function, variable, users))
            continue;
        Search search = {module, variable, users, .pointer = NULL};
        if (crosses_calls && !function->is_kernel) {
            const IrType *type = ir_pointer_type(module, variable->type, IR_SPACE_UNKNOWN);
            search.pointer = ir_new_variable(module, name, type, IR_STORAGE_PARAMETER);
            g_ptr_array_add(function->parameters, search.pointer);
            search.home = ir_dereference(module, ir_use(module, search.pointer));
        } else {
            IrVariable *own = ir_new_variable(module, name, variable->type, IR_STORAGE_LOCAL);
            g_ptr_array_insert(function->body->statements, 0,
                               ir_declare(module, own, ir_zero(module, own->type)));
            search.home = ir_use(module, own);
        }
        ir_walk_stmt(function->body, &(IrVisitor){.expr = use_home, .data = &search});
    }
}
