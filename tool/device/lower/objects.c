// The life of an object: initialization, temporaries and destruction. A prvalue of a class that C
// cannot copy is built where it is wanted, and so is handed its target.
#include "device/lower/objects.h"
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/statements.h"
#include "device/lower/types.h"

CXCursor object_skip_copy(CXCursor node) {
    const CXCursor constructor = node_call(node).function;
    if (!clang_CXXConstructor_isCopyConstructor(constructor) &&
        !clang_CXXConstructor_isMoveConstructor(constructor))
        return node;
    CXCursor source = node_child(node, 0);
    while (node_kind(source) == NODE_ImplicitCastExpr && node_operation(source) == CAST_NoOp)
        source = node_child(source, 0);
    return node_kind(source) == NODE_MaterializeTemporaryExpr ? node_child(source, 0) : node;
}

CXCursor object_builder(CXCursor node) {
    node = lower_unwrap(node);
    if (node_call(node).is_elidable && !clang_equalCursors(object_skip_copy(node), node))
        return object_builder(object_skip_copy(node));
    const NodeKind kind = node_kind(node);
    const int operation = node_is_cast(node) ? node_operation(node) : -1;
    const bool hands_on = operation == CAST_NoOp || operation == CAST_ConstructorConversion ||
                          operation == CAST_UserDefinedConversion ||
                          kind == NODE_CompoundLiteralExpr ||
                          kind == NODE_CXXRewrittenBinaryOperator ||
                          (kind == NODE_InitListExpr && node_list(node).is_transparent);
    return hands_on ? object_builder(node_child(node, 0)) : node;
}

// The temporaries of an element's default arguments end before the next element begins.
static IrExpr *initialize_element(Lowering *lowering, IrExpr *target, IrExpr *source, void *data) {
    Frame *frame = lowering->frame;
    const Frame around = *frame;
    frame->opaque = source;
    frame->temporaries = ir_list(lowering->module);
    IrExpr *effect = object_initialize(lowering, target, *(CXCursor *)data);
    effect = emit_with_cleanups(lowering, effect, false);
    *frame = around;
    return effect;
}

IrExpr *object_initialize_elements(Lowering *lowering, ElementLoop loop, CXCursor initializer) {
    loop.verb = loop.source ? "copy" : "construct";
    loop.step = initialize_element;
    loop.data = &initializer;
    return array_for_each(lowering, &loop);
}

static IrExpr *destroy_element(Lowering *lowering, IrExpr *target, IrExpr *source G_GNUC_UNUSED,
                               void *data G_GNUC_UNUSED) {
    return object_destroy(lowering, target);
}

IrExpr *object_destroy_elements(Lowering *lowering, IrExpr *target, IrExpr *count) {
    const ElementLoop loop = {.verb = "destroy",
                              .target = target,
                              .count = count,
                              .is_reversed = true,
                              .step = destroy_element};
    return array_for_each(lowering, &loop);
}

// Copies all but padding and the marks of a class.
static IrExpr *copy_data(Lowering *lowering, IrExpr *target, IrExpr *source,
                         void *data G_GNUC_UNUSED) {
    if (target->type->kind == IR_ARRAY)
        return array_for_each(
            lowering,
            &(ElementLoop){.verb = "copy", .target = target, .source = source, .step = copy_data});
    return class_of(lowering, target->type) ? object_assign(lowering, target, source)
                                            : value_store(lowering, target, source);
}

// As a base, or as the end of one, a class may hold a derived class's members in its tail padding.
static bool may_share_padding(Lowering *lowering, const IrExpr *object) {
    if (object->kind != IR_MEMBER)
        return object->kind == IR_DEREFERENCE;
    const Class *owner = class_of(lowering, ir_operand(object, 0)->type);
    return owner && object->field->bit_offset / 8 + object->type->size > owner->facts.data_size &&
           may_share_padding(lowering, ir_operand(object, 0));
}

IrExpr *object_assign(Lowering *lowering, IrExpr *target, IrExpr *source) {
    const Class *class = class_of(lowering, target->type);
    const bool may_share_bytes = may_share_padding(lowering, target) &&
                                 !class->type->record->is_union &&
                                 class->facts.data_size < class->type->size;
    if (!class->facts.is_empty && !may_share_bytes)
        return value_store(lowering, target, source);
    IrExpr *effect = NULL;
    source = value_stabilize(lowering, source, &effect);
    target = value_stabilize(lowering, target, &effect);
    for (guint i = 0; !class->facts.is_empty && i < class->bases->len + class->members->len; i++)
        effect = emit_sequence(lowering, effect,
                               copy_data(lowering, member_part(lowering, target, i),
                                         member_part(lowering, source, i), NULL));
    return emit_sequence(lowering, effect, target);
}

