/* Removes the cycles from the call graph, since OpenCL has no call stack.
 *
 * A function through which a cycle is entered takes in the bodies of the whole cycle. Each of those
 * gets an array of frames, which hold its parameters and the locals that outlive a call.
 * A call fills the next frame and jumps; a return jumps back to the place that its frame names.
 * Running out of frames fails as an assert does. */
#include "device/block/block.h"
#include "device/block/operations.h"
#include "device/block/passes.h"
#include "device/passes/edit.h"

/* The first is the default of CTO_STACK_BYTES, which the runtime sets from cudaLimitStackSize. */
enum { STACK_BYTES = 4096, LEAST_DEPTH = 64 };

/* One function of the cycle, inside the one that takes it in. */
typedef struct {
    IrFunction *copy;
    IrRecord *record;
    IrField *caller;       /* the number of the call that the frame returns to; 0 for the outside */
    GPtrArray *parameters; /* IrField */
    IrVariable *frame, *result;
    const char *enter, *leave;
    IrStmt *returns; /* the cases of its switch over `caller` */
} Routine;

typedef struct {
    BlockPass *pass;
    IrModule *module;
    GHashTable *routines;  /* IrFunction to Routine */
    GHashTable *places;    /* a variable to its place in a frame */
    Routine *routine;      /* the one being rewritten */
    GHashTable *outliving; /* its locals that need a place in the frame */
    GPtrArray *declarations;
    IrExpr *depth; /* the most frames that a routine can have */
    int64_t default_depth;
    int call_count;
} Merge;

static bool recurses(const Merge *merge, const IrStmt *statement) {
    return survey_stmt(merge->pass->survey, statement) & TRAIT_RECURSES;
}

static IrExpr *in_frame(IrModule *module, const Routine *routine, IrField *field) {
    return ir_member(module, ir_dereference(module, ir_use(module, routine->frame)), field);
}

static IrExpr *in_next_frame(IrModule *module, const Routine *routine, IrField *field) {
    return ir_member(module, ir_index(module, ir_use(module, routine->frame), ir_int(module, 1)),
                     field);
}

static IrStmt *jump(const Merge *merge, const char *label) {
    return block_label_statement(merge->pass, IR_GOTO, label);
}

/* An array cannot be assigned, so one with an initializer is kept in a record of its own. */
static IrField *move_into_frame(Merge *merge, IrVariable *variable, IrExpr **initializer) {
    IrModule *module = merge->module;
    const IrType *type = ir_unqualified(module, variable->type);
    const char *name = variable->declaration.name;
    IrField *inner = NULL;
    if (type->kind == IR_ARRAY && initializer && *initializer) {
        IrRecord *wrapper = edit_new_record(module, ir_format(module, "%s_array", name));
        inner = edit_add_field(module, wrapper, "elements", type, 1);
        type = ir_record_type(module, wrapper);
        *initializer = ir_expr(module, IR_AGGREGATE, type, *initializer, NULL);
    }
    /* A kernel may read an array as a wider type. */
    const int64_t alignment = MAX(variable->alignment, variable->type->kind == IR_ARRAY ? 16 : 1);
    IrField *field = edit_add_field(module, merge->routine->record, name, type, alignment);
    IrExpr *place = in_frame(module, merge->routine, field);
    g_hash_table_insert(merge->places, variable, inner ? ir_member(module, place, inner) : place);
    return field;
}

static void add_routine(Merge *merge, IrFunction *function, bool is_alone) {
    IrModule *module = merge->module;
    const char *name = function->declaration.name;
    const char *prefix = is_alone ? "" : ir_format(module, "%s_", name);
    Routine *routine = merge->routine = IR_NEW(module, Routine);
    *routine = (Routine){.copy = ir_copy_function(module, function),
                         .record = edit_new_record(module, ir_format(module, "%s_frame", name)),
                         .parameters = ir_list(module),
                         .enter = block_new_label(merge->pass, "enter"),
                         .leave = block_new_label(merge->pass, "leave"),
                         .returns = ir_block(module)};
    g_ptr_array_remove(module->functions, routine->copy);
    routine->record->declaration.order = function->declaration.order;
    routine->caller =
        edit_add_field(module, routine->record, "caller", ir_integer_type(4, true), 1);
    routine->frame = ir_new_variable(
        module, ir_format(module, "%stop", prefix),
        ir_pointer_type(module, ir_record_type(module, routine->record), IR_SPACE_UNKNOWN),
        IR_STORAGE_LOCAL);
    if (function->result->kind != IR_VOID)
        routine->result = ir_new_variable(module, ir_format(module, "%sresult", prefix),
                                          function->result, IR_STORAGE_LOCAL);
    for (guint i = 0; i < function->parameters->len; i++)
        g_ptr_array_add(routine->parameters,
                        move_into_frame(merge, routine->copy->parameters->pdata[i], NULL));
    g_hash_table_insert(merge->routines, function, routine);
}

