// Calls through function pointers and of virtual functions, which OpenCL C lacks.
//
// A pointer to a function or a method holds a number for it, and an object holds a number for its
// class where C++ has the pointer to its table. A call goes to a dispatcher: a switch over each
// function whose address is taken, or each class that is built, anywhere in the module. Any other
// number traps.
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/objects.h"
#include "device/lower/source.h"
#include "device/lower/types.h"

// A function or a class.
typedef struct {
    CXCursor cursor;
    IrConstant *number;
} Candidate;

typedef struct {
    IrFunction *function;
    CXCursor position;
    CXCursor method; // The virtual function, or a null cursor.
    CXType type;     // Of the function, or of the pointer to a method.
    bool deletes;    // A virtual destructor also frees the object.
    IrStmt *cases;
    IrExpr *self;        // The object of a method, or NULL.
    IrVariable *pointer; // The parameter, or NULL for a virtual function.
    guint examined;      // Candidates so far.
} Dispatcher;

static bool is_taken(const Lowering *lowering, uint64_t number) {
    IR_FOR_EACH (const Candidate, known, lowering->candidates)
        if (known->number->value->integer == number)
            return true;
    return false;
}

// The number comes from the names, so that one module cannot mistake another's for its own.
static IrExpr *number_of(Lowering *lowering, CXCursor cursor, const char *name) {
    cursor = clang_getCanonicalCursor(cursor);
    IR_FOR_EACH (const Candidate, known, lowering->candidates)
        if (clang_equalCursors(known->cursor, cursor))
            return ir_use_constant(lowering->module, known->number);
    const char *usr = lower_keep(lowering, cursor_identity(cursor));
    const char *text = ir_format(lowering->module, "%s %s", usr, name);
    do {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
        text = ir_format(lowering->module, "0x1%.11s", digest);
    } while (is_taken(lowering, g_ascii_strtoull(text, NULL, 0)));
    IrExpr *value =
        ir_integer(lowering->module, ir_integer_type(8, false), g_ascii_strtoull(text, NULL, 0));
    value->text = text;
    const IrDeclaration declaration = {.name = ir_format(lowering->module, "%s_id", name)};
    Candidate *candidate = IR_NEW(lowering->module, Candidate);
    *candidate = (Candidate){cursor, constant_create(lowering, declaration, value)};
    g_ptr_array_add(lowering->candidates, candidate);
    return ir_use_constant(lowering->module, candidate->number);
}

IrExpr *dispatch_function_value(Lowering *lowering, CXCursor function) {
    return number_of(lowering, function, name_of_function(lowering, function));
}

static IrExpr *tag_of(Lowering *lowering, const IrExpr *object) {
    const Class *class = class_of(lowering, object->type);
    if (class->tag)
        return ir_member(lowering->module, value_copy_tree(lowering, object), class->tag);
    guint primary = 0;
    while (!((Base *)class->bases->pdata[primary])->class->facts.is_polymorphic)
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
        if (((Base *)class->bases->pdata[i])->class->facts.is_polymorphic)
            effect = emit_sequence(lowering, effect,
                                   store_tags(lowering, member_part(lowering, object, i), number));
    return effect;
}

IrExpr *dispatch_tag_object(Lowering *lowering, const IrExpr *object) {
    const Class *class = class_of(lowering, object->type);
    if (!class || !class->facts.is_polymorphic)
        return NULL;
    return store_tags(lowering, object,
                      number_of(lowering, class->cursor, class->type->record->declaration.name));
}

static const IrType *passed_type(Lowering *lowering, CXType type) {
    const IrType *lowered = ir_unqualified(lowering->module, type_lower(lowering, type));
    return class_is_managed(lowering, lowered) ? type_pointer(lowering, lowered) : lowered;
}

static CXType function_type(const Dispatcher *dispatcher) {
    return dispatcher->type.kind == CXType_MemberPointer ? type_inner(dispatcher->type)
                                                         : dispatcher->type;
}

