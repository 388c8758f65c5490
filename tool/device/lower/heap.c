// `new` and `delete`, over the heap that malloc and free use.
//
// libclang lists the expressions in a `new` without their roles, so the tokens say which are there.
// The heap knows each block's size, so an array needs no count in front of it.
#include "device/lower/context.h"

// Null cursors stand for the parts that were not written.
typedef struct {
    CXCursor place, count, initializer;
    bool has_written_initializer;
} NewParts;

static bool opens_group(const Token *token) {
    return token_is(token, "(") || token_is(token, "[") || token_is(token, "{");
}

static const Token *after_group(Lowering *lowering, const Token *open) {
    if (!token_closing(open))
        lower_unsupported(lowering, "a 'new' whose parts are spread over macros");
    return token_closing(open) + 1;
}

static const Token *after_type(Lowering *lowering, const Token *token) {
    for (int depth = 0; token->kind != TOKEN_END; token++) {
        if (opens_group(token) && (depth > 0 || token_is(token - 1, "decltype")))
            token = after_group(lowering, token) - 1;
        else if (token_is(token, "<"))
            depth++;
        else if (depth > 0)
            depth -= token_is(token, ">");
        else if (token->kind != TOKEN_IDENTIFIER && !token_is(token, "::") && !token_is(token, "*"))
            break;
    }
    return token;
}

// The token after `new` or `delete`.
static const Token *after_keyword(Lowering *lowering, CXCursor cursor) {
    const Token *first = source_first_token(lowering, cursor);
    if (!first)
        lower_unsupported(lowering, "a 'new' or 'delete' that a macro pastes together");
    return first + (token_is(first, "::") ? 2 : 1);
}

static CXCursor take_last(Lowering *lowering, Cursors *operands) {
    if (operands->count == 0)
        lower_unsupported(lowering, "this form of 'new'");
    return operands->at[--operands->count];
}

static NewParts read_new(Lowering *lowering, CXCursor cursor, const IrType *element) {
    const CXCursor none = clang_getNullCursor();
    NewParts parts = {none, none, none, false};
    Cursors operands = lower_operands(lowering, cursor);
    const Token *token = after_keyword(lowering, cursor);
    if (token_is(token, "(")) {
        token = after_group(lowering, token);
        if (operands.count == 0 || (token->kind != TOKEN_IDENTIFIER && !token_is(token, "::")))
            lower_unsupported(lowering, "'new' with its type in parentheses");
        parts.place = *operands.at++;
        operands.count--;
    }
    token = after_type(lowering, token);
    const bool is_array = token_is(token, "[");
    while (token_is(token, "["))
        token = after_group(lowering, token);
    while (element->kind == IR_ARRAY)
        element = element->target;
    parts.has_written_initializer = opens_group(token);
    if (parts.has_written_initializer || element->kind == IR_RECORD)
        parts.initializer = take_last(lowering, &operands);
    if (is_array)
        parts.count = take_last(lowering, &operands);
    // A typedef or a macro may hide a bound, which then shows in one of these ways.
    const CXCursor extra = operands.count ? operands.at[operands.count - 1] : none;
    const enum CXTypeKind built =
        clang_getCanonicalType(clang_getCursorType(parts.initializer)).kind;
    if (!is_array && (built == CXType_ConstantArray || built == CXType_IncompleteArray ||
                      (element->kind != IR_RECORD && !clang_Cursor_isNull(extra) &&
                       !token_is(after_keyword(lowering, cursor), "decltype"))))
        lower_unsupported(lowering, "'new' of an array whose bound a typedef or a macro hides");
    return parts;
}

static void refuse_own_operator(Lowering *lowering, const Class *class, const char *name) {
    if (!class)
        return;
    const Cursors methods = lower_methods(lowering, class);
    for (unsigned i = 0; i < methods.count; i++)
        if (g_str_has_prefix(lower_spelling(lowering, methods.at[i]), name))
            lower_unsupported(lowering, ir_format(lowering->module, "a class's own '%s'", name));
    for (guint i = 0; i < class->bases->len; i++)
        refuse_own_operator(lowering, ((Base *)class->bases->pdata[i])->class, name);
}

static const IrType *size_type(void) { return ir_integer_type(8, false); }

static IrExpr *size_of(IrModule *module, const IrType *type) {
    IrExpr *size = ir_integer(module, size_type(), (uint64_t)type->size);
    if (type->kind != IR_ARRAY && type->kind != IR_POINTER) {
        size->kind = IR_SIZEOF;
        size->subject = ir_unqualified(module, type);
    }
    return size;
}

