/* Brings every meeting of a function to the level of statements.
 *
 * Calls that reach one are inlined. Expressions that hold one are taken apart in C's order of
 * evaluation, with `&&`, `||` and `?:` as branches. Loop headers that hold one move into the body,
 * and a switch that holds one becomes jumps. Code without a meeting stays as it was.
 *
 * The same is done for recursive calls, which are not inlined. */
#include "device/block/passes.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"

/* Nested calls multiply, so a short source can ask for any size. */
enum { MAX_INLINED_STATEMENTS = 200000 };

typedef struct {
    BlockPass *pass;
    IrModule *module;
    unsigned wanted; /* TRAIT_MEETS or TRAIT_RECURSES */
    GHashTable *escaping;
    unsigned inlined_statements;
} Flattening;

static bool meets(const Flattening *flat, const IrExpr *expr) {
    return survey_expr(flat->pass->survey, expr) & flat->wanted;
}

static bool holds_meeting(const Flattening *flat, const IrStmt *statement) {
    return survey_stmt(flat->pass->survey, statement) & flat->wanted;
}

/* Expressions */

static IrExpr *lift(Flattening *flat, IrStmt *block, IrExpr *expr);

static IrVariable *declare(Flattening *flat, IrStmt *block, const char *name, const IrType *type,
                           IrExpr *value) {
    IrVariable *variable =
        ir_new_variable(flat->module, name, ir_unqualified(flat->module, type), IR_STORAGE_LOCAL);
    ir_append(block, ir_declare(flat->module, variable, value));
    return variable;
}

static IrExpr *evaluate_now(Flattening *flat, IrStmt *block, IrExpr *value) {
    return ir_use(flat->module, declare(flat, block, "operand", value->type, value));
}

static void lift_for_effect(Flattening *flat, IrStmt *block, IrExpr *expr) {
    IrExpr *rest = lift(flat, block, expr);
    if (rest && ir_has_effects(rest))
        ir_append(block, ir_stmt(flat->module, IR_EVALUATE, rest));
}

/* Their order no longer matters: sequence.c has seen to that. */
static void lift_operands(Flattening *flat, IrStmt *block, IrExpr *expr) {
    for (guint i = 0; i < expr->operands->len; i++)
        expr->operands->pdata[i] = lift(flat, block, ir_operand(expr, i));
}

static IrStmt *lift_arm(Flattening *flat, IrVariable *result, IrExpr *expr) {
    IrStmt *arm = ir_block(flat->module);
    if (!result) {
        lift_for_effect(flat, arm, expr);
        return arm;
    }
    IrExpr *value = ir_convert(flat->module, result->type, lift(flat, arm, expr));
    ir_append(arm, block_assign(flat->pass, ir_use(flat->module, result), value));
    return arm;
}

static IrExpr *lift_logic(Flattening *flat, IrStmt *block, IrExpr *expr) {
    IrModule *module = flat->module;
    IrExpr *left = ir_convert(module, expr->type, lift(flat, block, ir_operand(expr, 0)));
    IrVariable *result = declare(flat, block, "condition", expr->type, left);
    IrExpr *goes_on = ir_use(module, result);
    if (expr->op == IR_OR)
        goes_on = ir_unary(module, IR_NOT, goes_on);
    ir_append(block, block_if(flat->pass, goes_on, lift_arm(flat, result, ir_operand(expr, 1))));
    return ir_use(module, result);
}

static IrExpr *lift_conditional(Flattening *flat, IrStmt *block, IrExpr *expr) {
    IrExpr *condition = lift(flat, block, ir_operand(expr, 0));
    IrVariable *result =
        expr->type->kind == IR_VOID ? NULL : declare(flat, block, "chosen", expr->type, NULL);
    IrStmt *branch = block_if(flat->pass, condition, lift_arm(flat, result, ir_operand(expr, 1)));
    branch->otherwise = lift_arm(flat, result, ir_operand(expr, 2));
    ir_append(block, branch);
    return result ? ir_use(flat->module, result) : NULL;
}

static IrExpr *make_statement(Flattening *flat, IrStmt *block, IrExpr *expr) {
    if (expr->type->kind != IR_VOID)
        return ir_use(flat->module, declare(flat, block, "received", expr->type, expr));
    ir_append(block, ir_stmt(flat->module, IR_EVALUATE, expr));
    return NULL;
}

