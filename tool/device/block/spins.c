/* Finds the loops that wait for another thread, and gives each a yield in every round.
 *
 * A loop is idle if a round changes no memory, and nothing that decides whether the loop ends. Only
 * another thread or the host can end it, so a device can tell when nobody is left to do so. */
#include "device/block/operations.h"
#include "device/block/passes.h"
#include "device/passes/edit.h"
#include "device/passes/pointees.h"

/* What a variable's value, or the loop's end, follows from within the loop. */
typedef struct {
    GHashTable *variables;
    unsigned traits;
} Sources;

typedef struct {
    BlockPass *pass;
    GHashTable *sources;  /* each variable that the loop writes to its Sources; NULL is the end */
    GHashTable *declared; /* in a round */
    GHashTable *written;
    GPtrArray *conditions; /* around the statement at hand */
    GPtrArray *skips;      /* around an earlier continue */
    unsigned traits;
} Spin;

static void free_sources(void *sources) {
    g_hash_table_unref(((Sources *)sources)->variables);
    g_free(sources);
}

/* A shared number counts as a variable, since one thread may poll for its block. */
static IrVariable *shared_target(const IrExpr *expr) {
    IrVariable *variable =
        expr->kind == IR_ASSIGN && expr->op == IR_SET ? ir_operand(expr, 0)->variable : NULL;
    return variable && variable->storage == IR_STORAGE_SHARED && !variable->type->is_volatile
               ? variable
               : NULL;
}

static void add_reads(GHashTable *variables, const IrExpr *expr) {
    if (expr->kind == IR_VARIABLE)
        g_hash_table_add(variables, expr->variable);
    const bool only_sets =
        expr->kind == IR_ASSIGN && expr->op == IR_SET && ir_operand(expr, 0)->variable;
    for (guint i = only_sets; i < expr->operands->len; i++)
        add_reads(variables, ir_operand(expr, i));
}

typedef struct {
    const Spin *spin;
    bool found;
} Search;

/* A compare-and-swap that always expects the same value waits for it. */
static void find_fixed_swap(IrExpr **slot, void *data) {
    Search *search = data;
    const IrExpr *call = *slot;
    if (call->kind != IR_INTRINSIC || !(survey_intrinsic(call) & TRAIT_RETRIES) ||
        survey_expr(search->spin->pass->survey, ir_operand(call, 1)) & TRAIT_LOADS)
        return;
    g_autoptr(GHashTable) read = g_hash_table_new(NULL, NULL);
    add_reads(read, ir_operand(call, 1));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, read);
    for (void *variable; g_hash_table_iter_next(&iterator, &variable, NULL);)
        if (g_hash_table_contains(search->spin->written, variable) ||
            g_hash_table_contains(search->spin->declared, variable))
            return;
    search->found = true;
}

static unsigned traits_of(const Spin *spin, IrExpr *expr) {
    Search search = {spin, false};
    ir_walk_expr(&expr, &(IrVisitor){.expr = find_fixed_swap, .data = &search});
    const unsigned traits =
        survey_expr(spin->pass->survey, shared_target(expr) ? ir_operand(expr, 1) : expr);
    return search.found ? (traits & ~TRAIT_RETRIES) | TRAIT_POLLS : traits;
}

static void add_source(const Spin *spin, Sources *sources, IrExpr *source) {
    if (!source)
        return;
    add_reads(sources->variables, source);
    sources->traits |= traits_of(spin, source);
}

/* `variable` follows from `value`, which may be NULL, and from the conditions around it. */
static void depend(Spin *spin, IrVariable *variable, IrExpr *value) {
    Sources *sources = g_hash_table_lookup(spin->sources, variable);
    if (!sources) {
        sources = g_new(Sources, 1);
        *sources = (Sources){g_hash_table_new(NULL, NULL), 0};
        g_hash_table_insert(spin->sources, variable, sources);
    }
    add_source(spin, sources, value);
    for (guint i = 0; i < spin->conditions->len; i++)
        add_source(spin, sources, spin->conditions->pdata[i]);
    for (guint i = 0; i < spin->skips->len; i++)
        add_source(spin, sources, spin->skips->pdata[i]);
}

/* The temporary that lowering makes and lends as `(t = value, &t)`, or NULL. */
static IrVariable *lent_temporary(const IrExpr *expr) {
    if (expr->kind != IR_BINARY || expr->op != IR_COMMA)
        return NULL;
    const IrExpr *store = ir_operand(expr, 0), *address = ir_operand(expr, 1);
    return store->op == IR_SET && address->kind == IR_ADDRESS &&
                   locals_root(ir_operand(address, 0)) == locals_stored_by(store)
               ? locals_stored_by(store)
               : NULL;
}

