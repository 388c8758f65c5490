/* Runs the threads of a block in step, as a sequence of thread loops.
 *
 * A statement that is block-wide stays outside the loops and runs once. Runs of other statements
 * share a loop, which ends at each meeting. A thread that branches away notes in `waits_for` the
 * place where it goes on, and the loops skip it until the block gets there. So every meeting stands
 * under uniform control flow.
 *
 * Locals still belong to single threads here; keep.c then carries them from loop to loop. */
#include "device/block/exchange.h"
#include "device/block/operations.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"

/* Where jumps lead. */
typedef struct {
    IrConstant *constant; /* its value in waits_for, once a thread may wait for it */
    const char *label;    /* once the whole block may jump to it */
} Place;

typedef struct {
    BlockPass *pass;
    IrModule *module;
    const Uniformity *uniformity;
    Exchange exchange;
    IrStmt *prologue;
    IrVariable *waits_for, *running_lanes; /* made when first needed */
    GHashTable *places;                    /* by number */
    int place_count;
    GPtrArray *in_scope; /* the locals declared in thread loops */
    GHashTable *spanning;
    bool is_finishing; /* no thread loop follows the open one */

    IrStmt *block; /* the block-wide block being filled */
    struct {
        IrStmt *body; /* NULL if none is open; else its loop is the last statement of `block` */
        const char *end_label;
        bool is_guarded, has_received;
    } loop;
} Lockstep;

static const StatementFacts *facts_of(const Lockstep *step, const IrStmt *statement) {
    return uniformity_of(step->uniformity, statement);
}

static Place *place_at(Lockstep *step, int number) {
    Place *place = g_hash_table_lookup(step->places, GINT_TO_POINTER(number));
    if (!place) {
        place = IR_NEW(step->module, Place);
        g_hash_table_insert(step->places, GINT_TO_POINTER(number), place);
    }
    return place;
}

/* Waiting threads */

static IrExpr *all_waits(Lockstep *step) {
    IrModule *module = step->module;
    if (!step->waits_for) {
        const IrType *type =
            operation_slot_array(module, step->pass->target, ir_integer_type(4, true));
        step->waits_for = ir_new_variable(module, "waits_for", type, IR_STORAGE_LOCAL);
        ir_append(step->prologue, ir_declare(module, step->waits_for, ir_zero(module, type)))
            ->trailing_comment = "/* where each thread goes on; 0 while it runs */";
    }
    return ir_use(module, step->waits_for);
}

static IrExpr *own_wait(Lockstep *step) {
    return ir_index(step->module, all_waits(step),
                    operation_call(step->module, OPERATION_SLOT, NULL));
}

static IrExpr *running_lanes(Lockstep *step) {
    IrModule *module = step->module;
    if (!step->running_lanes) {
        const IrType *type = ir_array_type(module, ir_integer_type(4, false), 32);
        step->running_lanes = exchange_shared_variable(step->pass, "running_lanes", type);
        ir_append(step->prologue, ir_declare(module, step->running_lanes, NULL));
    }
    return ir_use(module, step->running_lanes);
}

static IrExpr *any_running(Lockstep *step) {
    IrExpr *scratch = step->pass->target == TARGET_C ? NULL : running_lanes(step);
    return operation_call(step->module, OPERATION_ANY_RUNNING, all_waits(step), scratch, NULL);
}

static IrStmt *wait_for(Lockstep *step, int number, const char *name) {
    IrModule *module = step->module;
    Place *place = place_at(step, number);
    if (!place->constant) {
        place->constant = IR_NEW(module, IrConstant);
        *place->constant = (IrConstant){.declaration.name = name,
                                        .value = ir_int(module, ++step->place_count),
                                        .is_local = true};
        ir_append(step->prologue, ir_stmt(module, IR_DECLARE_CONSTANT, NULL))->constant =
            place->constant;
    }
    return block_assign(step->pass, own_wait(step), ir_use_constant(module, place->constant));
}

/* Thread loops */

static void close_loop(Lockstep *step) {
    if (!step->loop.body)
        return;
    if (step->loop.end_label)
        ir_append(step->loop.body,
                  block_label_statement(step->pass, IR_LABEL, step->loop.end_label));
    if (step->loop.has_received)
        block_append_meet(step->pass, step->block);
    for (guint i = 0; i < step->in_scope->len; i++)
        g_hash_table_add(step->spanning, step->in_scope->pdata[i]);
    step->loop.body = NULL;
}

static IrStmt *open_loop(Lockstep *step, bool some_wait) {
    if (!step->loop.body) {
        step->loop.body = block_append_threads(step->pass, step->block);
        step->loop.end_label = NULL;
        step->loop.is_guarded = step->loop.has_received = false;
    }
    if (some_wait && !step->loop.is_guarded)
        ir_append(step->loop.body,
                  block_if(step->pass, own_wait(step), ir_stmt(step->module, IR_CONTINUE, NULL)));
    step->loop.is_guarded = true;
    return step->loop.body;
}