/* All operands but the published one are used after other threads have run. */
static IrExpr *lift_meeting(Flattening *flat, IrStmt *block, IrExpr *meeting) {
    for (guint i = 0; i < meeting->operands->len; i++) {
        IrExpr *operand = ir_operand(meeting, i);
        if (i != 1 &&
            (ir_has_effects(operand) || survey_expr(flat->pass->survey, operand) & TRAIT_LOADS))
            meeting->operands->pdata[i] = evaluate_now(flat, block, operand);
    }
    return make_statement(flat, block, meeting);
}

static void count_statement(IrStmt *statement, void *count) {
    (void)statement;
    ++*(unsigned *)count;
}

static IrExpr *lift_call(Flattening *flat, IrStmt *block, IrExpr *call) {
    ir_walk_stmt(call->function->body,
                 &(IrVisitor){.stmt = count_statement, .data = &flat->inlined_statements});
    if (flat->inlined_statements <= MAX_INLINED_STATEMENTS)
        return block_inline(flat->pass, block, call, flat->escaping);
    ir_fail(flat->module, flat->pass->function, call->origin, "block-too-large",
            ir_format(flat->module,
                      "inlining the calls that reach barriers or warp operations gives more than "
                      "%d statements; call them from loops instead",
                      MAX_INLINED_STATEMENTS));
    return call->type->kind == IR_VOID ? NULL : ir_zero(flat->module, call->type);
}

/* Appends what must happen first, and returns the rest, which is NULL if nothing is left of a void
 * expression. */
static IrExpr *lift(Flattening *flat, IrStmt *block, IrExpr *expr) {
    if (!meets(flat, expr))
        return expr;
    const bool is_binary = expr->kind == IR_BINARY;
    if (is_binary && expr->op == IR_COMMA) {
        lift_for_effect(flat, block, ir_operand(expr, 0));
        return lift(flat, block, ir_operand(expr, 1));
    }
    if (is_binary && (expr->op == IR_AND || expr->op == IR_OR) && meets(flat, ir_operand(expr, 1)))
        return lift_logic(flat, block, expr);
    if (expr->kind == IR_CONDITIONAL &&
        (meets(flat, ir_operand(expr, 1)) || meets(flat, ir_operand(expr, 2))))
        return lift_conditional(flat, block, expr);
    if (expr->kind == IR_CAST && expr->type->kind == IR_VOID) {
        lift_for_effect(flat, block, ir_operand(expr, 0));
        return NULL;
    }
    lift_operands(flat, block, expr);
    if (flat->wanted == TRAIT_RECURSES)
        return meets(flat, expr) ? make_statement(flat, block, expr) : expr;
    if (survey_is_meeting(expr))
        return lift_meeting(flat, block, expr);
    return meets(flat, expr) ? lift_call(flat, block, expr) : expr;
}

/* Statements */

static void flatten_statement(Flattening *flat, IrStmt *block, IrStmt *statement);

static void flatten_block(Flattening *flat, IrStmt *block) {
    if (!holds_meeting(flat, block))
        return;
    const GPtrArray *statements = block_take_statements(flat->pass, block);
    for (guint i = 0; i < statements->len; i++)
        flatten_statement(flat, block, statements->pdata[i]);
}

bool block_redirect(IrStmt *statement, IrStmtKind kind, const char *label) {
    if (!statement || survey_is_loop(statement) ||
        (statement->kind == IR_SWITCH && kind == IR_BREAK))
        return false;
    bool found = statement->kind == kind;
    if (found) {
        statement->kind = IR_GOTO;
        statement->label = label;
    }
    found |= block_redirect(statement->body, kind, label);
    found |= block_redirect(statement->otherwise, kind, label);
    for (guint i = 0; statement->statements && i < statement->statements->len; i++)
        found |= block_redirect(statement->statements->pdata[i], kind, label);
    return found;
}

static void leave_unless(Flattening *flat, IrStmt *block, IrExpr *condition) {
    IrExpr *ends = ir_unary(flat->module, IR_NOT, lift(flat, block, condition));
    ir_append(block, block_if(flat->pass, ends, ir_stmt(flat->module, IR_BREAK, NULL)));
}

static void move_header_into_body(Flattening *flat, IrStmt *loop) {
    IrStmt *body = ir_block(flat->module);
    const bool tests_last = loop->kind == IR_DO;
    if (loop->value && !tests_last)
        leave_unless(flat, body, loop->value);
    ir_append(body, loop->body)->is_braceless = false;
    if (tests_last || meets(flat, loop->step)) {
        const char *next = block_new_label(flat->pass, "next_iteration");
        if (block_redirect(loop->body, IR_CONTINUE, next))
            ir_append(body, block_label_statement(flat->pass, IR_LABEL, next));
        if (tests_last)
            leave_unless(flat, body, loop->value);
        else
            lift_for_effect(flat, body, g_steal_pointer(&loop->step));
    }
    loop->kind = IR_FOR;
    loop->value = NULL;
    loop->body = body;
}

