/* Removes scaffolding that C++ needed and a reader of C does not.
 *
 * A call to an accessor such as operator[], or to a library function that only builds a value or
 * forwards to an intrinsic, becomes that expression: `*at(&packet, k)` is `packet.lanes[k]`. An
 * assert's conditional becomes an if. No other function of the author's is touched. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    GHashTable *expansions; /* each function that is replaced, to its expression */
    const IrExpr *call;     /* the one being replaced */
    const IrFunction *function;
} Tidier;

/* The x of `x;`, of `return x;` or of `T v = x; return v;`, where that is the whole body. */
static IrExpr *whole_value(const IrFunction *function) {
    const GPtrArray *statements = function->body->statements;
    if (statements->len < 1 || statements->len > 2)
        return NULL;
    const IrStmt *first = statements->pdata[0], *last = statements->pdata[statements->len - 1];
    const bool is_void_call = first == last && last->kind == IR_EVALUATE &&
                              last->value->type->kind == IR_VOID &&
                              function->result->kind == IR_VOID;
    if ((last->kind != IR_RETURN && !is_void_call) || !last->value || first->comment ||
        first->trailing_comment)
        return NULL;
    if (first == last)
        return last->value;
    const bool returns_it = first->kind == IR_DECLARE && last->value->variable == first->variable;
    return returns_it && first->variable->storage == IR_STORAGE_LOCAL ? first->value : NULL;
}

/* Whether it only names parts of the parameters. Each is then evaluated whatever happens. */
static bool is_path(const IrExpr *expr) {
    switch (expr->kind) {
    case IR_VARIABLE: return expr->variable->storage == IR_STORAGE_PARAMETER;
    case IR_ADDRESS:
    case IR_DECAY:
        if (!edit_base_pointer(ir_operand(expr, 0)))
            return false;
        break;
    case IR_INTEGER_LITERAL:
    case IR_FLOAT_LITERAL:
    case IR_MEMBER:
    case IR_INDEX:
    case IR_DEREFERENCE:
    case IR_CAST: break;
    default: return false;
    }
    for (guint i = 0; i < expr->operands->len; i++)
        if (!is_path(ir_operand(expr, i)))
            return false;
    return true;
}

static bool is_scaffolding(const IrFunction *function, const IrExpr *value) {
    const IrDeclaration *declaration = &function->declaration;
    if (!declaration->is_library) {
        const IrVariable *first = function->parameters->len ? function->parameters->pdata[0] : NULL;
        return first && g_strcmp0(first->declaration.name, "self") == 0 && !declaration->comment &&
               value->kind == IR_ADDRESS && is_path(value);
    }
    /* The author knows CUDA's intrinsics by their names. */
    if (g_str_has_prefix(declaration->name, "__"))
        return false;
    if (value->kind != IR_AGGREGATE && value->kind != IR_INTRINSIC)
        return is_path(value);
    for (guint i = 0; i < value->operands->len; i++)
        if (!is_path(ir_operand(value, i)))
            return false;
    return true;
}

static unsigned count_uses(const IrExpr *expr, const IrVariable *variable) {
    unsigned count = expr->kind == IR_VARIABLE && expr->variable == variable;
    for (guint i = 0; i < expr->operands->len; i++)
        count += count_uses(ir_operand(expr, i), variable);
    return count;
}

/* Whether each argument is still evaluated once, or need not be. */
static bool keeps_evaluations(const IrExpr *call, const IrExpr *value) {
    for (guint i = 0; i < call->operands->len; i++) {
        const unsigned uses = count_uses(value, call->function->parameters->pdata[i]);
        if (uses > 1 || (!uses && ir_has_effects(ir_operand(call, i))))
            return false;
    }
    return true;
}

static void fold_dereference(IrExpr **slot) {
    if ((*slot)->kind != IR_DEREFERENCE)
        return;
    IrExpr *pointer = ir_operand(*slot, 0);
    while (pointer->kind == IR_CAST && pointer->is_implicit)
        pointer = ir_operand(pointer, 0);
    if (pointer->kind != IR_ADDRESS)
        return;
    IrExpr *object = ir_operand(pointer, 0);
    if (ir_same_type(object->type, (*slot)->type) &&
        object->type->is_volatile == (*slot)->type->is_volatile &&
        object->type->is_const <= (*slot)->type->is_const)
        *slot = object;
}