static IrStmt *append_block_wide(Lockstep *step, IrStmt *statement) {
    close_loop(step);
    return ir_append(step->block, statement);
}

/* For a statement that nothing in the open loop can notice. */
static void insert_before_loop(Lockstep *step, IrStmt *statement) {
    GPtrArray *statements = step->block->statements;
    g_ptr_array_insert(statements, (int)statements->len - (step->loop.body != NULL), statement);
}

static void arrive(Lockstep *step, int number) {
    const Place *place = place_at(step, number);
    if (place->label)
        append_block_wide(step, block_label_statement(step->pass, IR_LABEL, place->label));
    if (!place->constant)
        return;
    IrModule *module = step->module;
    if (step->loop.is_guarded)
        close_loop(step);
    IrExpr *is_here =
        ir_binary(module, IR_EQUAL, own_wait(step), ir_use_constant(module, place->constant));
    IrStmt *wake = block_assign(step->pass, own_wait(step), ir_int(module, 0));
    ir_append(open_loop(step, false), block_if(step->pass, is_here, wake));
    step->loop.is_guarded = false;
}

/* Statements of single threads */

static const char *destination_name(const Lockstep *step, const IrStmt *jump) {
    switch (jump->kind) {
    case IR_RETURN: return "END_OF_KERNEL";
    case IR_BREAK: return "END_OF_LOOP";
    case IR_CONTINUE: return "END_OF_ROUND";
    default: {
        g_autofree char *name = g_ascii_strup(jump->label, -1);
        return ir_string(step->module, name);
    }
    }
}

/* Appends `statement` to `block`, with each jump that leaves `whole` turned into waiting. */
static void append_with_waits(Lockstep *step, IrStmt *block, IrStmt *statement, const IrStmt *whole,
                              bool is_in_loop);

static void replace_jumps(Lockstep *step, IrStmt *block, const IrStmt *whole, bool is_in_loop) {
    if (!block)
        return;
    const bool was_braceless = block->is_braceless;
    const GPtrArray *statements = block_take_statements(step->pass, block);
    for (guint i = 0; i < statements->len; i++)
        append_with_waits(step, block, statements->pdata[i], whole, is_in_loop);
    block->is_braceless = was_braceless && block->statements->len == 1;
}

static void append_with_waits(Lockstep *step, IrStmt *block, IrStmt *statement, const IrStmt *whole,
                              bool is_in_loop) {
    const int destination = facts_of(step, statement)->destination;
    if (destination > facts_of(step, whole)->end) {
        if (!step->is_finishing)
            ir_append(block, wait_for(step, destination, destination_name(step, statement)));
        if (is_in_loop && !step->loop.end_label)
            step->loop.end_label = block_new_label(step->pass, "next_thread");
        statement->kind = is_in_loop ? IR_GOTO : IR_CONTINUE;
        statement->label = is_in_loop ? step->loop.end_label : NULL;
    }
    is_in_loop |= survey_is_loop(statement);
    replace_jumps(step, statement->kind == IR_BLOCK ? statement : statement->body, whole,
                  is_in_loop);
    replace_jumps(step, statement->otherwise, whole, is_in_loop);
    ir_append(block, statement);
}

static void run_in_each_thread(Lockstep *step, IrStmt *statement) {
    IrStmt *body = open_loop(step, facts_of(step, statement)->some_wait);
    append_with_waits(step, body, statement, statement, false);
    if (statement->kind == IR_DECLARE)
        g_ptr_array_add(step->in_scope, statement->variable);
}

static IrStmt *wait_unless(Lockstep *step, bool some_wait, IrExpr *condition, IrStmt *wait) {
    IrExpr *fails = condition->kind == IR_UNARY && condition->op == IR_NOT
                        ? ir_operand(condition, 0)
                        : ir_unary(step->module, IR_NOT, condition);
    IrStmt *test = ir_append(open_loop(step, some_wait), block_if(step->pass, fails, wait));
    close_loop(step);
    return test;
}

/* Meetings */

static IrExpr *present_lanes(Lockstep *step, const IrStmt *meeting) {
    IrModule *module = step->module;
    if (!facts_of(step, meeting)->some_wait ||
        !exchange_needs_present_lanes(&step->exchange, meeting))
        return operation_call(module, OPERATION_EXISTING_LANES, NULL);
    IrExpr *find =
        operation_call(module, OPERATION_FIND_RUNNING, all_waits(step), running_lanes(step), NULL);
    append_block_wide(step, ir_stmt(module, IR_EVALUATE, find));
    IrExpr *warp = ir_binary(module, IR_DIVIDE, operation_call(module, OPERATION_THREAD, NULL),
                             ir_int(module, 32));
    return ir_index(module, running_lanes(step), warp);
}

