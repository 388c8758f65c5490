// Loops keep their form. What C has no place for in a loop's header moves before the loop, or to
// the start of its body.
#include "device/lower/context.h"

typedef struct {
    CXCursor start, variable, condition, step, body;
} Loop;

// libclang leaves out the parts that a `for` lacks, so the text says which are there.
static Loop read_for(Lowering *lowering, CXCursor cursor, Loop loop) {
    const Cursors children = lower_children(lowering, cursor);
    CXCursor parts[3];
    unsigned count = 0, written = 0;
    for (unsigned i = 0; i + 1 < children.count; i++) {
        if (children.at[i].kind == CXCursor_VarDecl)
            loop.variable = children.at[i];
        else
            parts[count++] = children.at[i];
    }
    if (count == 3 || count == 0)
        written = count ? 7 : 0;
    else if (stmt_header_parts(lowering, cursor, &written) != 3 ||
             (written & 1) + (written >> 1 & 1) + (written >> 2) != count)
        lower_unsupported(lowering, "a 'for' whose missing parts are hidden by macros");
    CXCursor *slots[] = {&loop.start, &loop.condition, &loop.step};
    for (unsigned i = 0, next = 0; i < G_N_ELEMENTS(slots); i++)
        if (written >> i & 1)
            *slots[i] = parts[next++];
    return loop;
}

static Loop read_loop(Lowering *lowering, CXCursor cursor) {
    const CXCursor none = clang_getNullCursor();
    const Cursors children = lower_children(lowering, cursor);
    Loop loop = {none, none, none, none, children.at[children.count - 1]};
    if (cursor.kind == CXCursor_ForStmt)
        return read_for(lowering, cursor, loop);
    if (cursor.kind == CXCursor_DoStmt)
        return (Loop){none, none, children.at[1], none, children.at[0]};
    loop.condition = children.at[children.count - 2];
    if (children.count == 3)
        loop.variable = children.at[0];
    return loop;
}

static IrExpr *lower_repeated(Lowering *lowering, CXCursor cursor, bool needs_value) {
    if (clang_Cursor_isNull(cursor))
        return NULL;
    lowering->frame->conditional_depth++;
    IrExpr *expr = expr_lower(lowering, cursor);
    lowering->frame->conditional_depth--;
    return emit_repeated(lowering, expr, needs_value);
}

void loop_begin_body(Lowering *lowering, LoopBody *body) {
    scope_push(lowering, &body->loop);
    body->loop.ends_at_break = body->loop.ends_at_continue = true;
    nest_begin(lowering, &body->nest);
}

IrStmt *loop_end_body(Lowering *lowering, LoopBody *body, CXCursor written) {
    stmt_lower_contents(lowering, written);
    IrStmt *block = nest_end(lowering, &body->nest);
    scope_pop(lowering);
    const IrStmt *only = block->statements->len == 1 ? block->statements->pdata[0] : NULL;
    block->is_braceless = written.kind != CXCursor_CompoundStmt && only && only->kind != IR_DECLARE;
    return block;
}

static void emit_exit_test(Lowering *lowering, const Loop *loop) {
    IrModule *module = lowering->module;
    variable_declare(lowering, loop->variable);
    if (lowering->frame->scope->cleanups->len > 0)
        lower_unsupported(lowering, "an object with a destructor as a loop's condition");
    IrExpr *condition = emit_value(lowering, expr_lower(lowering, loop->condition));
    IrStmt *test =
        emit_statement(lowering, ir_stmt(module, IR_IF, ir_unary(module, IR_NOT, condition)));
    test->body = ir_block(module);
    ir_append(test->body, ir_stmt(module, IR_BREAK, NULL));
}

// Moves the block's statements into the loop's header, if C allows them there.
static void adopt_start(Lowering *lowering, IrStmt *loop, GPtrArray *statements) {
    const IrStmt *first = statements->len ? statements->pdata[0] : NULL;
    bool fits = first && !lowering->frame->scope->cleanups->len;
    for (guint i = 0; fits && i < statements->len; i++) {
        const IrStmt *statement = statements->pdata[i];
        if (statement->kind == IR_DECLARE && statement->variable->storage == IR_STORAGE_LOCAL)
            fits =
                i == 0 || (statement->variable->type->kind < IR_POINTER &&
                           ir_same_type(statement->variable->type, first->variable->type) &&
                           statement->variable->type->is_const == first->variable->type->is_const);
        else
            fits = statement->kind == IR_EVALUATE && statements->len == 1;
    }
    if (!fits)
        return;
    loop->start = statements->len == 1 ? statements->pdata[0] : ir_block(lowering->module);
    if (statements->len > 1)
        g_ptr_array_extend(loop->start->statements, statements, NULL, NULL);
    g_ptr_array_set_size(statements, 0);
}

void loop_emit(Lowering *lowering, Nest *around, IrStmt *loop) {
    if (loop->kind == IR_FOR && !loop->start)
        adopt_start(lowering, loop, around->block->statements);
    emit_statement(lowering, loop);
    nest_emit(lowering, around);
}

// `do { ... } while (0)` only makes a macro one statement.
static bool is_macro_wrapper(const IrStmt *loop) {
    const IrExpr *condition = loop->value;
    while (condition && condition->kind == IR_CAST)
        condition = ir_operand(condition, 0);
    return loop->kind == IR_DO && condition->kind == IR_INTEGER_LITERAL && condition->integer == 0;
}

static void note_jump(IrStmt *statement, void *has_jump) {
    *(bool *)has_jump |= statement->kind == IR_BREAK || statement->kind == IR_CONTINUE;
}

void loop_lower(Lowering *lowering, CXCursor cursor, int unroll) {
    if (cursor.kind == CXCursor_CXXForRangeStmt) {
        range_for_lower(lowering, cursor, unroll);
        return;
    }
    const Loop loop = read_loop(lowering, cursor);
    const bool has_variable = !clang_Cursor_isNull(loop.variable);
    const IrStmtKind kind = cursor.kind == CXCursor_DoStmt                       ? IR_DO
                            : cursor.kind == CXCursor_WhileStmt && !has_variable ? IR_WHILE
                                                                                 : IR_FOR;
    IrStmt *statement = ir_stmt(lowering->module, kind, NULL);
    statement->unroll = unroll;
    Nest around;
    nest_begin(lowering, &around);
    if (!clang_Cursor_isNull(loop.start)) {
        source_claim_comments(lowering, loop.start);
        stmt_lower(lowering, loop.start);
    }
    if (!has_variable)
        statement->value = lower_repeated(lowering, loop.condition, true);
    statement->step = lower_repeated(lowering, loop.step, false);
    LoopBody body;
    loop_begin_body(lowering, &body);
    if (has_variable)
        emit_exit_test(lowering, &loop);
    statement->body = loop_end_body(lowering, &body, loop.body);

    bool has_jump = false;
    if (is_macro_wrapper(statement))
        ir_walk_stmt(statement->body, &(IrVisitor){.stmt = note_jump, .data = &has_jump});
    if (is_macro_wrapper(statement) && !has_jump) {
        g_ptr_array_extend(around.block->statements, statement->body->statements, NULL, NULL);
        nest_emit(lowering, &around);
    } else {
        loop_emit(lowering, &around, statement);
    }
}
