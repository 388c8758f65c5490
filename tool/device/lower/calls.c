// Calls, of functions, methods, operators and constructors.
//
// A method takes its object's address first. A reference is passed as an address. So is a class
// that C cannot copy, which the caller builds and destroys; such a result is built at an address
// that comes before the other arguments.
#include "device/lower/context.h"

// clang_equalCursors also compares how two expressions were reached.
static bool is_first_argument(CXCursor call, CXCursor child) {
    const CXCursor argument = clang_Cursor_getArgument(call, 0);
    return argument.kind == child.kind && clang_hashCursor(argument) == clang_hashCursor(child);
}

bool call_is_construction(CXCursor cursor) {
    if (cursor.kind != CXCursor_CallExpr)
        return false;
    const CXCursor callee = clang_getCursorReferenced(cursor);
    if (callee.kind == CXCursor_Constructor)
        return true;
    // A copy that may be left out refers to nothing, and has no callee among its children.
    return !cursor_is_function(callee) && clang_Cursor_getNumArguments(cursor) > 0 &&
           is_first_argument(cursor, cursor_child(cursor, 0));
}

static bool is_default_argument(CXCursor argument) {
    return argument.kind == CXCursor_UnexposedExpr &&
           clang_Range_isNull(clang_getCursorExtent(argument)) &&
           clang_Cursor_isNull(cursor_child(argument, 0));
}

void call_take_arguments(Lowering *lowering, Call *call, CXCursor cursor, unsigned first) {
    const unsigned count = (unsigned)MAX(clang_Cursor_getNumArguments(cursor), 0);
    call->arguments = ir_allocate(lowering->module, (count + 1) * sizeof(Argument));
    for (unsigned i = first; i < count; i++) {
        const CXCursor argument = clang_Cursor_getArgument(cursor, i);
        if (is_default_argument(argument))
            break;
        call->arguments[call->count++].cursor = argument;
    }
}

// An inheriting constructor has no defaults of its own, so the base's are asked too.
static CXCursor default_of(Lowering *lowering, CXCursor callee, unsigned index) {
    CXCursor parameter = clang_Cursor_getArgument(callee, index);
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(parameter);
    if (clang_Cursor_isNull(initializer) && callee.kind == CXCursor_Constructor) {
        const CXCursor inherited = constructor_inherited(lowering, callee);
        if (!clang_Cursor_isNull(inherited))
            return default_of(lowering, inherited, index);
    }
    if (clang_Cursor_isNull(initializer))
        lower_unsupported(lowering, "this default argument");
    return initializer;
}

IrExpr *call_argument(Lowering *lowering, const Argument *argument, CXType parameter) {
    IrModule *module = lowering->module;
    const bool is_reference = lower_is_reference(parameter);
    const CXType referent = clang_getCanonicalType(clang_getNonReferenceType(parameter));
    if (referent.kind == CXType_FunctionProto)
        return argument->value ? argument->value : expr_lower(lowering, argument->cursor);
    const IrType *type = type_lower(lowering, clang_getNonReferenceType(parameter));
    IrExpr *value = argument->value;
    if (!value && !is_reference && type->kind == IR_RECORD)
        value = object_materialize(lowering, type, argument->cursor);
    else if (!value)
        value = object_operand(lowering, type, argument->cursor);
    if (!is_reference && type->kind == IR_ARRAY)
        type = ir_pointer_type(module, type->target, IR_SPACE_UNKNOWN);
    if (!is_reference && !class_is_managed(lowering, type))
        return value_convert(lowering, type, value);
    if (!is_reference)
        type = ir_unqualified(module, type);
    if (type->kind != IR_POINTER || !value_is_glvalue(lowering, value) ||
        value->type->kind != IR_POINTER)
        value = value_convert(lowering, type, value);
    return ir_convert(module, ir_pointer_type(module, type, IR_SPACE_UNKNOWN),
                      value_address(lowering, value));
}