static IrExpr *call_heap(Lowering *lowering, const char *name, const IrType *result,
                         IrExpr *argument) {
    IrExpr *call = builtin_call(lowering, name, result);
    const bool is_address = argument->type->kind == IR_POINTER;
    g_ptr_array_add(call->operands,
                    is_address ? ir_cast(lowering->module, size_type(), argument) : argument);
    return call;
}

static IrExpr *allocate(Lowering *lowering, const IrType *element, IrExpr *count) {
    IrModule *module = lowering->module;
    IrExpr *size = size_of(module, element);
    return call_heap(lowering, "malloc", ir_pointer_type(module, ir_void_type(), IR_SPACE_UNKNOWN),
                     count ? ir_binary(module, IR_MULTIPLY, count, size) : size);
}

static IrExpr *value_element(Lowering *lowering, IrExpr *target, IrExpr *source G_GNUC_UNUSED,
                             void *data G_GNUC_UNUSED) {
    if (target->type->kind != IR_ARRAY)
        return object_value_initialize(lowering, target);
    return array_for_each(
        lowering, &(ElementLoop){.verb = "construct", .target = target, .step = value_element});
}

// A list has the type of an array of the elements that it gives. The others are as after `()`.
static IrExpr *initialize_elements(Lowering *lowering, IrVariable *place, IrVariable *count,
                                   CXCursor initializer) {
    IrModule *module = lowering->module;
    IrExpr *listed = NULL;
    int64_t first = 0;
    if (initializer.kind == CXCursor_InitListExpr && lower_operands(lowering, initializer).count) {
        const IrType *type = type_of(lowering, initializer);
        if (type->kind != IR_ARRAY || type->count < 0)
            lower_unsupported(lowering, "this list after 'new'");
        first = type->count;
        IrExpr *whole =
            value_reinterpret(lowering, type, ir_dereference(module, ir_use(module, place)));
        listed = object_initialize(lowering, whole, initializer);
    }
    const ElementLoop rest = {.verb = "construct",
                              .target = ir_use(module, place),
                              .count = ir_use(module, count),
                              .first = first,
                              .step = value_element};
    return emit_sequence(lowering, listed, array_for_each(lowering, &rest));
}

static bool needs_construction(Lowering *lowering, const IrType *type) {
    IrModule *module = lowering->module;
    IrVariable *probe = ir_new_variable(module, "probe", type, IR_STORAGE_LOCAL);
    const Class *class = class_of(lowering, type);
    return (class && !class->is_aggregate) ||
           object_default_initialize(lowering, ir_use(module, probe));
}

// The address in `new (address) T`, or NULL where the heap is to give one.
static IrExpr *written_address(Lowering *lowering, CXCursor place) {
    if (clang_Cursor_isNull(place))
        return NULL;
    IrExpr *address = ir_decay(lowering->module, expr_lower(lowering, place));
    if (address->type->kind != IR_POINTER)
        lower_unsupported(lowering, "an 'operator new' with arguments of its own");
    return address;
}

// A full heap gives null, in which nothing is constructed.
static IrExpr *unless_null(Lowering *lowering, IrVariable *place, IrExpr *construction) {
    IrModule *module = lowering->module;
    IrExpr *done = ir_integer(module, ir_bool_type(), true);
    return ir_binary(module, IR_AND, ir_convert(module, ir_bool_type(), ir_use(module, place)),
                     emit_sequence(lowering, construction, done));
}

