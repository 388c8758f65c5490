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

// Whether the type's own text may hold expressions, which libclang lists first.
static bool type_has_expressions(const Token *first, const Token *end) {
    for (const Token *token = first; token < end; token++)
        if (token_is(token, "<") || token_is(token, "decltype"))
            return true;
    return false;
}

// A macro may supply a class's initializer. Empty parentheses leave no trace in the tree, but a use
// of a macro that could hold them ends in one, and zeros do no harm in a new block.
static bool may_hide_initializer(Lowering *lowering, CXCursor cursor, const NewParts *parts) {
    const SourceRange extent = source_extent(lowering, cursor);
    return !call_is_construction(parts->initializer) ||
           clang_Cursor_getNumArguments(parts->initializer) > 0 ||
           (clang_Cursor_isNull(parts->place) && extent.file &&
            extent.file->text[extent.end - 1] == ')');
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
    const Token *type = token;
    token = after_type(lowering, type);
    const bool is_type_plain = !type_has_expressions(type, token);
    unsigned bounds = 0;
    for (; token_is(token, "["); bounds++)
        token = after_group(lowering, token);
    while (element->kind == IR_ARRAY)
        element = element->target;
    const bool is_class = element->kind == IR_RECORD;
    if (opens_group(token) || is_class) {
        parts.initializer = take_last(lowering, &operands);
        parts.has_written_initializer =
            opens_group(token) || may_hide_initializer(lowering, cursor, &parts);
    }
    if (bounds > 0)
        parts.count = take_last(lowering, &operands);
    // A typedef or a macro may hide a bound or an initializer, which then shows in one of these
    // ways.
    const enum CXTypeKind built =
        clang_getCanonicalType(clang_getCursorType(parts.initializer)).kind;
    const bool has_extra = operands.count >= MAX(bounds, 1) && !is_class &&
                           (is_type_plain || (bounds == 0 && !token_is(type, "decltype")));
    if (has_extra ||
        (bounds == 0 && (built == CXType_ConstantArray || built == CXType_IncompleteArray)))
        lower_unsupported(lowering,
                          "a 'new' whose bound or initializer a typedef or a macro hides");
    return parts;
}

typedef struct {
    Lowering *lowering;
    const char *name;
    bool has_place, is_found;
} OperatorSearch;

// libclang does not say which operator was chosen, so any that could have been counts.
static enum CXChildVisitResult find_operator(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                             CXClientData data) {
    OperatorSearch *search = data;
    if (cursor.kind == CXCursor_LinkageSpec)
        return CXChildVisit_Recurse;
    if (!cursor_is_function(cursor) || cursor.kind == CXCursor_CXXMethod ||
        lower_is_library(search->lowering, cursor) ||
        !cursor_has_child(cursor, CXCursor_CUDADeviceAttr))
        return CXChildVisit_Continue;
    g_autofree char *name = cursor_spelling(cursor);
    const CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    const int count = clang_getNumArgTypes(type);
    const bool is_sized_delete = g_str_has_prefix(name, "operator delete") && count == 2 &&
                                 clang_getArgType(type, 1).kind == CXType_ULong;
    search->is_found |= g_str_has_prefix(name, search->name) &&
                        (count > 1 && !is_sized_delete) == search->has_place;
    return CXChildVisit_Continue;
}

static void refuse_global_operator(Lowering *lowering, CXCursor use, const char *name,
                                   bool has_place) {
    OperatorSearch search = {lowering, name, has_place, false};
    clang_visitChildren(clang_getTranslationUnitCursor(clang_Cursor_getTranslationUnit(use)),
                        find_operator, &search);
    if (search.is_found)
        lower_unsupported(lowering, ir_format(lowering->module, "a program's own '%s'", name));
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
    refuse_global_operator(lowering, cursor, "operator new",
                           token_is(after_keyword(lowering, cursor), "("));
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

static bool deletes_array(Lowering *lowering, CXCursor cursor) {
    const Token *next = after_keyword(lowering, cursor);
    const Token *operand = source_first_token(lowering, lower_last_operand(lowering, cursor));
    if (token_is(next, "["))
        return true;
    if (next == operand)
        return false;
    const bool has_two_names =
        next->kind == TOKEN_IDENTIFIER && next[1].kind == TOKEN_IDENTIFIER && !next[1].starts_line;
    if (has_two_names || (operand && token_is(operand - 1, "]")))
        lower_unsupported(lowering, "a 'delete' whose parts are spread over macros");
    return false;
}

IrExpr *heap_delete(Lowering *lowering, CXCursor cursor) {
    IrModule *module = lowering->module;
    refuse_global_operator(lowering, cursor, "operator delete", false);
    IrExpr *address = ir_decay(module, expr_lower(lowering, lower_last_operand(lowering, cursor)));
    const IrType *element = ir_unqualified(module, address->type->target);
    refuse_own_operator(lowering, class_of(lowering, element), "operator delete");
    if (!class_is_managed(lowering, element) && !dispatch_has_virtual_destructor(lowering, element))
        return call_heap(lowering, "__cto_free", ir_void_type(), address);

    const bool is_array = deletes_array(lowering, cursor);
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
