/* Removes the temporaries that lowering made for a call, where tidying has since removed the call.
 *
 * Lowering keeps a value in a variable to pass its address, or to work it out before a call. What
 * is left is `T t = load(p); f(t.x);` or `f((t = load(p), &t)->x)`, and both become `f(load(p).x)`.
 * The author's variables are never touched. */
#include "device/passes/edit.h"
#include "device/passes/locals.h"
#include "device/passes/passes.h"
#include "device/passes/writes.h"

typedef struct {
    GHashTable *uses;    /* each temporary's count */
    GHashTable *removed; /* those whose declaration is still to go */
    GHashTable *writes;
    GHashTable *escaping;
} Census;

static int uses_of(const Census *census, const IrVariable *variable) {
    return GPOINTER_TO_INT(g_hash_table_lookup(census->uses, variable));
}

static void count_use(IrExpr **slot, void *data) {
    Census *census = data;
    IrVariable *variable = (*slot)->variable;
    if ((*slot)->kind == IR_VARIABLE && edit_is_temporary(variable))
        g_hash_table_insert(census->uses, variable, GINT_TO_POINTER(uses_of(census, variable) + 1));
}

/* The `t = x` of `*(t = x, &t)`, or NULL. */
static const IrExpr *store_for_address(const IrExpr *expr) {
    if (expr->kind != IR_DEREFERENCE)
        return NULL;
    const IrExpr *pair = ir_operand(expr, 0);
    while (pair->kind == IR_CAST && pair->is_implicit)
        pair = ir_operand(pair, 0);
    if (pair->kind != IR_BINARY || pair->op != IR_COMMA)
        return NULL;
    const IrExpr *store = ir_operand(pair, 0), *address = ir_operand(pair, 1);
    if (store->kind != IR_ASSIGN || store->op != IR_SET || address->kind != IR_ADDRESS)
        return NULL;
    const IrVariable *variable = ir_operand(store, 0)->variable;
    return edit_is_temporary(variable) && ir_operand(address, 0)->variable == variable &&
                   ir_same_type(ir_operand(store, 1)->type, expr->type)
               ? store
               : NULL;
}

static void remove_inner(Census *census, IrExpr **slot, bool is_read) {
    const IrExpr *store = is_read ? store_for_address(*slot) : NULL;
    if (store && uses_of(census, ir_operand(store, 0)->variable) == 2) {
        g_hash_table_add(census->removed, ir_operand(store, 0)->variable);
        *slot = ir_operand(store, 1);
    }
    for (guint i = 0; i < (*slot)->operands->len; i++)
        remove_inner(census, (IrExpr **)&(*slot)->operands->pdata[i],
                     edit_reads_operand(*slot, i, is_read));
}

static void remove_inner_ones(IrStmt *statement, void *census) {
    if (statement->value)
        remove_inner(census, &statement->value, true);
}

static bool was_removed(IrStmt *declaration, void *census) {
    return g_hash_table_contains(((Census *)census)->removed, declaration->variable);
}

/* Whether it gives the same before and after `value` runs, whatever that does to memory. */
static bool is_out_of_reach(const Census *census, const IrExpr *expr, const IrExpr *value) {
    const IrVariable *variable = expr->variable;
    if (expr->kind == IR_DEREFERENCE || expr->kind == IR_INDEX || ir_has_effects(expr) ||
        (variable &&
         (!locals_is_local(variable) || g_hash_table_contains(census->escaping, variable) ||
          ir_contains(value, expr))))
        return false;
    IR_FOR_EACH (IrExpr, operand, expr->operands)
        if (!is_out_of_reach(census, operand, value))
            return false;
    return true;
}

/* Where the variable of `declaration` is read, if its value could as well be worked out there. */
static IrExpr **find_read(const Census *census, IrExpr **slot, const IrStmt *declaration,
                          bool has_effects, bool is_read) {
    IrExpr *expr = *slot, **found = NULL;
    if (expr->kind == IR_VARIABLE)
        return is_read && expr->variable == declaration->variable ? slot : NULL;
    guint index = 0;
    for (; !found && index < expr->operands->len; index++)
        found = find_read(census, (IrExpr **)&expr->operands->pdata[index], declaration,
                          has_effects, edit_reads_operand(expr, index, is_read));
    if (!found ||
        (has_effects && (expr->kind == IR_AGGREGATE || (index > 1 && edit_is_lazy(expr)))))
        return NULL;
    for (guint i = 0; i < expr->operands->len; i++)
        if (i + 1 != index &&
            (has_effects ? !is_out_of_reach(census, ir_operand(expr, i), declaration->value)
                         : writes_has_effects(census->writes, ir_operand(expr, i))))
            return NULL;
    return found;
}

static bool move_into_next(const Census *census, const IrStmt *declaration, IrStmt *next) {
    const IrVariable *variable = declaration->variable;
    const bool runs_value_once = next->kind == IR_DECLARE || next->kind == IR_EVALUATE ||
                                 next->kind == IR_RETURN || next->kind == IR_IF;
    if (declaration->kind != IR_DECLARE || !edit_is_temporary(variable) || !declaration->value ||
        uses_of(census, variable) != 1 || !ir_same_type(declaration->value->type, variable->type) ||
        !runs_value_once || !next->value || next->comment)
        return false;
    IrExpr **read = find_read(census, &next->value, declaration,
                              writes_has_effects(census->writes, declaration->value), true);
    if (!read)
        return false;
    *read = declaration->value;
    next->comment = declaration->comment;
    next->follows_blank_line |= declaration->follows_blank_line;
    return true;
}

static void remove_declared_ones(IrStmt *block, void *census) {
    GPtrArray *statements = block->statements;
    for (guint i = block->kind == IR_BLOCK ? statements->len : 0; i > 1; i--)
        if (move_into_next(census, statements->pdata[i - 2], statements->pdata[i - 1]))
            g_ptr_array_remove_index(statements, i - 2);
}

void temporaries_remove(IrModule *module) {
    g_autoptr(GHashTable) writes = writes_create_cache();
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        IrStmt *body = ((IrFunction *)functions->pdata[i])->body;
        g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
        g_autoptr(GHashTable) removed = g_hash_table_new(NULL, NULL);
        g_autoptr(GHashTable) escaping = locals_escaping(body);
        Census census = {uses, removed, writes, escaping};
        ir_walk_stmt(body, &(IrVisitor){.expr = count_use, .data = &census});
        ir_walk_stmt(body, &(IrVisitor){.stmt = remove_inner_ones, .data = &census});
        edit_remove_declarations(body, was_removed, &census);
        ir_walk_stmt(body, &(IrVisitor){.stmt = remove_declared_ones, .data = &census});
    }
}
