/* Uses what inlining has made known in a flat kernel: the variables that a lambda captured, and the
 * arguments that were constants.
 *
 * A compiler would find the same, but not once each variable is an array with an element for each
 * thread. It would then be given thread loops for code that never runs, and for loops whose bounds
 * all threads share. */
#include "device/block/passes.h"
#include "device/passes/edit.h"
#include "device/passes/ranges.h"

/* Captures */

typedef struct {
    IrModule *module;
    GHashTable *written, *escaping;
    GHashTable *records; /* each local that never changes, to the aggregate that it starts as */
    bool has_changed;
} Forwarding;

static bool never_changes(const Forwarding *forwarding, const IrVariable *variable) {
    return locals_is_local(variable) && !variable->type->is_volatile &&
           !g_hash_table_contains(forwarding->written, variable) &&
           !g_hash_table_contains(forwarding->escaping, variable);
}

static void note_record(IrStmt *statement, void *data) {
    const Forwarding *forwarding = data;
    const IrExpr *value = statement->value;
    if (statement->kind == IR_DECLARE && value && value->kind == IR_AGGREGATE &&
        value->type->record && !value->type->record->is_union &&
        never_changes(forwarding, statement->variable))
        g_hash_table_insert(forwarding->records, statement->variable, (void *)value);
}

/* Whether it is the same wherever the record that holds it is in scope. */
static bool is_capture(const Forwarding *forwarding, const IrExpr *value) {
    while (value->kind == IR_CAST && value->type->kind == IR_POINTER)
        value = ir_operand(value, 0);
    if (value->kind == IR_ADDRESS)
        return ir_operand(value, 0)->kind == IR_VARIABLE;
    return value->kind == IR_VARIABLE && never_changes(forwarding, value->variable) &&
           (value->type->kind == IR_INTEGER || value->type->kind == IR_POINTER);
}

static void forward_capture(IrExpr **slot, void *data) {
    Forwarding *forwarding = data;
    const IrExpr *member = *slot;
    block_skip_pointer(slot);
    if (member->kind != IR_MEMBER || ir_operand(member, 0)->kind != IR_VARIABLE)
        return;
    const IrExpr *record =
        g_hash_table_lookup(forwarding->records, ir_operand(member, 0)->variable);
    const unsigned index = record ? edit_field_index(record->type->record, member->field) : 0;
    if (!record || index >= record->operands->len ||
        !is_capture(forwarding, ir_operand(record, index)))
        return;
    IrModule *module = forwarding->module;
    *slot = ir_convert(module, ir_unqualified(module, member->type),
                       ir_copy_expr(module, ir_operand(record, index), NULL));
    forwarding->has_changed = true;
}

/* A lambda that another captured is free only once the outer one is gone. */
static void forward_captures(BlockPass *pass) {
    IrStmt *body = pass->function->body;
    for (bool has_changed = true; has_changed;) {
        g_autoptr(GHashTable) written = locals_written(body);
        g_autoptr(GHashTable) escaping = locals_escaping(body);
        g_autoptr(GHashTable) records = g_hash_table_new(NULL, NULL);
        Forwarding forwarding = {pass->module, written, escaping, records, false};
        ir_walk_stmt(body, &(IrVisitor){note_record, forward_capture, &forwarding});
        if ((has_changed = forwarding.has_changed))
            block_prune_locals(pass);
    }
}

/* Constants */

typedef struct {
    IrModule *module;
    GHashTable *conditions; /* each branch's, to the literal that it comes to, or else to NULL */
} Settling;

static void note_condition(IrStmt *statement, void *conditions) {
    if (statement->kind == IR_IF)
        g_hash_table_insert(conditions, statement->value, NULL);
}

/* NULL unless the expression has one value, which is not negative, and nothing else to it. */
static IrExpr *literal_for(IrModule *module, const Ranges *ranges, const IrExpr *expr) {
    const Range range = range_of(ranges, expr);
    return range.low == range.high && range.low >= 0 && !ir_has_effects(expr)
               ? ir_integer(module, ir_unqualified(module, expr->type), (uint64_t)range.low)
               : NULL;
}

/* A division by a literal cannot fail, so it may be done once for all threads. */
static void settle(IrExpr **slot, const Ranges *ranges, IrFunction *function, void *data) {
    (void)function;
    const Settling *settling = data;
    IrExpr *expr = *slot;
    const bool divides =
        expr->kind == IR_BINARY && (expr->op == IR_DIVIDE || expr->op == IR_REMAINDER);
    IrExpr *divisor = divides && ir_has_kind(ir_operand(expr, 1), 1 << IR_VARIABLE)
                          ? literal_for(settling->module, ranges, ir_operand(expr, 1))
                          : NULL;
    if (divisor && divisor->integer)
        expr->operands->pdata[1] = divisor;
    if (g_hash_table_contains(settling->conditions, expr))
        g_hash_table_insert(settling->conditions, expr,
                            literal_for(settling->module, ranges, expr));
}

void block_use_known_values(BlockPass *pass) {
    IrFunction *kernel = pass->function;
    forward_captures(pass);
    g_autoptr(GHashTable) conditions = g_hash_table_new(NULL, NULL);
    ir_walk_stmt(kernel->body, &(IrVisitor){.stmt = note_condition, .data = conditions});
    ranges_walk_function(kernel, settle, &(Settling){pass->module, conditions});
    block_remove_dead_branches(kernel, conditions);
    block_prune_locals(pass);
}
