/* Makes a loop of the calls by which a function ends in itself, as nvcc does, so that they take no
 * frames. From inside another loop, such a call is a goto. A function that may point to its own
 * locals is left alone. */
#include "device/block/passes.h"
#include "device/passes/edit.h"
#include "device/passes/locals.h"

/* What the function does from some point on. */
typedef struct {
    bool only_returns;
    const IrVariable *result; /* NULL for no value */
} Rest;

typedef struct {
    BlockPass *pass;
    const char *start; /* NULL until a call jumps there */
} Looping;

static const IrVariable *local_named(const IrExpr *expr) {
    return expr->kind == IR_VARIABLE && locals_is_local(expr->variable) ? expr->variable : NULL;
}

/* The value that the statement hands to `rest` as the function's result, or NULL. */
static const IrExpr *value_for(const IrStmt *statement, Rest rest) {
    const IrExpr *value = statement->value;
    if (statement->kind == IR_RETURN)
        return value;
    if (!rest.only_returns || !value)
        return NULL;
    if (statement->kind == IR_DECLARE)
        return statement->variable == rest.result ? value : NULL;
    if (statement->kind != IR_EVALUATE)
        return NULL;
    if (!rest.result)
        return value->kind == IR_CALL ? value : NULL;
    const bool sets_result = value->kind == IR_ASSIGN && value->op == IR_SET &&
                             local_named(ir_operand(value, 0)) == rest.result;
    return sets_result ? ir_operand(value, 1) : NULL;
}

static bool is_needed_later(IrModule *module, const IrExpr *call, guint index) {
    const IrExpr *parameter = ir_use(module, call->function->parameters->pdata[index]);
    bool is_needed = ir_has_effects(ir_operand(call, index));
    for (guint i = index + 1; i < call->operands->len; i++)
        is_needed |= ir_contains(ir_operand(call, i), parameter);
    return is_needed;
}

/* No parameter changes while an argument still needs it. */
static void append_jump(Looping *looping, IrStmt *block, const IrExpr *call) {
    BlockPass *pass = looping->pass;
    IrModule *module = pass->module;
    GPtrArray *stores = ir_list(module);
    for (guint i = 0; i < call->operands->len; i++) {
        IrVariable *parameter = pass->function->parameters->pdata[i];
        if (local_named(ir_operand(call, i)) == parameter)
            continue;
        const bool waits = is_needed_later(module, call, i) || parameter->type->record;
        parameter->type = ir_unqualified(module, parameter->type);
        if (!waits) {
            ir_append(block, block_assign(pass, ir_use(module, parameter), ir_operand(call, i)));
            continue;
        }
        IrVariable *next =
            ir_new_variable(module, ir_format(module, "next_%s", parameter->declaration.name),
                            parameter->type, IR_STORAGE_LOCAL);
        ir_append(block, ir_declare(module, next, ir_operand(call, i)));
        g_ptr_array_add(stores,
                        block_assign(pass, ir_use(module, parameter), ir_use(module, next)));
    }
    g_ptr_array_extend(block->statements, stores, NULL, NULL);
    if (!looping->start)
        looping->start = block_new_label(pass, "tail_call");
    ir_append(block, block_label_statement(pass, IR_GOTO, looping->start));
}

/* Goes backwards. The statements between the one at hand and `end` only pass on the result. */
static void replace_in(Looping *looping, IrStmt *block, Rest rest) {
    if (!block)
        return;
    IrModule *module = looping->pass->module;
    const IrFunction *function = looping->pass->function;
    for (guint end = block->statements->len, i = end; i-- > 0;) {
        IrStmt *statement = block->statements->pdata[i];
        const IrExpr *value = value_for(statement, rest);
        if (statement->kind == IR_RETURN)
            end = i + 1;
        if (value && !ir_same_type(ir_unqualified(module, value->type),
                                   ir_unqualified(module, function->result))) {
            rest = (Rest){0};
        } else if (value && value->kind == IR_CALL && value->function == function) {
            IrStmt *jump = ir_block(module);
            append_jump(looping, jump, value);
            g_ptr_array_remove_range(block->statements, i, end - i);
            for (guint j = 0; j < jump->statements->len; j++)
                g_ptr_array_insert(block->statements, (gint)(i + j), jump->statements->pdata[j]);
            block_pass_on_comments(statement, block, i);
            block->is_braceless = false;
            rest = (Rest){0};
        } else if (value ? local_named(value) != NULL : statement->kind == IR_RETURN) {
            rest = (Rest){true, value ? value->variable : NULL};
        } else if (statement->kind != IR_EMPTY) {
            const bool goes_on = statement->kind == IR_BLOCK || statement->kind == IR_IF;
            replace_in(looping, statement->kind == IR_BLOCK ? statement : statement->body,
                       goes_on ? rest : (Rest){0});
            replace_in(looping, statement->otherwise, rest);
            rest = (Rest){0};
        }
    }
}

/* Makes a `continue` of each jump to `start` that is in no loop. Returns whether others are left.
 */
static bool continue_at(IrStmt *statement, const char *start, bool is_in_loop) {
    if (!statement)
        return false;
    if (statement->kind == IR_GOTO && statement->label == start) {
        statement->kind = is_in_loop ? IR_GOTO : IR_CONTINUE;
        return is_in_loop;
    }
    is_in_loop |= statement->kind >= IR_WHILE && statement->kind <= IR_FOR;
    bool is_left = continue_at(statement->body, start, is_in_loop);
    is_left |= continue_at(statement->otherwise, start, is_in_loop);
    for (guint i = 0; statement->statements && i < statement->statements->len; i++)
        is_left |= continue_at(statement->statements->pdata[i], start, is_in_loop);
    return is_left;
}

static IrStmt *last_of(const IrStmt *block) {
    const GPtrArray *statements = block->statements;
    return statements->len ? statements->pdata[statements->len - 1] : NULL;
}

static bool may_end(const IrStmt *statement) {
    if (statement && statement->kind == IR_BLOCK)
        return may_end(last_of(statement));
    if (statement && statement->kind == IR_IF)
        return may_end(statement->body) || may_end(statement->otherwise);
    return !statement || (statement->kind != IR_RETURN && statement->kind != IR_CONTINUE);
}

bool block_loop_tail_calls(BlockPass *pass) {
    IrFunction *function = pass->function;
    g_autoptr(GHashTable) escaping = locals_escaping(function->body);
    Looping looping = {pass, NULL};
    if (g_hash_table_size(escaping) == 0)
        replace_in(&looping, function->body, (Rest){function->result->kind == IR_VOID, NULL});
    if (!looping.start)
        return false;
    IrStmt *body = ir_block(pass->module), *loop = ir_stmt(pass->module, IR_FOR, NULL);
    loop->body = function->body;
    GPtrArray *statements = loop->body->statements;
    while (((IrStmt *)statements->pdata[0])->kind == IR_DECLARE_CONSTANT)
        ir_append(body, g_ptr_array_remove_index(statements, 0));
    if (continue_at(loop->body, looping.start, false))
        ir_append(body, block_label_statement(pass, IR_LABEL, looping.start));
    if (may_end(loop->body))
        ir_append(loop->body, ir_stmt(pass->module, IR_BREAK, NULL));
    else if (last_of(loop->body)->kind == IR_CONTINUE && !last_of(loop->body)->comment)
        g_ptr_array_remove_index(statements, statements->len - 1);
    ir_append(body, loop);
    function->body = body;
    return true;
}
