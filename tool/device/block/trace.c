/* Follows branches, loops, jumps and calls, keeping what is known of the locals. */
#include "device/block/trace.h"

#include "device/passes/edit.h"

/* Nested calls multiply. After this many expressions, each function is entered only once more. */
enum { MAX_STEPS = 300000, WARP_SIZE = 32 };

/* Where jumps lead. */
typedef struct {
    GPtrArray *pending; /* at those seen so far; NULL if there were none */
    const Access *head; /* of a label that was passed, and so of any loop that returns to it */
    const Sum *round;
} Junction;

typedef struct {
    IrStmt *statement;
    const Facts *facts;
    const GPtrArray *pending;
} Entry;

struct Call {
    Entry function, choice; /* the body, and the innermost switch */
    guint first;            /* the length of the log */
    GHashTable *labels;     /* each name to its Junction */
    Junction *exit, *next_round, returns;
    Value result;
    unsigned return_count;
};

static void run(Trace *trace, IrStmt *statement);

static void jump(Trace *trace, Junction *target) {
    if (!target->pending)
        target->pending = ir_list(trace->pool->memory);
    hazards_merge(target->pending, trace->hazards.pending);
    g_ptr_array_set_size(trace->hazards.pending, 0);
    trace->is_unreachable = true;
}

/* The jumps came from a stretch that began when the log had `first` entries. */
static void arrive(Trace *trace, const Junction *target, guint first) {
    if (!target->pending)
        return;
    hazards_merge(trace->hazards.pending, target->pending);
    hazards_rejoin(&trace->hazards, first);
    trace->is_unreachable = false;
}

static GPtrArray *written_in(Trace *trace, IrStmt *statement) {
    g_autoptr(GHashTable) written = locals_written(statement);
    GPtrArray *locals = ir_list(trace->pool->memory);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, written);
    for (void *local; g_hash_table_iter_next(&iterator, &local, NULL);)
        if (g_hash_table_contains(trace->values, local))
            g_ptr_array_add(locals, local);
    return locals;
}

static void forget_all(Trace *trace, const GPtrArray *locals) {
    for (guint i = 0; i < locals->len; i++)
        trace_forget(trace, locals->pdata[i], 0);
}

static Value *values_of(Trace *trace, const GPtrArray *locals) {
    Value *values = ir_allocate(trace->pool->memory, (locals->len + 1) * sizeof *values);
    for (guint i = 0; i < locals->len; i++)
        values[i] = trace_get(trace, locals->pdata[i]);
    return values;
}

/* Branches */

typedef struct {
    const Value *values;
    const Facts *facts;
    GPtrArray *pending;
    bool is_unreachable;
} Path;

static Path path_so_far(Trace *trace, const GPtrArray *locals) {
    return (Path){values_of(trace, locals), trace->facts, hazards_copy(&trace->hazards),
                  trace->is_unreachable};
}

static void resume(Trace *trace, const GPtrArray *locals, const Path *path) {
    for (guint i = 0; i < locals->len; i++)
        trace_set(trace, locals->pdata[i], path->values[i]);
    trace->facts = path->facts;
    trace->hazards.pending = path->pending;
    trace->is_unreachable = path->is_unreachable;
}

static void find_entry(IrStmt *statement, void *found) {
    *(bool *)found |= statement->kind == IR_LABEL || statement->kind == IR_CASE;
}

/* Whether a jump may lead to the statement or into it. */
static bool has_entry(IrStmt *statement) {
    bool found = false;
    ir_walk_stmt(statement, &(IrVisitor){.stmt = find_entry, .data = &found});
    return found;
}

