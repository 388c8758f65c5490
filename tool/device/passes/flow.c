/* Builds the flow graph of one function, from its body and its callees' summaries. */
#include "device/passes/flow.h"

#include "device/passes/edit.h"
#include "device/passes/provenance.h"
#include "device/passes/ranges.h"

/* One node for each slot of a type; NULL where it has none. */
typedef const FlowNode *Shape;

typedef struct {
    IrModule *module;
    Slots *slots;
    GHashTable *graphs;
    GHashTable *provenance;
    FlowGraph *graph;
} Builder;

/* Nodes and edges */

static FlowNode add_nodes(Builder *builder, unsigned count) {
    GPtrArray *successors = builder->graph->successors;
    const FlowNode first = successors->len;
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(successors, g_array_new(false, false, sizeof(FlowNode)));
    return first;
}

static void add_edge(Builder *builder, FlowNode from, FlowNode to) {
    if (from != to)
        g_array_append_val(builder->graph->successors->pdata[from], to);
}

static void tie(Builder *builder, FlowNode left, FlowNode right) {
    add_edge(builder, left, right);
    add_edge(builder, right, left);
}

/* Shapes */

static FlowNode *allocate_shape(Builder *builder, unsigned count) {
    return count ? ir_allocate(builder->module, count * sizeof(FlowNode)) : NULL;
}

static Shape shape_from(Builder *builder, FlowNode first, const IrType *type) {
    const unsigned count = slots_count(builder->slots, type);
    FlowNode *shape = allocate_shape(builder, count);
    for (unsigned i = 0; i < count; i++)
        shape[i] = first + i;
    return shape;
}

static Shape fresh_shape(Builder *builder, const IrType *type) {
    return shape_from(builder, add_nodes(builder, slots_count(builder->slots, type)), type);
}

static FlowNode *shape_in_memory(Builder *builder, const IrType *type) {
    const unsigned count = slots_count(builder->slots, type);
    FlowNode *shape = allocate_shape(builder, count);
    for (unsigned i = 0; i < count; i++)
        shape[i] = FLOW_MEMORY;
    return shape;
}

/* The object's bytes can be reached without its type, so its pointers are those of memory. */
static void escape(Builder *builder, const IrType *type, Shape shape) {
    for (unsigned i = 0, count = slots_count(builder->slots, type); i < count; i++)
        tie(builder, shape[i], FLOW_MEMORY);
}

static Shape shape_of(const Builder *builder, const void *node) {
    return g_hash_table_lookup(builder->graph->shapes, node);
}

static void set_shape(Builder *builder, void *node, Shape shape) {
    if (shape)
        g_hash_table_insert(builder->graph->shapes, node, (void *)shape);
}

static Shape target_shape(Builder *builder, const IrType *pointer, Shape shape) {
    if (slots_is_recursive(builder->slots, pointer->target))
        return shape_in_memory(builder, pointer->target);
    return slots_count(builder->slots, pointer->target) ? shape + 1 : NULL;
}

static Shape pointer_shape(Builder *builder, const IrType *pointer, FlowNode space, Shape target) {
    const unsigned count = slots_count(builder->slots, pointer);
    FlowNode *shape = allocate_shape(builder, count);
    shape[0] = space;
    for (unsigned i = 1; i < count; i++)
        shape[i] = target[i - 1];
    if (slots_is_recursive(builder->slots, pointer->target))
        escape(builder, pointer->target, target);
    return shape;
}

static Shape pointer_into_memory(Builder *builder, const IrType *pointer, FlowNode space) {
    FlowNode *shape = shape_in_memory(builder, pointer);
    shape[0] = space;
    return shape;
}

static Shape field_shape(Builder *builder, const IrType *whole, Shape shape, const IrField *field) {
    if (shape && whole->record->is_union && whole->record->fields->len > 1) {
        escape(builder, whole, shape);
        add_edge(builder, FLOW_INTEGERS, FLOW_MEMORY);
    }
    if (!slots_count(builder->slots, field->type))
        return NULL;
    return shape + slots_before_field(builder->slots, whole->record, field);
}

/* Expressions */

static bool have_same_slots(const IrType *left, const IrType *right) {
    left = edit_element_type(left);
    right = edit_element_type(right);
    if (left->kind == IR_POINTER && right->kind == IR_POINTER)
        return have_same_slots(left->target, right->target);
    if (!edit_holds_pointer(left) && !edit_holds_pointer(right))
        return true;
    return left->kind == IR_RECORD && right->kind == IR_RECORD && left->record == right->record;
}

