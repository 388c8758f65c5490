// Calls through function pointers and of virtual functions, which OpenCL C lacks.
//
// A function pointer holds a number for the function, and an object holds a number for its class
// where C++ has the pointer to its table. A call goes to a dispatcher: a switch over each function
// whose address is taken, or each class that is built, anywhere in the module. Any other number
// traps.
#include "device/lower/context.h"

// A function or a class.
typedef struct {
    CXCursor cursor;
    IrConstant *number;
} Candidate;

typedef struct {
    IrFunction *function;
    CXCursor position;
    CXCursor method; // The virtual function, or a null cursor.
    CXType type;     // Of the function.
    IrStmt *cases;
    IrVariable *selector; // The pointer or the object, among the parameters.
    guint examined;       // Candidates so far.
} Dispatcher;

// The number comes from the name, so that one module cannot mistake another's for its own.
static IrExpr *number_of(Lowering *lowering, CXCursor cursor, const char *name) {
    cursor = clang_getCanonicalCursor(cursor);
    for (guint i = 0; i < lowering->candidates->len; i++) {
        const Candidate *known = lowering->candidates->pdata[i];
        if (clang_equalCursors(known->cursor, cursor))
            return ir_use_constant(lowering->module, known->number);
    }
    const char *usr = lower_keep(lowering, cursor_usr(cursor));
    const char *digest =
        lower_keep(lowering, g_compute_checksum_for_string(G_CHECKSUM_SHA256, usr, -1));
    const char *text = ir_format(lowering->module, "0x1%.11s", digest);
    Candidate *candidate = IR_NEW(lowering->module, Candidate);
    *candidate = (Candidate){cursor, IR_NEW(lowering->module, IrConstant)};
    candidate->number->declaration.name = ir_format(lowering->module, "%s_id", name);
    candidate->number->value =
        ir_integer(lowering->module, ir_integer_type(8, false), g_ascii_strtoull(text, NULL, 0));
    candidate->number->value->text = text;
    g_ptr_array_add(lowering->candidates, candidate);
    return ir_use_constant(lowering->module, candidate->number);
}

IrExpr *dispatch_function_value(Lowering *lowering, CXCursor function) {
    if (function_has_self(function))
        lower_unsupported(lowering, "pointers to methods");
    return number_of(lowering, function, name_of_function(lowering, function));
}

static IrExpr *tag_of(Lowering *lowering, const IrExpr *object) {
    const Class *class = class_of(lowering, object->type);
    if (class->tag)
        return ir_member(lowering->module, value_copy_tree(lowering, object), class->tag);
    guint primary = 0;
    while (!((Base *)class->bases->pdata[primary])->class->is_polymorphic)
        primary++;
    return tag_of(lowering, member_part(lowering, object, primary));
}

static IrExpr *store_tags(Lowering *lowering, const IrExpr *object, const IrExpr *number) {
    const Class *class = class_of(lowering, object->type);
    if (class->tag)
        return ir_assign(lowering->module, tag_of(lowering, object),
                         value_copy_tree(lowering, number));
    IrExpr *effect = NULL;
    for (guint i = 0; i < class->bases->len; i++)
        if (((Base *)class->bases->pdata[i])->class->is_polymorphic)
            effect = emit_sequence(lowering, effect,
                                   store_tags(lowering, member_part(lowering, object, i), number));
    return effect;
}

IrExpr *dispatch_tag_object(Lowering *lowering, const IrExpr *object) {
    const Class *class = class_of(lowering, object->type);
    if (!class || !class->is_polymorphic)
        return NULL;
    return store_tags(lowering, object,
                      number_of(lowering, class->cursor, class->type->record->declaration.name));
}

static const IrType *passed_type(Lowering *lowering, CXType type) {
    const IrType *lowered = ir_unqualified(lowering->module, type_lower(lowering, type));
    return class_is_managed(lowering, lowered)
               ? ir_pointer_type(lowering->module, lowered, IR_SPACE_UNKNOWN)
               : lowered;
}