static void begin_dispatcher(Lowering *lowering, Dispatcher *dispatcher, const char *name) {
    IrModule *module = lowering->module;
    const CXType type = function_type(dispatcher), result = clang_getResultType(type);
    const bool is_managed = class_is_managed(lowering, type_lower(lowering, result));
    IrFunction *function =
        ir_new_function(module, name, is_managed ? ir_void_type() : passed_type(lowering, result));
    frame_push(lowering, function, dispatcher->method);
    if (is_managed)
        frame_add_parameter(lowering, "result", passed_type(lowering, result));
    if (dispatcher->type.kind == CXType_MemberPointer)
        dispatcher->self = frame_add_object(
            lowering, "self", type_lower(lowering, clang_Type_getClassType(dispatcher->type)));
    if (exists(dispatcher->method))
        dispatcher->self = frame_add_object(
            lowering, "self", function_self_type(lowering, dispatcher->method)->target);
    else
        dispatcher->pointer = frame_add_parameter(lowering, "function", ir_integer_type(8, false));
    for (int i = 0; i < clang_getNumArgTypes(type); i++)
        frame_add_parameter(lowering, ir_format(module, "argument_%d", i + 1),
                            passed_type(lowering, clang_getArgType(type, (unsigned)i)));
    IrExpr *number = dispatcher->pointer ? ir_use(module, dispatcher->pointer)
                                         : tag_of(lowering, dispatcher->self);
    dispatcher->cases = ir_block(module);
    emit_new(lowering, IR_SWITCH, number)->body = dispatcher->cases;
    emit_effect(lowering, builtin_call(lowering, "__trap", ir_void_type()));
    if (function->result->kind != IR_VOID)
        emit_new(lowering, IR_RETURN, ir_zero(module, function->result));
    frame_pop(lowering);
    dispatcher->function = function;
}

static IrFunction *dispatcher_for(Lowering *lowering, CXCursor method, CXType type, bool deletes,
                                  const char *name) {
    type = clang_getUnqualifiedType(clang_getCanonicalType(type));
    method = clang_getCanonicalCursor(method);
    IR_FOR_EACH (const Dispatcher, known, lowering->dispatchers)
        if (clang_equalCursors(known->method, method) && clang_equalTypes(known->type, type) &&
            known->deletes == deletes)
            return known->function;
    Dispatcher *dispatcher = IR_NEW(lowering->module, Dispatcher);
    *dispatcher = (Dispatcher){
        .position = lowering->position, .method = method, .type = type, .deletes = deletes};
    begin_dispatcher(lowering, dispatcher, name);
    g_ptr_array_add(lowering->dispatchers, dispatcher);
    return dispatcher->function;
}

IrFunction *dispatch_virtual(Lowering *lowering, CXCursor method) {
    return dispatcher_for(
        lowering, method, node_type(method), false,
        ir_format(lowering->module, "%s_virtual", name_of_function(lowering, method)));
}

IrExpr *dispatch_destroy(Lowering *lowering, IrExpr *object, bool deletes) {
    const CXCursor destructor = class_of(lowering, object->type)->facts.destructor;
    const char *name =
        ir_format(lowering->module, "%s_%s_virtual", object->type->record->declaration.name,
                  deletes ? "delete" : "destroy");
    IrFunction *function =
        dispatcher_for(lowering, destructor, node_type(destructor), deletes, name);
    return IR_PASS(ir_call(lowering->module, function),
                   call_self_argument(lowering, object, destructor));
}

IrFunction *dispatch_indirect(Lowering *lowering, CXType pointer) {
    const bool is_method = pointer.kind == CXType_MemberPointer;
    return dispatcher_for(lowering, clang_getNullCursor(),
                          is_method ? pointer : type_inner(pointer), false,
                          is_method ? "call_method" : "call_function");
}

static bool overrides(CXCursor method, CXCursor wanted) {
    bool is_found = linking_is_same(method, wanted);
    CXCursor *overridden = NULL;
    unsigned count = 0;
    clang_getOverriddenCursors(method, &overridden, &count);
    for (unsigned i = 0; i < count; i++)
        is_found |= overrides(overridden[i], wanted);
    clang_disposeOverriddenCursors(overridden);
    return is_found;
}

