/* Infers address spaces.
 *
 * Going up the call graph, each function gets a flow graph and a summary of it for its callers.
 * Going down from each kernel, a graph is solved for what its caller passes, and the function is
 * copied with those spaces in its types. Uses that come to the same solution share one copy.
 * Kernels are changed in place. A pointer that nothing flows to is null or unset, and is global. */
#include "device/passes/edit.h"
#include "device/passes/flow.h"
#include "device/passes/passes.h"

/* Each pointer parameter can double the ways in which a function is called. */
enum { USE_LIMIT = 50000 };

typedef struct {
    IrModule *module;
    Slots *slots;
    GHashTable *graphs;       /* IrFunction to FlowGraph */
    GHashTable *by_interface; /* a function and what its caller sees, as text, to its copy */
    GHashTable *by_solution;  /* likewise for its whole solution and its callees' copies */
} Inference;

/* A function's nodes in the order of a walk, which is the same for its copies. */
typedef struct {
    GPtrArray *variables;
    GPtrArray *slots; /* IrExpr ** */
} Contents;

typedef struct {
    const FlowGraph *graph;
    SpaceSet *sets;
    GPtrArray *callees; /* the copy for each call, in order */
} Solution;

static void list_variable(IrStmt *statement, void *contents) {
    if (statement->kind == IR_DECLARE)
        g_ptr_array_add(((Contents *)contents)->variables, statement->variable);
}

static void list_slot(IrExpr **slot, void *contents) {
    g_ptr_array_add(((Contents *)contents)->slots, slot);
}

static Contents contents_of(IrModule *module, IrFunction *function) {
    Contents contents = {ir_list(module), ir_list(module)};
    g_ptr_array_extend(contents.variables, function->parameters, NULL, NULL);
    ir_walk_stmt(function->body, &(IrVisitor){list_variable, list_slot, &contents});
    return contents;
}

static IrExpr *expression_at(const Contents *contents, guint index) {
    return *(IrExpr **)contents->slots->pdata[index];
}

/* Applying a solution */

static const IrType *solved_type(Inference *inference, const Solution *solution, const void *node,
                                 const IrType *type) {
    const FlowNode *shape = g_hash_table_lookup(solution->graph->shapes, node);
    const unsigned count = slots_count(inference->slots, type);
    if (!count)
        return type;
    g_autofree SpaceSet *sets = g_malloc(count);
    for (unsigned i = 0; i < count; i++)
        sets[i] = solution->sets[shape[i]];
    return slots_specialize(inference->slots, type, sets, solution->sets[FLOW_MEMORY]);
}

static IrField *field_in_copy(const IrType *original, const IrType *copy, const IrField *field) {
    return copy->record->fields->pdata[edit_field_index(original->record, field)];
}

static void drop_idle_cast(IrExpr **slot, void *data) {
    (void)data;
    const IrExpr *expr = *slot;
    if (expr->kind == IR_CAST && expr->is_implicit && expr->type->kind == IR_POINTER &&
        ir_same_type(expr->type, ir_operand(expr, 0)->type))
        *slot = ir_operand(expr, 0);
}

static void tidy_pointer(IrExpr **slot, void *data) {
    drop_idle_cast(slot, data);
    IrExpr *chosen = flow_sure_choice(*slot);
    if (chosen && !ir_same_type(ir_operand(*slot, 1)->type, ir_operand(*slot, 2)->type))
        *slot = chosen;
}

/* `original` and `copy` list separate trees: types are read from one and set in the other. */
static void apply(Inference *inference, const Solution *solution, const Contents *original,
                  IrFunction *function) {
    const Contents copy = contents_of(inference->module, function);
    for (guint i = 0; i < copy.variables->len; i++) {
        IrVariable *variable = copy.variables->pdata[i];
        variable->type =
            solved_type(inference, solution, original->variables->pdata[i], variable->type);
    }
    for (guint i = 0, calls = 0; i < copy.slots->len; i++) {
        const IrExpr *model = expression_at(original, i);
        IrExpr *expr = expression_at(&copy, i);
        expr->type = solved_type(inference, solution, model, model->type);
        if (expr->kind == IR_CALL)
            expr->function = solution->callees->pdata[calls++];
        else if (expr->kind == IR_MEMBER)
            expr->field =
                field_in_copy(ir_operand(model, 0)->type, ir_operand(expr, 0)->type, model->field);
        else if (expr->kind == IR_AGGREGATE && expr->field)
            expr->field = field_in_copy(model->type, expr->type, model->field);
    }
    function->result =
        slots_specialize(inference->slots, function->result,
                         solution->sets + solution->graph->result, solution->sets[FLOW_MEMORY]);
    ir_walk_stmt(function->body, &(IrVisitor){.expr = tidy_pointer});
}

/* Solving */

static IrFunction *specialize(Inference *inference, const FlowGraph *graph,
                              const SpaceSet *interface);

