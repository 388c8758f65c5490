/* Finds the locals of a recursive function whose values must outlive a recursive call. Changes
 * nothing.
 *
 * It follows the body with the set of locals that have been given a value since the last such call,
 * on every path. Wherever a jump may land, that set starts empty. */
#include "device/block/passes.h"
#include "device/ir/walk.h"
#include "device/passes/locals.h"

typedef struct {
    GHashTable *cycle;
    GHashTable *fresh;
    GHashTable *outliving;
} Search;

static void note_use(IrExpr **slot, void *data) {
    const Search *search = data;
    if ((*slot)->kind == IR_VARIABLE && !g_hash_table_contains(search->fresh, (*slot)->variable))
        g_hash_table_add(search->outliving, (*slot)->variable);
    else if ((*slot)->kind == IR_CALL && g_hash_table_contains(search->cycle, (*slot)->function))
        g_hash_table_remove_all(search->fresh);
}

static void follow_expr(Search *search, IrExpr *expr) {
    ir_walk_expr(&expr, &(IrVisitor){.expr = note_use, .data = search});
}

static gboolean is_missing_from(void *variable, void *unused, void *set) {
    (void)unused;
    return !g_hash_table_contains(set, variable);
}

static void add_to(void *variable, void *unused, void *set) {
    (void)unused;
    g_hash_table_add(set, variable);
}

static void follow(Search *search, IrStmt *statement);

static void follow_branches(Search *search, IrStmt *statement) {
    follow_expr(search, statement->value);
    g_autoptr(GHashTable) other = g_hash_table_new(NULL, NULL);
    g_hash_table_foreach(search->fresh, add_to, other);
    follow(search, statement->body);
    follow(&(Search){search->cycle, other, search->outliving}, statement->otherwise);
    g_hash_table_foreach_remove(search->fresh, is_missing_from, other);
}

/* A loop, a switch, a label, or anything else with no rule of its own. */
static void follow_jumps(Search *search, IrStmt *statement) {
    g_hash_table_remove_all(search->fresh);
    follow_expr(search, statement->value);
    follow_expr(search, statement->step);
    for (guint i = 0; statement->assembly && i < statement->assembly->operands->len; i++)
        follow_expr(search, ((IrAsmOperand *)statement->assembly->operands->pdata[i])->value);
    follow(search, statement->body);
    g_hash_table_remove_all(search->fresh);
}

static void follow(Search *search, IrStmt *statement) {
    if (!statement)
        return;
    follow(search, statement->start);
    IrExpr *value = statement->value;
    if (statement->kind == IR_BLOCK) {
        for (guint i = 0; i < statement->statements->len; i++)
            follow(search, statement->statements->pdata[i]);
    } else if (statement->kind == IR_IF) {
        follow_branches(search, statement);
    } else if (statement->kind == IR_DECLARE) {
        follow_expr(search, value);
        g_hash_table_add(search->fresh, statement->variable);
    } else if (statement->kind == IR_EVALUATE && value->kind == IR_ASSIGN && value->op == IR_SET &&
               ir_operand(value, 0)->kind == IR_VARIABLE) {
        follow_expr(search, ir_operand(value, 1));
        g_hash_table_add(search->fresh, ir_operand(value, 0)->variable);
    } else if (statement->kind == IR_EVALUATE || statement->kind == IR_RETURN) {
        follow_expr(search, value);
    } else {
        follow_jumps(search, statement);
    }
}

GHashTable *block_find_outliving(IrStmt *body, GHashTable *cycle) {
    g_autoptr(GHashTable) fresh = g_hash_table_new(NULL, NULL);
    Search search = {cycle, fresh, locals_escaping(body)};
    follow(&search, body);
    return search.outliving;
}
