// Failure, and reading cursors into memory that the module owns.
#include "device/lower/source.h"

// Statements, expressions and calls that are open at once. It bounds the stack that we use.
enum { NESTING_LIMIT = 2000 };

void lower_rethrow(Lowering *lowering, const IrFailure *failure) {
    lowering->failure = failure;
    longjmp(*lowering->escape, 1);
}

_Noreturn static void fail_at(Lowering *lowering, SourceLocation place, const char *name,
                              const char *message) {
    IrFailure *failure = IR_NEW(lowering->module, IrFailure);
    *failure = (IrFailure){source_origin_at(lowering, place), name, message};
    lower_rethrow(lowering, failure);
}

void lower_fail(Lowering *lowering, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = lower_keep(lowering, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    fail_at(lowering, source_place(lowering, lowering->position), name, message);
}

void lower_unsupported(Lowering *lowering, const char *what) {
    lower_fail(lowering, "device-unsupported", "kernels cannot use %s; write this another way",
               what);
}

void lower_unknown(Lowering *lowering, CXCursor node) {
    lower_unsupported(lowering,
                      ir_format(lowering->module, "what clang calls a %s", node_kind_name(node)));
}

const IrFailure *lower_attempt(Lowering *lowering, void (*step)(Lowering *, void *), void *data) {
    const Lowering before = *lowering;
    jmp_buf escape;
    lowering->escape = &escape;
    if (setjmp(escape) == 0)
        step(lowering, data);
    const IrFailure *failure = lowering->failure;
    *lowering = before;
    return failure;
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

void lower_require_intact(Lowering *lowering, CXCursor declaration) {
    const Unit *unit = lower_unit_of(lowering, declaration);
    const ParseError *error = unit_error_within(unit, SIDE_DEVICE, declaration);
    if (error &&
        error->is_dynamic_parallelism) // The tree lacks the call, so no cursor has its place.
        fail_at(lowering, error->location, "dynamic-parallelism", DYNAMIC_PARALLELISM_MESSAGE);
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

bool lower_is_library(Lowering *lowering, CXCursor cursor) {
    return unit_cursor_origin(lower_unit_of(lowering, cursor), cursor) != ORIGIN_USER;
}

bool lower_is_user_scope(Lowering *lowering, CXCursor cursor) {
    return (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec) &&
           !lower_is_library(lowering, cursor);
}

Cursors lower_last_children(CXCursor node, unsigned count) {
    const Cursors children = node_children(node);
    return (Cursors){count ? &children.at[children.count - count] : NULL, count};
}

static enum CXVisitorResult append_cursor(CXCursor cursor, CXClientData array) {
    g_array_append_val(array, cursor);
    return CXVisit_Continue;
}

// Nothing may fail while libclang is on the stack, so its visits only collect.
Cursors lower_visit(Lowering *lowering, CXType class,
                    unsigned (*visitor)(CXType, CXFieldVisitor, CXClientData)) {
    GArray *found = g_array_new(false, false, sizeof(CXCursor));
    visitor(class, append_cursor, found);
    const Cursors cursors = {(CXCursor *)(void *)found->data, found->len};
    g_ptr_array_add(lowering->module->blocks, g_array_free(found, false));
    return cursors;
}

CXCursor lower_unwrap(CXCursor node) {
    while (node_kind(node) == NODE_ParenExpr || node_kind(node) == NODE_ExprWithCleanups ||
           node_kind(node) == NODE_CXXBindTemporaryExpr)
        node = node_child(node, 0);
    return node;
}

bool lower_holds(CXCursor node, NodeKind kind, CXCursor declaration, bool names_it) {
    bool is_found = node_kind(node) == kind &&
                    clang_equalCursors(node_declaration(node), declaration) == names_it;
    CURSORS_FOR_EACH (child,
                      node_kind(node) == NODE_LambdaExpr ? (Cursors){0} : node_children(node))
        is_found = is_found || lower_holds(*child.at, kind, declaration, names_it);
    return is_found;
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