IrExpr *object_initialize_member(Lowering *lowering, IrExpr *object, Member *member,
                                 CXCursor initializer) {
    Frame *frame = lowering->frame;
    IrExpr *self = frame->self;
    if (node_kind(lower_unwrap(initializer)) == NODE_CXXDefaultInitExpr)
        frame->self = object;
    IrExpr *storage = member_storage(lowering, value_copy_tree(lowering, object), member);
    IrExpr *effect = member->is_reference
                         ? value_store(lowering, storage, call_argument(lowering, initializer))
                         : object_initialize(lowering, storage, initializer);
    frame->self = self;
    return effect;
}

IrExpr *object_destroy(Lowering *lowering, IrExpr *target) {
    Class *class = class_of_elements(lowering, target->type);
    if (!class || !class->facts.has_destructor)
        return NULL;
    IrExpr *call = ir_call(lowering->module, destructor_lower(lowering, class));
    if (class->has_idle_destructor)
        return NULL;
    if (target->type->kind == IR_ARRAY)
        return object_destroy_elements(lowering, target, NULL);
    return IR_PASS(call, value_address(lowering, value_reinterpret(lowering, class->type, target)));
}

static IrExpr *construct(Lowering *lowering, IrExpr *target, CXCursor node) {
    const CallFacts facts = node_call(node);
    const bool is_trivial = function_facts(facts.function).is_trivial;
    if (is_trivial && facts.argument_count > 0)
        return value_store(lowering, target, expr_lower(lowering, node_child(node, 0)));
    if (!is_trivial && target->type->kind == IR_ARRAY)
        return object_initialize_elements(lowering, (ElementLoop){.target = target}, node);
    IrExpr *call = is_trivial ? NULL : call_constructor(lowering, node, target);
    if (!facts.zeroes)
        return call;
    if (call)
        constructor_keep_zeros(lowering, call->function);
    // The first polymorphic base is laid out first, and an earlier base may be in its tail padding.
    target = value_copy_tree(lowering, target);
    IrExpr *zeroing = class_of_elements(lowering, target->type)->facts.is_polymorphic
                          ? object_assign(lowering, target, ir_zero(lowering->module, target->type))
                          : value_store_zero(lowering, target);
    return emit_sequence(lowering, zeroing, call);
}

// The node's children are the source, hidden in an opaque value, and the copy of one element.
static IrExpr *copy_array(Lowering *lowering, IrExpr *target, CXCursor node) {
    IrExpr *setup = NULL, *source = expr_lower(lowering, node_child(node_child(node, 0), 0));
    const ElementLoop loop = {.target = target,
                              .source = value_stabilize(lowering, source, &setup)};
    return emit_sequence(lowering, setup,
                         object_initialize_elements(lowering, loop, node_child(node, 1)));
}

// What the effect stores in the target, where that is all that it does and C can hold the value.
static IrExpr *stored_value(Lowering *lowering, const IrExpr *target, const IrExpr *effect) {
    const bool is_store =
        effect && effect->kind == IR_ASSIGN && ir_same_tree(ir_operand(effect, 0), target);
    return is_store && !class_is_managed(lowering, target->type) && target->type->kind != IR_ARRAY
               ? ir_operand(effect, 1)
               : NULL;
}

static IrExpr *initialize_either(Lowering *lowering, IrExpr *target, CXCursor conditional) {
    IrExpr *condition = expr_lower(lowering, node_child(conditional, 0));
    lowering->frame->conditional_depth++;
    IrExpr *then =
        object_initialize(lowering, value_copy_tree(lowering, target), node_child(conditional, 1));
    IrExpr *otherwise = object_initialize(lowering, target, node_child(conditional, 2));
    lowering->frame->conditional_depth--;
    if (stored_value(lowering, target, then) && stored_value(lowering, target, otherwise))
        return value_store(lowering, target,
                           ir_conditional(lowering->module, condition, ir_operand(then, 1),
                                          ir_operand(otherwise, 1)));
    return ir_conditional(lowering->module, condition, value_discard(lowering, then),
                          value_discard(lowering, otherwise));
}

static IrExpr *initialize_in_place(Lowering *lowering, IrExpr *target, CXCursor node) {
    if (call_is_call(node))
        return call_lower(lowering, node, target);
    switch (node_kind(node)) {
    case NODE_ConditionalOperator: return initialize_either(lowering, target, node);
    case NODE_StmtExpr: return stmt_lower_as_expression(lowering, node, target);
    case NODE_CXXThrowExpr: return expr_lower(lowering, node);
    case NODE_ConstantExpr: return object_initialize(lowering, target, node_child(node, 0));
    case NODE_BinaryOperator: { // A comma.
        IrExpr *first = expr_lower(lowering, node_child(node, 0));
        return value_after(lowering, first,
                           object_initialize(lowering, target, node_child(node, 1)));
    }
    default: lower_unknown(lowering, node);
    }
}