// Only a class on the way to the base can override its method.
static CXCursor final_overrider(Lowering *lowering, const Class *class, CXCursor wanted,
                                Path path) {
    for (guint step = 0; step < path.steps->len; step++) {
        CURSORS_FOR_EACH (method, lower_visit(lowering, class->clang_type, clang_visitCXXMethods))
            if (overrides(*method.at, wanted))
                return *method.at;
        class = ((Base *)path.steps->pdata[step])->class;
    }
    return wanted;
}

// Equal pointers for function types that differ only in their unit, or in `noexcept`.
static const char *signature(Lowering *lowering, CXType function) {
    const char *result = lower_keep(lowering, type_spelling(clang_getResultType(function)));
    return ir_format(lowering->module, "%s(%s)", result, type_spell_parameters(lowering, function));
}

// The function that the dispatcher calls for this candidate, or a null cursor. `object` is its
// `self` or NULL, and becomes the whole object where the candidate is a class.
static CXCursor choose(Lowering *lowering, const Dispatcher *dispatcher, CXCursor candidate,
                       IrExpr **object) {
    const CXCursor none = clang_getNullCursor();
    const Class *known = *object ? class_of(lowering, (*object)->type) : NULL;
    if (dispatcher->pointer) {
        if (!cursor_is_function(candidate) || function_has_self(candidate) != (known != NULL) ||
            signature(lowering, clang_getCanonicalType(node_type(candidate))) !=
                signature(lowering, function_type(dispatcher)))
            return none;
        if (!known)
            return candidate;
        const Class *owner = class_of(lowering, function_self_type(lowering, candidate)->target);
        const bool is_related =
            member_path(lowering, known, owner).steps || member_path(lowering, owner, known).steps;
        return is_related ? candidate : none;
    }
    if (!lower_is_class_cursor(candidate))
        return none;
    const Class *class = class_lower(lowering, clang_getCursorType(candidate));
    const Path path = member_path(lowering, class, known);
    if (!path.steps)
        return none;
    *object = member_follow(lowering, *object, path);
    if (dispatcher->method.kind == CXCursor_Destructor)
        return class->facts.destructor;
    const CXCursor method = final_overrider(lowering, class, dispatcher->method, path);
    return clang_CXXMethod_isPureVirtual(method) ? none : method;
}

// An overrider may return a pointer to a derived class.
static IrExpr *convert_result(Lowering *lowering, const IrType *type, IrExpr *call) {
    const Class *base = type->kind == IR_POINTER ? class_of(lowering, type->target) : NULL;
    if (base)
        call = member_follow_pointer(
            lowering, call, member_path(lowering, class_of(lowering, call->type->target), base));
    return value_convert(lowering, type, call);
}

static void add_case(Lowering *lowering, void *data) {
    IrModule *module = lowering->module;
    Dispatcher *dispatcher = data;
    IrFunction *function = dispatcher->function;
    const Candidate *candidate = lowering->candidates->pdata[dispatcher->examined++];
    lowering->position = dispatcher->position;
    frame_push(lowering, function, dispatcher->method)->block = dispatcher->cases;
    IrExpr *object = value_copy_tree(lowering, dispatcher->self);
    const CXCursor target = choose(lowering, dispatcher, candidate->cursor, &object);
    if (!exists(target))
        return;
    emit_new(lowering, IR_CASE, ir_use_constant(module, candidate->number));
    if (target.kind == CXCursor_Destructor) {
        emit_effect(lowering, object_destroy(lowering, value_copy_tree(lowering, object)));
        emit_return(lowering, dispatcher->deletes
                                  ? heap_free_object(lowering, function_facts(target).deallocator,
                                                     value_address(lowering, object))
                                  : NULL);
        return;
    }
    IrExpr *call =
        call_begin(lowering, target, dispatcher->pointer && clang_CXXMethod_isVirtual(target));
    IR_FOR_EACH (IrVariable, parameter, function->parameters)
        if (object && parameter == ir_operand(dispatcher->self, 0)->variable)
            g_ptr_array_add(call->operands, call_self_argument(lowering, object, target));
        else if (parameter != dispatcher->pointer)
            g_ptr_array_add(call->operands, ir_use(module, parameter));
    emit_return(lowering, convert_result(lowering, function->result, call));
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
        if (dispatcher->function->failure)
            dispatcher->function->body = ir_block(lowering->module);
        i = 0;
    }
}
