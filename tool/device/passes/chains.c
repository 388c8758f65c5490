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
    GHashTable *chains; /* the steps, as text, to their function */
} Flattener;

static IrVariable *add_operand(IrModule *module, const IrFunction *chain, const IrVariable *model) {
    IrVariable *operand =
        ir_new_variable(module, ir_format(module, "%c", 'a' + chain->parameters->len),
                        ir_unqualified(module, model->type), IR_STORAGE_PARAMETER);
    g_ptr_array_add(chain->parameters, operand);
    return operand;
}

/* `steps` are the calls, outermost first. */
static IrFunction *chain_of(Flattener *flattener, const GPtrArray *steps) {
    IrModule *module = flattener->module;
    const char *key = "";
    IR_FOR_EACH (const IrExpr, link, steps)
        key = ir_format(module, "%s %p", key, (void *)link->function);
    IrFunction *chain = g_hash_table_lookup(flattener->chains, key);
    if (chain)
        return chain;
    const IrFunction *last = ((const IrExpr *)steps->pdata[0])->function;
    chain = ir_new_function(module, "", last->result);
    chain->declaration = last->declaration;
    chain->declaration.stem = last->declaration.name;
    chain->declaration.name = ir_format(module, "%s_of_%u", last->declaration.name, steps->len + 1);
    chain->declaration.comment = chain->declaration.trailing_comment = NULL;
    chain->is_force_inline = last->is_force_inline;
    IrVariable *result = NULL;
    for (guint i = steps->len; i-- > 0;) {
        IrFunction *step = ((const IrExpr *)steps->pdata[i])->function;
        if (!result)
            result = add_operand(module, chain, step->parameters->pdata[0]);
        IrExpr *call =
            IR_PASS(ir_call(module, step), ir_use(module, result),
                    ir_use(module, add_operand(module, chain, step->parameters->pdata[1])));
        if (!i) {
            ir_append(chain->body, ir_stmt(module, IR_RETURN, call));
        } else if (ir_same_type(result->type, call->type)) {
            ir_append(chain->body, ir_stmt(module, IR_EVALUATE,
                                           ir_assign(module, ir_use(module, result), call)));
        } else {
            result = ir_new_variable(module, "result", ir_unqualified(module, call->type),
                                     IR_STORAGE_LOCAL);
            ir_append(chain->body, ir_declare(module, result, call));
        }
    }
    g_hash_table_insert(flattener->chains, (void *)key, chain);
    return chain;
}

/* A library's operators and their chains can come to share one name, so a shorter chain gains too,
 * and so does one of several overloads. An operator is named after its class. */
static bool is_library_operator(const IrExpr *call) {
    const IrDeclaration *declaration = &call->function->declaration;
    return declaration->is_library && !g_str_has_prefix(declaration->name, "cto_") &&
           g_str_has_prefix(declaration->name, call->type->record->declaration.name);
}

static bool is_link(const IrExpr *expr, const IrExpr *whole) {
    if (expr->kind != IR_CALL || expr->operands->len != 2 || !expr->type->record ||
        !expr->type->record->declaration.name || !ir_same_type(expr->type, whole->type))
        return false;
    const IrDeclaration *own = &expr->function->declaration, *last = &whole->function->declaration;
    if (is_library_operator(expr) && is_library_operator(whole))
        return g_str_equal(own->name, last->name);
    return own == last && ir_same_type(expr->type, ir_operand(expr, 0)->type);
}

static void flatten(Flattener *flattener, IrExpr *expr) {
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    for (IrExpr *link = expr; is_link(link, expr) && steps->len + 1 < MOST_OPERANDS;
         link = ir_operand(link, 0))
        g_ptr_array_add(steps, link);
    const guint count = steps->len + 1;
    if (steps->len && count >= (guint)FEWEST_OPERANDS - is_library_operator(expr) &&
        !writes_has_effects(flattener->writes, expr)) {
        expr->function = chain_of(flattener, steps);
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