static IrExpr *initialize_by_kind(Lowering *lowering, IrExpr *target, CXCursor node) {
    switch (node_kind(node)) {
    case NODE_CXXParenListInitExpr:
    case NODE_LambdaExpr:
    case NODE_InitListExpr: return aggregate_from_list(lowering, target, node);
    case NODE_CXXConstructExpr:
    case NODE_CXXInheritedCtorInitExpr:
    case NODE_CXXTemporaryObjectExpr: return construct(lowering, target, node);
    case NODE_ArrayInitLoopExpr: return copy_array(lowering, target, node);
    case NODE_ImplicitValueInitExpr: return value_store_zero(lowering, target);
    case NODE_CXXDefaultArgExpr:
    case NODE_CXXDefaultInitExpr: return expr_default(lowering, node, target);
    default:
        // `?:` and the comma make no copy, which shows in any class that keeps its own address.
        if (class_is_managed(lowering, target->type) ||
            (node_type(node).kind == CXType_Record &&
             (node_kind(node) == NODE_ConditionalOperator ||
              (node_kind(node) == NODE_BinaryOperator && node_operation(node) == BINARY_Comma))))
            return initialize_in_place(lowering, target, node);
        IrExpr *value = expr_lower(lowering, node);
        return value->kind == IR_STRING && target->type->kind == IR_ARRAY
                   ? aggregate_from_string(lowering, target, value)
                   : value_store(lowering, target, value);
    }
}

IrExpr *object_initialize(Lowering *lowering, IrExpr *target, CXCursor initializer) {
    const CXCursor previous = lower_enter(lowering, initializer);
    const bool is_scalar = target->type->kind < IR_ARRAY;
    IrExpr *effect =
        initialize_by_kind(lowering, target, is_scalar ? initializer : object_builder(initializer));
    lower_leave(lowering, previous);
    return effect;
}

// One that is built in only some branches of its full expression has a flag that says so.
static IrExpr *destroy_if_built(Lowering *lowering, IrExpr *cleanup, IrExpr **construction) {
    IrModule *module = lowering->module;
    IrVariable *flag = ir_new_variable(module, "is_built", ir_bool_type(), IR_STORAGE_LOCAL);
    emit_statement(lowering, ir_declare(module, flag, ir_zero(module, flag->type)));
    IrExpr *set = ir_assign(module, ir_use(module, flag), ir_integer(module, flag->type, 1));
    *construction = emit_sequence(lowering, *construction, set);
    IrExpr *clear = ir_assign(module, ir_use(module, flag), ir_zero(module, flag->type));
    return ir_conditional(module, ir_use(module, flag),
                          value_discard(lowering, emit_sequence(lowering, clear, cleanup)),
                          value_discard(lowering, NULL));
}

static IrExpr *place_of_temporary(Lowering *lowering, IrVariable *temporary, IrExpr *construction,
                                  bool is_extended) {
    IrModule *module = lowering->module;
    IrExpr *cleanup = object_destroy(lowering, ir_use(module, temporary));
    if (cleanup && lowering->frame->conditional_depth > 0)
        cleanup = destroy_if_built(lowering, cleanup, &construction);
    if (cleanup && is_extended && lowering->frame->scope)
        scope_add_cleanup(lowering, cleanup);
    else if (cleanup)
        g_ptr_array_add(lowering->frame->temporaries, cleanup);
    IrExpr *address = ir_address(module, ir_use(module, temporary));
    return ir_dereference(module, emit_sequence(lowering, construction, address));
}

static IrExpr *plain_value(Lowering *lowering, IrVariable *temporary, const IrExpr *construction) {
    const Class *class = class_of(lowering, temporary->type);
    if (!construction && class && class->facts.is_empty && !class->facts.is_pinned)
        return ir_zero(lowering->module, temporary->type);
    return stored_value(lowering, ir_use(lowering->module, temporary), construction);
}

IrExpr *object_of_temporary(Lowering *lowering, IrVariable *temporary, IrExpr *construction) {
    IrExpr *value = plain_value(lowering, temporary, construction);
    return value ? value : place_of_temporary(lowering, temporary, construction, false);
}

IrExpr *object_materialize(Lowering *lowering, CXCursor node) {
    const bool is_named = node_kind(node) == NODE_MaterializeTemporaryExpr;
    const bool is_whole = is_named || node_kind(node) == NODE_CompoundLiteralExpr;
    IrVariable *temporary = emit_temporary(lowering, "temporary", type_of(lowering, node));
    IrExpr *effect = object_initialize(lowering, ir_use(lowering->module, temporary),
                                       is_whole ? node_child(node, 0) : node);
    IrExpr *value = plain_value(lowering, temporary, effect);
    // A reference must not be bound to what was only to be copied.
    if (value && !(is_named && value_is_place(value)))
        return value;
    return place_of_temporary(lowering, temporary, effect, is_named && node_is_extended(node));
}