static void begin_dispatcher(Lowering *lowering, Dispatcher *dispatcher, const char *name) {
    IrModule *module = lowering->module;
    const bool is_virtual = !clang_Cursor_isNull(dispatcher->method);
    const CXType result = clang_getResultType(dispatcher->type);
    const bool is_managed = class_is_managed(lowering, type_lower(lowering, result));
    IrFunction *function =
        ir_new_function(module, name, is_managed ? ir_void_type() : passed_type(lowering, result));
    if (dispatcher->method.kind == CXCursor_Destructor)
        function->result = ir_pointer_type(module, ir_void_type(), IR_SPACE_UNKNOWN);
    Frame frame;
    frame_push(lowering, &frame, function, dispatcher->method);
    if (is_managed)
        frame_add_parameter(lowering, "result", passed_type(lowering, result));
    dispatcher->selector =
        is_virtual ? frame_add_parameter(lowering, "self",
                                         function_self_type(lowering, dispatcher->method))
                   : frame_add_parameter(lowering, "function", ir_integer_type(8, false));
    for (int i = 0; i < clang_getNumArgTypes(dispatcher->type); i++)
        frame_add_parameter(lowering, ir_format(module, "argument_%d", i + 1),
                            passed_type(lowering, clang_getArgType(dispatcher->type, (unsigned)i)));
    IrExpr *selector = ir_use(module, dispatcher->selector);
    IrExpr *number = is_virtual ? tag_of(lowering, ir_dereference(module, selector)) : selector;
    dispatcher->cases = ir_block(module);
    emit_statement(lowering, ir_stmt(module, IR_SWITCH, number))->body = dispatcher->cases;
    emit_effect(lowering, builtin_call(lowering, "__trap", ir_void_type()));
    if (function->result->kind != IR_VOID)
        emit_statement(lowering, ir_stmt(module, IR_RETURN, ir_zero(module, function->result)));
    frame_pop(lowering);
    dispatcher->function = function;
}

static IrFunction *dispatcher_for(Lowering *lowering, CXCursor method, CXType type,
                                  const char *name) {
    method = clang_getCanonicalCursor(method);
    for (guint i = 0; i < lowering->dispatchers->len; i++) {
        const Dispatcher *known = lowering->dispatchers->pdata[i];
        if (clang_equalCursors(known->method, method) && clang_equalTypes(known->type, type))
            return known->function;
    }
    Dispatcher *dispatcher = IR_NEW(lowering->module, Dispatcher);
    *dispatcher = (Dispatcher){.position = lowering->position, .method = method, .type = type};
    begin_dispatcher(lowering, dispatcher, name);
    g_ptr_array_add(lowering->dispatchers, dispatcher);
    return dispatcher->function;
}

IrFunction *dispatch_virtual(Lowering *lowering, CXCursor method) {
    return dispatcher_for(
        lowering, method, clang_getCanonicalType(clang_getCursorType(method)),
        ir_format(lowering->module, "%s_virtual", name_of_function(lowering, method)));
}

// The class's own or a base's, or a null cursor. clang declares an implicit one only when needed.
static CXCursor virtual_destructor(Lowering *lowering, const Class *class) {
    const Cursors methods = lower_methods(lowering, class);
    for (unsigned i = 0; i < methods.count; i++)
        if (methods.at[i].kind == CXCursor_Destructor && clang_CXXMethod_isVirtual(methods.at[i]))
            return methods.at[i];
    CXCursor found = clang_getNullCursor();
    for (guint i = 0; clang_Cursor_isNull(found) && i < class->bases->len; i++)
        found = virtual_destructor(lowering, ((Base *)class->bases->pdata[i])->class);
    return found;
}

bool dispatch_has_virtual_destructor(Lowering *lowering, const IrType *type) {
    const Class *class = class_of(lowering, type);
    return class && !clang_Cursor_isNull(virtual_destructor(lowering, class));
}

IrExpr *dispatch_destroy(Lowering *lowering, IrExpr *object) {
    const CXCursor destructor = virtual_destructor(lowering, class_of(lowering, object->type));
    const char *name =
        ir_format(lowering->module, "%s_destroy_virtual", object->type->record->declaration.name);
    IrExpr *call =
        ir_call(lowering->module,
                dispatcher_for(lowering, destructor,
                               clang_getCanonicalType(clang_getCursorType(destructor)), name));
    g_ptr_array_add(call->operands, call_self_argument(lowering, object, destructor));
    return call;
}

IrExpr *dispatch_indirect(Lowering *lowering, CXCursor callee, const Call *call) {
    CXType type = clang_getCanonicalType(clang_getCursorType(callee));
    if (type.kind == CXType_Pointer)
        type = clang_getPointeeType(type);
    if (type.kind != CXType_FunctionProto || clang_isFunctionTypeVariadic(type)) {
        // `p->~T()`, where T is no class.
        if (lower_unwrap(lowering, callee).kind == CXCursor_MemberRefExpr && call->count == 0)
            return value_discard(lowering, NULL);
        lower_unsupported(lowering, "this kind of call");
    }
    IrExpr *expr = ir_call(lowering->module,
                           dispatcher_for(lowering, clang_getNullCursor(), type, "call_function"));
    g_ptr_array_add(expr->operands, expr_lower(lowering, callee));
    for (unsigned i = 0; i < call->count; i++)
        g_ptr_array_add(expr->operands,
                        call_argument(lowering, &call->arguments[i], clang_getArgType(type, i)));
    return call_finish(lowering, expr, clang_getResultType(type), call->target);
}