static void run_branch(Trace *trace, IrStmt *branch) {
    const Value condition = trace_expr(trace, branch->value);
    if (trace_is_settled(condition) && !has_entry(branch)) {
        run(trace, condition.sum->constant ? branch->body : branch->otherwise);
        return;
    }
    const GPtrArray *locals = written_in(trace, branch);
    const guint first = trace->hazards.log->len;
    const Path before = path_so_far(trace, locals);
    trace->facts = facts_join(trace->pool, condition.if_true, before.facts);
    run(trace, branch->body);
    const Path then = path_so_far(trace, locals);
    resume(trace, locals, &before);
    trace->facts = facts_join(trace->pool, condition.if_false, before.facts);
    run(trace, branch->otherwise);
    if (trace->is_unreachable) {
        resume(trace, locals, &then);
    } else if (!then.is_unreachable) {
        for (guint i = 0; i < locals->len; i++)
            trace_set(
                trace, locals->pdata[i],
                trace_choose(trace, condition, then.values[i], trace_get(trace, locals->pdata[i])));
        trace->facts = before.facts;
        hazards_merge(trace->hazards.pending, then.pending);
    }
    if (!condition.sum || !(sum_qualities(condition.sum) & UNKNOWN_UNIFORM))
        hazards_rejoin(&trace->hazards, first);
}

/* A lane may come from anywhere in the entry's statement. */
static void enter_sideways(Trace *trace, const Entry *entry) {
    forget_all(trace, written_in(trace, entry->statement));
    trace->facts = entry->facts;
    trace->is_unreachable = false;
}

static void run_switch(Trace *trace, IrStmt *choice) {
    Call *call = trace->call;
    trace_expr(trace, choice->value);
    const guint first = trace->hazards.log->len;
    const Entry outer = call->choice;
    Junction *outer_exit = call->exit, exit = {.pending = hazards_copy(&trace->hazards)};
    call->choice = (Entry){choice, trace->facts, hazards_copy(&trace->hazards)};
    call->exit = &exit;
    run(trace, choice->body);
    arrive(trace, &exit, first);
    enter_sideways(trace, &call->choice);
    call->choice = outer;
    call->exit = outer_exit;
}

static Junction *label_named(Trace *trace, const char *name) {
    Junction *label = g_hash_table_lookup(trace->call->labels, name);
    if (!label)
        g_hash_table_insert(trace->call->labels, (void *)name,
                            label = IR_NEW(trace->pool->memory, Junction));
    return label;
}

static void run_label(Trace *trace, Junction *label) {
    arrive(trace, label, trace->call->first);
    label->round = sum_unknown(trace->pool, UNKNOWN_UNIFORM);
    enter_sideways(trace, &trace->call->function);
    label->head = hazards_begin_loop(&trace->hazards);
}

static void run_goto(Trace *trace, Junction *label) {
    if (label->head)
        hazards_repeat(&trace->hazards, label->head, label->round, false);
    else
        jump(trace, label);
}

/* Loops */

typedef struct {
    const IrVariable *local;
    unsigned writes;
    bool continues;
} Census;

static void count_write(IrExpr **slot, void *data) {
    Census *census = data;
    census->writes += locals_stored_by(*slot) == census->local;
}

static void find_continue(IrStmt *statement, void *data) {
    ((Census *)data)->continues |= statement->kind == IR_CONTINUE || statement->kind == IR_GOTO;
}

static const IrExpr *find_store(const IrExpr *expr, const IrVariable *local) {
    if (!expr || expr->kind != IR_BINARY || expr->op != IR_COMMA)
        return expr && locals_stored_by(expr) == local ? expr : NULL;
    const IrExpr *store = find_store(ir_operand(expr, 0), local);
    return store ? store : find_store(ir_operand(expr, 1), local);
}

/* The loop's only write of the local, if each round makes it and it touches no memory. */
static const IrExpr *sole_update(Trace *trace, IrStmt *loop, const IrVariable *local) {
    Census census = {.local = local};
    ir_walk_stmt(loop, &(IrVisitor){find_continue, count_write, &census});
    const IrExpr *update = find_store(loop->step, local);
    for (guint i = 0; !update && !census.continues && i < loop->body->statements->len; i++) {
        const IrStmt *statement = loop->body->statements->pdata[i];
        update = statement->kind == IR_EVALUATE ? find_store(statement->value, local) : NULL;
    }
    return census.writes == 1 &&
                   !(survey_expr(trace->survey, update) & ~TRAIT_THREAD & ~TRAIT_DIVIDES)
               ? update
               : NULL;
}

static bool is_older(const Sum *sum, const Sum *round) {
    for (unsigned i = 0; i < sum->count; i++)
        for (unsigned j = 0; j < SUM_DEGREE && sum->terms[i].unknowns[j]; j++)
            if (sum->terms[i].unknowns[j]->newest >= round->terms[0].unknowns[0]->number)
                return false;
    return true;
}

