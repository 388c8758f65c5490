/* Fixes the order of operands where it can be noticed: from left to right, and in an assignment
 * the value first. Lowered C++ relies on that order, which is clang's. GCC has another, and so
 * would a kernel whose meetings were lifted out of their expressions. */
#include "device/block/passes.h"
#include "device/passes/edit.h"

typedef struct {
    BlockPass *pass;
    GHashTable *escaping;
    IrStmt *block; /* gains the declarations of temporaries */
} Sequencing;

/* What an operand does that another could notice, and what it could notice of another. */
typedef struct {
    Sequencing *sequencing;
    bool writes_memory, reads_memory;
    GPtrArray *written, *read; /* locals */
} Footprint;

static void add_to_footprint(IrExpr **slot, void *data) {
    Footprint *footprint = data;
    const IrExpr *expr = *slot;
    GHashTable *escaping = footprint->sequencing->escaping;
    IrVariable *written = locals_stored_by(expr);
    if (written)
        g_ptr_array_add(footprint->written, written);
    if (expr->kind == IR_VARIABLE)
        g_ptr_array_add(footprint->read, expr->variable);
    if (expr->kind == IR_CALL)
        footprint->writes_memory |=
            survey_expr(footprint->sequencing->pass->survey, expr) & TRAIT_EFFECTS;
    else if (expr->kind == IR_INTRINSIC)
        footprint->writes_memory |=
            survey_is_meeting(expr) || g_str_has_prefix(expr->intrinsic->name, "atomic");
    else if (edit_is_store(expr))
        footprint->writes_memory |= !written || g_hash_table_contains(escaping, written);
}

/* Whether the value depends on a local that a pointer may reach. Its address does not. */
static bool reads_escaping(const Sequencing *sequencing, const IrExpr *expr, bool is_place) {
    if (expr->kind == IR_VARIABLE)
        return !is_place && g_hash_table_contains(sequencing->escaping, expr->variable);
    if (expr->kind == IR_INDEX && !is_place &&
        g_hash_table_contains(sequencing->escaping, locals_root(expr)))
        return true;
    const bool has_place =
        expr->kind == IR_ADDRESS || expr->kind == IR_DECAY || (expr->kind == IR_MEMBER && is_place);
    for (guint i = 0; i < expr->operands->len; i++)
        if (reads_escaping(sequencing, ir_operand(expr, i), has_place))
            return true;
    return false;
}

static Footprint footprint_of(Sequencing *sequencing, IrExpr *expr) {
    IrModule *module = sequencing->pass->module;
    Footprint footprint = {sequencing, .written = ir_list(module), .read = ir_list(module)};
    ir_walk_expr(&expr, &(IrVisitor){.expr = add_to_footprint, .data = &footprint});
    footprint.reads_memory = footprint.writes_memory || reads_escaping(sequencing, expr, false) ||
                             survey_expr(sequencing->pass->survey, expr) & TRAIT_LOADS;
    return footprint;
}

static bool disturbs(const Footprint *writer, const Footprint *reader) {
    for (guint i = 0; i < writer->written->len; i++)
        if (g_ptr_array_find(reader->read, writer->written->pdata[i], NULL))
            return true;
    return writer->writes_memory && reader->reads_memory;
}

static bool conflict(const Footprint *first, const Footprint *second) {
    return disturbs(first, second) || disturbs(second, first);
}

/* Appends the assignment that now computes the operand to `steps`. */
static void compute_early(Sequencing *sequencing, IrExpr **operand, GPtrArray *steps) {
    IrModule *module = sequencing->pass->module;
    IrVariable *variable = ir_new_variable(
        module, "operand", ir_unqualified(module, (*operand)->type), IR_STORAGE_LOCAL);
    ir_append(sequencing->block, ir_declare(module, variable, NULL));
    g_ptr_array_add(steps, ir_assign(module, ir_use(module, variable), *operand));
    *operand = ir_use(module, variable);
}

/* The slots of the operands, with those of nested aggregates in their place. */
static void list_operands(const IrExpr *expr, GPtrArray *slots) {
    for (guint i = 0; i < expr->operands->len; i++) {
        if (expr->kind == IR_AGGREGATE && ir_operand(expr, i)->kind == IR_AGGREGATE)
            list_operands(ir_operand(expr, i), slots);
        else if (ir_operand(expr, i)->type->kind != IR_ARRAY)
            g_ptr_array_add(slots, &expr->operands->pdata[i]);
    }
}