/* Rewriting a body */

static void fill_next_frame(Merge *merge, IrStmt *block, const Routine *callee,
                            const GPtrArray *arguments, int caller) {
    IrModule *module = merge->module;
    for (guint i = 0; i < arguments->len; i++)
        ir_append(block, block_assign(merge->pass,
                                      in_next_frame(module, callee, callee->parameters->pdata[i]),
                                      arguments->pdata[i]));
    ir_append(block, block_assign(merge->pass, in_next_frame(module, callee, callee->caller),
                                  ir_int(module, caller)));
}

/* Returns the call's result, or NULL if it has none. */
static IrExpr *replace_call(Merge *merge, IrStmt *block, const IrExpr *call) {
    IrModule *module = merge->module;
    const Routine *callee = g_hash_table_lookup(merge->routines, call->function);
    const char *resume = block_new_label(merge->pass, "resume");
    fill_next_frame(merge, block, callee, call->operands, ++merge->call_count);
    ir_append(block, jump(merge, callee->enter));
    ir_append(block, block_label_statement(merge->pass, IR_LABEL, resume));
    ir_append(callee->returns, ir_stmt(module, IR_CASE, ir_int(module, merge->call_count)));
    ir_append(callee->returns, jump(merge, resume));
    return callee->result ? ir_use(module, callee->result) : NULL;
}

/* A local that outlives no call is one variable for all depths, which can stay in a register. */
static IrExpr *place_local(Merge *merge, IrVariable *variable, IrExpr **initializer) {
    IrModule *module = merge->module;
    if (g_hash_table_contains(merge->outliving, variable) || variable->type->kind == IR_ARRAY ||
        variable->type->kind == IR_RECORD)
        return in_frame(module, merge->routine, move_into_frame(merge, variable, initializer));
    variable->type = ir_unqualified(module, variable->type);
    g_ptr_array_add(merge->declarations, ir_declare(module, variable, NULL));
    return ir_use(module, variable);
}

/* Makes a local's declaration a store into its place. Returns whether anything is left to do. */
static bool declare_in_place(Merge *merge, IrStmt *statement) {
    IrExpr *place = place_local(merge, g_steal_pointer(&statement->variable), &statement->value);
    statement->kind = statement->value ? IR_EVALUATE : IR_EMPTY;
    if (statement->value)
        statement->value = ir_assign(merge->module, place, statement->value);
    return statement->value || statement->comment;
}

static void rewrite_block(Merge *merge, IrStmt *block);

/* `block` holds a recursive call, so a jump may pass any declaration in it. */
static void rewrite_statement(Merge *merge, IrStmt *block, IrStmt *statement) {
    if (statement->kind == IR_DECLARE_CONSTANT) {
        g_ptr_array_add(merge->declarations, statement);
        return;
    }
    if (statement->start && recurses(merge, statement)) {
        IrStmt *start = g_steal_pointer(&statement->start);
        if (start->kind != IR_BLOCK)
            rewrite_statement(merge, block, start);
        for (guint i = 0; start->kind == IR_BLOCK && i < start->statements->len; i++)
            rewrite_statement(merge, block, start->statements->pdata[i]);
    }
    if (recurses(merge, statement))
        statement->unroll = 0;
    if (statement->value && statement->value->kind == IR_CALL &&
        g_hash_table_contains(merge->routines, statement->value->function)) {
        statement->value = replace_call(merge, block, statement->value);
        if (statement->kind == IR_EVALUATE)
            return;
    }
    rewrite_block(merge, statement->kind == IR_BLOCK ? statement : statement->body);
    rewrite_block(merge, statement->otherwise);
    if (statement->kind != IR_DECLARE || !locals_is_local(statement->variable) ||
        declare_in_place(merge, statement))
        ir_append(block, statement);
}

