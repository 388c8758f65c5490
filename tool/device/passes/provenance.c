/* Follows addresses through the integer arithmetic and the locals of one function. */
#include "device/passes/provenance.h"

#include "device/passes/edit.h"

/* A mask that clears the low bits leaves an address; one that keeps them leaves an offset. */
static bool is_low_mask(const IrExpr *mask) {
    while (mask->kind == IR_CAST || mask->kind == IR_CONSTANT)
        mask = mask->kind == IR_CAST ? ir_operand(mask, 0) : mask->constant->value;
    if (mask->kind == IR_UNARY)
        return mask->op != IR_COMPLEMENT && mask->op != IR_NEGATE;
    return mask->kind != IR_INTEGER_LITERAL || (int64_t)mask->integer >= 0;
}

static IrExpr *find_in_operation(GHashTable *locals, const IrExpr *operation) {
    IrExpr *left = provenance_find(locals, ir_operand(operation, 0));
    IrExpr *right = provenance_find(locals, ir_operand(operation, 1));
    if (left && right)
        return NULL;
    switch (operation->op) {
    case IR_ADD:
    case IR_BIT_OR:
    case IR_MULTIPLY: return left ? left : right;
    case IR_BIT_AND: return is_low_mask(ir_operand(operation, 1)) ? NULL : left;
    case IR_SUBTRACT:
    case IR_DIVIDE:
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: return left;
    default: return NULL;
    }
}

IrExpr *provenance_find(GHashTable *locals, const IrExpr *integer) {
    if (integer->type->kind != IR_INTEGER || integer->type->size != 8)
        return NULL;
    switch (integer->kind) {
    case IR_VARIABLE: return g_hash_table_lookup(locals, integer->variable);
    case IR_BINARY: return find_in_operation(locals, integer);
    case IR_CAST: {
        IrExpr *value = ir_operand(integer, 0);
        return value->type->kind == IR_POINTER ? value : provenance_find(locals, value);
    }
    default: return NULL;
    }
}

typedef struct {
    GHashTable *locals;
    GHashTable *spoiled; /* locals that may come to hold something else */
} Scan;

static void scan_declaration(IrStmt *statement, void *data) {
    Scan *scan = data;
    if (statement->kind != IR_DECLARE || !statement->value ||
        g_hash_table_contains(scan->spoiled, statement->variable))
        return;
    IrExpr *pointer = provenance_find(scan->locals, statement->value);
    if (pointer)
        g_hash_table_insert(scan->locals, statement->variable, pointer);
}

static void scan_change(IrExpr **slot, void *data) {
    Scan *scan = data;
    const IrExpr *expr = *slot;
    const bool is_set = expr->kind == IR_ASSIGN && expr->op == IR_SET;
    if ((!is_set && expr->kind != IR_ADDRESS) || ir_operand(expr, 0)->kind != IR_VARIABLE)
        return;
    IrVariable *variable = ir_operand(expr, 0)->variable;
    const IrExpr *pointer = g_hash_table_lookup(scan->locals, variable);
    if (pointer && (!is_set || provenance_find(scan->locals, ir_operand(expr, 1)) != pointer))
        g_hash_table_add(scan->spoiled, variable);
}

GHashTable *provenance_of_locals(IrFunction *function) {
    g_autoptr(GHashTable) spoiled = g_hash_table_new(NULL, NULL);
    Scan scan = {g_hash_table_new(NULL, NULL), spoiled};
    guint spoiled_before;
    do {
        spoiled_before = g_hash_table_size(spoiled);
        g_hash_table_remove_all(scan.locals);
        ir_walk_stmt(function->body, &(IrVisitor){scan_declaration, scan_change, &scan});
    } while (g_hash_table_size(spoiled) != spoiled_before);
    return scan.locals;
}
