/* Follows each store, and each pointer that a callee stores through, back to a local or to a
 * parameter that never changes. Changes nothing. */
#include "device/passes/writes.h"

#include "device/passes/edit.h"
#include "device/passes/locals.h"

typedef struct {
    GHashTable *cache;
    const IrFunction *function;
    GHashTable *written, *escaping;
    Writes writes;
} Scan;

GHashTable *writes_create_cache(void) { return g_hash_table_new_full(NULL, NULL, NULL, g_free); }

static void note_store(Scan *scan, const IrExpr *lvalue);

static void note_store_through(Scan *scan, const IrExpr *pointer) {
    const IrVariable *variable = pointer->variable;
    guint index = 0;
    if (pointer->kind == IR_ADDRESS || pointer->kind == IR_DECAY)
        note_store(scan, ir_operand(pointer, 0));
    else if (pointer->kind == IR_CAST && ir_operand(pointer, 0)->type->kind == IR_POINTER)
        note_store_through(scan, ir_operand(pointer, 0));
    else if (pointer->kind == IR_BINARY && pointer->op == IR_COMMA)
        note_store_through(scan, ir_operand(pointer, 1));
    else if (variable && g_ptr_array_find(scan->function->parameters, variable, &index) &&
             index < 64 && !g_hash_table_contains(scan->written, variable) &&
             !g_hash_table_contains(scan->escaping, variable))
        scan->writes.parameters |= (uint64_t)1 << index;
    else
        scan->writes.is_unbounded = true;
}

static void note_store(Scan *scan, const IrExpr *lvalue) {
    const IrExpr *whole = edit_whole_object(lvalue);
    if (whole->kind == IR_DEREFERENCE || whole->kind == IR_INDEX)
        note_store_through(scan, ir_operand(whole, 0));
    else if (whole->kind != IR_VARIABLE || !locals_is_local(whole->variable))
        scan->writes.is_unbounded = true;
}

static bool is_trap(const Intrinsic *intrinsic) {
    return g_str_equal(intrinsic->name, "__trap") || g_str_equal(intrinsic->name, "__assert_fail");
}

static void note_call(Scan *scan, const IrExpr *call) {
    const Writes callee = writes_of(scan->cache, call->function);
    scan->writes.is_unbounded |= callee.is_unbounded;
    scan->writes.may_trap |= callee.may_trap;
    for (guint i = 0; i < MIN(call->operands->len, 64); i++)
        if (callee.parameters >> i & 1)
            note_store_through(scan, ir_operand(call, i));
}

static void scan_expression(IrExpr **slot, void *data) {
    Scan *scan = data;
    const IrExpr *expr = *slot;
    scan->writes.is_unbounded |= expr->type->is_volatile;
    if (edit_is_store(expr))
        note_store(scan, ir_operand(expr, 0));
    else if (expr->kind == IR_CALL)
        note_call(scan, expr);
    else if (expr->kind == IR_INTRINSIC && expr->intrinsic->effect >= EFFECT_MEMORY)
        *(is_trap(expr->intrinsic) ? &scan->writes.may_trap : &scan->writes.is_unbounded) = true;
}

static void scan_statement(IrStmt *statement, void *scan) {
    ((Scan *)scan)->writes.is_unbounded |= statement->kind == IR_ASM;
}

Writes writes_of(GHashTable *cache, IrFunction *function) {
    Writes *known = g_hash_table_lookup(cache, function);
    if (known)
        return *known;
    known = g_new0(Writes, 1);
    known->is_unbounded = true; /* for a cycle of calls */
    g_hash_table_insert(cache, function, known);
    g_autoptr(GHashTable) written = locals_written(function->body);
    g_autoptr(GHashTable) escaping = locals_escaping(function->body);
    Scan scan = {cache, function, written, escaping, {.is_unbounded = function->failure != NULL}};
    ir_walk_stmt(function->body, &(IrVisitor){scan_statement, scan_expression, &scan});
    return *known = scan.writes;
}

bool writes_acts(GHashTable *cache, const IrExpr *expr) {
    if (expr->kind == IR_CALL) {
        const Writes writes = writes_of(cache, expr->function);
        return writes.is_unbounded || writes.parameters || writes.may_trap;
    }
    return edit_is_store(expr) || expr->type->is_volatile ||
           (expr->kind == IR_INTRINSIC && expr->intrinsic->effect >= EFFECT_MEMORY);
}

bool writes_has_effects(GHashTable *cache, const IrExpr *expr) {
    IR_FOR_EACH (IrExpr, operand, expr->operands)
        if (writes_has_effects(cache, operand))
            return true;
    return writes_acts(cache, expr);
}