static void follow_expression(Spin *spin, IrExpr *expr, IrExpr *whole) {
    if (lent_temporary(expr))
        g_hash_table_add(spin->declared, lent_temporary(expr));
    IrVariable *written = locals_stored_by(expr) ? locals_stored_by(expr) : shared_target(expr);
    if (!written && (expr->kind == IR_ADDRESS || expr->kind == IR_DECAY) &&
        !expr->type->target->is_const)
        written = locals_root(ir_operand(expr, 0));
    if (written)
        depend(spin, written, whole);
    const bool indexes = expr->kind == IR_INDEX && ir_operand(expr, 0)->kind == IR_DECAY;
    const bool lends = expr->kind == IR_CAST && expr->type->kind == IR_POINTER &&
                       expr->type->target->is_const && ir_operand(expr, 0)->kind == IR_ADDRESS;
    for (guint i = 0; i < expr->operands->len; i++) {
        IrExpr *operand = ir_operand(expr, i);
        follow_expression(spin, i == 0 && (indexes || lends) ? ir_operand(operand, 0) : operand,
                          whole);
    }
}

static void follow(Spin *spin, IrStmt *statement) {
    if (!statement)
        return;
    follow(spin, statement->start);
    IrExpr *parts[] = {statement->value, statement->step};
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!parts[i])
            continue;
        follow_expression(spin, parts[i], parts[i]);
        spin->traits |= traits_of(spin, parts[i]);
    }
    if (statement->kind == IR_ASM)
        spin->traits |= TRAIT_CHANGES;
    if (statement->kind == IR_DECLARE)
        depend(spin, statement->variable, statement->value);
    if (statement->kind == IR_BREAK || statement->kind == IR_RETURN || statement->kind == IR_GOTO)
        depend(spin, NULL, NULL);
    if (statement->kind == IR_CONTINUE)
        g_ptr_array_extend(spin->skips, spin->conditions, NULL, NULL);
    g_ptr_array_add(spin->conditions, statement->value);
    follow(spin, statement->body);
    follow(spin, statement->otherwise);
    for (guint i = 0; statement->statements && i < statement->statements->len; i++)
        follow(spin, statement->statements->pdata[i]);
    g_ptr_array_set_size(spin->conditions, (int)spin->conditions->len - 1);
}

/* Adds to `reached` all that the variable follows from, and returns the traits on the way. */
static unsigned reach(const Spin *spin, const void *variable, GHashTable *reached) {
    const Sources *sources = g_hash_table_lookup(spin->sources, variable);
    if (!sources)
        return 0;
    unsigned traits = sources->traits;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, sources->variables);
    for (void *source; g_hash_table_iter_next(&iterator, &source, NULL);)
        if (g_hash_table_add(reached, source))
            traits |= reach(spin, source, reached);
    return traits;
}

/* Whether the first statement of a round that names the variable sets it afresh. */
static bool is_reset(IrStmt *loop, IrVariable *variable) {
    for (guint i = 0; i < loop->body->statements->len; i++) {
        IrStmt *statement = loop->body->statements->pdata[i];
        g_autoptr(GHashTable) used = locals_used(statement);
        if (!g_hash_table_contains(used, variable))
            continue;
        const IrStmt *first = statement->start ? statement->start : statement;
        if (first->kind != IR_EVALUATE || first->value->kind != IR_ASSIGN ||
            ir_operand(first->value, 0)->variable != variable)
            return false;
        g_autoptr(GHashTable) read = g_hash_table_new(NULL, NULL);
        add_reads(read, first->value);
        return !g_hash_table_contains(read, variable);
    }
    return false;
}

/* Whether one of the variables takes a value in each round that follows from its last. */
static bool advances(const Spin *spin, IrStmt *loop, GHashTable *variables) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, variables);
    for (void *variable; g_hash_table_iter_next(&iterator, &variable, NULL);) {
        g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
        reach(spin, variable, reached);
        if (g_hash_table_contains(reached, variable) &&
            !g_hash_table_contains(spin->declared, variable) && !is_reset(loop, variable))
            return true;
    }
    return false;
}

static void note_declaration(IrStmt *statement, void *declared) {
    if (statement->kind == IR_DECLARE && locals_is_local(statement->variable))
        g_hash_table_add(declared, statement->variable);
}

typedef enum { LOOP_WORKS, LOOP_POLLS, LOOP_IDLES } LoopKind;

