/* Writes a thread's indices so that neighbouring threads, which a thread loop runs one after
 * another, are seen to touch neighbouring memory. The meaning stays the same.
 *
 * A loop that strides by the block's or the grid's size would walk through all of memory for one
 * thread at a time. It comes to count an offset that all threads share, so the thread loop goes
 * inside it:
 *
 *     for (i = first; i < n; i += stride)   becomes   for (offset = 0; offset < n; offset +=
 * stride) if ((i = first + offset) < n)
 */
#include "device/block/operations.h"
#include "device/block/passes.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"

enum { LEAST_STRIDE = 32, MAX_DEPTH = 6 };

static bool is_named(const IrExpr *expr, const char *prefix) {
    return expr->kind == IR_INTRINSIC && g_str_has_prefix(expr->intrinsic->name, prefix);
}

static bool is_sum(const IrExpr *expr) { return expr->kind == IR_BINARY && expr->op == IR_ADD; }

/* How many of the first operands the expression adds to its value. */
static guint added_operands(const IrExpr *expr) {
    return is_sum(expr) ? 2 : expr->kind == IR_BINARY && expr->op == IR_SUBTRACT;
}

/* Signed sums */

/* The sum as an int, with threadIdx.x as a term of its own; or NULL if it has no such term. */
static IrExpr *as_signed_sum(IrModule *module, IrExpr *sum) {
    const IrType *type = ir_integer_type(4, true);
    if (is_named(sum, "threadIdx.x"))
        return ir_cast(module, type, sum);
    for (guint i = 0; i < added_operands(sum); i++) {
        IrExpr *term = as_signed_sum(module, ir_operand(sum, i)), *rest = ir_operand(sum, 1 - i);
        if (!term)
            continue;
        if (rest->kind == IR_CAST && ir_same_type(ir_operand(rest, 0)->type, type))
            rest = ir_operand(rest, 0);
        else
            rest = ir_cast(module, type, rest);
        return ir_binary(module, sum->op, i ? rest : term, i ? term : rest);
    }
    return NULL;
}

/* GCC does not vectorise over an index that may wrap. */
static void sign_sum(IrExpr **slot, void *module) {
    const IrExpr *cast = *slot;
    if (cast->kind != IR_CAST || !ir_same_type(cast->type, ir_integer_type(4, true)) ||
        !added_operands(ir_operand(cast, 0)))
        return;
    IrExpr *sum = as_signed_sum(module, ir_operand(cast, 0));
    if (sum)
        *slot = sum;
}

void block_sign_indices(BlockPass *pass) {
    ir_walk_stmt(pass->function->body, &(IrVisitor){.expr = sign_sum, .data = pass->module});
}

/* Strided loops */

typedef struct {
    BlockPass *pass;
    const Uniformity *uniformity;
    GPtrArray *loops, *furthest_starts;
} Striding;

/* What stands behind widening casts, named constants and variables that never change. */
static const IrExpr *resolve(const Striding *striding, const IrExpr *expr) {
    for (;;) {
        if (expr->kind == IR_CAST && expr->type->kind == IR_INTEGER && expr->type->size >= 4)
            expr = ir_operand(expr, 0);
        else if (expr->kind == IR_CONSTANT)
            expr = expr->constant->value;
        else if (expr->kind == IR_VARIABLE &&
                 uniformity_is_repeatable(striding->uniformity, expr->variable))
            expr = uniformity_initializer(striding->uniformity, expr->variable);
        else
            return expr;
    }
}

/* A sum of products of the launch's numbers, so never negative. `depth` bounds the search. */
static bool is_natural(const Striding *striding, const IrExpr *expr, int depth) {
    expr = resolve(striding, expr);
    if (expr->kind == IR_BINARY && (expr->op == IR_ADD || expr->op == IR_MULTIPLY))
        return depth > 0 && is_natural(striding, ir_operand(expr, 0), depth - 1) &&
               is_natural(striding, ir_operand(expr, 1), depth - 1);
    if (expr->kind == IR_INTEGER_LITERAL)
        return expr->integer <= G_MAXUINT16;
    return is_named(expr, "threadIdx.") || is_named(expr, "block") || is_named(expr, "gridDim.");
}