static void flow_into(Builder *builder, IrExpr **slot, const IrType *type, Shape destination) {
    IrExpr *value = *slot;
    if (!destination)
        return;
    g_assert(have_same_slots(type, value->type));
    if (edit_is_null(value)) {
        set_shape(builder, value, destination);
        return;
    }
    const Shape source = shape_of(builder, value);
    const bool is_pointer = type->kind == IR_POINTER;
    for (unsigned i = is_pointer, count = slots_count(builder->slots, type); i < count; i++)
        tie(builder, source[i], destination[i]);
    if (is_pointer) {
        add_edge(builder, source[0], destination[0]);
        *slot = ir_cast(builder->module, value->type, value);
        (*slot)->is_implicit = true;
        set_shape(builder, *slot, destination);
    }
}

static IrExpr **operand_slot(IrExpr *expr, unsigned index) {
    return (IrExpr **)&expr->operands->pdata[index];
}

/* The shape of a value that is either of the two operands from `first` on. */
static Shape join(Builder *builder, IrExpr *expr, unsigned first) {
    const IrType *type = ir_operand(expr, first)->type;
    const Shape shape = fresh_shape(builder, type);
    flow_into(builder, operand_slot(expr, first), type, shape);
    flow_into(builder, operand_slot(expr, first + 1), type, shape);
    return shape;
}

IrExpr *flow_sure_choice(const IrExpr *expr) {
    if (expr->kind != IR_CONDITIONAL || expr->type->kind != IR_POINTER ||
        edit_holds_pointer(expr->type->target) || edit_is_null(ir_operand(expr, 1)) ||
        edit_is_null(ir_operand(expr, 2)) || ir_has_effects(ir_operand(expr, 0)))
        return NULL;
    const Range condition = range_of(NULL, ir_operand(expr, 0));
    return condition.low == condition.high ? ir_operand(expr, condition.low ? 1 : 2) : NULL;
}

static FlowNode location(const Builder *builder, const IrExpr *lvalue) {
    const IrExpr *pointer = edit_base_pointer(lvalue);
    return pointer ? shape_of(builder, pointer)[0] : (FlowNode)edit_location(lvalue);
}

static FlowNode space_of_integer(Builder *builder, const IrExpr *integer) {
    const IrExpr *pointer = provenance_find(builder->provenance, integer);
    if (pointer && shape_of(builder, pointer))
        return shape_of(builder, pointer)[0];
    const FlowNode space = add_nodes(builder, 1);
    add_edge(builder, FLOW_INTEGERS, space);
    add_edge(builder, FLOW_MEMORY, space);
    return space;
}

static Shape cast_shape(Builder *builder, const IrExpr *cast) {
    const IrExpr *value = ir_operand(cast, 0);
    const IrType *from = value->type, *to = cast->type;
    const Shape source = shape_of(builder, value);
    if (from->kind != IR_POINTER)
        return to->kind == IR_POINTER
                   ? pointer_into_memory(builder, to, space_of_integer(builder, value))
                   : NULL;
    if (to->kind == IR_BOOL || to->kind == IR_VOID)
        return NULL;
    if (to->kind == IR_POINTER && have_same_slots(from, to))
        return source;
    escape(builder, from->target, target_shape(builder, from, source));
    if (to->kind != IR_POINTER) {
        add_edge(builder, source[0], FLOW_INTEGERS);
        return NULL;
    }
    if (edit_holds_pointer(from->target) || edit_holds_pointer(to->target))
        add_edge(builder, FLOW_INTEGERS, FLOW_MEMORY);
    return pointer_into_memory(builder, to, source[0]);
}

static Shape binary_shape(Builder *builder, IrExpr *expr) {
    const IrExpr *left = ir_operand(expr, 0), *right = ir_operand(expr, 1);
    if (expr->op == IR_COMMA)
        return shape_of(builder, right);
    if (left->type->kind == IR_POINTER && right->type->kind == IR_POINTER) {
        join(builder, expr, 0);
        return NULL;
    }
    return shape_of(builder, left->type->kind == IR_POINTER ? left : right);
}

static Shape call_shape(Builder *builder, IrExpr *call) {
    const FlowGraph *callee = g_hash_table_lookup(builder->graphs, call->function);
    const FlowNode first = add_nodes(builder, callee->interface_end - FLOW_FIRST_PARAMETER);
    g_hash_table_insert(builder->graph->calls, call, GUINT_TO_POINTER(first));
    for (guint i = 0; i < callee->summary->len; i += 2) {
        FlowNode ends[2];
        for (guint end = 0; end < 2; end++) {
            const FlowNode node = g_array_index(callee->summary, FlowNode, i + end);
            ends[end] = node < FLOW_FIRST_PARAMETER ? node : first + node - FLOW_FIRST_PARAMETER;
        }
        add_edge(builder, ends[0], ends[1]);
    }
    FlowNode next = first;
    for (guint i = 0; i < call->operands->len; i++) {
        const IrType *type = ((const IrVariable *)call->function->parameters->pdata[i])->type;
        flow_into(builder, operand_slot(call, i), type, shape_from(builder, next, type));
        next += slots_count(builder->slots, type);
    }
    return shape_from(builder, next, call->function->result);
}

