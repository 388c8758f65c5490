/* Flattens a long chain of one overloaded operator, which as calls would nest as deep as it is
 * long.
 *
 * `add(add(add(a, b), c), d)` becomes `add_of_4(a, b, c, d)`, a function that makes those same
 * calls. Neither the operator nor its operands may have an effect. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"
#include "device/passes/writes.h"

enum { FEWEST_OPERANDS = 4, MOST_OPERANDS = 26 };

typedef struct {
    IrModule *module;
    GHashTable *writes;
    GHashTable *chains; /* an operator and a count, as text, to its function */
} Flattener;

static IrFunction *chain_of(Flattener *flattener, IrFunction *step, guint count) {
    IrModule *module = flattener->module;
    const char *key = ir_format(module, "%p %u", (void *)step, count);
    IrFunction *chain = g_hash_table_lookup(flattener->chains, key);
    if (chain)
        return chain;
    chain = ir_new_function(module, "", step->result);
    chain->declaration = step->declaration;
    chain->declaration.name = ir_format(module, "%s_of_%u", step->declaration.name, count);
    chain->declaration.comment = chain->declaration.trailing_comment = NULL;
    chain->is_force_inline = step->is_force_inline;
    IrVariable *first = NULL;
    for (guint i = 0; i < count; i++) {
        const IrVariable *model = step->parameters->pdata[i > 0];
        IrVariable *operand =
            ir_new_variable(module, ir_format(module, "%c", 'a' + i),
                            ir_unqualified(module, model->type), IR_STORAGE_PARAMETER);
        g_ptr_array_add(chain->parameters, operand);
        if (!first) {
            first = operand;
            continue;
        }
        IrExpr *call =
            IR_PASS(ir_call(module, step), ir_use(module, first), ir_use(module, operand));
        ir_append(chain->body, i + 1 == count
                                   ? ir_stmt(module, IR_RETURN, call)
                                   : ir_stmt(module, IR_EVALUATE,
                                             ir_assign(module, ir_use(module, first), call)));
    }
    g_hash_table_insert(flattener->chains, (void *)key, chain);
    return chain;
}

static bool is_link(const IrExpr *expr, const IrFunction *step) {
    return expr->kind == IR_CALL && expr->function == step && expr->operands->len == 2 &&
           expr->type->record && ir_same_type(expr->type, ir_operand(expr, 0)->type);
}

static void flatten(Flattener *flattener, IrExpr *expr) {
    IrFunction *step = expr->function;
    guint count = 1;
    for (const IrExpr *link = expr; is_link(link, step) && count < MOST_OPERANDS;
         link = ir_operand(link, 0))
        count++;
    if (count >= FEWEST_OPERANDS && !writes_has_effects(flattener->writes, expr)) {
        expr->function = chain_of(flattener, step, count);
        while (expr->operands->len < count) {
            const IrExpr *link = ir_operand(expr, 0);
            expr->operands->pdata[0] = ir_operand(link, 1);
            g_ptr_array_insert(expr->operands, 0, ir_operand(link, 0));
        }
    }
    IR_FOR_EACH (IrExpr, operand, expr->operands)
        flatten(flattener, operand);
}

static void flatten_statement(IrStmt *statement, void *flattener) {
    if (statement->value)
        flatten(flattener, statement->value);
}

void chains_flatten(IrModule *module) {
    g_autoptr(GHashTable) writes = writes_create_cache();
    g_autoptr(GHashTable) chains = g_hash_table_new(g_str_hash, g_str_equal);
    Flattener flattener = {module, writes, chains};
    edit_walk_functions(edit_live_functions(module),
                        &(IrVisitor){.stmt = flatten_statement, .data = &flattener});
}
