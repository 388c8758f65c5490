/* Estimates how much code a kernel's #pragma unroll lines ask for, once its calls are inlined.
 *
 * They were written for a GPU, where an operation on halves is one instruction. A
 * CPU's driver expands each, and then vectorises the whole, which can take it minutes. */
#include "device/block/passes.h"
#include "device/ir/walk.h"
#include "device/passes/ranges.h"

#include <string.h>

/* Sizes are in plain operations, of which PoCL builds some 12,000 in a second. One on halves costs
 * it far more, since it becomes several conversions with branches. */
enum { LARGE_GROWTH = 150000, NARROW_OPERATION = 1500 };

typedef struct {
    GHashTable *functions; /* each to its size */
    bool unrolls;
    double size;
} Estimate;

/* The value of a constant expression, or else `otherwise`. */
static double value_of(const IrExpr *expr, double otherwise) {
    const Range range = expr ? range_of(NULL, expr) : (Range){0, 1};
    return range.low == range.high ? (double)range.low : otherwise;
}

/* 1 for a loop that does not count up between constants. */
static double copies_of_body(const IrStmt *loop) {
    if (loop->unroll != IR_UNROLL_FULL)
        return MAX(loop->unroll, 1);
    const IrExpr *test = loop->value, *step = loop->step;
    if (!loop->start || !test || !step || test->kind != IR_BINARY ||
        (test->op != IR_LESS && test->op != IR_LESS_EQUAL))
        return 1;
    const double stride = step->kind == IR_UNARY ? 1
                          : step->kind == IR_ASSIGN && step->op == IR_ADD
                              ? value_of(ir_operand(step, 1), 0)
                              : 0;
    const double span = value_of(ir_operand(test, 1), 0) - value_of(loop->start->value, 0);
    return stride > 0 ? MAX(span / stride, 1) : 1;
}

static double size_of_function(const Estimate *estimate, IrFunction *function);

static int weight_of(const IrExpr *expr) {
    if (expr->kind == IR_INTRINSIC)
        return strstr(expr->intrinsic->name, "half") ? NARROW_OPERATION : 1;
    return expr->kind == IR_ASSIGN || expr->kind == IR_INDEX || expr->kind == IR_BINARY ||
           expr->kind == IR_UNARY;
}

static void add_operation(IrExpr **slot, void *data) {
    Estimate *estimate = data;
    estimate->size +=
        (*slot)->kind == IR_CALL ? size_of_function(estimate, (*slot)->function) : weight_of(*slot);
}

static double size_of(const Estimate *estimate, IrStmt *statement) {
    if (!statement)
        return 0;
    Estimate own = {estimate->functions, estimate->unrolls, 0};
    ir_walk_expr(&statement->value, &(IrVisitor){.expr = add_operation, .data = &own});
    own.size += size_of(estimate, statement->body) + size_of(estimate, statement->otherwise);
    for (guint i = 0; statement->statements && i < statement->statements->len; i++)
        own.size += size_of(estimate, statement->statements->pdata[i]);
    return own.size * (estimate->unrolls ? copies_of_body(statement) : 1);
}

static double size_of_function(const Estimate *estimate, IrFunction *function) {
    const double *known = g_hash_table_lookup(estimate->functions, function);
    if (known)
        return *known;
    const double size = size_of(estimate, function->body);
    g_hash_table_insert(estimate->functions, function, g_memdup2(&size, sizeof size));
    return size;
}

static double size_of_kernel(IrFunction *kernel, bool unrolls) {
    g_autoptr(GHashTable) functions = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return size_of_function(&(Estimate){functions, unrolls, 0}, kernel);
}

bool block_unrolls_far(IrFunction *kernel) {
    return size_of_kernel(kernel, true) - size_of_kernel(kernel, false) > LARGE_GROWTH;
}