static void substitute(IrExpr **slot, void *data) {
    const IrExpr *call = ((const Tidier *)data)->call;
    guint index = 0;
    if ((*slot)->kind == IR_VARIABLE &&
        g_ptr_array_find(call->function->parameters, (*slot)->variable, &index))
        *slot = ir_operand(call, index);
    else
        fold_dereference(slot);
}

/* An assert names its function with all its parameters, which fills lines of the output. */
static void shorten_assertion(const Tidier *tidier, const IrExpr *expr) {
    if (expr->kind != IR_INTRINSIC || !g_str_equal(expr->intrinsic->name, "__assert_fail"))
        return;
    IrExpr *where = ir_operand(expr, 3);
    while (where->kind == IR_CAST || where->kind == IR_DECAY)
        where = ir_operand(where, 0);
    if (where->kind == IR_STRING) {
        where->text = tidier->function->declaration.name;
        where->integer = strlen(where->text);
    }
}

static void tidy_expression(IrExpr **slot, void *data) {
    Tidier *tidier = data;
    shorten_assertion(tidier, *slot);
    fold_dereference(slot);
    const IrExpr *call = *slot;
    const IrExpr *value =
        call->kind == IR_CALL ? g_hash_table_lookup(tidier->expansions, call->function) : NULL;
    if (!value || !keeps_evaluations(call, value))
        return;
    tidier->call = call;
    *slot = ir_copy_expr(tidier->module, value, NULL);
    ir_walk_expr(slot, &(IrVisitor){.expr = substitute, .data = tidier});
    (*slot)->origin = call->origin;
}

static bool does_nothing(const IrExpr *expr) {
    while (expr->kind == IR_CAST)
        expr = ir_operand(expr, 0);
    return expr->kind == IR_INTEGER_LITERAL || (expr->kind == IR_AGGREGATE && !expr->operands->len);
}

static IrExpr *negate(IrModule *module, IrExpr *condition) {
    if (condition->kind == IR_UNARY && condition->op == IR_NOT)
        return ir_operand(condition, 0);
    if (condition->kind != IR_BINARY ||
        (condition->op != IR_EQUAL && condition->op != IR_NOT_EQUAL))
        return ir_unary(module, IR_NOT, condition);
    condition->op = condition->op == IR_EQUAL ? IR_NOT_EQUAL : IR_EQUAL;
    return condition;
}

static void make_if(IrModule *module, IrStmt *statement) {
    const IrExpr *choice = statement->value;
    IrExpr *condition = ir_operand(choice, 0);
    while (condition->kind == IR_CAST && ir_operand(condition, 0)->type->kind == IR_BOOL)
        condition = ir_operand(condition, 0);
    if (condition->kind == IR_CAST)
        condition->is_implicit = true;
    statement->kind = IR_IF;
    statement->value = negate(module, condition);
    statement->body = ir_block(module);
    statement->body->is_braceless = true;
    ir_append(statement->body, ir_stmt(module, IR_EVALUATE, ir_operand(choice, 2)));
}

static void tidy_block(IrStmt *block, void *module) {
    for (guint i = 0; block->kind == IR_BLOCK && i < block->statements->len; i++) {
        IrStmt *statement = block->statements->pdata[i];
        if (statement->kind != IR_EVALUATE)
            continue;
        if (does_nothing(statement->value)) {
            statement->kind = IR_EMPTY;
            statement->value = NULL;
        } else if (statement->value->kind == IR_CONDITIONAL &&
                   does_nothing(ir_operand(statement->value, 1))) {
            make_if(module, statement);
        }
    }
}

void tidy_scaffolding(IrModule *module) {
    g_autoptr(GHashTable) expansions = g_hash_table_new(NULL, NULL);
    Tidier tidier = {.module = module, .expansions = expansions};
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *function = functions->pdata[i];
        tidier.function = function;
        ir_walk_stmt(function->body, &(IrVisitor){.expr = tidy_expression, .data = &tidier});
        ir_walk_stmt(function->body, &(IrVisitor){.stmt = tidy_block, .data = module});
        IrExpr *value = whole_value(function);
        if (value && is_scaffolding(function, value))
            g_hash_table_insert(expansions, function, value);
    }
}