static LoopKind kind_of(BlockPass *pass, const IrStmt *whole) {
    IrStmt loop = *whole;
    loop.start = NULL;
    const unsigned traits = survey_stmt(pass->survey, &loop);
    const unsigned signs = TRAIT_POLLS | TRAIT_FENCES | TRAIT_RETRIES | TRAIT_TAKES;
    if (survey_runs_once(&loop) || !(traits & TRAIT_LOADS) ||
        (traits & (TRAIT_CHANGES | TRAIT_ADDS) && !(traits & signs)))
        return LOOP_WORKS;
    g_autoptr(GHashTable) sources = g_hash_table_new_full(NULL, NULL, NULL, free_sources);
    g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) written = locals_written(&loop);
    g_autoptr(GHashTable) deciding = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new(), skips = g_ptr_array_new();
    Spin spin = {pass, sources, declared, written, conditions, skips, 0};
    ir_walk_stmt(loop.body, &(IrVisitor){.stmt = note_declaration, .data = declared});
    depend(&spin, NULL, loop.value);
    follow(&spin, &(IrStmt){.kind = IR_EVALUATE, .value = loop.value, .step = loop.step});
    follow(&spin, loop.body);

    const unsigned decided_by = reach(&spin, NULL, deciding);
    const unsigned counts = TRAIT_ADDS | TRAIT_TAKES;
    if (!(decided_by & TRAIT_LOADS))
        return LOOP_WORKS;
    if (!(spin.traits & (TRAIT_CHANGES | TRAIT_STORES | TRAIT_RETRIES | counts)) &&
        !advances(&spin, &loop, deciding))
        return LOOP_IDLES;
    const bool gives_back = decided_by & counts && (spin.traits & counts) == counts;
    return decided_by & TRAIT_POLLS || spin.traits & TRAIT_FENCES || gives_back ? LOOP_POLLS
                                                                                : LOOP_WORKS;
}

typedef struct {
    const char *label;
    bool found;
} GotoSearch;

static void find_goto(IrStmt *statement, void *data) {
    GotoSearch *search = data;
    search->found |= statement->kind == IR_GOTO && g_str_equal(statement->label, search->label);
}

/* The statements from the label at `index` to the last that leads back to it, as a loop; or NULL.
 */
static IrStmt *loop_at_label(IrModule *module, const GPtrArray *statements, guint index) {
    GotoSearch search = {((const IrStmt *)statements->pdata[index])->label, false};
    guint last = statements->len;
    while (!search.found && --last > index)
        ir_walk_stmt(statements->pdata[last], &(IrVisitor){.stmt = find_goto, .data = &search});
    if (!search.found)
        return NULL;
    IrStmt *loop = ir_stmt(module, IR_FOR, NULL);
    loop->body = ir_block(module);
    for (guint i = index + 1; i <= last; i++)
        ir_append(loop->body, statements->pdata[i]);
    return loop;
}

static void insert(BlockPass *pass, IrStmt *block, guint index, Operation operation) {
    g_ptr_array_insert(block->statements, (int)index, operation_statement(pass->module, operation));
    block->is_braceless = false;
}

/* The yield before an idle loop tells a new wait from another round of the last. */
static void add_yields(IrStmt *block, void *data) {
    BlockPass *pass = data;
    for (guint i = block->statements ? block->statements->len : 0; i-- > 0;) {
        IrStmt *statement = block->statements->pdata[i];
        IrStmt *loop = statement->kind == IR_LABEL
                           ? loop_at_label(pass->module, block->statements, i)
                           : statement;
        const LoopKind kind = loop && survey_is_loop(loop) ? kind_of(pass, loop) : LOOP_WORKS;
        if (kind == LOOP_WORKS)
            continue;
        insert(pass, loop == statement ? loop->body : block, loop == statement ? 0 : i + 1,
               kind == LOOP_IDLES ? OPERATION_IDLE : OPERATION_YIELD);
        if (kind == LOOP_IDLES)
            insert(pass, block, i, OPERATION_YIELD);
    }
}

void block_yield_in_spin_loops(BlockPass *pass) {
    if (!survey_is_atomic(pass->function))
        ir_walk_stmt(pass->function->body, &(IrVisitor){.stmt = add_yields, .data = pass});
}

/* What a kernel waits for */

typedef struct {
    Pointees *pointees;
    Regions polled, written;
} Signals;

static void note_signal(IrExpr **slot, void *data) {
    Signals *signals = data;
    const IrExpr *expr = *slot;
    if (ir_is_lvalue(expr) && expr->type->is_volatile)
        signals->polled |= pointees_around(signals->pointees, expr);
    if (edit_is_store(expr))
        signals->written |= pointees_around(signals->pointees, ir_operand(expr, 0));
    if (expr->kind != IR_INTRINSIC || !expr->operands->len)
        return;
    const Regions regions = pointees_of(signals->pointees, ir_operand(expr, 0));
    if (survey_intrinsic(expr) & (TRAIT_POLLS | TRAIT_RETRIES))
        signals->polled |= regions;
    if (!survey_only_loads(expr))
        signals->written |= regions;
}

void block_note_signals(IrModule *module, IrFunction *kernel, IrFunction *form) {
    g_autoptr(Pointees) pointees = pointees_analyze(module, kernel);
    Signals signals = {.pointees = pointees};
    edit_walk_functions(ir_reached_functions(module, kernel),
                        &(IrVisitor){.expr = note_signal, .data = &signals});
    /* A wait on plain memory may be on any. */
    const Regions polled = signals.polled ? signals.polled : REGION_ELSEWHERE;
    kernel->polled_only = form->polled_only =
        (uint32_t)pointees_for_runtime(pointees, polled & ~signals.written);
    kernel->polled_and_written = form->polled_and_written =
        (uint32_t)pointees_for_runtime(pointees, polled & signals.written);
}