static void rewrite_block(Merge *merge, IrStmt *block) {
    if (!recurses(merge, block))
        return;
    const GPtrArray *statements = block_take_statements(merge->pass, block);
    for (guint i = 0; i < statements->len; i++) {
        const guint first = block->statements->len;
        rewrite_statement(merge, block, statements->pdata[i]);
        block_pass_on_comments(statements->pdata[i], block, first);
    }
}

static void replace_returns(IrStmt *block, void *data) {
    Merge *merge = data;
    const Routine *routine = merge->routine;
    for (guint i = 0; block->kind == IR_BLOCK && i < block->statements->len; i++) {
        IrStmt *statement = block->statements->pdata[i];
        if (statement->kind != IR_RETURN)
            continue;
        statement->kind = statement->value ? IR_EVALUATE : IR_EMPTY;
        if (statement->value && routine->result)
            statement->value =
                ir_assign(merge->module, ir_use(merge->module, routine->result), statement->value);
        g_ptr_array_insert(block->statements, (gint)++i, jump(merge, routine->leave));
        block->is_braceless = false;
    }
}

static void use_place(IrExpr **slot, void *data) {
    const Merge *merge = data;
    const IrExpr *place = g_hash_table_lookup(merge->places, (*slot)->variable);
    if (place)
        *slot = ir_copy_expr(merge->module, place, NULL);
}

/* The author's labels may be the same in two functions. */
static void rename_label(IrStmt *statement, void *data) {
    const Merge *merge = data;
    if (statement->label)
        statement->label =
            ir_format(merge->module, "%s_%s", statement->label, merge->routine->enter);
}

static void rewrite_routine(Merge *merge, Routine *routine) {
    IrStmt *body = routine->copy->body;
    merge->routine = routine;
    if (g_hash_table_size(merge->routines) > 1)
        ir_walk_stmt(body, &(IrVisitor){.stmt = rename_label, .data = merge});
    merge->outliving = block_find_outliving(body, merge->routines);
    rewrite_block(merge, body);
    g_hash_table_unref(merge->outliving);
    ir_walk_stmt(body, &(IrVisitor){replace_returns, use_place, merge});
    /* Without a jump to it, the label would draw a warning. */
    if (((IrStmt *)body->statements->pdata[body->statements->len - 1])->kind != IR_GOTO)
        ir_append(body, jump(merge, routine->leave));
}

/* Putting the bodies together */

static IrExpr *frames_in_stack(IrModule *module, int64_t frame_bytes) {
    return ir_binary(module, IR_DIVIDE, operation_constant(module, "CTO_STACK_BYTES", STACK_BYTES),
                     ir_int(module, (int)frame_bytes));
}

/* It is spelled out where it is used, so that the runtime sees which kernels have a stack. */
static void choose_depth(Merge *merge, const GPtrArray *cycle) {
    IrModule *module = merge->module;
    int64_t frame_bytes = 0;
    for (guint i = 0; i < cycle->len; i++)
        frame_bytes +=
            ((Routine *)g_hash_table_lookup(merge->routines, cycle->pdata[i]))->record->size;
    merge->default_depth = MAX(STACK_BYTES / frame_bytes, LEAST_DEPTH);
    merge->depth = frames_in_stack(module, frame_bytes);
    if (STACK_BYTES / frame_bytes < LEAST_DEPTH)
        merge->depth = ir_conditional(
            module, ir_binary(module, IR_GREATER, merge->depth, ir_int(module, LEAST_DEPTH)),
            frames_in_stack(module, frame_bytes), ir_int(module, LEAST_DEPTH));
}