static void add_arguments(Lowering *lowering, IrExpr *expr, const Call *call) {
    const Cursors parameters = lower_parameters(lowering, call->callee);
    bool follows_effect = false;
    for (unsigned i = 0; i < MAX(call->count, parameters.count); i++) {
        lowering->frame->ordered_depth += follows_effect;
        const Argument argument = i < call->count
                                      ? call->arguments[i]
                                      : (Argument){.cursor = default_of(lowering, call->callee, i)};
        IrExpr *value =
            i < parameters.count
                ? call_argument(lowering, &argument, clang_getCursorType(parameters.at[i]))
                : ir_decay(lowering->module, expr_lower(lowering, argument.cursor));
        lowering->frame->ordered_depth -= follows_effect;
        follows_effect = follows_effect || (i + 1 < call->count && ir_has_effects(value));
        g_ptr_array_add(expr->operands, value);
    }
}

IrExpr *call_self_argument(Lowering *lowering, IrExpr *object, CXCursor method) {
    const IrType *type = function_self_type(lowering, method);
    object = value_convert(lowering, type->target, value_as_lvalue(lowering, object));
    return ir_convert(lowering->module, type, value_address(lowering, object));
}

// CUDA evaluates arguments from left to right, and C++ promises it for an operator's or a method's
// object. C does not, so all but the last of those with effects are worked out beforehand.
static IrExpr *in_order(Lowering *lowering, IrExpr *call) {
    IrModule *module = lowering->module;
    IrExpr *setup = NULL;
    guint last = call->operands->len;
    while (last > 0 && !effects_of_expr(lowering, ir_operand(call, last - 1)))
        last--;
    for (guint i = 0; i + 1 < last; i++) {
        IrExpr *argument = ir_operand(call, i);
        if (!effects_of_expr(lowering, argument))
            continue;
        IrVariable *kept = emit_temporary(lowering, "argument", argument->type);
        setup = emit_sequence(lowering, setup, ir_assign(module, ir_use(module, kept), argument));
        call->operands->pdata[i] = ir_use(module, kept);
    }
    return emit_sequence(lowering, setup, call);
}

static IrExpr *build_construction(Lowering *lowering, const Call *call) {
    const Callable *callable = function_lower(lowering, call->callee);
    IrExpr *expr = ir_call(lowering->module, callable->function);
    if (!callable->returns_object)
        g_ptr_array_add(expr->operands, call_self_argument(lowering, call->target, call->callee));
    add_arguments(lowering, expr, call);
    if (!callable->is_recursive && callable->function->body->statements->len == 0 &&
        expr->operands->len == 1)
        return NULL;
    expr = in_order(lowering, expr);
    return callable->returns_object ? value_store(lowering, call->target, expr) : expr;
}

IrExpr *call_finish(Lowering *lowering, IrExpr *expr, CXType result, IrExpr *target) {
    IrModule *module = lowering->module;
    const IrType *type = type_lower(lowering, result);
    if (lower_is_reference(result) && type->kind == IR_POINTER)
        return ir_dereference(module, in_order(lowering, expr));
    if (!class_is_managed(lowering, type))
        return in_order(lowering, expr);
    IrVariable *temporary = target ? NULL : emit_temporary(lowering, "temporary", type);
    g_ptr_array_insert(expr->operands, 0,
                       value_address(lowering, target ? target : ir_use(module, temporary)));
    expr = in_order(lowering, expr);
    return target ? expr : value_of_temporary(lowering, temporary, expr);
}

IrExpr *call_begin(Lowering *lowering, CXCursor callee, bool is_virtual) {
    IrModule *module = lowering->module;
    const Intrinsic *rule = builtin_rule_of_function(lowering, callee);
    if (!rule)
        return ir_call(module, is_virtual ? dispatch_virtual(lowering, callee)
                                          : function_lower(lowering, callee)->function);
    const IrType *result = type_lower(lowering, clang_getCursorResultType(callee));
    return ir_intrinsic(module, rule, ir_unqualified(module, result));
}

IrExpr *call_build(Lowering *lowering, const Call *call) {
    if (call->callee.kind == CXCursor_Constructor)
        return build_construction(lowering, call);
    IrExpr *expr = call_begin(lowering, call->callee, call->is_virtual);
    if (function_has_self(call->callee))
        g_ptr_array_add(expr->operands, call_self_argument(lowering, call->object, call->callee));
    add_arguments(lowering, expr, call);
    return call_finish(lowering, expr, clang_getCursorResultType(call->callee), call->target);
}