static bool overrides(CXCursor method, CXCursor wanted) {
    bool is_found = clang_equalCursors(clang_getCanonicalCursor(method), wanted);
    CXCursor *overridden = NULL;
    unsigned count = 0;
    clang_getOverriddenCursors(method, &overridden, &count);
    for (unsigned i = 0; i < count; i++)
        is_found |= overrides(overridden[i], wanted);
    clang_disposeOverriddenCursors(overridden);
    return is_found;
}

static CXCursor final_overrider(Lowering *lowering, const Class *class, CXCursor wanted) {
    const Cursors methods = lower_methods(lowering, class);
    for (unsigned i = 0; i < methods.count; i++)
        if (overrides(methods.at[i], wanted))
            return methods.at[i];
    CXCursor found = clang_getNullCursor();
    for (guint i = 0; clang_Cursor_isNull(found) && i < class->bases->len; i++)
        found = final_overrider(lowering, ((Base *)class->bases->pdata[i])->class, wanted);
    return found;
}

static bool has_signature(CXCursor function, CXType wanted) {
    const CXType type = clang_getCanonicalType(clang_getCursorType(function));
    return clang_equalTypes(clang_getResultType(type), clang_getResultType(wanted)) &&
           type_same_parameters(type, wanted);
}

// The function that the dispatcher calls for this candidate, with its object; or a null cursor.
static CXCursor choose(Lowering *lowering, const Dispatcher *dispatcher, CXCursor candidate,
                       IrExpr **object) {
    if (clang_Cursor_isNull(dispatcher->method))
        return cursor_is_function(candidate) && has_signature(candidate, dispatcher->type)
                   ? candidate
                   : clang_getNullCursor();
    if (!lower_is_class_cursor(candidate))
        return clang_getNullCursor();
    const Class *class = class_lower(lowering, clang_getCursorType(candidate));
    const int64_t offset =
        member_base_offset(class, class_of(lowering, dispatcher->selector->type->target));
    if (offset < 0)
        return clang_getNullCursor();
    const bool destroys = dispatcher->method.kind == CXCursor_Destructor;
    const CXCursor method =
        destroys ? dispatcher->method : final_overrider(lowering, class, dispatcher->method);
    if (!destroys && clang_CXXMethod_isPureVirtual(method))
        return clang_getNullCursor();
    IrExpr *base = ir_dereference(lowering->module, ir_use(lowering->module, dispatcher->selector));
    *object = member_at_offset(lowering, base, -offset, class->type);
    return method;
}

static void add_case(Lowering *lowering, void *data) {
    IrModule *module = lowering->module;
    Dispatcher *dispatcher = data;
    IrFunction *function = dispatcher->function;
    const Candidate *candidate = lowering->candidates->pdata[dispatcher->examined++];
    lowering->position = dispatcher->position;
    Frame frame;
    frame_push(lowering, &frame, function, dispatcher->method);
    frame.block = dispatcher->cases;
    IrExpr *object = NULL;
    const CXCursor target = choose(lowering, dispatcher, candidate->cursor, &object);
    if (clang_Cursor_isNull(target))
        return;
    emit_statement(lowering, ir_stmt(module, IR_CASE, ir_use_constant(module, candidate->number)));
    if (target.kind == CXCursor_Destructor) {
        emit_effect(lowering, object_destroy(lowering, value_copy_tree(lowering, object)));
        IrExpr *whole = ir_convert(module, function->result, value_address(lowering, object));
        emit_statement(lowering, ir_stmt(module, IR_RETURN, emit_value(lowering, whole)));
        return;
    }
    IrExpr *call = call_begin(lowering, target, false);
    for (guint i = 0; i < function->parameters->len; i++) {
        IrVariable *parameter = function->parameters->pdata[i];
        if (parameter != dispatcher->selector)
            g_ptr_array_add(call->operands, ir_use(module, parameter));
        else if (object)
            g_ptr_array_add(call->operands, call_self_argument(lowering, object, target));
    }
    const bool is_void = function->result->kind == IR_VOID;
    if (is_void)
        emit_effect(lowering, call);
    IrExpr *result =
        is_void ? NULL : emit_value(lowering, value_convert(lowering, function->result, call));
    emit_statement(lowering, ir_stmt(module, IR_RETURN, result));
}

void dispatch_finish(Lowering *lowering) {
    // Each function that is lowered here may add candidates and dispatchers.
    for (guint i = 0; i < lowering->dispatchers->len;) {
        Dispatcher *dispatcher = lowering->dispatchers->pdata[i];
        if (dispatcher->examined == lowering->candidates->len || dispatcher->function->failure) {
            i++;
            continue;
        }
        dispatcher->function->failure = lower_attempt(lowering, add_case, dispatcher);
        i = 0;
    }
    for (guint i = 0; i < lowering->dispatchers->len; i++) {
        const Dispatcher *dispatcher = lowering->dispatchers->pdata[i];
        if (dispatcher->function->failure)
            dispatcher->function->body = ir_block(lowering->module);
    }
}