/* Tells the reader why one thread loop ends and another starts. */
static void note_barrier(Lockstep *step, const char *comment) {
    const GPtrArray *statements = step->block->statements;
    const IrStmt *last = statements->len ? statements->pdata[statements->len - 1] : NULL;
    if (!last || last->kind != IR_EMPTY || g_strcmp0(last->comment, comment) != 0)
        ir_append(step->block, ir_stmt(step->module, IR_EMPTY, NULL))->comment = comment;
}

static void meet(Lockstep *step, IrStmt *meeting) {
    const bool some_wait = facts_of(step, meeting)->some_wait;
    /* One loop can end an exchange and begin the next, on the other side. */
    const bool is_chained =
        step->loop.body && step->loop.has_received && exchange_has_two_sides(meeting);
    step->exchange.is_on_second_side = is_chained && !step->exchange.is_on_second_side;
    IrStmt *publish = exchange_publish(&step->exchange, meeting);
    if (publish) {
        if (step->loop.has_received && !is_chained)
            close_loop(step);
        IrStmt *clear = some_wait ? exchange_clear(&step->exchange, meeting) : NULL;
        if (clear)
            insert_before_loop(step, clear);
        ir_append(open_loop(step, some_wait), publish);
    }
    close_loop(step);
    if (meeting->value->intrinsic->effect == EFFECT_BARRIER)
        note_barrier(step, "/* __syncthreads */");
    else if (meeting->value->type->kind == IR_VOID && !publish)
        note_barrier(step, "/* __syncwarp */");
    block_append_meet(step->pass, step->block);
    meeting->value = exchange_result(&step->exchange, meeting, present_lanes(step, meeting));
    if (meeting->value) {
        run_in_each_thread(step, meeting);
        step->loop.has_received = true;
    }
}

/* Block-wide control flow */

static void run(Lockstep *step, IrStmt *statement);

static void run_all(Lockstep *step, const IrStmt *block) {
    const guint outer_count = step->in_scope->len;
    for (guint i = 0; i < block->statements->len; i++)
        run(step, block->statements->pdata[i]);
    g_ptr_array_set_size(step->in_scope, (int)outer_count);
}

/* Goes on in `block`, and returns the one to come back to. */
static IrStmt *enter(Lockstep *step, IrStmt *block) {
    close_loop(step);
    IrStmt *outer = step->block;
    step->block = block;
    return outer;
}

static IrStmt *run_nested(Lockstep *step, const IrStmt *source) {
    IrStmt *outer = enter(step, ir_block(step->module));
    run_all(step, source);
    return enter(step, outer);
}

static void run_arm(Lockstep *step, const IrStmt *arm) {
    IrExpr *is_taken = any_running(step);
    append_block_wide(step, block_if(step->pass, is_taken, run_nested(step, arm)));
}

static void run_divergent_branch(Lockstep *step, const IrStmt *branch) {
    const int after_then = facts_of(step, branch->body)->end, end = facts_of(step, branch)->end;
    IrStmt *skip = wait_for(step, after_then, branch->otherwise ? "ELSE" : "END_OF_IF");
    wait_unless(step, facts_of(step, branch)->some_wait, branch->value, skip)->comment =
        branch->comment;
    run_arm(step, branch->body);
    if (branch->otherwise)
        ir_append(open_loop(step, true), wait_for(step, end, "END_OF_IF"));
    arrive(step, after_then);
    if (branch->otherwise)
        run_arm(step, branch->otherwise);
    arrive(step, end);
}

static void run_uniform_branch(Lockstep *step, IrStmt *branch) {
    branch->body = run_nested(step, branch->body);
    if (branch->otherwise)
        branch->otherwise = run_nested(step, branch->otherwise);
    append_block_wide(step, branch);
}

/* The parts of the header that are not uniform move into the body. */
static void run_round(Lockstep *step, IrStmt *loop) {
    IrModule *module = step->module;
    const StatementFacts *facts = facts_of(step, loop), *body = facts_of(step, loop->body);
    IrExpr *condition = facts->is_uniform ? NULL : g_steal_pointer(&loop->value);
    if (condition && loop->kind != IR_DO)
        wait_unless(step, true, condition, wait_for(step, facts->end, "END_OF_LOOP"));
    if (facts->loses_threads)
        append_block_wide(step, block_if(step->pass, ir_unary(module, IR_NOT, any_running(step)),
                                         ir_stmt(module, IR_BREAK, NULL)));
    run_all(step, loop->body);
    arrive(step, body->end);
    if (!facts->has_uniform_step)
        ir_append(open_loop(step, body->some_wait),
                  ir_stmt(module, IR_EVALUATE, g_steal_pointer(&loop->step)));
    if (condition && loop->kind == IR_DO)
        wait_unless(step, true, condition, wait_for(step, facts->end, "END_OF_LOOP"));
    if (condition)
        loop->kind = IR_FOR;
}

