// Calls, of functions, methods, operators and constructors.
//
// A method takes its object's address first. A reference is passed as an address. So is a class
// that C cannot copy, which the caller builds and destroys; such a result is built at an address
// that comes before the other arguments.
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/objects.h"
#include "device/lower/types.h"

bool call_is_call(CXCursor node) {
    const NodeKind kind = node_kind(node);
    return kind == NODE_CallExpr || kind == NODE_CXXMemberCallExpr ||
           kind == NODE_CXXOperatorCallExpr || kind == NODE_UserDefinedLiteral;
}

IrExpr *call_argument(Lowering *lowering, CXCursor node) {
    IrModule *module = lowering->module;
    const IrType *type = type_of(lowering, node);
    IrExpr *value = expr_lower(lowering, node);
    if (node_type(node).kind == CXType_FunctionProto ||
        (!node_is_glvalue(node) && !class_is_managed(lowering, type)))
        return value_convert(lowering, type, value);
    if (!value_is_place(value))
        value = value_convert(lowering, type, value);
    return ir_convert(
        module, type_pointer(lowering, node_is_glvalue(node) ? type : ir_unqualified(module, type)),
        value_address(lowering, value));
}

static void add_arguments(Lowering *lowering, IrExpr *call, CXCursor node) {
    CURSORS_FOR_EACH (argument, lower_last_children(node, node_call(node).argument_count)) {
        operator_check_deduction(lowering, *argument.at);
        g_ptr_array_add(call->operands, call_argument(lowering, *argument.at));
    }
}

// A function that is lowered does not read its `...`, so those arguments are only evaluated.
IrExpr *call_finish(Lowering *lowering, IrExpr *call, bool is_reversed) {
    IrExpr *ordered = effects_in_order(lowering, call, is_reversed);
    const GPtrArray *parameters = call->function ? call->function->parameters : call->operands;
    IrExpr *unread = NULL;
    while (call->operands->len > parameters->len)
        unread = value_after(
            lowering, g_ptr_array_remove_index(call->operands, call->operands->len - 1), unread);
    for (guint i = 0; call->function && i < call->operands->len; i++)
        call->operands->pdata[i] = value_convert(
            lowering, ((IrVariable *)parameters->pdata[i])->type, ir_operand(call, i));
    if (ordered == call || !unread)
        return emit_sequence(lowering, unread, ordered);
    return emit_sequence(lowering, emit_sequence(lowering, ir_operand(ordered, 0), unread), call);
}

IrExpr *call_self_argument(Lowering *lowering, IrExpr *object, CXCursor method) {
    const IrType *type = function_self_type(lowering, method);
    const Class *given = class_of(lowering, object->type),
                *wanted = class_of(lowering, type->target);
    const Path up = member_path(lowering, given, wanted);
    object = member_follow(lowering, value_as_lvalue(lowering, object),
                           up.steps ? up : member_path(lowering, wanted, given));
    return ir_convert(lowering->module, type, value_address(lowering, object));
}

IrExpr *call_constructor(Lowering *lowering, CXCursor node, IrExpr *target) {
    const CXCursor constructor = node_call(node).function;
    const Callable *callable = function_lower(lowering, constructor);
    IrExpr *call = ir_call(lowering->module, callable->function);
    if (!callable->returns_object)
        g_ptr_array_add(call->operands, call_self_argument(lowering, target, constructor));
    add_arguments(lowering, call, node);
    // An inheriting constructor hands on what it got, after `self`.
    const GPtrArray *own = lowering->frame->function->parameters;
    for (guint i = 1; node_kind(node) == NODE_CXXInheritedCtorInitExpr && i < own->len; i++)
        g_ptr_array_add(call->operands, ir_use(lowering->module, own->pdata[i]));
    if (!callable->is_recursive && callable->function->body->statements->len == 0 &&
        call->operands->len == 1)
        return NULL;
    call = call_finish(lowering, call, false);
    return callable->returns_object ? value_store(lowering, target, call) : call;
}

IrExpr *call_begin(Lowering *lowering, CXCursor function, bool is_virtual) {
    IrModule *module = lowering->module;
    const Intrinsic *rule = builtin_rule_of_function(lowering, function);
    if (!rule)
        return ir_call(module, is_virtual ? dispatch_virtual(lowering, function)
                                          : function_lower(lowering, function)->function);
    const IrType *result = type_lower(lowering, function_result_type(function));
    return ir_intrinsic(module, rule, ir_unqualified(module, result));
}

