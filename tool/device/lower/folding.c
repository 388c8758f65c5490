// What clang has worked out at compile time, as values of the IR. Code that runs then may not mean
// the same in a kernel, and calling it there would only cost time.
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/objects.h"
#include "device/lower/types.h"
#include "device/lower/variables.h"

IrExpr *fold_number(Lowering *lowering, CXCursor cursor, const IrType *type) {
    const Folded folded = folded_value(cursor);
    const bool is_integer = type->kind == IR_BOOL || type->kind == IR_INTEGER;
    return (is_integer && folded.kind == FOLDED_INTEGER) ||
                   (type->kind == IR_FLOAT && folded.kind == FOLDED_REAL)
               ? fold_value(lowering, &folded, type)
               : NULL;
}

IrExpr *fold_node(Lowering *lowering, CXCursor node) {
    const Folded value = folded_value(node);
    if (value.kind == FOLDED_NONE)
        lower_unknown(lowering, node);
    return fold_value(lowering, &value, type_of(lowering, node));
}

CXCursor fold_function(CXCursor callee) {
    const CXCursor function = folded_value(callee).base;
    return cursor_is_function(function) ? function : clang_getNullCursor();
}

static IrExpr *fold_address(Lowering *lowering, const Folded *folded, const IrType *type) {
    IrModule *module = lowering->module;
    if (!exists(folded->base))
        return value_convert(lowering, type,
                             ir_integer(module, ir_integer_type(8, false), folded->integer));
    if (cursor_is_function(folded->base))
        return dispatch_function_value(lowering, folded->base);
    const bool is_string = node_kind(folded->base) == NODE_StringLiteral;
    IrExpr *object =
        is_string ? expr_string(lowering, folded->base) : variable_use(lowering, folded->base);
    if (is_string && folded->integer == 0)
        return value_convert(lowering, type, object);
    object = member_at_offset(lowering, object, (int64_t)folded->integer, type->target);
    return value_convert(lowering, type, value_address(lowering, object));
}

static IrExpr *fold_into(Lowering *lowering, IrExpr *target, const Folded *folded);

static IrExpr *fold_element(Lowering *lowering, IrExpr *target, IrExpr *source G_GNUC_UNUSED,
                            void *folded) {
    return fold_into(lowering, target, folded);
}

static void add_part(Lowering *lowering, GPtrArray *effects, IrExpr *part, const Folded *whole,
                     unsigned index) {
    const Folded value = folded_part(whole, index);
    g_ptr_array_add(effects, fold_into(lowering, part, &value));
}

static IrExpr *fold_array(Lowering *lowering, IrExpr *target, const Folded *folded) {
    GPtrArray *effects = ir_list(lowering->module);
    for (unsigned i = 0; i < folded->count; i++)
        add_part(lowering, effects, aggregate_element(lowering, target, i), folded, i);
    if (folded->count < target->type->count) {
        Folded rest = folded_part(folded, folded->count);
        const IrExpr *probe =
            fold_into(lowering, aggregate_element(lowering, target, folded->count), &rest);
        const ElementLoop loop = {.verb = "fill",
                                  .target = target,
                                  .first = folded->count,
                                  .step = fold_element,
                                  .data = &rest};
        if (probe && !(probe->kind == IR_ASSIGN && aggregate_is_zero(ir_operand(probe, 1))))
            g_ptr_array_add(effects, array_for_each(lowering, &loop));
    }
    return aggregate_from_parts(lowering, target, effects);
}

static IrExpr *fold_class(Lowering *lowering, IrExpr *target, const Folded *folded) {
    const Class *class = class_of(lowering, target->type);
    GPtrArray *effects = ir_list(lowering->module);
    for (guint i = 0; i < class->bases->len; i++) {
        add_part(lowering, effects, member_part(lowering, target, i), folded, i);
        if (((Base *)class->bases->pdata[i])->offset == 0) // Its padding may hold an earlier base.
            g_ptr_array_insert(effects, 0, g_ptr_array_remove_index(effects, i));
    }
    g_ptr_array_add(effects, dispatch_tag_object(lowering, target));
    for (guint i = 0; i < class->members->len; i++) {
        const Member *member = class->members->pdata[i];
        if (folded->kind == FOLDED_STRUCT ||
            (exists(folded->base) && member == member_of(class, folded->base)))
            add_part(lowering, effects, member_part(lowering, target, class->bases->len + i),
                     folded, class->bases->len + field_index(member->cursor));
    }
    return aggregate_from_parts(lowering, target, effects);
}

static IrExpr *fold_into(Lowering *lowering, IrExpr *target, const Folded *folded) {
    switch (folded->kind) {
    case FOLDED_UNSET: return NULL;
    case FOLDED_ARRAY: return fold_array(lowering, target, folded);
    case FOLDED_STRUCT:
    case FOLDED_UNION: return fold_class(lowering, target, folded);
    default: return value_store(lowering, target, fold_value(lowering, folded, target->type));
    }
}

IrExpr *fold_value(Lowering *lowering, const Folded *folded, const IrType *type) {
    IrModule *module = lowering->module;
    switch (folded->kind) {
    case FOLDED_INTEGER: return ir_integer(module, type, folded->integer);
    case FOLDED_REAL: return ir_real(module, type, folded->real);
    case FOLDED_COMPLEX:
        return complex_join(lowering, type,
                            ir_real(module, ir_float_type(type->size / 2), folded->real),
                            ir_real(module, ir_float_type(type->size / 2), folded->imaginary));
    case FOLDED_ADDRESS: return fold_address(lowering, folded, type);
    case FOLDED_ARRAY:
    case FOLDED_STRUCT:
    case FOLDED_UNION: {
        IrVariable *temporary = emit_temporary(lowering, "constant", type);
        return object_of_temporary(lowering, temporary,
                                   fold_into(lowering, ir_use(module, temporary), folded));
    }
    case FOLDED_MEMBER:
        if (cursor_is_function(folded->base))
            return ir_expr(module, IR_AGGREGATE, ir_unqualified(module, type),
                           dispatch_function_value(lowering, folded->base), NULL);
        return exists(folded->base) ? ir_integer(module, type, folded->integer)
                                    : ir_zero(module, type);
    default: lower_unsupported(lowering, "a constant of this kind");
    }
}

bool fold_runs_code(Lowering *lowering, CXCursor node) {
    const CXCursor function = node_call(node).function;
    bool is_found =
        call_is_call(node) || (exists(function) && !function_facts(function).is_trivial);
    const CXCursor previous = lower_enter(lowering, lowering->position);
    CURSORS_FOR_EACH (child, node_children(node))
        is_found = is_found || fold_runs_code(lowering, *child.at);
    lower_leave(lowering, previous);
    return is_found;
}

typedef struct {
    IrExpr *target, *effect;
    Folded value;
} Attempt;

static void try_folding(Lowering *lowering, void *data) {
    Attempt *attempt = data;
    attempt->effect = fold_into(lowering, attempt->target, &attempt->value);
}

IrExpr *fold_initialize(Lowering *lowering, IrExpr *target, CXCursor variable) {
    const CXCursor initializer = decl_initializer(variable);
    Attempt attempt = {.target = target, .value = folded_value(variable)};
    if (attempt.value.kind != FOLDED_NONE && fold_runs_code(lowering, initializer) &&
        !lower_attempt(lowering, try_folding, &attempt))
        return attempt.effect;
    return exists(initializer) ? object_initialize(lowering, target, initializer) : NULL;
}
