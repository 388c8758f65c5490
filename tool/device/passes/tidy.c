/* Removes scaffolding that C++ needed and a reader of C does not.
 *
 * A call to an accessor such as operator[], or to a library function that only builds a value or
 * forwards to an intrinsic, becomes that expression: `*at(&packet, k)` is `packet.lanes[k]`. So
 * does a library's accessor whose checks and choices fall away with a literal index. An assert's
 * conditional becomes an if. No other function of the author's is touched. */
#include "device/passes/edit.h"
#include "device/passes/locals.h"
#include "device/passes/passes.h"
#include "device/passes/ranges.h"
#include "device/passes/writes.h"

typedef struct {
    IrModule *module;
    GHashTable *expansions; /* each function that is replaced, to its expression */
    const IrExpr *call;     /* the one being replaced */
    const IrFunction *function;
    GHashTable *writes;
    GHashTable *escaping; /* the function's locals that a pointer may lead to */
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
    case IR_INTRINSIC: return !expr->operands->len && expr->intrinsic->effect < EFFECT_MEMORY;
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
    /* The operators of CUDA's classes, such as half, lead to those too. */
    const bool forwards = value->kind == IR_CALL && g_str_has_prefix(declaration->name, "cto_") &&
                          g_str_has_prefix(value->function->declaration.name, "__");
    if (value->kind != IR_AGGREGATE && value->kind != IR_INTRINSIC && !forwards)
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

static bool loads(const IrExpr *expr, bool is_read) {
    for (guint i = 0; i < expr->operands->len; i++)
        if (loads(ir_operand(expr, i), edit_reads_operand(expr, i, is_read)))
            return true;
    return is_read && (expr->kind == IR_DEREFERENCE || expr->kind == IR_INDEX);
}

static bool changes_memory(const Tidier *tidier, const IrExpr *expr) {
    IR_FOR_EACH (IrExpr, operand, expr->operands)
        if (changes_memory(tidier, operand))
            return true;
    const IrVariable *local = locals_stored_by(expr);
    if (local)
        return !edit_is_temporary(local) && g_hash_table_contains(tidier->escaping, local);
    return writes_acts(tidier->writes, expr);
}

/* A callee reads memory after all its arguments are worked out, but `v.cells[grow(&v)]` may read
 * `v.cells` first. */
static bool keeps_order(const Tidier *tidier, const IrExpr *call, const IrExpr *value) {
    if (call->operands->len < 2 || !loads(value, true))
        return true;
    IR_FOR_EACH (IrExpr, argument, call->operands)
        if (changes_memory(tidier, argument))
            return false;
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

static void substitute_literal(IrExpr **slot, void *data) {
    const Tidier *tidier = data;
    guint index = 0;
    if ((*slot)->kind != IR_VARIABLE ||
        !g_ptr_array_find(tidier->call->function->parameters, (*slot)->variable, &index))
        return;
    const IrExpr *argument = ir_operand(tidier->call, index);
    if (!ir_has_kind(argument, ~(1U << IR_INTEGER_LITERAL | 1U << IR_CAST)))
        *slot = ir_copy_expr(tidier->module, argument, NULL);
}

/* An accessor's `int` parameter leaves `v.lanes[(int)k]`. No index of such an array is negative. */
static void uncover_index(const IrExpr *expr) {
    if (expr->kind != IR_INDEX || ir_operand(expr, 0)->kind != IR_DECAY)
        return;
    const IrExpr *array = ir_operand(ir_operand(expr, 0), 0), *index = ir_operand(expr, 1);
    if (array->kind == IR_MEMBER && array->type->count > 1 && index->kind == IR_CAST &&
        index->is_implicit && index->type->size == 4 &&
        ir_same_type(ir_operand(index, 0)->type, ir_integer_type(4, false)))
        expr->operands->pdata[1] = ir_operand(index, 0);
}

static void substitute(IrExpr **slot, void *data) {
    const IrExpr *call = ((const Tidier *)data)->call;
    guint index = 0;
    if ((*slot)->kind == IR_VARIABLE &&
        g_ptr_array_find(call->function->parameters, (*slot)->variable, &index))
        *slot = ir_operand(call, index);
    else
        fold_dereference(slot);
    uncover_index(*slot);
}

/* What `expr` of the callee is in the call at hand, if its literal arguments settle that. */
static bool find_number(Tidier *tidier, const IrExpr *expr, Bound *number) {
    if (ir_has_effects(expr) || ir_has_kind(expr, 1 << IR_CONSTANT))
        return false;
    IrExpr *copy = ir_copy_expr(tidier->module, expr, NULL);
    ir_walk_expr(&copy, &(IrVisitor){.expr = substitute_literal, .data = tidier});
    const Range range = range_of(NULL, copy);
    *number = range.low;
    return range.low == range.high;
}

static const IrExpr *find_result(Tidier *tidier, const IrStmt *block, guint first);

static const IrExpr *find_case_result(Tidier *tidier, const IrStmt *choice) {
    Bound number = 0, label = 0;
    if (!find_number(tidier, choice->value, &number))
        return NULL;
    const GPtrArray *statements = choice->body->statements;
    for (guint i = 0; i < statements->len; i++) {
        const IrStmt *statement = statements->pdata[i];
        if (statement->kind == IR_CASE && statement->value &&
            find_number(tidier, statement->value, &label) && label == number)
            return find_result(tidier, choice->body, i);
    }
    return NULL;
}

/* What the call at hand returns, if it does nothing else on its way there. */
static const IrExpr *find_result(Tidier *tidier, const IrStmt *block, guint first) {
    for (guint i = first; i < block->statements->len; i++) {
        const IrStmt *statement = block->statements->pdata[i];
        Bound condition = 0;
        if (statement->kind == IR_RETURN)
            return statement->value;
        if (statement->kind == IR_SWITCH)
            return find_case_result(tidier, statement);
        const bool is_skipped = statement->kind == IR_IF && !statement->otherwise &&
                                find_number(tidier, statement->value, &condition) && !condition;
        if (!is_skipped && statement->kind != IR_EMPTY && statement->kind != IR_CASE)
            break;
    }
    return NULL;
}

static const IrExpr *expansion_of(Tidier *tidier, const IrExpr *call) {
    tidier->call = call;
    const IrFunction *callee = call->function;
    const IrExpr *value = g_hash_table_lookup(tidier->expansions, callee);
    if (value || !callee->declaration.is_library || callee->result->kind != IR_POINTER)
        return value;
    value = find_result(tidier, callee->body, 0);
    return value && is_path(value) ? value : NULL;
}

/* `(dim3){a, b, c}.y` is `b`. */
static void fold_member(IrModule *module, IrExpr **slot) {
    const IrExpr *whole = (*slot)->kind == IR_MEMBER ? ir_operand(*slot, 0) : NULL;
    if (!whole || whole->kind != IR_AGGREGATE || whole->field || ir_has_effects(whole) ||
        (*slot)->type->kind >= IR_POINTER)
        return;
    const unsigned index = edit_field_index(whole->type->record, (*slot)->field);
    if (index < whole->operands->len)
        *slot = ir_convert(module, (*slot)->type, ir_operand(whole, index));
}

/* An assert names its function with all its parameters, which fills lines of the output. */
static void shorten_assertion(const Tidier *tidier, const IrExpr *expr) {
    if (expr->kind != IR_INTRINSIC || !g_str_equal(expr->intrinsic->name, "__assert_fail"))
        return;
    IrExpr *line = ir_operand(expr, 2);
    while (line->kind == IR_CAST)
        line = ir_operand(line, 0);
    if (line->kind == IR_INTEGER_LITERAL)
        expr->operands->pdata[2] = ir_int(tidier->module, (int)line->integer);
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
    fold_member(tidier->module, slot);
    const IrExpr *call = *slot;
    const IrExpr *value = call->kind == IR_CALL ? expansion_of(tidier, call) : NULL;
    if (!value || !keeps_evaluations(call, value) || !keeps_order(tidier, call, value))
        return;
    *slot = ir_copy_expr(tidier->module, value, NULL);
    ir_walk_expr(slot, &(IrVisitor){.expr = substitute, .data = tidier});
    (*slot)->origin = call->origin;
}

/* An empty variadic template, whose one use is to keep a compiler from calling variables unused. */
static bool only_mentions(const IrExpr *call) {
    const IrFunction *callee = call->function;
    const char *arguments = callee->declaration.template_arguments;
    bool is_idle = !callee->failure && !callee->body->statements->len && arguments &&
                   strstr(arguments, "_count=");
    for (guint i = 0; is_idle && i < call->operands->len; i++)
        is_idle = !ir_has_effects(ir_operand(call, i));
    return is_idle;
}

static bool does_nothing(const IrExpr *expr) {
    expr = edit_without_casts(expr);
    if (expr->kind == IR_CALL)
        return only_mentions(expr);
    return expr->kind == IR_INTEGER_LITERAL || (expr->kind == IR_AGGREGATE && !expr->operands->len);
}

static void make_if(IrModule *module, IrStmt *statement) {
    const IrExpr *choice = statement->value;
    IrExpr *condition = ir_operand(choice, 0);
    while (condition->kind == IR_CAST && ir_operand(condition, 0)->type->kind == IR_BOOL)
        condition = ir_operand(condition, 0);
    if (condition->kind == IR_CAST)
        condition->is_implicit = true;
    const Intrinsic *failure = ir_operand(choice, 2)->intrinsic;
    statement->kind = IR_IF;
    statement->is_assertion = failure && g_str_equal(failure->name, "__assert_fail");
    statement->value = edit_negated(module, condition);
    statement->body = ir_block(module);
    statement->body->is_braceless = true;
    ir_append(statement->body, ir_stmt(module, IR_EVALUATE, ir_operand(choice, 2)));
}

/* A struct of ours that gets each of its numbers in turn is initialized with them. */
static void gather_fields(IrModule *module, GPtrArray *statements, guint index) {
    IrStmt *declaration = statements->pdata[index];
    IrVariable *variable = declaration->variable;
    const IrRecord *record = variable->type->record;
    if (!edit_is_temporary(variable) || declaration->value || !record || record->is_union ||
        !record->fields->len || index + record->fields->len >= statements->len)
        return;
    IrExpr *aggregate = ir_expr(module, IR_AGGREGATE, variable->type, NULL, NULL);
    IR_FOR_EACH (IrField, field, record->fields) {
        const IrStmt *next = statements->pdata[index + 1 + aggregate->operands->len];
        const IrExpr *store = next->kind == IR_EVALUATE ? next->value : NULL;
        if (!store || store->kind != IR_ASSIGN || store->op != IR_SET || next->comment ||
            next->trailing_comment || ir_operand(store, 0)->kind != IR_MEMBER ||
            ir_operand(store, 0)->field != field ||
            ir_operand(ir_operand(store, 0), 0)->variable != variable ||
            ir_has_effects(ir_operand(store, 1)) || count_uses(ir_operand(store, 1), variable))
            return;
        g_ptr_array_add(aggregate->operands, ir_operand(store, 1));
    }
    declaration->value = aggregate;
    g_ptr_array_remove_range(statements, index + 1, record->fields->len);
}

static void tidy_block(IrStmt *block, void *module) {
    for (guint i = 0; block->kind == IR_BLOCK && i < block->statements->len; i++) {
        IrStmt *statement = block->statements->pdata[i];
        if (statement->kind == IR_DECLARE)
            gather_fields(module, block->statements, i);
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
    g_autoptr(GHashTable) writes = writes_create_cache();
    Tidier tidier = {.module = module, .expansions = expansions, .writes = writes};
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *function = functions->pdata[i];
        g_autoptr(GHashTable) escaping = locals_escaping(function->body);
        tidier.function = function;
        tidier.escaping = escaping;
        ir_walk_stmt(function->body, &(IrVisitor){.expr = tidy_expression, .data = &tidier});
        ir_walk_stmt(function->body, &(IrVisitor){.stmt = tidy_block, .data = module});
        IrExpr *value = whole_value(function);
        if (value && is_scaffolding(function, value))
            g_hash_table_insert(expansions, function, value);
    }
}