static IrFunction *specialize_callee(Inference *inference, const Solution *solution, IrExpr *call) {
    const FlowGraph *callee = g_hash_table_lookup(inference->graphs, call->function);
    const FlowNode first = GPOINTER_TO_UINT(g_hash_table_lookup(solution->graph->calls, call));
    g_autofree SpaceSet *interface = g_malloc(callee->interface_end);
    for (FlowNode node = 0; node < callee->interface_end; node++)
        interface[node] =
            solution
                ->sets[node < FLOW_FIRST_PARAMETER ? node : first + node - FLOW_FIRST_PARAMETER];
    return specialize(inference, callee, interface);
}

/* `interface` is NULL for a kernel. The caller frees the solution's sets. */
static Solution solve(Inference *inference, const FlowGraph *graph, const Contents *contents,
                      const SpaceSet *interface) {
    const guint count = graph->successors->len;
    Solution solution = {graph, g_new0(SpaceSet, count + 1), ir_list(inference->module)};
    for (FlowNode space = IR_SPACE_PRIVATE; space < FLOW_MEMORY; space++)
        flow_spread(graph, solution.sets, space, SPACE_SET(space));
    for (FlowNode node = FLOW_MEMORY; interface && node < graph->interface_end; node++)
        flow_spread(graph, solution.sets, node, interface[node]);
    for (guint i = 0; i < contents->slots->len; i++)
        if (expression_at(contents, i)->kind == IR_CALL)
            g_ptr_array_add(solution.callees,
                            specialize_callee(inference, &solution, expression_at(contents, i)));
    for (FlowNode node = 0; node < count; node++)
        if (!solution.sets[node])
            solution.sets[node] = SPACE_SET(IR_SPACE_GLOBAL);
    return solution;
}

static char *interface_key(const FlowGraph *graph, const SpaceSet *interface) {
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%p", (const void *)graph);
    for (FlowNode node = FLOW_MEMORY; node < graph->interface_end; node++)
        g_string_append_c(key, (char)('0' + interface[node]));
    return g_string_free(key, false);
}

static char *solution_key(const Solution *solution) {
    const bool has_pointers = solution->graph->successors->len > FLOW_FIRST_PARAMETER ||
                              g_hash_table_size(solution->graph->shapes);
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%p %d %s", (const void *)solution->graph,
                    has_pointers ? solution->sets[FLOW_MEMORY] : 0,
                    (const char *)solution->sets + FLOW_FIRST_PARAMETER);
    for (guint i = 0; i < solution->callees->len; i++)
        g_string_append_printf(key, " %p", solution->callees->pdata[i]);
    return g_string_free(key, false);
}

static IrFunction *past_limit(IrModule *module, const IrFunction *original) {
    IrFunction *failed = ir_new_function(module, original->declaration.name, original->result);
    ir_fail(
        module, failed, original->declaration.origin, "device-limit",
        ir_format(
            module,
            "functions are called with more than %d combinations of address spaces; split the file",
            USE_LIMIT));
    return failed;
}

static IrFunction *specialize(Inference *inference, const FlowGraph *graph,
                              const SpaceSet *interface) {
    g_autofree char *call_key = interface_key(graph, interface);
    IrFunction *copy = g_hash_table_lookup(inference->by_interface, call_key);
    if (copy)
        return copy;
    if (g_hash_table_size(inference->by_interface) >= USE_LIMIT)
        return past_limit(inference->module, graph->function);
    const Contents contents = contents_of(inference->module, graph->function);
    const Solution solution = solve(inference, graph, &contents, interface);
    g_autofree char *key = solution_key(&solution);
    copy = g_hash_table_lookup(inference->by_solution, key);
    if (!copy) {
        copy = ir_copy_function(inference->module, graph->function);
        apply(inference, &solution, &contents, copy);
        slots_note_copy(inference->slots, graph->function, &copy->declaration,
                        solution.sets + FLOW_FIRST_PARAMETER, graph->result - FLOW_FIRST_PARAMETER);
        g_hash_table_insert(inference->by_solution, g_steal_pointer(&key), copy);
    }
    g_hash_table_insert(inference->by_interface, g_steal_pointer(&call_key), copy);
    g_free(solution.sets);
    return copy;
}

/* Others hold the kernel and its variables, so only its tree is replaced. */
static void specialize_kernel(Inference *inference, const FlowGraph *graph) {
    IrFunction *kernel = graph->function;
    const Contents contents = contents_of(inference->module, kernel);
    const Solution solution = solve(inference, graph, &contents, NULL);
    kernel->body = ir_copy_stmt(inference->module, kernel->body, NULL);
    apply(inference, &solution, &contents, kernel);
    g_free(solution.sets);
}

IrRecord *spaces_infer(IrModule *module, IrRecord *variables) {
    g_autoptr(GHashTable) graphs =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)flow_destroy);
    g_autoptr(GHashTable) by_interface =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_solution =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Inference inference = {module, slots_create(module), graphs, by_interface, by_solution};
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *function = functions->pdata[i];
        FlowGraph *graph = flow_create(module, inference.slots, function, graphs);
        g_hash_table_insert(graphs, function, graph);
        if (function->is_kernel)
            specialize_kernel(&inference, graph);
    }
    if (variables)
        variables = slots_specialize_in_memory(inference.slots, ir_record_type(module, variables),
                                               SPACE_SET(IR_SPACE_GLOBAL))
                        ->record;
    slots_name_variants(inference.slots);
    slots_destroy(inference.slots);
    return variables;
}