static void flatten_loop(Flattening *flat, IrStmt *block, IrStmt *loop) {
    if (holds_meeting(flat, loop->start)) {
        block = ir_append(block, ir_block(flat->module));
        IrStmt *start = g_steal_pointer(&loop->start);
        if (start->kind != IR_BLOCK)
            flatten_statement(flat, block, start);
        for (guint i = 0; start->kind == IR_BLOCK && i < start->statements->len; i++)
            flatten_statement(flat, block, start->statements->pdata[i]);
    }
    flatten_block(flat, loop->body);
    if (meets(flat, loop->value) || meets(flat, loop->step))
        move_header_into_body(flat, loop);
    ir_append(block, loop);
}

typedef struct {
    IrVariable *selector;
    IrStmt *tests;
    const char *fallback;
} Dispatch;

static void label_cases(Flattening *flat, Dispatch *dispatch, IrStmt *statement) {
    if (!statement || statement->kind == IR_SWITCH)
        return;
    IrModule *module = flat->module;
    if (statement->kind == IR_CASE) {
        statement->kind = IR_LABEL;
        statement->label = block_new_label(flat->pass, "case");
        IrExpr *value = g_steal_pointer(&statement->value);
        if (!value) {
            dispatch->fallback = statement->label;
            return;
        }
        IrExpr *matches = ir_binary(module, IR_EQUAL, ir_use(module, dispatch->selector),
                                    ir_convert(module, dispatch->selector->type, value));
        IrStmt *jump = block_label_statement(flat->pass, IR_GOTO, statement->label);
        ir_append(dispatch->tests, block_if(flat->pass, matches, jump));
    }
    label_cases(flat, dispatch, statement->body);
    label_cases(flat, dispatch, statement->otherwise);
    for (guint i = 0; statement->statements && i < statement->statements->len; i++)
        label_cases(flat, dispatch, statement->statements->pdata[i]);
}

static void switch_to_jumps(Flattening *flat, IrStmt *block, IrStmt *choice) {
    const char *end = block_new_label(flat->pass, "end_switch");
    IrStmt *scope = ir_append(block, ir_block(flat->module));
    IrVariable *selector = declare(flat, scope, "selector", choice->value->type, choice->value);
    Dispatch dispatch = {selector, scope, end};
    label_cases(flat, &dispatch, choice->body);
    ir_append(scope, block_label_statement(flat->pass, IR_GOTO, dispatch.fallback));
    const bool breaks = block_redirect(choice->body, IR_BREAK, end);
    flatten_block(flat, choice->body);
    g_ptr_array_extend(scope->statements, choice->body->statements, NULL, NULL);
    if (breaks || dispatch.fallback == end)
        ir_append(block, block_label_statement(flat->pass, IR_LABEL, end));
}

static void flatten_statement(Flattening *flat, IrStmt *block, IrStmt *statement) {
    const guint first = block->statements->len;
    if (!holds_meeting(flat, statement)) {
        ir_append(block, statement);
    } else if (survey_is_loop(statement)) {
        flatten_loop(flat, block, statement);
    } else if (statement->kind == IR_EVALUATE) {
        lift_for_effect(flat, block, statement->value);
    } else if (statement->kind == IR_BLOCK) {
        flatten_block(flat, ir_append(block, statement));
    } else if (statement->kind == IR_ASM) {
        for (guint i = 0; i < statement->assembly->operands->len; i++) {
            IrAsmOperand *operand = statement->assembly->operands->pdata[i];
            operand->value = lift(flat, block, operand->value);
        }
        ir_append(block, statement);
    } else {
        statement->value = lift(flat, block, statement->value);
        if (statement->kind == IR_SWITCH && flat->wanted == TRAIT_MEETS &&
            holds_meeting(flat, statement)) {
            switch_to_jumps(flat, block, statement);
        } else {
            flatten_block(flat, statement->body);
            flatten_block(flat, statement->otherwise);
            ir_append(block, statement);
        }
    }
    block_pass_on_comments(statement, block, first);
}

void block_flatten(BlockPass *pass) {
    g_autoptr(GHashTable) escaping = locals_escaping(pass->function->body);
    Flattening flat = {pass, pass->module, TRAIT_MEETS, escaping, 0};
    flatten_block(&flat, pass->function->body);
}

void block_flatten_recursion(BlockPass *pass) {
    flatten_block(&(Flattening){pass, pass->module, TRAIT_RECURSES, NULL, 0}, pass->function->body);
}