IrExpr *call_support(Lowering *lowering, const char *name) {
    return call_begin(lowering, decl_named(lowering->root, name), false);
}

static IrExpr *finish_call(Lowering *lowering, CXCursor node, IrExpr *call, IrExpr *target) {
    IrModule *module = lowering->module;
    const bool is_reversed = node_call(node).is_assignment;
    const IrType *type = type_of(lowering, node);
    if (node_is_glvalue(node) && node_type(node).kind != CXType_FunctionProto)
        return ir_dereference(module, call_finish(lowering, call, is_reversed));
    if (!class_is_managed(lowering, type))
        return call_finish(lowering, call, is_reversed);
    IrVariable *temporary = target ? NULL : emit_temporary(lowering, "temporary", type);
    g_ptr_array_insert(call->operands, 0,
                       value_address(lowering, target ? target : ir_use(module, temporary)));
    call = call_finish(lowering, call, is_reversed);
    return target ? call : object_of_temporary(lowering, temporary, call);
}

static IrExpr *call_destructor(Lowering *lowering, const CallFacts *facts) {
    IrExpr *setup = NULL, *object = expr_object(lowering, facts->object);
    if (facts->is_virtual)
        return dispatch_destroy(lowering, object, false);
    object = value_stabilize(lowering, object, &setup);
    return value_discard(lowering,
                         emit_sequence(lowering, setup, object_destroy(lowering, object)));
}

// The source is found first, and read last.
static IrExpr *call_trivial_assignment(Lowering *lowering, CXCursor node, const CallFacts *facts) {
    IrExpr *setup = NULL, *source = expr_lower(lowering, lower_last_children(node, 1).at[0]);
    IrExpr *target = value_as_lvalue(lowering, expr_object(lowering, facts->object));
    if (effects_conflict(lowering, source, target))
        source = value_is_place(source)
                     ? ir_dereference(
                           lowering->module,
                           emit_kept(lowering, "source", value_address(lowering, source), &setup))
                     : emit_kept(lowering, "value", source, &setup);
    return emit_sequence(lowering, setup, object_assign(lowering, target, source));
}

static IrExpr *call_direct(Lowering *lowering, CXCursor node, const CallFacts *facts,
                           IrExpr *target) {
    if (facts->function.kind == CXCursor_Destructor)
        return call_destructor(lowering, facts);
    if (function_facts(facts->function).is_trivial)
        return call_trivial_assignment(lowering, node, facts);
    IrExpr *builtin = builtin_from_compiler(lowering, node, facts->function);
    if (builtin)
        return builtin;
    IrExpr *call = call_begin(lowering, facts->function, facts->is_virtual);
    // Temporaries are destroyed in the reverse of the order in which they are lowered.
    if (facts->is_assignment)
        add_arguments(lowering, call, node);
    IrExpr *object = exists(facts->object) ? expr_object(lowering, facts->object) : NULL;
    const bool has_self = function_has_self(facts->function);
    if (has_self)
        g_ptr_array_insert(call->operands, 0,
                           call_self_argument(lowering, object, facts->function));
    if (!facts->is_assignment)
        add_arguments(lowering, call, node);
    return value_after(lowering, has_self ? NULL : object,
                       finish_call(lowering, node, call, target));
}

IrExpr *call_lower(Lowering *lowering, CXCursor node, IrExpr *target) {
    CallFacts facts = node_call(node);
    CXCursor pointer = lower_unwrap(facts.callee);
    if (node_kind(pointer) == NODE_CXXPseudoDestructorExpr)
        return value_discard(lowering, expr_lower(lowering, node_child(pointer, 0)));
    if (!exists(facts.function)) {
        pointer = exists(facts.object) ? node_child(pointer, 1) : facts.callee;
        facts.function = fold_function(pointer);
        facts.is_virtual = clang_CXXMethod_isVirtual(facts.function);
    }
    if (exists(facts.function))
        return call_direct(lowering, node, &facts, target);
    IrExpr *call = ir_call(lowering->module, dispatch_indirect(lowering, node_type(pointer)));
    if (exists(facts.object))
        IR_PASS(call, value_address(lowering, expr_object(lowering, facts.object)));
    g_ptr_array_add(call->operands, value_number(lowering, expr_lower(lowering, pointer)));
    add_arguments(lowering, call, node);
    return finish_call(lowering, node, call, target);
}