/* What the local holds as a round begins, or no sum. All that the loop writes is forgotten. */
static Value value_in_round(Trace *trace, IrStmt *loop, const IrVariable *local, Value start,
                            const Sum *round) {
    const IrExpr *update = sole_update(trace, loop, local);
    if (!update)
        return (Value){0};
    SumPool *pool = trace->pool;
    const Sum *before = sum_unknown(pool, sum_qualities(start.sum));
    trace_set(trace, local, (Value){.sum = before, .regions = start.regions});
    trace_expr(trace, update);
    const Sum *after = trace_get(trace, local).sum, *step = sum_add(pool, after, -1, before);
    trace_forget(trace, local, 0);
    if (is_older(step, round))
        return (Value){.sum = sum_add(pool, start.sum, 1, sum_multiply(pool, round, step)),
                       .regions = start.regions};
    return (Value){.sum = sum_unknown(pool, sum_qualities(start.sum) & sum_qualities(after)),
                   .regions = pointees_of_variable(trace->pointees, local)};
}

static void begin_any_round(Trace *trace, IrStmt *loop, const GPtrArray *locals, const Sum *round) {
    Value *values = values_of(trace, locals);
    forget_all(trace, locals);
    for (guint i = 0; i < locals->len; i++)
        values[i] = value_in_round(trace, loop, locals->pdata[i], values[i], round);
    forget_all(trace, locals);
    for (guint i = 0; i < locals->len; i++)
        if (values[i].sum)
            trace_set(trace, locals->pdata[i], values[i]);
}

/* Whether the loop's test is known to hold as the locals stand. */
static bool is_entered(Trace *trace, const IrStmt *loop) {
    if (loop->kind == IR_DO || !loop->value)
        return true;
    if (ir_has_effects(loop->value) || survey_expr(trace->survey, loop->value) & TRAIT_LOADS)
        return false;
    const Facts *otherwise = trace_expr(trace, loop->value).if_false;
    return otherwise && !otherwise->sum->count && otherwise->sum->constant < 0;
}

/* Returns whether the lanes agree on the test. */
static bool run_test(Trace *trace, const IrExpr *test, GPtrArray *leaving) {
    if (!test)
        return true;
    const Value condition = trace_expr(trace, test);
    trace->facts = facts_join(trace->pool, condition.if_true, trace->facts);
    if (leaving)
        hazards_merge(leaving, trace->hazards.pending);
    return condition.sum && sum_qualities(condition.sum) & UNKNOWN_UNIFORM;
}

static void run_loop(Trace *trace, const IrStmt *whole) {
    Call *call = trace->call;
    IrStmt loop = *whole, *start = g_steal_pointer(&loop.start);
    for (guint i = 0; start && start->kind == IR_BLOCK && i < start->statements->len; i++)
        run(trace, start->statements->pdata[i]);
    if (start && start->kind != IR_BLOCK)
        run(trace, start);

    const Facts *facts = trace->facts;
    GPtrArray *skipping = is_entered(trace, &loop) ? NULL : ir_list(trace->pool->memory);
    const GPtrArray *locals = written_in(trace, &loop);
    const Sum *round = sum_unknown(trace->pool, UNKNOWN_UNIFORM | UNKNOWN_NATURAL);
    begin_any_round(trace, &loop, locals, round);
    Junction *outer_exit = call->exit, *outer_round = call->next_round, exit = {0}, next = {0};
    call->exit = &exit;
    call->next_round = &next;
    const Access *head = hazards_begin_loop(&trace->hazards);
    bool is_uniform = run_test(trace, loop.kind == IR_DO ? NULL : loop.value, skipping);
    run(trace, loop.body);
    arrive(trace, &next, head->index);
    if (next.pending) {
        forget_all(trace, locals);
        trace->facts = facts;
    }
    trace_expr(trace, loop.step);
    is_uniform &= run_test(trace, loop.kind == IR_DO ? loop.value : NULL, NULL);
    if (!survey_runs_once(&loop))
        hazards_repeat(&trace->hazards, head, round, true);

    /* What one round leaves pending, a later one may take out of the loop. */
    arrive(trace, &exit, head->index);
    if (skipping)
        hazards_merge(trace->hazards.pending, skipping);
    if (!is_uniform)
        hazards_rejoin(&trace->hazards, head->index);
    call->exit = outer_exit;
    call->next_round = outer_round;
    forget_all(trace, locals);
    trace->facts = facts;
    trace->is_unreachable = false;
}

