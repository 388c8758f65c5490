/* Removes what nothing reads: a function's parameters and their arguments, and locals.
 *
 * A method of a class without state, such as a cooperative group, ignores `self`. Without that
 * argument its object is no longer pointed to, and the call can be seen to be uniform. */
#include "device/block/passes.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"

void block_prune_arguments(BlockPass *pass, IrExpr **slot, const GPtrArray *all_parameters) {
    IrModule *module = pass->module;
    IrExpr *call = *slot;
    for (guint i = all_parameters->len; i-- > 0;) {
        if (g_ptr_array_find(call->function->parameters, all_parameters->pdata[i], NULL))
            continue;
        IrExpr *argument = g_ptr_array_remove_index(call->operands, i);
        if (block_has_effects(pass, argument))
            *slot = ir_binary(module, IR_COMMA, ir_cast(module, ir_void_type(), argument), *slot);
    }
}

void block_prune_parameters(BlockPass *pass) {
    GPtrArray *parameters = pass->function->parameters;
    g_autoptr(GHashTable) used = locals_used(pass->function->body);
    for (guint i = parameters->len; i-- > 0;)
        if (!g_hash_table_contains(used, parameters->pdata[i]))
            g_ptr_array_remove_index(parameters, i);
}

static void find_write(IrExpr **slot, void *found) {
    *(bool *)found |= locals_stored_by(*slot) != NULL;
}

bool block_has_effects(BlockPass *pass, IrExpr *expr) {
    bool writes = false;
    ir_walk_expr(&expr, &(IrVisitor){.expr = find_write, .data = &writes});
    return writes || (survey_expr(pass->survey, expr) & TRAIT_EFFECTS);
}

typedef struct {
    BlockPass *pass;
    GHashTable *used;
    bool has_changed;
} Pruning;

static bool is_dead(const Pruning *pruning, const IrStmt *statement) {
    if (statement->kind == IR_THREADS)
        return statement->body->statements->len == 0;
    if (statement->kind == IR_DECLARE)
        return locals_is_local(statement->variable) &&
               !g_hash_table_contains(pruning->used, statement->variable) &&
               !block_has_effects(pruning->pass, statement->value);
    if (statement->kind == IR_EVALUATE)
        return !block_has_effects(pruning->pass, statement->value);
    const bool is_empty = statement->kind == IR_EMPTY ||
                          (statement->kind == IR_BLOCK && statement->statements->len == 0);
    return is_empty && !statement->comment && !statement->trailing_comment;
}

static bool holds_only_comments(const IrStmt *loop) {
    for (guint i = 0; i < loop->body->statements->len; i++)
        if (((const IrStmt *)loop->body->statements->pdata[i])->kind != IR_EMPTY)
            return false;
    return true;
}

/* Leaves the loop at `index` empty if it holds only comments, which then follow it. */
static void unwrap_comments(IrStmt *block, guint index) {
    const IrStmt *loop = block->statements->pdata[index];
    if (loop->kind != IR_THREADS || !holds_only_comments(loop))
        return;
    GPtrArray *comments = loop->body->statements;
    while (comments->len)
        g_ptr_array_insert(block->statements, (int)index + 1,
                           g_ptr_array_remove_index(comments, comments->len - 1));
}

static void prune_block(IrStmt *block, void *data) {
    Pruning *pruning = data;
    for (guint i = block->statements ? block->statements->len : 0; i-- > 0;) {
        unwrap_comments(block, i);
        IrStmt *statement = block->statements->pdata[i];
        if (!is_dead(pruning, statement))
            continue;
        pruning->has_changed = true;
        block->is_braceless = false;
        if (statement->comment)
            *statement = (IrStmt){.kind = IR_EMPTY,
                                  .comment = statement->comment,
                                  .follows_blank_line = statement->follows_blank_line};
        else
            g_ptr_array_remove_index(block->statements, i);
    }
}

void block_prune_locals(BlockPass *pass) {
    for (bool has_changed = true; has_changed;) {
        g_autoptr(GHashTable) used = locals_used(pass->function->body);
        Pruning pruning = {pass, used, false};
        ir_walk_stmt(pass->function->body, &(IrVisitor){.stmt = prune_block, .data = &pruning});
        has_changed = pruning.has_changed;
    }
}
