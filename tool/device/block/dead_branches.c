/* Removes the branches that constants rule out, and what follows a jump that is always taken.
 *
 * An instance of a template often has more such code than live code. A compiler would drop it too,
 * but only after it had been traced, inlined and made into thread loops. */
#include "device/block/passes.h"
#include "device/ir/walk.h"
#include "device/passes/ranges.h"

static void find_target(IrStmt *statement, void *found) {
    *(bool *)found |= statement->kind == IR_LABEL || statement->kind == IR_CASE;
}

/* Whether a jump may lead into it. */
static bool has_target(IrStmt *statement) {
    bool found = false;
    ir_walk_stmt(statement, &(IrVisitor){.stmt = find_target, .data = &found});
    return found;
}

static void choose_arm(IrStmt *branch) {
    const Range condition = range_of(NULL, branch->value);
    if (condition.low != condition.high || ir_has_effects(branch->value) ||
        has_target(condition.low ? branch->otherwise : branch->body))
        return;
    const IrStmt *taken = condition.low ? branch->body : branch->otherwise;
    *branch = (IrStmt){.kind = taken ? IR_BLOCK : IR_EMPTY,
                       .origin = branch->origin,
                       .comment = taken ? branch->comment : NULL,
                       .follows_blank_line = taken && branch->follows_blank_line,
                       .statements = taken ? taken->statements : NULL};
}

static bool ends_in_jump(const IrStmt *statement) {
    while (statement->kind == IR_BLOCK && statement->statements->len)
        statement = statement->statements->pdata[statement->statements->len - 1];
    return statement->kind == IR_RETURN || statement->kind == IR_BREAK ||
           statement->kind == IR_CONTINUE || statement->kind == IR_GOTO;
}

static bool has_target_from(const GPtrArray *statements, guint first) {
    for (guint i = first; i < statements->len; i++)
        if (has_target(statements->pdata[i]))
            return true;
    return false;
}

static void remove_from(IrStmt *statement) {
    if (!statement)
        return;
    if (statement->kind == IR_IF)
        choose_arm(statement);
    remove_from(statement->body);
    remove_from(statement->otherwise);
    GPtrArray *parts = statement->statements;
    for (guint i = 0; parts && i < parts->len; i++) {
        remove_from(parts->pdata[i]);
        if (ends_in_jump(parts->pdata[i]) && !has_target_from(parts, i + 1))
            g_ptr_array_set_size(parts, (gint)i + 1);
    }
}

void block_remove_dead_branches(IrFunction *function) { remove_from(function->body); }