/* The first frame stands for no call, and the last only takes the arguments of one too many. */
static void append_routine(Merge *merge, IrStmt *body, Routine *routine) {
    IrModule *module = merge->module;
    IrType *type =
        ir_copy_type(module, ir_array_type(module, ir_record_type(module, routine->record),
                                           merge->default_depth + 2));
    type->written_count =
        ir_binary(module, IR_ADD, ir_copy_expr(module, merge->depth, NULL), ir_int(module, 2));
    IrVariable *stack =
        ir_new_variable(module, ir_format(module, "%ss", routine->record->declaration.name), type,
                        IR_STORAGE_LOCAL);
    routine->frame->type = ir_pointer_type(module, type->target, IR_SPACE_UNKNOWN);
    IrStmt *declaration = ir_declare(module, stack, NULL);
    declaration->comment = "/* Recursive calls keep their frames here. */";
    g_ptr_array_add(merge->declarations, declaration);
    g_ptr_array_add(merge->declarations,
                    ir_declare(module, routine->frame, ir_decay(module, ir_use(module, stack))));
    if (routine->result)
        g_ptr_array_add(merge->declarations, ir_declare(module, routine->result,
                                                        ir_zero(module, routine->result->type)));

    IrExpr *last = ir_address(
        module, ir_index(module, ir_use(module, stack), ir_copy_expr(module, merge->depth, NULL)));
    IrExpr *pushed = ir_unary(module, IR_POST_INCREMENT, ir_use(module, routine->frame));
    ir_append(body, block_label_statement(merge->pass, IR_LABEL, routine->enter))
        ->trailing_comment = ir_format(module, "/* %s */", routine->copy->declaration.name);
    ir_append(body, block_if(merge->pass, ir_binary(module, IR_EQUAL, pushed, last),
                             jump(merge, "too_deep")));
    ir_append(body, routine->copy->body);
    ir_append(body, block_label_statement(merge->pass, IR_LABEL, routine->leave));
    ir_append(body, ir_stmt(module, IR_EVALUATE,
                            ir_unary(module, IR_POST_DECREMENT, ir_use(module, routine->frame))));
    IrExpr *caller = in_next_frame(module, routine, routine->caller);
    ir_append(body, ir_stmt(module, IR_SWITCH, caller))->body = routine->returns;
}

static IrExpr *string(IrModule *module, const char *text) {
    return ir_string_literal(module, ir_string(module, text), strlen(text));
}

static IrStmt *report_overflow(IrModule *module, const Intrinsic *failed_assert,
                               const IrFunction *entry) {
    const IrOrigin origin = entry->declaration.origin;
    g_autofree char *file = g_path_get_basename(origin.file ? origin.file : "");
    IrExpr *report = ir_intrinsic(module, failed_assert, ir_void_type());
    g_ptr_array_add(report->operands, string(module, "recursion fits in cudaLimitStackSize"));
    g_ptr_array_add(report->operands, string(module, file));
    g_ptr_array_add(report->operands, ir_integer(module, ir_integer_type(4, false), origin.line));
    g_ptr_array_add(report->operands, string(module, entry->declaration.name));
    return ir_stmt(module, IR_EVALUATE, report);
}

static IrStmt *return_result(IrModule *module, const Routine *routine) {
    return ir_stmt(module, IR_RETURN, routine->result ? ir_use(module, routine->result) : NULL);
}

/* The body for `entry` that calls nothing in the cycle. */
static IrStmt *merge_cycle(BlockPass *pass, const Intrinsic *failed_assert, const GPtrArray *cycle,
                           const IrFunction *entry) {
    IrModule *module = pass->module;
    g_autoptr(GHashTable) routines = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    Merge merge = {pass, module, routines, places, .declarations = ir_list(module)};
    for (guint i = 0; i < cycle->len; i++)
        add_routine(&merge, cycle->pdata[i], cycle->len == 1);
    for (guint i = 0; i < cycle->len; i++)
        rewrite_routine(&merge, g_hash_table_lookup(routines, cycle->pdata[i]));

    IrStmt *body = ir_block(module);
    Routine *first = g_hash_table_lookup(routines, entry);
    GPtrArray *arguments = ir_list(module);
    for (guint i = 0; i < entry->parameters->len; i++)
        g_ptr_array_add(arguments, ir_use(module, entry->parameters->pdata[i]));
    fill_next_frame(&merge, body, first, arguments, 0);
    choose_depth(&merge, cycle);
    append_routine(&merge, body, first);
    ir_append(body, return_result(module, first));
    for (guint i = 0; i < cycle->len; i++)
        if (cycle->pdata[i] != entry)
            append_routine(&merge, body, g_hash_table_lookup(routines, cycle->pdata[i]));
    ir_append(body, block_label_statement(pass, IR_LABEL, "too_deep"));
    ir_append(body, report_overflow(module, failed_assert, entry));
    ir_append(body, return_result(module, first));
    edit_prepend(body, merge.declarations);
    return body;
}

