/* Runs the threads of a block in turns, for control flow that lockstep cannot follow.
 *
 * In each round, every thread that may go on runs from where it stopped to its next meeting. Then
 * those whose partners have arrived get their results. This is CUDA's own meaning, whatever the
 * jumps, but nothing in it vectorises. */
#include "device/block/exchange.h"
#include "device/block/operations.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"

/* A stop is its number, in the order of the program, times STOP_SPACING, plus its kind, and
 * STOP_IDLE in an idle loop. These are as in device/block.h. */
enum { STOP_YIELD, STOP_CONVERGE, STOP_WARP, STOP_BARRIER, STOP_IDLE, STOP_EXIT = -1 };
enum { STOP_SPACING = 8, WATCH_WORDS = 4 };

typedef struct {
    BlockPass *pass;
    IrModule *module;
    Exchange exchange;
    IrVariable *stops, *masks, *is_waiting;
    IrVariable *watch; /* how long the block has been idle; NULL if it has no spin loop */
    IrStmt *resumptions, *results; /* the cases of two switches over a thread's stop */
    const char *next_thread, *exit;
    GHashTable *kept;
    int stop_count;
    bool is_idle; /* in an idle loop */
} Turns;

static IrExpr *own(const Turns *turns, IrVariable *array) {
    const Operation index = array->storage == IR_STORAGE_SHARED ? OPERATION_THREAD : OPERATION_SLOT;
    return ir_index(turns->module, ir_use(turns->module, array),
                    operation_call(turns->module, index, NULL));
}

static IrStmt *set_own(const Turns *turns, IrVariable *array, IrExpr *value) {
    return block_assign(turns->pass, own(turns, array),
                        ir_convert(turns->module, array->type->target, value));
}

static IrExpr *exit_stop(IrModule *module) {
    return operation_constant(module, "CTO_STOP_EXIT", STOP_EXIT);
}

static int kind_of(const IrExpr *meeting) {
    if (meeting->intrinsic->effect == EFFECT_BARRIER)
        return STOP_BARRIER;
    if (survey_intrinsic(meeting) & TRAIT_YIELDS)
        return STOP_YIELD;
    return meeting->operands->len ? STOP_WARP : STOP_CONVERGE;
}

static void add_case(const Turns *turns, IrStmt *cases, int stop, IrStmt *statement) {
    ir_append(cases, ir_stmt(turns->module, IR_CASE, ir_int(turns->module, stop)));
    ir_append(cases, statement);
}

static void add_result(Turns *turns, IrStmt *block, IrStmt *meeting, int stop) {
    IrModule *module = turns->module;
    IrExpr *present = operation_call(module, OPERATION_ARRIVED_LANES, ir_use(module, turns->stops),
                                     ir_use(module, turns->masks), NULL);
    IrExpr *result = exchange_result(&turns->exchange, meeting, present);
    if (!result)
        return;
    if (meeting->kind == IR_DECLARE) {
        meeting->value = NULL;
        ir_append(block, meeting);
        result = ir_assign(module, ir_use(module, meeting->variable), result);
    }
    add_case(turns, turns->results, stop, ir_stmt(module, IR_EVALUATE, result));
    ir_append(turns->results, ir_stmt(module, IR_BREAK, NULL));
}

static void stop_at(Turns *turns, IrStmt *block, IrStmt *meeting) {
    IrModule *module = turns->module;
    const int kind = kind_of(meeting->value);
    const bool is_idle = turns->is_idle || operation_is(meeting->value, OPERATION_IDLE);
    const int stop = ++turns->stop_count * STOP_SPACING + (is_idle ? STOP_IDLE : 0) + kind;
    IrStmt *publish = exchange_publish(&turns->exchange, meeting);
    if (publish)
        ir_append(block, publish);
    if (kind == STOP_WARP)
        ir_append(block, set_own(turns, turns->masks,
                                 ir_copy_expr(module, ir_operand(meeting->value, 0), NULL)));
    ir_append(block, set_own(turns, turns->stops, ir_int(module, stop)))->trailing_comment =
        ir_format(module, "/* %s */", meeting->value->intrinsic->name);
    ir_append(block, block_label_statement(turns->pass, IR_GOTO, turns->next_thread));
    add_result(turns, block, meeting, stop);

    const char *label = block_new_label(turns->pass, "resume");
    ir_append(block, block_label_statement(turns->pass, IR_LABEL, label));
    add_case(turns, turns->resumptions, stop, block_label_statement(turns->pass, IR_GOTO, label));
}