/* These two take natural expressions. */
static bool has_thread_term(const Striding *striding, const IrExpr *expr) {
    expr = resolve(striding, expr);
    return is_named(expr, "threadIdx.x") ||
           (is_sum(expr) && (has_thread_term(striding, ir_operand(expr, 0)) ||
                             has_thread_term(striding, ir_operand(expr, 1))));
}

static bool is_wide(const Striding *striding, const IrExpr *expr) {
    expr = resolve(striding, expr);
    if (expr->kind == IR_BINARY)
        return is_wide(striding, ir_operand(expr, 0)) || is_wide(striding, ir_operand(expr, 1));
    return is_named(expr, "blockDim.x") ||
           (expr->kind == IR_INTEGER_LITERAL && expr->integer >= LEAST_STRIDE);
}

static bool is_use_of(const IrExpr *expr, const IrVariable *variable) {
    while (expr->kind == IR_CAST && expr->type->size >= ir_operand(expr, 0)->type->size)
        expr = ir_operand(expr, 0);
    return expr->kind == IR_VARIABLE && expr->variable == variable;
}

static bool counts_down(const IrStmt *loop) { return loop->step->op == IR_SUBTRACT; }

static bool has_strided_header(const Striding *striding, const IrStmt *loop) {
    const IrStmt *start = loop->start;
    const IrExpr *test = loop->value, *step = loop->step;
    if (loop->kind != IR_FOR || !start || start->kind != IR_DECLARE || !start->value || !test ||
        !step || test->kind != IR_BINARY || step->kind != IR_ASSIGN)
        return false;
    const bool tests_far_end =
        counts_down(loop)
            ? test->op == IR_GREATER || test->op == IR_GREATER_EQUAL
            : step->op == IR_ADD && (test->op == IR_LESS || test->op == IR_LESS_EQUAL);
    const IrVariable *index = start->variable;
    return tests_far_end && index->type->kind == IR_INTEGER && index->type->size >= 4 &&
           is_use_of(ir_operand(test, 0), index) && is_use_of(ir_operand(step, 0), index) &&
           is_natural(striding, ir_operand(step, 1), MAX_DEPTH) &&
           is_wide(striding, ir_operand(step, 1));
}

/* The slot of a threadIdx.x that the expression adds to the rest, or NULL. */
static IrExpr **find_thread_term(IrExpr **slot) {
    if (is_named(*slot, "threadIdx.x"))
        return slot;
    const bool is_cast =
        (*slot)->kind == IR_CAST && (*slot)->type->kind == IR_INTEGER && (*slot)->type->size == 4;
    for (guint i = 0; i < (is_cast ? 1 : added_operands(*slot)); i++) {
        IrExpr **term = find_thread_term((IrExpr **)&(*slot)->operands->pdata[i]);
        if (term)
            return term;
    }
    return NULL;
}

/* A first index that no thread's lies further than from the loop's end; or NULL. */
static IrExpr *furthest_start(const Striding *striding, const IrStmt *loop) {
    IrModule *module = striding->pass->module;
    const IrExpr *first = loop->start->value;
    if (!counts_down(loop) && is_natural(striding, first, MAX_DEPTH))
        return has_thread_term(striding, first) ? ir_zero(module, first->type) : NULL;
    IrExpr *furthest = ir_copy_expr(module, first, NULL), **term = find_thread_term(&furthest);
    const IrType *type = ir_integer_type(4, true);
    if (!term || !ir_same_type(first->type, type) ||
        !ir_same_type(ir_operand(loop->value, 0)->type, type))
        return NULL;
    *term = counts_down(loop)
                ? operation_spelled(module, "blockDim.x", EFFECT_UNIFORM, (*term)->type)
                : ir_zero(module, (*term)->type);
    return uniformity_is_invariant(striding->uniformity, loop, furthest) ? furthest : NULL;
}