static bool is_for_the_block(const Lockstep *step, const IrStmt *statement) {
    const StatementFacts *facts = facts_of(step, statement);
    return statement->kind == IR_DECLARE ? facts->is_uniform
                                         : facts->is_uniform && facts->is_block_wide;
}

static void run_loop(Lockstep *step, IrStmt *loop) {
    const guint outer_count = step->in_scope->len;
    IrStmt *start = loop->start;
    if (start && (start->kind == IR_BLOCK || !is_for_the_block(step, start))) {
        loop->start = NULL;
        for (guint i = 0; start->kind == IR_BLOCK && i < start->statements->len; i++)
            run(step, start->statements->pdata[i]);
        if (start->kind != IR_BLOCK)
            run(step, start);
    }
    IrStmt *outer = enter(step, ir_block(step->module));
    run_round(step, loop);
    loop->body = enter(step, outer);
    loop->unroll = 0;
    /* With no thread running, the bounds may be anything. */
    const StatementFacts *facts = facts_of(step, loop);
    const bool may_be_idle = facts->some_wait && !facts->loses_threads;
    append_block_wide(step, may_be_idle ? block_if(step->pass, any_running(step), loop) : loop);
    g_ptr_array_set_size(step->in_scope, (int)outer_count);
    arrive(step, facts->end);
}

/* A continue becomes a goto, since the end of a round may have work of its own. */
static void run_uniform_jump(Lockstep *step, IrStmt *jump) {
    if (jump->kind == IR_CONTINUE || jump->kind == IR_GOTO) {
        Place *place = place_at(step, facts_of(step, jump)->destination);
        if (!place->label)
            place->label = jump->label ? jump->label : block_new_label(step->pass, "end_of_round");
        jump->kind = IR_GOTO;
        jump->label = place->label;
    }
    append_block_wide(step, jump);
}

static void run(Lockstep *step, IrStmt *statement) {
    const StatementFacts *facts = facts_of(step, statement);
    if (survey_is_meeting(statement->value))
        meet(step, statement);
    else if (statement->kind == IR_LABEL)
        arrive(step, facts->begin);
    else if (statement->kind == IR_DECLARE && facts->is_uniform)
        insert_before_loop(step, statement);
    else if (statement->kind == IR_EMPTY)
        ir_append(step->loop.body ? step->loop.body : step->block, statement);
    else if (!facts->is_block_wide)
        run_in_each_thread(step, statement);
    else if (statement->kind == IR_BLOCK)
        run_all(step, statement);
    else if (statement->kind == IR_IF && facts->is_uniform)
        run_uniform_branch(step, statement);
    else if (statement->kind == IR_IF)
        run_divergent_branch(step, statement);
    else if (survey_is_loop(statement))
        run_loop(step, statement);
    else if (statement->kind == IR_EVALUATE)
        append_block_wide(step, statement);
    else
        run_uniform_jump(step, statement);
}

/* The index from which the statements all share one thread loop. */
static guint last_stretch(const Lockstep *step, const GPtrArray *statements) {
    guint first = statements->len;
    for (; first > 0; first--) {
        const IrStmt *statement = statements->pdata[first - 1];
        if (statement->kind == IR_LABEL || facts_of(step, statement)->is_block_wide)
            break;
    }
    return first;
}

void block_run_in_lockstep(BlockPass *pass, const Uniformity *uniformity) {
    IrModule *module = pass->module;
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) spanning = g_hash_table_new(NULL, NULL);
    Lockstep step = {.pass = pass,
                     .module = module,
                     .uniformity = uniformity,
                     .exchange = {.pass = pass, .arrays = ir_list(module)},
                     .prologue = ir_block(module),
                     .places = places,
                     .in_scope = ir_list(module),
                     .spanning = spanning,
                     .block = ir_block(module)};
    const GPtrArray *statements = pass->function->body->statements;
    const guint last = last_stretch(&step, statements);
    for (guint i = 0; i < statements->len; i++) {
        step.is_finishing = i >= last;
        run(&step, statements->pdata[i]);
    }
    g_ptr_array_set_size(step.in_scope, 0);
    close_loop(&step);

    exchange_declare(&step.exchange, step.prologue);
    g_ptr_array_extend(step.prologue->statements, step.block->statements, NULL, NULL);
    pass->function->body = step.prologue;
    block_carry_variables(pass, uniformity, spanning);
}