/* An intrinsic's pointer result is in the space of its first pointer argument. */
static Shape intrinsic_shape(Builder *builder, const IrExpr *call) {
    FlowNode space = FLOW_MEMORY;
    for (guint i = call->operands->len; i-- > 0;) {
        const IrType *type = ir_operand(call, i)->type;
        const Shape shape = shape_of(builder, ir_operand(call, i));
        if (type->kind == IR_POINTER) {
            space = shape[0];
            escape(builder, type->target, target_shape(builder, type, shape));
        } else {
            escape(builder, type, shape);
        }
    }
    return call->type->kind == IR_POINTER ? pointer_into_memory(builder, call->type, space)
                                          : shape_in_memory(builder, call->type);
}

static Shape aggregate_shape(Builder *builder, IrExpr *aggregate) {
    const IrType *type = aggregate->type;
    const Shape shape = fresh_shape(builder, type);
    for (guint i = 0; shape && i < aggregate->operands->len; i++) {
        if (type->kind == IR_ARRAY) {
            flow_into(builder, operand_slot(aggregate, i), type->target, shape);
            continue;
        }
        const IrField *field =
            type->record->is_union ? aggregate->field : type->record->fields->pdata[i];
        flow_into(builder, operand_slot(aggregate, i), field->type,
                  field_shape(builder, type, shape, field));
    }
    return shape;
}

static Shape variable_shape(Builder *builder, IrVariable *variable) {
    if (!shape_of(builder, variable))
        set_shape(builder, variable, fresh_shape(builder, variable->type));
    return shape_of(builder, variable);
}

static Shape compute_shape(Builder *builder, IrExpr *expr) {
    const IrExpr *first = expr->operands->len ? ir_operand(expr, 0) : expr;
    const Shape operand = shape_of(builder, first);
    switch (expr->kind) {
    case IR_STRING: return pointer_into_memory(builder, expr->type, IR_SPACE_CONSTANT);
    case IR_VARIABLE: return variable_shape(builder, expr->variable);
    case IR_MEMBER: return field_shape(builder, first->type, operand, expr->field);
    case IR_INDEX:
    case IR_DEREFERENCE: return target_shape(builder, first->type, operand);
    case IR_ADDRESS:
    case IR_DECAY: return pointer_shape(builder, expr->type, location(builder, first), operand);
    case IR_CAST: return cast_shape(builder, expr);
    case IR_UNARY: return expr->type->kind == IR_POINTER ? operand : NULL;
    case IR_BINARY: return binary_shape(builder, expr);
    case IR_ASSIGN:
        if (expr->op == IR_SET)
            flow_into(builder, operand_slot(expr, 1), first->type, operand);
        return operand;
    case IR_CONDITIONAL:
        return flow_sure_choice(expr) ? shape_of(builder, flow_sure_choice(expr))
                                      : join(builder, expr, 1);
    case IR_CALL: return call_shape(builder, expr);
    case IR_INTRINSIC: return intrinsic_shape(builder, expr);
    case IR_AGGREGATE: return aggregate_shape(builder, expr);
    default: return fresh_shape(builder, expr->type);
    }
}

static void add_expression(IrExpr **slot, void *data) {
    Builder *builder = data;
    IrExpr *expr = *slot;
    if (expr->kind == IR_CONSTANT && expr->type->kind == IR_POINTER) {
        *slot = ir_copy_expr(builder->module, expr->constant->value, NULL);
        ir_walk_expr(slot, &(IrVisitor){.expr = add_expression, .data = builder});
        return;
    }
    if (expr->kind == IR_CAST && expr->type->kind == IR_POINTER &&
        ir_operand(expr, 0)->kind == IR_INTEGER_LITERAL && !ir_operand(expr, 0)->integer)
        expr = *slot = ir_zero(builder->module, expr->type);
    set_shape(builder, expr, compute_shape(builder, expr));
}

/* Statements */