typedef struct {
    const Uniformity *uniformity;
    int end;
    bool found;
} JumpSearch;

static void find_jump_out(IrStmt *statement, void *data) {
    JumpSearch *search = data;
    search->found |= uniformity_of(search->uniformity, statement)->destination >= search->end;
}

static bool is_strided(const Striding *striding, IrStmt *loop) {
    const Uniformity *uniformity = striding->uniformity;
    if (!has_strided_header(striding, loop) || !uniformity_of(uniformity, loop)->is_convergent ||
        !uniformity_is_invariant(uniformity, loop, ir_operand(loop->value, 1)) ||
        !uniformity_is_invariant(uniformity, loop, ir_operand(loop->step, 1)) ||
        survey_stmt(striding->pass->survey, loop) & (TRAIT_BARRIER | TRAIT_WARP))
        return false;
    JumpSearch search = {uniformity, uniformity_of(uniformity, loop->body)->end, false};
    ir_walk_stmt(loop->body, &(IrVisitor){.stmt = find_jump_out, .data = &search});
    g_autoptr(GHashTable) written = locals_written(loop->body);
    g_autoptr(GHashTable) escaping = locals_escaping(loop->body);
    return !search.found && !g_hash_table_contains(written, loop->start->variable) &&
           !g_hash_table_contains(escaping, loop->start->variable);
}

static void find_strided_loop(IrStmt *statement, void *data) {
    Striding *striding = data;
    IrExpr *furthest = is_strided(striding, statement) ? furthest_start(striding, statement) : NULL;
    if (!furthest)
        return;
    g_ptr_array_add(striding->loops, statement);
    g_ptr_array_add(striding->furthest_starts, furthest);
}

/* The offset is declared at the top of the kernel, which makes its loop block-wide. */
static void count_offset(BlockPass *pass, IrStmt *loop, IrExpr *furthest) {
    IrModule *module = pass->module;
    IrStmt *index = loop->start;
    const IrType *type = ir_unqualified(module, index->variable->type);
    IrVariable *offset = ir_new_variable(module, "offset", type, IR_STORAGE_LOCAL);
    g_ptr_array_insert(pass->function->body->statements, 0, ir_declare(module, offset, NULL));
    index->value = ir_binary(module, IR_ADD, index->value, ir_use(module, offset));

    IrStmt *round = ir_block(module);
    ir_append(round, index);
    ir_append(round, block_if(pass, loop->value, loop->body));
    g_autoptr(GHashTable) renamed = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(renamed, index->variable, offset);
    loop->start = block_assign(pass, ir_use(module, offset), ir_zero(module, type));
    loop->value = ir_copy_expr(module, loop->value, renamed);
    loop->step = ir_copy_expr(module, loop->step, renamed);
    loop->body = round;
    if (furthest->kind != IR_INTEGER_LITERAL)
        loop->value->operands->pdata[0] =
            ir_binary(module, IR_ADD, furthest, ir_use(module, offset));
}

void block_share_strides(BlockPass *pass) {
    g_autoptr(Uniformity) uniformity =
        uniformity_analyze(pass->survey, pass->function, UNIFORM_IF_HARMLESS);
    if (!uniformity_is_structured(uniformity))
        return;
    Striding striding = {pass, uniformity, ir_list(pass->module), ir_list(pass->module)};
    ir_walk_stmt(pass->function->body, &(IrVisitor){.stmt = find_strided_loop, .data = &striding});
    for (guint i = striding.loops->len; i-- > 0;)
        count_offset(pass, striding.loops->pdata[i], striding.furthest_starts->pdata[i]);
}
