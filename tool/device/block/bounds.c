/* Turns a thread loop's opening test of an index against a bound into the loop's own bound. A
 * vector loop then needs no masks, which some processors lack and others store through slowly.
 *
 *     int i = first + threadIdx.x;   if (i < n) ...   runs only for threadIdx.x < n - first
 */
#include "device/block/passes.h"
#include "device/passes/edit.h"

typedef struct {
    BlockPass *pass;
    IrStmt *loop;
    GHashTable *declared; /* the loop's locals so far, to their initializers */
    bool reads_declared;
} Bounding;

static void find_declared(IrExpr **slot, void *data) {
    Bounding *bounding = data;
    bounding->reads_declared |= g_hash_table_contains(bounding->declared, (*slot)->variable);
}

static bool is_known_before_loop(Bounding *bounding, IrExpr *expr) {
    bounding->reads_declared = false;
    ir_walk_expr(&expr, &(IrVisitor){.expr = find_declared, .data = bounding});
    return !bounding->reads_declared && !survey_expr(bounding->pass->survey, expr) &&
           !block_has_effects(bounding->pass, expr);
}

static bool is_signed_thread_index(const IrExpr *expr) {
    const IrExpr *index = expr->kind == IR_CAST ? ir_operand(expr, 0) : expr;
    return ir_same_type(expr->type, ir_integer_type(4, true)) && index->kind == IR_INTRINSIC &&
           g_str_equal(index->intrinsic->name, "threadIdx.x");
}

/* Takes from `bound` each term of `sum` but threadIdx.x. NULL if the sum has another form. */
static IrExpr *subtract_terms(Bounding *bounding, IrExpr *bound, const IrExpr *sum) {
    if (is_signed_thread_index(sum))
        return bound;
    if (sum->kind != IR_BINARY || sum->op != IR_ADD ||
        !ir_same_type(sum->type, ir_integer_type(4, true)))
        return NULL;
    IrModule *module = bounding->pass->module;
    const guint known = is_known_before_loop(bounding, ir_operand(sum, 1));
    if (!is_known_before_loop(bounding, ir_operand(sum, known)))
        return NULL;
    IrExpr *term =
        ir_convert(module, bound->type, ir_copy_expr(module, ir_operand(sum, known), NULL));
    return subtract_terms(bounding, ir_binary(module, IR_SUBTRACT, bound, term),
                          ir_operand(sum, !known));
}

/* Sets the loop's bound if `test` is `index op bound`. */
static bool take_bound(Bounding *bounding, const IrExpr *test, IrOperator op) {
    if (test->kind != IR_BINARY || test->op != op)
        return false;
    const IrExpr *index = ir_operand(test, 0);
    IrExpr *bound = ir_operand(test, 1);
    if (index->type->kind != IR_INTEGER || !index->type->is_signed)
        return false;
    if (index->kind == IR_CAST && index->type->size == 8)
        index = ir_operand(index, 0);
    const IrExpr *sum = g_hash_table_lookup(bounding->declared, index->variable);
    if (!sum || !is_known_before_loop(bounding, bound))
        return false;
    bound = ir_convert(bounding->pass->module, ir_integer_type(8, true), bound);
    bounding->loop->value = subtract_terms(bounding, bound, sum);
    return bounding->loop->value;
}

/* Removes the first term that gives a bound from a chain of `joint`, and says if there was one. A
 * chain that had no other becomes NULL. */
static bool take_term(Bounding *bounding, IrExpr **chain, IrOperator joint, IrOperator op) {
    IrExpr *whole = *chain;
    if (take_bound(bounding, whole, op)) {
        *chain = NULL;
        return true;
    }
    for (guint i = 0; whole->kind == IR_BINARY && whole->op == joint && i < 2; i++) {
        if (!take_term(bounding, (IrExpr **)&whole->operands->pdata[i], joint, op))
            continue;
        if (!ir_operand(whole, i))
            *chain = ir_operand(whole, !i);
        return true;
    }
    return false;
}

static bool only_skips(const IrStmt *branch) {
    const GPtrArray *statements = branch->body->statements;
    return statements->len == 1 && ((const IrStmt *)statements->pdata[0])->kind == IR_CONTINUE;
}

static void unwrap(GPtrArray *statements, guint index) {
    IrStmt *branch = statements->pdata[index];
    const GPtrArray *parts = only_skips(branch) ? NULL : branch->body->statements;
    *branch = (IrStmt){.kind = IR_EMPTY, .comment = branch->comment};
    for (guint i = 0; parts && i < parts->len; i++)
        g_ptr_array_add(statements, parts->pdata[i]);
}

/* All that comes before the test must be without effect, since some threads no longer run it. */
static void bound_loop(IrStmt *loop, void *pass) {
    if (loop->kind != IR_THREADS)
        return;
    g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
    Bounding bounding = {pass, loop, declared, false};
    GPtrArray *statements = loop->body->statements;
    for (guint i = 0; i < statements->len; i++) {
        IrStmt *statement = statements->pdata[i];
        if (block_has_effects(pass, statement->value))
            return;
        if (statement->kind == IR_DECLARE)
            g_hash_table_insert(declared, statement->variable, statement->value);
        if (statement->kind == IR_DECLARE || statement->kind == IR_EMPTY)
            continue;
        if (statement->kind != IR_IF || statement->otherwise ||
            (!only_skips(statement) && i + 1 < statements->len))
            return;
        const bool skips = only_skips(statement);
        if (take_term(&bounding, &statement->value, skips ? IR_OR : IR_AND,
                      skips ? IR_GREATER_EQUAL : IR_LESS)) {
            if (!statement->value)
                unwrap(statements, i);
            return;
        }
    }
}

void block_bound_loops(BlockPass *pass) {
    ir_walk_stmt(pass->function->body, &(IrVisitor){.stmt = bound_loop, .data = pass});
}
