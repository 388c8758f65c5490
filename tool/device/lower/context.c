// Failure, and reading cursors into memory that the module owns.
#include "device/lower/context.h"

// Statements, expressions and calls that are open at once. It bounds the stack that we use.
enum { NESTING_LIMIT = 2000 };

void lower_rethrow(Lowering *lowering, const IrFailure *failure) {
    lowering->failure = failure;
    longjmp(*lowering->escape, 1);
}

void lower_fail(Lowering *lowering, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = lower_keep(lowering, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    IrFailure *failure = IR_NEW(lowering->module, IrFailure);
    *failure = (IrFailure){source_origin(lowering, lowering->position), name, message};
    lower_rethrow(lowering, failure);
}

void lower_unsupported(Lowering *lowering, const char *what) {
    lower_fail(lowering, "device-unsupported", "kernels cannot use %s; write this another way",
               what);
}

const IrFailure *lower_attempt(Lowering *lowering, void (*step)(Lowering *, void *), void *data) {
    const Lowering before = *lowering;
    jmp_buf escape;
    lowering->escape = &escape;
    if (setjmp(escape) != 0) {
        const IrFailure *failure = lowering->failure;
        *lowering = before;
        return failure;
    }
    step(lowering, data);
    *lowering = before;
    return NULL;
}

CXCursor lower_enter(Lowering *lowering, CXCursor cursor) {
    const CXCursor previous = lowering->position;
    // A failure inside a library is shown at the user's code that led there.
    if (!lower_is_library(lowering, cursor))
        lowering->position = cursor;
    if (++lowering->depth > NESTING_LIMIT)
        lower_fail(lowering, "device-limit",
                   "code is nested more than %d deep, counting calls; split the expression",
                   NESTING_LIMIT);
    return previous;
}

void lower_leave(Lowering *lowering, CXCursor previous) {
    lowering->position = previous;
    lowering->depth--;
}

// The tree lacks the call, so no cursor gives its place.
static void fail_with_dynamic_parallelism(Lowering *lowering, SourceLocation location) {
    IrFailure *failure = IR_NEW(lowering->module, IrFailure);
    *failure = (IrFailure){.name = "dynamic-parallelism", .message = DYNAMIC_PARALLELISM_MESSAGE};
    if (location.file)
        failure->origin =
            (IrOrigin){location.file->path, source_line(location), source_column(location)};
    lower_rethrow(lowering, failure);
}

void lower_require_intact(Lowering *lowering, CXCursor declaration) {
    const Unit *unit = lower_unit_of(lowering, declaration);
    if (unit->errors->len == 0)
        return;
    const ParseError *error = unit_error_within(unit, SIDE_DEVICE, declaration);
    if (error && error->is_dynamic_parallelism)
        fail_with_dynamic_parallelism(lowering, error->location);
    if (error || clang_isInvalidDeclaration(declaration))
        lower_fail(lowering, "device-damaged", "'%s' does not compile%s%s",
                   lower_spelling(lowering, declaration), error ? ": " : "",
                   error ? error->message : "");
}

const char *lower_keep(Lowering *lowering, char *owned_text) {
    const char *kept = ir_string(lowering->module, owned_text);
    g_free(owned_text);
    return kept;
}

const char *lower_spelling(Lowering *lowering, CXCursor cursor) {
    return lower_keep(lowering, cursor_spelling(cursor));
}

const char *lower_printed(Lowering *lowering, CXCursor declaration, bool with_initializer) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers,
                                     !with_initializer);
    char *text = string_take(clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_dispose(policy);
    return lower_keep(lowering, text);
}

// Among a declaration's children, an initializer looks like an array bound or a template argument.
bool lower_has_written_initializer(Lowering *lowering, CXCursor declaration) {
    return !clang_Cursor_isNull(lower_last_operand(lowering, declaration)) &&
           lower_printed(lowering, declaration, true) !=
               lower_printed(lowering, declaration, false);
}