/* Statements */

static void run_block(Trace *trace, const IrStmt *block) {
    for (guint i = 0; i < block->statements->len; i++) {
        if (trace->is_unreachable && !has_entry(block->statements->pdata[i]))
            continue;
        hazards_enter(&trace->hazards, block->statements->pdata[i]);
        run(trace, block->statements->pdata[i]);
        hazards_leave(&trace->hazards);
    }
    for (guint i = 0; i < block->statements->len; i++) {
        const IrStmt *statement = block->statements->pdata[i];
        if (statement->kind == IR_DECLARE && locals_is_local(statement->variable))
            g_hash_table_remove(trace->values, statement->variable);
    }
}

static void run_return(Trace *trace, const IrStmt *statement) {
    Call *call = trace->call;
    const Value value = trace_expr(trace, statement->value);
    call->result =
        call->return_count++ ? (Value){.regions = call->result.regions | value.regions} : value;
    jump(trace, &call->returns);
}

static void run(Trace *trace, IrStmt *statement) {
    Call *call = trace->call;
    switch (statement ? statement->kind : IR_EMPTY) {
    case IR_BLOCK: run_block(trace, statement); break;
    case IR_DECLARE:
        if (locals_is_local(statement->variable))
            trace_set(trace, statement->variable, trace_expr(trace, statement->value));
        break;
    case IR_EVALUATE: trace_expr(trace, statement->value); break;
    case IR_IF: run_branch(trace, statement); break;
    case IR_WHILE:
    case IR_DO:
    case IR_FOR: run_loop(trace, statement); break;
    case IR_SWITCH: run_switch(trace, statement); break;
    case IR_CASE:
        hazards_merge(trace->hazards.pending, call->choice.pending);
        enter_sideways(trace, &call->choice);
        break;
    case IR_LABEL: run_label(trace, label_named(trace, statement->label)); break;
    case IR_GOTO: run_goto(trace, label_named(trace, statement->label)); break;
    case IR_BREAK: jump(trace, call->exit); break;
    case IR_CONTINUE: jump(trace, call->next_round); break;
    case IR_RETURN: run_return(trace, statement); break;
    default: break;
    }
}

/* Calls */

/* With no `arguments`, they may be anything that has these qualities. */
static Value run_function(Trace *trace, IrFunction *function, const Value *arguments,
                          unsigned qualities) {
    if (g_hash_table_add(trace->entered, function)) {
        g_autoptr(GHashTable) escaping = locals_escaping(function->body);
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, escaping);
        for (void *local; g_hash_table_iter_next(&iterator, &local, NULL);)
            g_hash_table_add(trace->escaping, local);
    }
    for (guint i = 0; i < function->parameters->len; i++) {
        if (arguments)
            trace_set(trace, function->parameters->pdata[i], arguments[i]);
        else
            trace_forget(trace, function->parameters->pdata[i], qualities);
    }
    const Trace outer = *trace;
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    Call call = {.function = {function->body, trace->facts, NULL},
                 .first = trace->hazards.log->len,
                 .labels = labels};
    trace->call = &call;
    trace->is_conditional = false;
    trace->is_in_library = function->declaration.is_library;
    trace->is_synchronized = trace->is_in_library &&
                             (trace->is_synchronized || survey_function(trace->survey, function) &
                                                            (TRAIT_MEETS | TRAIT_POLLS));
    run(trace, function->body);
    const GPtrArray *statements = function->body->statements;
    const bool ends_at_once =
        call.return_count == 1 &&
        ((const IrStmt *)statements->pdata[statements->len - 1])->kind == IR_RETURN;
    arrive(trace, &call.returns, ends_at_once ? trace->hazards.log->len : call.first);
    trace->call = outer.call;
    trace->facts = outer.facts;
    trace->is_unreachable = outer.is_unreachable;
    trace->is_conditional = outer.is_conditional;
    trace->is_in_library = outer.is_in_library;
    trace->is_synchronized = outer.is_synchronized;
    return ends_at_once ? call.result : (Value){.regions = call.result.regions};
}