static void order_operands(Sequencing *sequencing, const IrExpr *expr, GPtrArray *steps) {
    g_autoptr(GPtrArray) slots = g_ptr_array_new();
    list_operands(expr, slots);
    g_autofree Footprint *footprints = g_new(Footprint, slots->len);
    for (guint i = 0; i < slots->len; i++)
        footprints[i] = footprint_of(sequencing, *(IrExpr **)slots->pdata[i]);
    for (guint i = 0; i < slots->len; i++) {
        guint later = i + 1;
        while (later < slots->len && !conflict(&footprints[i], &footprints[later]))
            later++;
        if (later < slots->len)
            compute_early(sequencing, slots->pdata[i], steps);
    }
}

static void order_assignment(Sequencing *sequencing, const IrExpr *assignment, GPtrArray *steps) {
    IrExpr *target = ir_operand(assignment, 0);
    if (target->kind == IR_VARIABLE)
        return;
    const Footprint place = footprint_of(sequencing, ir_address(sequencing->pass->module, target));
    const Footprint value = footprint_of(sequencing, ir_operand(assignment, 1));
    if (conflict(&place, &value))
        compute_early(sequencing, (IrExpr **)&assignment->operands->pdata[1], steps);
}

static bool leaves_order_open(const IrExpr *expr) {
    if (expr->kind == IR_BINARY)
        return expr->op != IR_AND && expr->op != IR_OR && expr->op != IR_COMMA;
    return expr->kind == IR_CALL || expr->kind == IR_INTRINSIC || expr->kind == IR_AGGREGATE;
}

/* Returns what must be evaluated, in order, before the expression. */
static GPtrArray *order(Sequencing *sequencing, IrExpr *expr);

static void order_in_place(Sequencing *sequencing, IrExpr **slot) {
    const GPtrArray *steps = *slot ? order(sequencing, *slot) : NULL;
    for (guint i = steps ? steps->len : 0; i-- > 0;)
        *slot = ir_binary(sequencing->pass->module, IR_COMMA, steps->pdata[i], *slot);
}

static GPtrArray *order(Sequencing *sequencing, IrExpr *expr) {
    if (!block_has_effects(sequencing->pass, expr))
        return NULL;
    g_autoptr(GPtrArray) slots = g_ptr_array_new();
    list_operands(expr, slots);
    for (guint i = 0; i < slots->len; i++)
        order_in_place(sequencing, slots->pdata[i]);
    GPtrArray *steps = ir_list(sequencing->pass->module);
    if (expr->kind == IR_ASSIGN)
        order_assignment(sequencing, expr, steps);
    else if (leaves_order_open(expr))
        order_operands(sequencing, expr, steps);
    return steps;
}

static void order_start(IrStmt *statement, void *sequencing) {
    if (statement->value && statement->value->type->kind != IR_ARRAY)
        order_in_place(sequencing, &statement->value);
}

static void order_statement(Sequencing *sequencing, IrStmt *statement) {
    ir_walk_stmt(statement->start, &(IrVisitor){.stmt = order_start, .data = sequencing});
    order_in_place(sequencing, &statement->step);
    if (survey_is_loop(statement)) {
        order_in_place(sequencing, &statement->value);
        return;
    }
    const GPtrArray *steps = statement->value ? order(sequencing, statement->value) : NULL;
    for (guint i = 0; steps && i < steps->len; i++)
        ir_append(sequencing->block,
                  ir_stmt(sequencing->pass->module, IR_EVALUATE, steps->pdata[i]));
}

static void order_block(Sequencing *sequencing, IrStmt *block) {
    if (!block)
        return;
    const bool was_braceless = block->is_braceless;
    const GPtrArray *statements = block_take_statements(sequencing->pass, block);
    for (guint i = 0; i < statements->len; i++) {
        IrStmt *statement = statements->pdata[i];
        order_block(sequencing, statement->kind == IR_BLOCK ? statement : statement->body);
        order_block(sequencing, statement->otherwise);
        sequencing->block = block;
        const guint first = block->statements->len;
        order_statement(sequencing, statement);
        ir_append(block, statement);
        block_pass_on_comments(statement, block, first);
    }
    block->is_braceless = was_braceless && block->statements->len == 1;
}

void block_sequence_operands(BlockPass *pass) {
    g_autoptr(GHashTable) escaping = locals_escaping(pass->function->body);
    order_block(&(Sequencing){pass, escaping, NULL}, pass->function->body);
}