/* Whether the statement holds an idle yield outside any loop and behind no label. */
static bool idles(const IrStmt *statement) {
    if (statement->kind == IR_EVALUATE)
        return operation_is(statement->value, OPERATION_IDLE);
    for (guint i = 0; statement->statements && i < statement->statements->len; i++) {
        const IrStmt *part = statement->statements->pdata[i];
        if (part->kind == IR_LABEL || idles(part))
            return part->kind != IR_LABEL;
    }
    return false;
}

static void add_stops(Turns *turns, IrStmt *block);

static void append_with_stops(Turns *turns, IrStmt *block, IrStmt *statement) {
    if (statement->kind == IR_DECLARE)
        g_hash_table_add(turns->kept, statement->variable);
    if (survey_is_meeting(statement->value)) {
        stop_at(turns, block, statement);
        return;
    }
    if (survey_stmt(turns->pass->survey, statement) & TRAIT_MEETS) {
        IrStmt *start = g_steal_pointer(&statement->start);
        if (start && start->kind != IR_BLOCK)
            append_with_stops(turns, block, start);
        for (guint i = 0; start && start->kind == IR_BLOCK && i < start->statements->len; i++)
            append_with_stops(turns, block, start->statements->pdata[i]);
        statement->unroll = 0;
        const bool was_idle = turns->is_idle;
        turns->is_idle |= survey_is_loop(statement) && idles(statement->body);
        add_stops(turns, statement->kind == IR_BLOCK ? statement : statement->body);
        add_stops(turns, statement->otherwise);
        turns->is_idle = was_idle;
    }
    ir_append(block, statement);
}

static void add_stops(Turns *turns, IrStmt *block) {
    const GPtrArray *statements = block ? block_take_statements(turns->pass, block) : NULL;
    for (guint i = 0; statements && i < statements->len; i++)
        append_with_stops(turns, block, statements->pdata[i]);
}

/* Lanes at the earliest stop go on first. One that jumped back before the others had finished their
 * round would seem to be behind them, so it waits for them where it jumps. `labels` holds those
 * passed so far. */
static void converge_before_jumps_back(BlockPass *pass, IrStmt *block, GHashTable *labels) {
    for (guint i = 0; block && i < block->statements->len; i++) {
        IrStmt *statement = block->statements->pdata[i], *body = statement->body;
        if (statement->kind == IR_LABEL)
            g_hash_table_add(labels, (void *)statement->label);
        if (statement->kind == IR_GOTO && g_hash_table_contains(labels, statement->label)) {
            g_ptr_array_insert(block->statements, (int)i++,
                               operation_statement(pass->module, OPERATION_CONVERGE));
            block->is_braceless = false;
        }
        converge_before_jumps_back(pass, statement->kind == IR_BLOCK ? statement : body, labels);
        converge_before_jumps_back(pass, statement->otherwise, labels);
        if (!survey_is_loop(statement) || !(survey_stmt(pass->survey, body) & TRAIT_CONVERGES))
            continue;
        const char *end = block_new_label(pass, "end_of_round");
        if (block_redirect(body, IR_CONTINUE, end))
            ir_append(body, block_label_statement(pass, IR_LABEL, end));
        ir_append(body, operation_statement(pass->module, OPERATION_CONVERGE));
    }
}

static void replace_return(IrStmt *statement, void *data) {
    Turns *turns = data;
    if (statement->kind != IR_RETURN)
        return;
    if (!turns->exit)
        turns->exit = block_new_label(turns->pass, "end_of_kernel");
    statement->kind = IR_GOTO;
    statement->label = turns->exit;
}

static IrStmt *switch_on_stop(const Turns *turns, IrStmt *cases) {
    IrStmt *choice = ir_stmt(turns->module, IR_SWITCH, own(turns, turns->stops));
    choice->body = cases;
    return choice;
}

static IrStmt *skip_if(const Turns *turns, IrExpr *condition) {
    return block_if(turns->pass, condition, ir_stmt(turns->module, IR_CONTINUE, NULL));
}

static void append_turns(Turns *turns, IrStmt *round, IrStmt *program) {
    BlockPass *pass = turns->pass;
    ir_walk_stmt(program, &(IrVisitor){.stmt = replace_return, .data = turns});
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    if (survey_stmt(pass->survey, program) & TRAIT_CONVERGES)
        converge_before_jumps_back(pass, program, labels);
    add_stops(turns, program);

    IrStmt *turn = block_append_threads(pass, round);
    ir_append(turn, skip_if(turns, own(turns, turns->is_waiting)));
    ir_append(turn, set_own(turns, turns->is_waiting, ir_int(turns->module, 1)));
    ir_append(turn, switch_on_stop(turns, turns->resumptions));
    g_ptr_array_extend(turn->statements, program->statements, NULL, NULL);
    if (turns->exit)
        ir_append(turn, block_label_statement(pass, IR_LABEL, turns->exit));
    ir_append(turn, set_own(turns, turns->stops, exit_stop(turns->module)));
    ir_append(turn, block_label_statement(pass, IR_LABEL, turns->next_thread));
    block_append_meet(pass, round);
}

