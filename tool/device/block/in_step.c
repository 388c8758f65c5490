/* Writes out a converge before each statement and each access that trace.c has marked.
 *
 * What an access needs is worked out before its converge, so that in `s[t] += s[t + 1]` every lane
 * reads before any lane writes. flatten.c then takes these expressions apart. */
#include "device/block/operations.h"
#include "device/block/passes.h"
#include "device/passes/edit.h"

typedef struct {
    BlockPass *pass;
    IrModule *module;
    GHashTable *marks;
    IrStmt *block; /* gains the declarations of temporaries */
} Stepping;

static bool is_marked(const Stepping *stepping, const void *node) {
    return g_hash_table_contains(stepping->marks, node);
}

static IrVariable *temporary(Stepping *stepping, const char *name, const IrType *type) {
    IrVariable *variable = ir_new_variable(
        stepping->module, name, ir_unqualified(stepping->module, type), IR_STORAGE_LOCAL);
    ir_append(stepping->block, ir_declare(stepping->module, variable, NULL));
    return variable;
}

static IrExpr *compute(Stepping *stepping, GPtrArray *steps, const char *name, IrExpr *value) {
    IrModule *module = stepping->module;
    IrVariable *variable = temporary(stepping, name, value->type);
    g_ptr_array_add(steps, ir_assign(module, ir_use(module, variable), value));
    return ir_use(module, variable);
}

/* Leaves the lvalue or the call with operands that neither touch memory nor have effects. */
static void settle_operands(Stepping *stepping, GPtrArray *steps, IrExpr *expr) {
    for (guint i = 0; i < expr->operands->len; i++) {
        IrExpr *operand = ir_operand(expr, i);
        if (expr->kind == IR_MEMBER || expr->kind == IR_DECAY || operand->kind == IR_DECAY)
            settle_operands(stepping, steps, operand);
        else if (survey_expr(stepping->pass->survey, operand) & TRAIT_LOADS ||
                 block_has_effects(stepping->pass, operand))
            expr->operands->pdata[i] = compute(stepping, steps, "operand", operand);
    }
}

static void converge(Stepping *stepping, GPtrArray *steps) {
    g_ptr_array_add(steps, operation_call(stepping->module, OPERATION_CONVERGE, NULL));
}

/* Appends the steps of a store, and returns its value. */
static IrExpr *split_store(Stepping *stepping, GPtrArray *steps, IrExpr *store, bool is_used) {
    IrModule *module = stepping->module;
    IrExpr *target = ir_operand(store, 0), *stored, *result = NULL;
    if (store->op == IR_SET) {
        stored = compute(stepping, steps, "stored", ir_operand(store, 1));
        settle_operands(stepping, steps, target);
    } else {
        if (store->kind == IR_ASSIGN &&
            (is_marked(stepping, target) ||
             block_has_effects(stepping->pass, store->operands->pdata[1])))
            store->operands->pdata[1] = compute(stepping, steps, "operand", ir_operand(store, 1));
        settle_operands(stepping, steps, target);
        if (is_marked(stepping, target))
            converge(stepping, steps);
        stored = compute(stepping, steps, "stored", ir_copy_expr(module, target, NULL));
        store->operands->pdata[0] = ir_copy_expr(module, stored, NULL);
        store->marks = (IrMacroMarks){0};
        if (is_used)
            result = compute(stepping, steps, "result", store);
        else
            g_ptr_array_add(steps, store);
    }
    if (is_marked(stepping, store))
        converge(stepping, steps);
    IrExpr *assignment = ir_assign(module, target, stored);
    if (!is_used)
        return assignment;
    g_ptr_array_add(steps, assignment);
    return result ? result : ir_copy_expr(module, stored, NULL);
}

static void order(Stepping *stepping, IrExpr **slot, bool is_used);

static void order_operands(Stepping *stepping, IrExpr *expr) {
    for (guint i = 0; i < expr->operands->len; i++) {
        if (i == 0 && edit_is_store(expr))
            order_operands(stepping, ir_operand(expr, 0));
        else
            order(stepping, (IrExpr **)&expr->operands->pdata[i], true);
    }
}

static void order(Stepping *stepping, IrExpr **slot, bool is_used) {
    IrExpr *expr = *slot;
    if (!expr)
        return;
    order_operands(stepping, expr);
    const bool is_store = edit_is_store(expr);
    if (!is_marked(stepping, expr) && !(is_store && is_marked(stepping, ir_operand(expr, 0))))
        return;
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    if (is_store) {
        *slot = split_store(stepping, steps, expr, is_used);
    } else {
        settle_operands(stepping, steps, expr);
        converge(stepping, steps);
    }
    for (guint i = steps->len; i-- > 0;)
        *slot = ir_binary(stepping->module, IR_COMMA, steps->pdata[i], *slot);
}

static void order_header(IrStmt *statement, void *stepping) {
    order(stepping, &statement->value, statement->kind != IR_EVALUATE);
    order(stepping, &statement->step, false);
}

static void order_block(Stepping *stepping, IrStmt *block) {
    if (!block)
        return;
    const bool was_braceless = block->is_braceless;
    const GPtrArray *statements = block_take_statements(stepping->pass, block);
    for (guint i = 0; i < statements->len; i++) {
        IrStmt *statement = statements->pdata[i];
        order_block(stepping, statement->kind == IR_BLOCK ? statement : statement->body);
        order_block(stepping, statement->otherwise);
        if (is_marked(stepping, statement))
            ir_append(block, operation_statement(stepping->module, OPERATION_CONVERGE));
        stepping->block = block;
        ir_walk_stmt(statement->start, &(IrVisitor){.stmt = order_header, .data = stepping});
        order_header(statement, stepping);
        ir_append(block, statement);
    }
    block->is_braceless = was_braceless && block->statements->len == 1;
}

void block_keep_warps_in_step(BlockPass *pass, GHashTable *marks) {
    if (g_hash_table_size(marks))
        order_block(&(Stepping){pass, pass->module, marks, NULL}, pass->function->body);
}
