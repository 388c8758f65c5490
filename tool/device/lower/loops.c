// Loops keep their form. What C has no place for in a loop's header moves before the loop, or to
// the start of its body.
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/source.h"
#include "device/lower/statements.h"
#include "device/lower/types.h"
#include "device/lower/variables.h"

static IrExpr *lower_repeated(Lowering *lowering, CXCursor node, bool needs_value) {
    return exists(node) ? emit_repeated(lowering, expr_lower_skippable(lowering, node), needs_value)
                        : NULL;
}

static void emit_exit_test(Lowering *lowering, const Control *loop) {
    IrModule *module = lowering->module;
    variable_declare(lowering, loop->variable);
    if (exists(loop->step) && lowering->frame->scope->cleanups->len > 0)
        lower_unsupported(lowering, "an object with a destructor as the condition of this 'for'");
    IrExpr *condition = emit_value(lowering, expr_lower(lowering, loop->condition));
    IrStmt *test = emit_new(lowering, IR_IF, ir_unary(module, IR_NOT, condition));
    nest_begin(lowering);
    scope_unwind(lowering, lowering->frame->scope->outer->outer);
    emit_new(lowering, IR_BREAK, NULL);
    test->body = scope_pop(lowering);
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

// `do { ... } while (0)` without a jump only makes a macro one statement.
static bool is_macro_wrapper(const IrStmt *loop) {
    const IrExpr *condition = loop->kind == IR_DO ? edit_without_casts(loop->value) : NULL;
    return condition && condition->kind == IR_INTEGER_LITERAL && condition->integer == 0 &&
           !(ir_statement_kinds(loop->body) & (1U << IR_BREAK | 1U << IR_CONTINUE));
}

// A plain variable needs no second name.
static IrExpr *declare_range(Lowering *lowering, CXCursor range) {
    const CXCursor written = lower_unwrap(decl_initializer(range));
    if (node_kind(written) == NODE_DeclRefExpr &&
        !type_is_object_reference(node_type(node_declaration(written))) &&
        ir_is_lvalue(expr_lower(lowering, written)))
        variable_bind(lowering, range, expr_lower(lowering, written));
    else
        variable_declare(lowering, range);
    return variable_use(lowering, range);
}

// Declares a range-for's hidden variables. Over an array, it makes the whole header a count.
static void begin_range(Lowering *lowering, const Control *parts, IrStmt *loop) {
    IrModule *module = lowering->module;
    IrExpr *range = declare_range(lowering, parts->range);
    if (range->type->kind != IR_ARRAY) {
        variable_declare(lowering, parts->begin);
        variable_declare(lowering, parts->end);
        return;
    }
    IrVariable *index =
        ir_new_variable(module, "index", ir_integer_type(4, true), IR_STORAGE_LOCAL);
    *loop = *ir_counting_loop(module, index, 0, edit_count_of(module, range->type), false);
    variable_bind(lowering, parts->begin,
                  value_address(lowering, ir_index(module, range, ir_use(module, index))));
}

static IrStmt *lower_body(Lowering *lowering, const Control *parts) {
    Scope *scope = scope_push(lowering);
    scope->ends_at_break = scope->ends_at_continue = true;
    nest_begin(lowering);
    if (exists(parts->range))
        variable_declare(lowering, parts->variable);
    else if (exists(parts->variable))
        emit_exit_test(lowering, parts);
    IrStmt *block = nest_end_with(lowering, parts->body);
    scope_pop(lowering);
    return block;
}

void loop_lower(Lowering *lowering, CXCursor node, int unroll) {
    const Control parts = node_control(node);
    const bool tests_in_body = exists(parts.variable) && !exists(parts.range);
    const IrStmtKind kind = node_kind(node) == NODE_DoStmt                        ? IR_DO
                            : node_kind(node) == NODE_WhileStmt && !tests_in_body ? IR_WHILE
                                                                                  : IR_FOR;
    IrStmt *loop = ir_stmt(lowering->module, kind, NULL);
    GPtrArray *around = nest_begin(lowering)->statements;
    if (exists(parts.start)) {
        source_claim_comments(lowering, parts.start);
        stmt_lower(lowering, parts.start);
    }
    if (exists(parts.range))
        begin_range(lowering, &parts, loop);
    if (!loop->start) {
        loop->value = tests_in_body ? NULL : lower_repeated(lowering, parts.condition, true);
        loop->step = lower_repeated(lowering, parts.step, false);
    }
    loop->body = lower_body(lowering, &parts);
    loop->unroll = unroll;

    if (kind == IR_FOR && !loop->start)
        adopt_start(lowering, loop, around);
    if (is_macro_wrapper(loop))
        g_ptr_array_extend(around, loop->body->statements, NULL, NULL);
    else
        emit_statement(lowering, loop);
    nest_emit(lowering);
}