static void add_assembly(Builder *builder, const IrAssembly *assembly) {
    for (guint i = 0; i < assembly->operands->len; i++) {
        const IrExpr *value = ((const IrAsmOperand *)assembly->operands->pdata[i])->value;
        if (value->type->kind != IR_POINTER)
            continue;
        const Shape shape = shape_of(builder, value);
        escape(builder, value->type->target, target_shape(builder, value->type, shape));
        if (i < assembly->output_count)
            tie(builder, shape[0], FLOW_MEMORY);
        else
            add_edge(builder, shape[0], FLOW_INTEGERS);
    }
}

static void add_statement(IrStmt *statement, void *data) {
    Builder *builder = data;
    const IrType *result = builder->graph->function->result;
    if (statement->kind == IR_DECLARE) {
        const Shape shape = variable_shape(builder, statement->variable);
        if (statement->value)
            flow_into(builder, &statement->value, statement->variable->type, shape);
    } else if (statement->kind == IR_RETURN && statement->value) {
        flow_into(builder, &statement->value, result,
                  shape_from(builder, builder->graph->result, result));
    } else if (statement->kind == IR_ASM) {
        add_assembly(builder, statement->assembly);
    }
}

/* The host passes global pointers, and whatever they lead to is in memory. */
static void add_argument(Builder *builder, const IrType *type, Shape shape) {
    type = edit_element_type(type);
    if (type->kind == IR_POINTER) {
        add_edge(builder, type->space ? type->space : IR_SPACE_GLOBAL, shape[0]);
        escape(builder, type->target, target_shape(builder, type, shape));
    }
    for (guint i = 0; shape && type->kind == IR_RECORD && i < type->record->fields->len; i++) {
        const IrField *field = type->record->fields->pdata[i];
        add_argument(builder, field->type, field_shape(builder, type, shape, field));
    }
}

/* Graphs */

static void summarize_from(FlowGraph *graph, FlowNode start, FlowNode node, FlowNode *visitors) {
    const GArray *successors = graph->successors->pdata[node];
    for (guint i = 0; i < successors->len; i++) {
        const FlowNode next = g_array_index(successors, FlowNode, i);
        if (visitors[next] == start)
            continue;
        visitors[next] = start;
        if (next < graph->interface_end)
            g_array_append_vals(graph->summary, (FlowNode[]){start, next}, 2);
        else
            summarize_from(graph, start, next, visitors);
    }
}

static void summarize(FlowGraph *graph) {
    g_autofree FlowNode *visitors = g_new0(FlowNode, graph->successors->len);
    for (FlowNode start = IR_SPACE_PRIVATE; start < graph->interface_end; start++) {
        visitors[start] = start;
        summarize_from(graph, start, start, visitors);
    }
}

FlowGraph *flow_create(IrModule *module, Slots *slots, IrFunction *function, GHashTable *graphs) {
    FlowGraph *graph = g_new(FlowGraph, 1);
    *graph =
        (FlowGraph){.function = function,
                    .successors = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                    .summary = g_array_new(false, false, sizeof(FlowNode)),
                    .shapes = g_hash_table_new(NULL, NULL),
                    .calls = g_hash_table_new(NULL, NULL)};
    g_autoptr(GHashTable) provenance = provenance_of_locals(function);
    Builder builder = {module, slots, graphs, provenance, graph};
    add_nodes(&builder, FLOW_FIRST_PARAMETER);
    add_edge(&builder, IR_SPACE_GLOBAL, FLOW_MEMORY);
    for (guint i = 0; i < function->parameters->len; i++) {
        IrVariable *parameter = function->parameters->pdata[i];
        const Shape shape = variable_shape(&builder, parameter);
        if (function->is_kernel)
            add_argument(&builder, parameter->type, shape);
    }
    graph->result = add_nodes(&builder, slots_count(slots, function->result));
    graph->interface_end = graph->successors->len;
    ir_walk_stmt(function->body, &(IrVisitor){.expr = add_expression, .data = &builder});
    ir_walk_stmt(function->body, &(IrVisitor){.stmt = add_statement, .data = &builder});
    summarize(graph);
    return graph;
}

void flow_destroy(FlowGraph *graph) {
    g_ptr_array_unref(graph->successors);
    g_array_unref(graph->summary);
    g_hash_table_unref(graph->shapes);
    g_hash_table_unref(graph->calls);
    g_free(graph);
}

void flow_spread(const FlowGraph *graph, SpaceSet *sets, FlowNode node, SpaceSet spaces) {
    if ((sets[node] & spaces) == spaces)
        return;
    sets[node] |= spaces;
    const GArray *successors = graph->successors->pdata[node];
    for (guint i = 0; i < successors->len; i++)
        flow_spread(graph, sets, g_array_index(successors, FlowNode, i), spaces);
}