IrExpr *heap_new(Lowering *lowering, CXCursor cursor) {
    IrModule *module = lowering->module;
    const IrType *element = ir_unqualified(module, type_of(lowering, cursor)->target);
    const NewParts parts = read_new(lowering, cursor, element);
    refuse_own_operator(lowering, class_of(lowering, element), "operator new");
    const IrType *pointer = ir_pointer_type(module, element, IR_SPACE_UNKNOWN);
    const bool is_array = !clang_Cursor_isNull(parts.count);
    const bool is_bare = !parts.has_written_initializer && !needs_construction(lowering, element);

    IrExpr *address = written_address(lowering, parts.place);
    const bool is_from_heap = !address;
    IrExpr *count =
        is_array ? ir_convert(module, size_type(), expr_lower(lowering, parts.count)) : NULL;
    IrExpr *effect = NULL;
    IrVariable *kept = NULL;
    if (count && (!is_bare || address)) {
        kept = emit_temporary(lowering, "count", size_type());
        effect = ir_assign(module, ir_use(module, kept), count);
        count = ir_use(module, kept);
    }
    address = ir_cast(module, pointer, address ? address : allocate(lowering, element, count));
    if (is_bare)
        return emit_sequence(lowering, effect, address);

    IrVariable *place = emit_temporary(lowering, is_array ? "elements" : "object", pointer);
    effect = emit_sequence(lowering, effect, ir_assign(module, ir_use(module, place), address));
    const guint cleanups = lowering->frame->temporaries->len;
    IrExpr *construction =
        is_array ? initialize_elements(lowering, place, kept, parts.initializer)
                 : object_initialize(lowering, ir_dereference(module, ir_use(module, place)),
                                     parts.initializer);
    // A temporary among the arguments is always destroyed, and so must always be made.
    if (construction && is_from_heap && lowering->frame->temporaries->len == cleanups)
        construction = unless_null(lowering, place, construction);
    effect = emit_sequence(lowering, effect, construction);
    return emit_sequence(lowering, effect, value_mark_copied(lowering, ir_use(module, place)));
}

// Destroys what the pointer leads to, and frees it. The pointer is not null.
static IrExpr *destroy_and_free(Lowering *lowering, IrVariable *pointer, bool is_array) {
    IrModule *module = lowering->module;
    const IrType *element = pointer->type->target;
    IrExpr *object = ir_dereference(module, ir_use(module, pointer));
    IrExpr *block = ir_use(module, pointer), *effect = NULL;
    if (is_array) {
        IrExpr *bytes = call_heap(lowering, "__cto_malloc_size", size_type(), block);
        block = ir_use(module, pointer);
        effect = array_for_each(
            lowering,
            &(ElementLoop){.verb = "destroy",
                           .target = ir_use(module, pointer),
                           .count = ir_binary(module, IR_DIVIDE, bytes, size_of(module, element)),
                           .is_reversed = true,
                           .step = object_destroy_element});
    } else if (dispatch_has_virtual_destructor(lowering, element)) {
        block = dispatch_destroy(lowering, object);
    } else {
        effect = object_destroy(lowering, object);
    }
    return emit_sequence(lowering, effect,
                         call_heap(lowering, "__cto_free", ir_void_type(), block));
}

typedef struct {
    IrFunction *function;
    const IrType *pointer;
    bool is_array;
} Deleter;

static void fill_deleter(Lowering *lowering, void *data) {
    IrModule *module = lowering->module;
    const Deleter *deleter = data;
    Frame frame;
    frame_push(lowering, &frame, deleter->function, lowering->frame->cursor);
    IrVariable *pointer = frame_add_parameter(lowering, "object", deleter->pointer);
    IrStmt *test = emit_statement(
        lowering,
        ir_stmt(module, IR_IF, ir_convert(module, ir_bool_type(), ir_use(module, pointer))));
    frame.block = test->body = ir_block(module);
    emit_effect(lowering, destroy_and_free(lowering, pointer, deleter->is_array));
    frame_pop(lowering);
}

IrExpr *heap_delete(Lowering *lowering, CXCursor cursor) {
    IrModule *module = lowering->module;
    const bool is_array = token_is(after_keyword(lowering, cursor), "[");
    IrExpr *address = ir_decay(module, expr_lower(lowering, lower_last_operand(lowering, cursor)));
    const IrType *element = ir_unqualified(module, address->type->target);
    refuse_own_operator(lowering, class_of(lowering, element), "operator delete");
    if (!class_is_managed(lowering, element) && !dispatch_has_virtual_destructor(lowering, element))
        return call_heap(lowering, "__cto_free", ir_void_type(), address);

    const IrType *type = ir_pointer_type(module, element, IR_SPACE_UNKNOWN);
    Class *class = class_of(lowering, element);
    IrFunction **known = class ? &class->deleters[is_array] : &(IrFunction *){NULL};
    if (!*known) {
        *known = ir_new_function(module,
                                 ir_format(module, "delete_%s%s",
                                           class ? element->record->declaration.name : "rows",
                                           is_array ? "_array" : ""),
                                 ir_void_type());
        (*known)->failure =
            lower_attempt(lowering, fill_deleter, &(Deleter){*known, type, is_array});
    }
    IrExpr *call = ir_call(module, *known);
    g_ptr_array_add(call->operands,
                    address->type->target->is_const ? ir_cast(module, type, address) : address);
    return call;
}