// The function that a callee expression names, through `&` and template arguments; else a null
// cursor.
static CXCursor named_function(Lowering *lowering, CXCursor callee) {
    for (;;) {
        callee = lower_unwrap(lowering, callee);
        const bool is_name =
            callee.kind == CXCursor_DeclRefExpr || callee.kind == CXCursor_MemberRefExpr;
        const CXCursor declaration = clang_getCursorReferenced(callee);
        if (is_name && cursor_is_function(declaration))
            return declaration;
        const bool is_argument =
            callee.kind == CXCursor_DeclRefExpr && !clang_isDeclaration(declaration.kind);
        if (!is_argument && callee.kind != CXCursor_UnaryOperator)
            return clang_getNullCursor();
        callee = lower_last_operand(lowering, callee);
    }
}

static bool is_trivial_assignment(Lowering *lowering, CXCursor method) {
    if (!clang_CXXMethod_isDefaulted(method) || !cursor_is_named(method, "operator="))
        return false;
    const CXType owner = clang_getCursorType(clang_getCursorSemanticParent(method));
    return !class_lower(lowering, owner)->has_user_assignment;
}

// `Base::f()` names the function to call, even a virtual one.
static bool is_qualified(Lowering *lowering, CXCursor member) {
    const Cursors children = lower_children(lowering, member);
    return children.count > 0 && clang_isReference(children.at[0].kind);
}

// clang lists an operator's first operand ahead of its callee, and among its arguments.
static CXCursor read_callee(Lowering *lowering, CXCursor cursor, Call *call) {
    const Cursors operands = lower_operands(lowering, cursor);
    const bool is_operator = operands.count > 1 && is_first_argument(cursor, operands.at[0]);
    const CXCursor written = operands.at[is_operator];
    call->callee = named_function(lowering, written);
    const bool has_self = !clang_Cursor_isNull(call->callee) && function_has_self(call->callee);
    const CXCursor member = lower_unwrap(lowering, written);
    const bool is_method = call->callee.kind == CXCursor_CXXMethod;
    if (is_operator && is_method)
        call->object = expr_lower(lowering, operands.at[0]);
    else if (member.kind == CXCursor_MemberRefExpr && !clang_Cursor_isNull(call->callee))
        call->object = expr_object_of_member(lowering, member);
    if (has_self && !call->object)
        call->object = expr_self(lowering);
    call->is_virtual = has_self && clang_CXXMethod_isVirtual(call->callee) &&
                       (is_operator || !is_qualified(lowering, member));
    call_take_arguments(lowering, call, cursor, is_operator && is_method);
    return written;
}

static IrExpr *lower_known_call(Lowering *lowering, CXCursor cursor, const Call *call) {
    if (call->callee.kind == CXCursor_Destructor) {
        if (call->is_virtual)
            return value_discard(lowering, dispatch_destroy(lowering, call->object));
        IrExpr *setup = NULL;
        IrExpr *object = value_stabilize(lowering, call->object, &setup);
        return value_discard(lowering,
                             emit_sequence(lowering, setup, object_destroy(lowering, object)));
    }
    if (is_trivial_assignment(lowering, call->callee)) {
        const IrType *type = function_self_type(lowering, call->callee)->target;
        IrExpr *target = value_convert(lowering, type, value_as_lvalue(lowering, call->object));
        return object_assign(lowering, target,
                             object_operand(lowering, type, call->arguments[0].cursor));
    }
    IrExpr *builtin = builtin_from_compiler(lowering, cursor, call);
    return builtin ? builtin : call_build(lowering, call);
}

IrExpr *call_lower(Lowering *lowering, CXCursor cursor, IrExpr *target) {
    Call call = {.target = target};
    const CXCursor written = read_callee(lowering, cursor, &call);
    if (clang_Cursor_isNull(call.callee))
        return dispatch_indirect(lowering, written, &call);
    if (cursor_has_child(call.callee, CXCursor_CUDAGlobalAttr))
        lower_unsupported(lowering, "dynamic parallelism, the launch of a kernel by a kernel");
    IrExpr *expr = lower_known_call(lowering, cursor, &call);
    const bool has_idle_object = call.object && !function_has_self(call.callee);
    if (has_idle_object && ir_has_effects(call.object))
        return emit_sequence(lowering, value_discard(lowering, call.object), expr);
    return expr;
}
