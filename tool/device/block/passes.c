/* Small pieces of IR that several of the block passes make. */
#include "device/block/passes.h"

#include "device/block/operations.h"
#include "device/ir/build.h"

const char *block_new_label(BlockPass *pass, const char *stem) {
    return ir_format(pass->module, "%s_%u", stem, ++pass->label_count);
}

IrStmt *block_label_statement(BlockPass *pass, IrStmtKind kind, const char *label) {
    IrStmt *statement = ir_stmt(pass->module, kind, NULL);
    statement->label = label;
    return statement;
}

IrStmt *block_if(BlockPass *pass, IrExpr *condition, IrStmt *statement) {
    IrStmt *branch = ir_stmt(pass->module, IR_IF, condition);
    branch->body = statement;
    if (statement->kind != IR_BLOCK) {
        branch->body = ir_block(pass->module);
        branch->body->is_braceless = true;
        ir_append(branch->body, statement);
    }
    return branch;
}

IrStmt *block_assign(BlockPass *pass, IrExpr *lvalue, IrExpr *value) {
    return ir_stmt(pass->module, IR_EVALUATE, ir_assign(pass->module, lvalue, value));
}

IrStmt *block_append_threads(BlockPass *pass, IrStmt *block) {
    IrStmt *loop = ir_append(block, ir_stmt(pass->module, IR_THREADS, NULL));
    loop->body = ir_block(pass->module);
    return loop->body;
}

void block_append_meet(BlockPass *pass, IrStmt *block) {
    if (pass->target == TARGET_C)
        return;
    const GPtrArray *statements = block->statements;
    const IrStmt *last = statements->len ? statements->pdata[statements->len - 1] : NULL;
    if (!last || last->kind != IR_EVALUATE || !operation_is(last->value, OPERATION_MEET))
        ir_append(block, operation_statement(pass->module, OPERATION_MEET));
}

GPtrArray *block_take_statements(BlockPass *pass, IrStmt *block) {
    GPtrArray *statements = block->statements;
    block->statements = ir_list(pass->module);
    block->is_braceless = false;
    return statements;
}

void block_pass_on_comments(IrStmt *statement, const IrStmt *block, guint first) {
    if (first >= block->statements->len || block->statements->pdata[first] == statement)
        return;
    IrStmt *heir = block->statements->pdata[first];
    heir->comment = g_steal_pointer(&statement->comment);
    heir->follows_blank_line = statement->follows_blank_line;
    statement->follows_blank_line = false;
}
