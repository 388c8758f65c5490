/* Removes the temporaries that lowering made for a call, where tidying has since removed the call.
 *
 * Lowering keeps a value in a variable to pass its address, or to work it out before a call. What
 * is left is `T t = load(p); f(t.x);` or `f((t = load(p), &t)->x)`, and both become `f(load(p).x)`.
 * The author's variables are never touched. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    GHashTable *uses;    /* each temporary's count */
    GHashTable *removed; /* those whose declaration is still to go */
} Census;

static bool is_temporary(const IrVariable *variable) {
    return variable && variable->storage == IR_STORAGE_LOCAL &&
           !variable->declaration.origin.file && variable->type->kind != IR_ARRAY;
}

static int uses_of(const Census *census, const IrVariable *variable) {
    return GPOINTER_TO_INT(g_hash_table_lookup(census->uses, variable));
}

static void count_use(IrExpr **slot, void *data) {
    Census *census = data;
    IrVariable *variable = (*slot)->variable;
    if ((*slot)->kind == IR_VARIABLE && is_temporary(variable))
        g_hash_table_insert(census->uses, variable, GINT_TO_POINTER(uses_of(census, variable) + 1));
}

/* Whether only the value of an operand is wanted, given the same of `parent`. */
static bool is_operand_read(const IrExpr *parent, guint index, bool is_parent_read) {
    if (parent->kind == IR_MEMBER)
        return is_parent_read;
    return parent->kind != IR_ADDRESS && parent->kind != IR_DECAY &&
           !(edit_is_store(parent) && index == 0);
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
    return is_temporary(variable) && ir_operand(address, 0)->variable == variable &&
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
                     is_operand_read(*slot, i, is_read));
}

static void remove_inner_ones(IrStmt *statement, void *census) {
    if (statement->value)
        remove_inner(census, &statement->value, true);
}

static bool was_removed(IrStmt *declaration, void *census) {
    return g_hash_table_contains(((Census *)census)->removed, declaration->variable);
}

/* Where the value of `variable` is read, if nothing that has an effect can run before that. */
static IrExpr **find_first_read(IrExpr **slot, const IrVariable *variable, bool is_read) {
    IrExpr *expr = *slot, **found = NULL;
    if (expr->kind == IR_VARIABLE)
        return is_read && expr->variable == variable ? slot : NULL;
    for (guint i = 0; i < expr->operands->len; i++) {
        IrExpr **inner = found ? NULL
                               : find_first_read((IrExpr **)&expr->operands->pdata[i], variable,
                                                 is_operand_read(expr, i, is_read));
        if (!inner && ir_has_effects(ir_operand(expr, i)))
            return NULL;
        found = inner ? inner : found;
    }
    return found;
}

static bool move_into_next(const Census *census, const IrStmt *declaration, IrStmt *next) {
    const IrVariable *variable = declaration->variable;
    const bool runs_value_once = next->kind == IR_DECLARE || next->kind == IR_EVALUATE ||
                                 next->kind == IR_RETURN || next->kind == IR_IF;
    if (declaration->kind != IR_DECLARE || !is_temporary(variable) || !declaration->value ||
        uses_of(census, variable) != 1 || ir_has_effects(declaration->value) ||
        !ir_same_type(declaration->value->type, variable->type) || !runs_value_once ||
        !next->value || next->comment)
        return false;
    IrExpr **read = find_first_read(&next->value, variable, true);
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
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        IrStmt *body = ((IrFunction *)functions->pdata[i])->body;
        g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
        g_autoptr(GHashTable) removed = g_hash_table_new(NULL, NULL);
        Census census = {uses, removed};
        ir_walk_stmt(body, &(IrVisitor){.expr = count_use, .data = &census});
        ir_walk_stmt(body, &(IrVisitor){.stmt = remove_inner_ones, .data = &census});
        edit_remove_declarations(body, was_removed, &census);
        ir_walk_stmt(body, &(IrVisitor){.stmt = remove_declared_ones, .data = &census});
    }
}