/* Finding the cycles */

typedef struct {
    GHashTable *wanted;
    GHashTable *found;
} CallSearch;

static void note_call(IrExpr **slot, void *data) {
    const CallSearch *search = data;
    if ((*slot)->kind == IR_CALL && g_hash_table_contains(search->wanted, (*slot)->function))
        g_hash_table_add(search->found, (*slot)->function);
}

/* Adds to `found` those of `wanted` that `function` calls. */
static void find_calls(const IrFunction *function, GHashTable *wanted, GHashTable *found) {
    ir_walk_stmt(function->body,
                 &(IrVisitor){.expr = note_call, .data = &(CallSearch){wanted, found}});
}

/* Callees come first in the list, but for calls that close a cycle. Returns one such, or NULL. */
static IrFunction *find_recursive(const GPtrArray *functions) {
    g_autoptr(GHashTable) later = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    for (guint i = functions->len; i-- > 0;) {
        g_hash_table_add(later, functions->pdata[i]);
        find_calls(functions->pdata[i], later, found);
    }
    for (guint i = 0; i < functions->len; i++)
        if (g_hash_table_contains(found, functions->pdata[i]))
            return functions->pdata[i];
    return NULL;
}

/* Fills `members` with the functions that `head` reaches and that reach it, and lists them. */
static GPtrArray *find_cycle(IrModule *module, IrFunction *head, GHashTable *members) {
    const GPtrArray *reached = ir_reached_functions(module, head);
    GPtrArray *cycle = ir_list(module);
    g_hash_table_add(members, head);
    g_ptr_array_add(cycle, head);
    for (guint known = 0; known != cycle->len;) {
        known = cycle->len;
        for (guint i = 0; i < reached->len; i++) {
            g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
            find_calls(reached->pdata[i], members, found);
            if (g_hash_table_size(found) && g_hash_table_add(members, reached->pdata[i]))
                g_ptr_array_add(cycle, reached->pdata[i]);
        }
    }
    return cycle;
}

static void remove_cycle(IrModule *module, const Intrinsic *failed_assert, IrFunction *head) {
    g_autoptr(GHashTable) members = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    const GPtrArray *cycle = find_cycle(module, head, members);
    for (guint i = 0; i < module->functions->len; i++)
        if (!g_hash_table_contains(members, module->functions->pdata[i]))
            find_calls(module->functions->pdata[i], members, entries);

    BlockPass pass = {.module = module, .survey = survey_create()};
    for (guint i = 0; i < cycle->len; i++)
        survey_note_recursive(pass.survey, cycle->pdata[i]);
    for (guint i = 0; i < cycle->len; i++) {
        pass.function = cycle->pdata[i];
        block_sequence_operands(&pass);
        block_flatten_recursion(&pass);
    }
    /* Such a function may now be a plain loop, so the search for cycles starts again. */
    if (cycle->len == 1 && block_loop_tail_calls(&pass)) {
        survey_destroy(pass.survey);
        return;
    }
    GPtrArray *bodies = ir_list(module);
    for (guint i = 0; i < cycle->len; i++)
        g_ptr_array_add(bodies, g_hash_table_contains(entries, cycle->pdata[i])
                                    ? merge_cycle(&pass, failed_assert, cycle, cycle->pdata[i])
                                    : ir_block(module));
    for (guint i = 0; i < cycle->len; i++) {
        IrFunction *function = cycle->pdata[i];
        function->body = bodies->pdata[i];
        function->has_frames = true;
    }
    survey_destroy(pass.survey);
}

void recursion_remove(IrModule *module, const IntrinsicTable *intrinsics) {
    const Intrinsic *failed_assert = intrinsic_find(intrinsics, "__assert_fail", NULL);
    for (IrFunction *head; (head = find_recursive(edit_live_functions(module)));)
        remove_cycle(module, failed_assert, head);
}