static void append_releases(Turns *turns, IrStmt *round, IrVariable *block_stop) {
    IrModule *module = turns->module;
    IrExpr *find = operation_call(module, OPERATION_BLOCK_STOP, ir_use(module, turns->stops), NULL);
    ir_append(round, block_assign(turns->pass, ir_use(module, block_stop), find));

    IrStmt *release = block_append_threads(turns->pass, round);
    IrExpr *may_resume =
        operation_call(module, OPERATION_MAY_RESUME, ir_use(module, turns->stops),
                       ir_use(module, turns->masks), ir_use(module, block_stop), NULL);
    ir_append(release, skip_if(turns, ir_unary(module, IR_NOT, may_resume)));
    ir_append(release, set_own(turns, turns->is_waiting, ir_int(module, 0)));
    if (turns->watch)
        ir_append(release,
                  ir_stmt(module, IR_EVALUATE,
                          operation_call(module, OPERATION_NOTE_TURN, ir_use(module, turns->watch),
                                         own(turns, turns->stops), NULL)));
    if (turns->results->statements->len)
        ir_append(release, switch_on_stop(turns, turns->results));
    block_append_meet(turns->pass, round);
    if (!turns->watch)
        return;
    IrExpr *pause = operation_call(module, OPERATION_PAUSE, ir_use(module, turns->watch),
                                   ir_use(module, block_stop), NULL);
    ir_append(round, block_assign(turns->pass, ir_use(module, block_stop), pause));
}

static IrStmt *declare_state(Turns *turns, IrVariable *block_stop) {
    IrModule *module = turns->module;
    IrStmt *body = ir_block(module);
    ir_append(body, ir_declare(module, turns->stops, NULL))->trailing_comment =
        "/* where each thread stands */";
    ir_append(body, ir_declare(module, turns->masks, NULL))->trailing_comment =
        "/* the lanes that it waits for */";
    ir_append(body,
              ir_declare(module, turns->is_waiting, ir_zero(module, turns->is_waiting->type)));
    ir_append(body, ir_declare(module, block_stop, NULL));
    if (turns->watch) {
        ir_append(body, ir_declare(module, turns->watch, NULL))->trailing_comment =
            "/* how long the block has been idle */";
        ir_append(body, ir_stmt(module, IR_EVALUATE,
                                operation_call(module, OPERATION_START_WATCH,
                                               ir_use(module, turns->watch), NULL)));
    }
    exchange_declare(&turns->exchange, body);
    IrStmt *start = block_append_threads(turns->pass, body);
    ir_append(start, set_own(turns, turns->stops, ir_int(module, 0)));
    ir_append(start, set_own(turns, turns->masks, ir_int(module, 0)));
    return body;
}

void block_run_in_turns(BlockPass *pass) {
    IrModule *module = pass->module;
    const IrType *number = ir_integer_type(4, true), *mask = ir_integer_type(4, false);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    Turns turns = {
        .pass = pass,
        .module = module,
        .exchange = {.pass = pass, .arrays = ir_list(module)},
        .stops = exchange_shared_variable(pass, "stops", operation_block_array(module, number)),
        .masks = exchange_shared_variable(pass, "masks", operation_block_array(module, mask)),
        .is_waiting =
            ir_new_variable(module, "is_waiting",
                            operation_slot_array(module, pass->target, number), IR_STORAGE_LOCAL),
        .resumptions = ir_block(module),
        .results = ir_block(module),
        .next_thread = block_new_label(pass, "next_thread"),
        .kept = kept};
    if (survey_stmt(pass->survey, pass->function->body) & TRAIT_YIELDS)
        turns.watch =
            exchange_shared_variable(pass, "watch", ir_array_type(module, mask, WATCH_WORDS));
    IrVariable *block_stop = ir_new_variable(module, "block_stop", number, IR_STORAGE_LOCAL);
    IrStmt *rounds =
        ir_stmt(module, IR_DO,
                ir_binary(module, IR_NOT_EQUAL, ir_use(module, block_stop), exit_stop(module)));
    rounds->body = ir_block(module);
    append_turns(&turns, rounds->body, pass->function->body);
    append_releases(&turns, rounds->body, block_stop);

    pass->function->body = declare_state(&turns, block_stop);
    ir_append(pass->function->body, rounds);
    block_keep_in_arrays(pass, kept);
}