bool lower_is_library(Lowering *lowering, CXCursor cursor) {
    return unit_cursor_origin(lower_unit_of(lowering, cursor), cursor) != ORIGIN_USER;
}

bool lower_is_user_scope(Lowering *lowering, CXCursor cursor) {
    return (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec) &&
           !lower_is_library(lowering, cursor);
}

static Cursors keep_cursors(Lowering *lowering, GArray *array) {
    const unsigned count = array->len;
    Cursors cursors = {(CXCursor *)g_array_free(array, false), count};
    g_ptr_array_add(lowering->module->blocks, cursors.at);
    return cursors;
}

Cursors lower_children(Lowering *lowering, CXCursor cursor) {
    return keep_cursors(lowering, cursor_children(cursor));
}

Cursors lower_operands(Lowering *lowering, CXCursor cursor) {
    Cursors children = lower_children(lowering, cursor);
    unsigned count = 0;
    for (unsigned i = 0; i < children.count; i++)
        if (cursor_is_expression(children.at[i]))
            children.at[count++] = children.at[i];
    children.count = count;
    return children;
}

CXCursor lower_last_operand(Lowering *lowering, CXCursor cursor) {
    const Cursors operands = lower_operands(lowering, cursor);
    return operands.count ? operands.at[operands.count - 1] : clang_getNullCursor();
}

static enum CXVisitorResult append_cursor(CXCursor cursor, CXClientData array) {
    g_array_append_val(array, cursor);
    return CXVisit_Continue;
}

Cursors lower_methods(Lowering *lowering, const Class *class) {
    GArray *methods = g_array_new(false, false, sizeof(CXCursor));
    clang_visitCXXMethods(class->clang_type, append_cursor, methods);
    return keep_cursors(lowering, methods);
}

Cursors lower_parameters(Lowering *lowering, CXCursor function) {
    GArray *parameters = g_array_new(false, false, sizeof(CXCursor));
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++)
        append_cursor(clang_Cursor_getArgument(function, (unsigned)i), parameters);
    return keep_cursors(lowering, parameters);
}

// libclang gives implicit nodes no kind. They alone cover exactly the text of their one operand.
CXCursor lower_wrapped(Lowering *lowering, CXCursor cursor) {
    if (cursor.kind != CXCursor_UnexposedExpr)
        return clang_getNullCursor();
    const Cursors children = lower_children(lowering, cursor);
    if (children.count != 1 || !cursor_is_expression(children.at[0]) ||
        !clang_equalRanges(clang_getCursorExtent(cursor), clang_getCursorExtent(children.at[0])))
        return clang_getNullCursor();
    return children.at[0];
}

CXCursor lower_unwrap(Lowering *lowering, CXCursor cursor) {
    for (;;) {
        const CXCursor inner = cursor.kind == CXCursor_ParenExpr
                                   ? lower_last_operand(lowering, cursor)
                                   : lower_wrapped(lowering, cursor);
        if (clang_Cursor_isNull(inner))
            return cursor;
        cursor = inner;
    }
}

bool lower_is_reference(CXType type) {
    const enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind == CXType_LValueReference || kind == CXType_RValueReference;
}

bool lower_is_variable(CXCursor cursor) {
    return cursor.kind == CXCursor_VarDecl || (cursor.kind == CXCursor_UnexposedDecl &&
                                               clang_Cursor_hasVarDeclGlobalStorage(cursor) == 1);
}

bool lower_is_class_cursor(CXCursor cursor) {
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl;
}

void *lower_find(GHashTable *table, CXCursor declaration) {
    const CXCursor key = clang_getCanonicalCursor(declaration);
    return g_hash_table_lookup(table, &key);
}

void lower_remember(GHashTable *table, CXCursor declaration, void *value) {
    g_hash_table_insert(table, cursor_copy(clang_getCanonicalCursor(declaration)), value);
}