static void write_anywhere(Trace *trace) {
    hazards_add(&trace->hazards, (Access){.regions = trace->watched,
                                          .bytes = {sum_unknown(trace->pool, 0), 1, NULL},
                                          .writes = true,
                                          .is_volatile = true});
}

Value trace_call(Trace *trace, IrFunction *function, const Value *arguments) {
    const bool is_silent =
        !(survey_function(trace->survey, function) & (TRAIT_LOADS | TRAIT_MEETS));
    if (is_silent && (function->result->kind == IR_FLOAT || trace->steps > MAX_STEPS))
        return (Value){0};
    if (trace->steps <= MAX_STEPS)
        return run_function(trace, function, arguments, 0);
    if (g_hash_table_add(trace->entered_blindly, function)) {
        const Facts *facts = g_steal_pointer(&trace->facts);
        write_anywhere(trace);
        run_function(trace, function, NULL, 0);
        trace->facts = facts;
    }
    write_anywhere(trace);
    return (Value){0};
}

/* Kernels */

typedef struct {
    Pointees *pointees;
    bool is_library;
    bool reads_axis[3];
    Regions watched;
} Overview;

static void look_over(IrExpr **slot, void *data) {
    Overview *overview = data;
    const IrExpr *expr = *slot;
    if (expr->kind == IR_VARIABLE)
        overview->watched |= pointees_around(overview->pointees, expr) & REGIONS_SHARED;
    if (overview->is_library)
        return;
    const char *name = expr->kind == IR_INTRINSIC ? expr->intrinsic->name : "";
    if (g_str_has_prefix(name, "threadIdx."))
        overview->reads_axis[name[strlen("threadIdx.")] - 'x'] = true;
    if (strstr(name, "volatile") || (expr->type->is_volatile && ir_is_lvalue(expr) &&
                                     pointees_around(overview->pointees, expr) & REGIONS_GLOBAL))
        overview->watched |= REGIONS_GLOBAL;
}

/* Our headers read every axis, but only for the thread's number, for which the first can stand. */
static void describe_block(Trace *trace, const bool *reads_axis) {
    SumPool *pool = trace->pool;
    Lanes *lanes = &trace->hazards.lanes;
    for (unsigned axis = 0; axis < 3; axis++) {
        const bool exists = axis == 0 || reads_axis[axis];
        trace->block_size[axis] =
            exists ? sum_unknown(pool, UNKNOWN_UNIFORM | UNKNOWN_NATURAL) : sum_constant(pool, 1);
        lanes->axes[axis] =
            exists ? sum_unknown_below(pool, trace->block_size[axis]) : sum_constant(pool, 0);
    }
    if (!reads_axis[1] && !reads_axis[2])
        lanes->warp = sum_quotient(pool, lanes->axes[0], sum_constant(pool, WARP_SIZE));
}

void trace_kernel(IrModule *module, Survey *survey, IrFunction *kernel, GHashTable *marks) {
    g_autoptr(Pointees) pointees = pointees_analyze(module, kernel);
    Overview overview = {.pointees = pointees};
    const GPtrArray *functions = ir_reached_functions(module, kernel);
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        overview.is_library = function->declaration.is_library;
        ir_walk_stmt(function->body, &(IrVisitor){.expr = look_over, .data = &overview});
    }
    if (!overview.watched)
        return;
    SumPool pool = sum_pool_create();
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) escaping = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) entered = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) entered_blindly = g_hash_table_new(NULL, NULL);
    Trace trace = {.survey = survey,
                   .pointees = pointees,
                   .pool = &pool,
                   .hazards = {.pool = &pool,
                               .marks = marks,
                               .log = ir_list(pool.memory),
                               .pending = ir_list(pool.memory)},
                   .watched = overview.watched,
                   .values = values,
                   .escaping = escaping,
                   .entered = entered,
                   .entered_blindly = entered_blindly};
    describe_block(&trace, overview.reads_axis);
    run_function(&trace, kernel, NULL, UNKNOWN_UNIFORM);
    sum_pool_destroy(&pool);
}
