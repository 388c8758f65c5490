/* Moves strings and read-only tables out of constant memory where their addresses must last.
 *
 * Every kernel takes a pointer that it finds in global memory for a global one. So what a module's
 * variable points to moves among those variables. In OpenCL so does each string and table whose
 * address is taken in a kernel that may store pointers. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    GHashTable *strings; /* GBytes to the IrVariable that holds them */
} Mover;

static IrVariable *variable_for(Mover *mover, const IrExpr *string) {
    IrModule *module = mover->module;
    g_autoptr(GBytes) text = g_bytes_new_static(string->text, string->integer);
    IrVariable *variable = g_hash_table_lookup(mover->strings, text);
    if (variable)
        return variable;
    const IrType *character = string->type->target;
    const IrType *type = ir_array_type(module, character, (int64_t)string->integer + 1);
    g_autofree char *words = g_strndup(string->text, MIN(string->integer, 24));
    g_strcanon(words, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    variable =
        ir_new_variable(module, ir_format(module, "text_%s", words), type, IR_STORAGE_CONSTANT);
    variable->initializer = ir_zero(module, type);
    for (uint64_t i = 0; i < string->integer; i++) {
        IrExpr *element = ir_integer(module, character, (uint64_t)string->text[i]);
        if (g_ascii_isalnum(string->text[i]) || string->text[i] == ' ')
            element->text = ir_format(module, "'%c'", string->text[i]);
        g_ptr_array_add(variable->initializer->operands, element);
    }
    g_ptr_array_add(module->variables, variable);
    g_hash_table_insert(mover->strings, g_steal_pointer(&text), variable);
    return variable;
}

/* `is_used_up` where the value is an address that goes no further than its present use. */
static void move_targets(Mover *mover, IrExpr **slot, bool is_used_up) {
    IrExpr *expr = *slot;
    if (!expr)
        return;
    if (expr->kind == IR_CONSTANT && expr->type->kind == IR_POINTER && !is_used_up)
        expr = *slot = ir_copy_expr(mover->module, expr->constant->value, NULL);
    if (expr->kind == IR_STRING && !is_used_up)
        *slot = ir_decay(mover->module, ir_use(mover->module, variable_for(mover, expr)));
    if (expr->kind == IR_VARIABLE && expr->variable->storage == IR_STORAGE_READ_ONLY && !is_used_up)
        expr->variable->storage = IR_STORAGE_CONSTANT;
    /* Reading an element uses up an address, and so does a call such as printf. */
    const bool takes_address = expr->kind == IR_ADDRESS || expr->kind == IR_DECAY;
    const bool leads_on = takes_address || ir_is_lvalue(expr) || expr->type->kind == IR_POINTER;
    for (guint i = 0; i < expr->operands->len; i++) {
        const IrExpr *operand = ir_operand(expr, i);
        const bool is_read = ir_is_lvalue(operand) && !takes_address &&
                             !(expr->kind == IR_MEMBER && ir_is_lvalue(expr));
        const bool is_passed = expr->kind == IR_INTRINSIC && expr->type->kind != IR_POINTER;
        const bool is_stored = expr->kind == IR_CALL || expr->kind == IR_ASSIGN;
        move_targets(mover, (IrExpr **)&expr->operands->pdata[i],
                     is_read || is_passed || (leads_on && !is_stored && is_used_up));
    }
}

static void move_in_statement(IrStmt *statement, void *mover) {
    move_targets(mover, &statement->value, statement->value && ir_is_lvalue(statement->value));
    move_targets(mover, &statement->step, true);
}

/* An initializer that takes statements is a call. */
static void move_in_callee(IrExpr **slot, void *data) {
    Mover *mover = data;
    if ((*slot)->kind == IR_CALL)
        edit_walk_functions(ir_reached_functions(mover->module, (*slot)->function),
                            &(IrVisitor){.stmt = move_in_statement, .data = mover});
}

/* A pointer reaches memory by a store through a pointer, as an integer, or as bytes. */
static void note_store(IrExpr **slot, void *stores_pointers) {
    const IrExpr *expr = *slot;
    if (!expr->operands->len)
        return;
    const IrExpr *first = ir_operand(expr, 0);
    const IrVariable *whole = edit_whole_object(first)->variable;
    const bool is_private = whole && whole->storage <= IR_STORAGE_PARAMETER;
    const bool is_in_union =
        first->kind == IR_MEMBER && ir_operand(first, 0)->type->record->is_union;
    if (expr->kind == IR_ASSIGN && edit_holds_pointer(expr->type) && (!is_private || is_in_union))
        *(bool *)stores_pointers = true;
    if (expr->kind == IR_CAST && first->type->kind == IR_POINTER &&
        (expr->type->kind == IR_INTEGER ||
         (expr->type->kind == IR_POINTER && edit_holds_pointer(first->type->target) &&
          !edit_holds_pointer(expr->type->target))))
        *(bool *)stores_pointers = true;
}

void literals_keep_addresses(IrModule *module, Target target) {
    g_autoptr(GHashTable) strings =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Mover mover = {module, strings};
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; target == TARGET_OPENCL && i < functions->len; i++) {
        if (!((IrFunction *)functions->pdata[i])->is_kernel)
            continue;
        const GPtrArray *reached = ir_reached_functions(module, functions->pdata[i]);
        bool stores_pointers = false;
        edit_walk_functions(reached, &(IrVisitor){.expr = note_store, .data = &stores_pointers});
        if (stores_pointers)
            edit_walk_functions(reached, &(IrVisitor){.stmt = move_in_statement, .data = &mover});
    }
    for (guint i = 0; i < module->variables->len; i++) {
        IrVariable *variable = module->variables->pdata[i];
        if (!edit_holds_pointer(variable->type))
            continue;
        move_targets(&mover, &variable->initializer, false);
        ir_walk_expr(&variable->initializer, &(IrVisitor){.expr = move_in_callee, .data = &mover});
    }
}
