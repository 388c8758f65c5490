/* Writes out two kinds of meeting that CUDA programs rely on without naming them.
 *
 * A loop that waits for another thread gains a yield. Code that trusts a warp to run in step, and
 * marks its shared memory volatile for that, gains a converge between each read and write. */
#include "device/block/operations.h"
#include "device/block/passes.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"

/* Spin loops */

typedef struct {
    Survey *survey;
    GHashTable *polled; /* variables that hold what the loop read from other threads */
    bool found;
} Polling;

static void find_polled_variable(IrExpr **slot, void *data) {
    Polling *polling = data;
    polling->found |=
        (*slot)->kind == IR_VARIABLE && g_hash_table_contains(polling->polled, (*slot)->variable);
}

static bool is_polled(const Polling *polling, IrExpr *value) {
    Polling search = {polling->survey, polling->polled, false};
    ir_walk_expr(&value, &(IrVisitor){.expr = find_polled_variable, .data = &search});
    return search.found || (survey_expr(polling->survey, value) & TRAIT_POLLS);
}

static void note_polled_declaration(IrStmt *statement, void *data) {
    Polling *polling = data;
    if (statement->kind == IR_DECLARE && is_polled(polling, statement->value))
        g_hash_table_add(polling->polled, statement->variable);
}

static void note_polled_assignment(IrExpr **slot, void *data) {
    Polling *polling = data;
    if (survey_written(*slot) && is_polled(polling, *slot))
        g_hash_table_add(polling->polled, survey_written(*slot));
}

static void find_exit(IrStmt *statement, void *found) {
    *(bool *)found |=
        statement->kind == IR_BREAK || statement->kind == IR_RETURN || statement->kind == IR_GOTO;
}

/* What a polled condition sets is polled too, as in `if (try_lock()) done = true;`. */
static void follow_polled_branch(IrStmt *statement, void *data) {
    Polling *polling = data;
    if (statement->kind != IR_IF || !is_polled(polling, statement->value))
        return;
    ir_walk_stmt(statement, &(IrVisitor){.stmt = find_exit, .data = &polling->found});
    g_autoptr(GHashTable) written = survey_written_variables(statement);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, written);
    for (void *variable; g_hash_table_iter_next(&iterator, &variable, NULL);)
        g_hash_table_add(polling->polled, variable);
}

static bool is_spin_loop(Survey *survey, IrStmt *loop) {
    if (!survey_is_loop(loop) || !(survey_stmt(survey, loop) & TRAIT_POLLS))
        return false;
    g_autoptr(GHashTable) polled = g_hash_table_new(NULL, NULL);
    Polling polling = {survey, polled, false};
    ir_walk_stmt(loop, &(IrVisitor){note_polled_declaration, note_polled_assignment, &polling});
    ir_walk_stmt(loop->body, &(IrVisitor){.stmt = follow_polled_branch, .data = &polling});
    return polling.found || is_polled(&polling, loop->value);
}

static void yield_in_spin_loop(IrStmt *loop, void *data) {
    BlockPass *pass = data;
    if (!is_spin_loop(pass->survey, loop))
        return;
    g_ptr_array_insert(loop->body->statements, 0,
                       operation_statement(pass->module, OPERATION_YIELD));
    loop->body->is_braceless = false;
}

/* Volatile accesses */

static bool is_volatile_store(const IrStmt *statement) {
    if (statement->kind != IR_EVALUATE || statement->value->kind != IR_ASSIGN)
        return false;
    const IrExpr *lvalue = ir_operand(statement->value, 0);
    return lvalue->type->is_volatile && !survey_root(lvalue);
}

static void converge(BlockPass *pass, IrStmt *block) {
    ir_append(block, operation_statement(pass->module, OPERATION_CONVERGE));
}

/* Every lane reads before any lane writes. */
static void read_ahead_of_store(BlockPass *pass, IrStmt *block, IrExpr *store) {
    IrModule *module = pass->module;
    IrExpr *value = ir_operand(store, 1);
    IrVariable *stored =
        ir_new_variable(module, "stored", ir_unqualified(module, value->type), IR_STORAGE_LOCAL);
    ir_append(block, ir_declare(module, stored, value));
    store->operands->pdata[1] = ir_use(module, stored);
}

static void order_volatile_accesses(BlockPass *pass, IrStmt *statement) {
    if (!statement || is_spin_loop(pass->survey, statement))
        return;
    order_volatile_accesses(pass, statement->body);
    order_volatile_accesses(pass, statement->otherwise);
    if (statement->kind != IR_BLOCK)
        return;
    const bool was_braceless = statement->is_braceless;
    const GPtrArray *statements = block_take_statements(pass, statement);
    for (guint i = 0; i < statements->len; i++) {
        IrStmt *part = statements->pdata[i];
        order_volatile_accesses(pass, part);
        const bool reads = survey_expr(pass->survey, part->value) & TRAIT_VOLATILE;
        if (reads && !survey_is_loop(part))
            converge(pass, statement);
        if (reads && is_volatile_store(part))
            read_ahead_of_store(pass, statement, part->value);
        if (is_volatile_store(part))
            converge(pass, statement);
        ir_append(statement, part);
        if (is_volatile_store(part))
            converge(pass, statement);
    }
    statement->is_braceless = was_braceless && statement->statements->len == 1;
}

static bool has_shared_memory(const IrModule *module) {
    for (guint i = 0; i < module->variables->len; i++) {
        const IrVariable *variable = module->variables->pdata[i];
        if (variable->storage == IR_STORAGE_SHARED ||
            variable->storage == IR_STORAGE_DYNAMIC_SHARED)
            return true;
    }
    return false;
}

void block_add_implicit_meetings(BlockPass *pass) {
    if (survey_is_atomic(pass->function))
        return;
    if (!pass->function->declaration.is_library && has_shared_memory(pass->module))
        order_volatile_accesses(pass, pass->function->body);
    ir_walk_stmt(pass->function->body, &(IrVisitor){.stmt = yield_in_spin_loop, .data = pass});
}
