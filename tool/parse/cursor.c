// Wraps libclang's visitors and strings in plain calls.
#include "parse/cursor.h"

#include "clang/tree.h"

char *string_take(CXString string) {
    const char *text = clang_getCString(string);
    char *copy = g_strdup(text ? text : "");
    clang_disposeString(string);
    return copy;
}

char *cursor_spelling(CXCursor cursor) { return string_take(clang_getCursorSpelling(cursor)); }

// clang's USR tells apart what is local to two files. It is empty where a template's value is a
// class, and alike for a macro's local classes, which the mangled name tells apart.
char *cursor_identity(CXCursor cursor) {
    g_autofree char *usr = string_take(clang_getCursorUSR(cursor));
    g_autofree char *mangled = decl_mangled_name(cursor), *name = cursor_spelling(cursor);
    return g_strconcat(usr, " ", mangled, *usr ? "" : name, NULL);
}

char *type_spelling(CXType type) { return string_take(clang_getTypeSpelling(type)); }

bool cursor_is_named(CXCursor cursor, const char *name) {
    g_autofree char *spelling = cursor_spelling(cursor);
    return g_str_equal(spelling, name);
}

char *cursor_qualified_name(CXCursor cursor) {
    g_autofree char *own_name = cursor_spelling(cursor);
    GString *name = g_string_new(own_name);
    for (CXCursor scope = clang_getCursorSemanticParent(cursor); clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope)) {
        if (scope.kind == CXCursor_LinkageSpec || clang_Cursor_isAnonymous(scope) ||
            clang_Cursor_isInlineNamespace(scope))
            continue;
        g_autofree char *scope_name = cursor_spelling(scope);
        g_string_prepend(g_string_prepend(name, "::"), scope_name);
    }
    return g_string_free(name, false);
}

char *cursor_variable_name(CXCursor variable) {
    g_autofree char *name = cursor_qualified_name(variable),
                    *arguments = decl_template_arguments(variable);
    return g_strconcat(name, arguments, NULL);
}

static enum CXChildVisitResult append_child(CXCursor child, CXCursor parent G_GNUC_UNUSED,
                                            CXClientData children) {
    g_array_append_val(children, child);
    return CXChildVisit_Continue;
}

GArray *cursor_children(CXCursor cursor) {
    GArray *children = g_array_new(false, false, sizeof(CXCursor));
    clang_visitChildren(cursor, append_child, children);
    return children;
}

CXCursor cursor_child(CXCursor cursor, unsigned index) {
    g_autoptr(GArray) children = cursor_children(cursor);
    return index < children->len ? g_array_index(children, CXCursor, index) : clang_getNullCursor();
}

CXCursor cursor_last_child(CXCursor cursor) {
    g_autoptr(GArray) children = cursor_children(cursor);
    return children->len ? g_array_index(children, CXCursor, children->len - 1)
                         : clang_getNullCursor();
}

CXCursor cursor_child_of_kind(CXCursor cursor, enum CXCursorKind kind) {
    g_autoptr(GArray) children = cursor_children(cursor);
    for (unsigned i = 0; i < children->len; i++)
        if (g_array_index(children, CXCursor, i).kind == kind)
            return g_array_index(children, CXCursor, i);
    return clang_getNullCursor();
}

bool cursor_has_child(CXCursor cursor, enum CXCursorKind kind) {
    return !clang_Cursor_isNull(cursor_child_of_kind(cursor, kind));
}

bool cursor_is_shared(CXCursor variable) {
    return decl_has_annotation(variable, "__shared__") ||
           cursor_has_child(variable, CXCursor_CUDASharedAttr) ||
           (variable.kind == CXCursor_VarDecl && type_is_local(node_type(variable)));
}

bool cursor_is_kernel(CXCursor cursor) {
    return cursor_has_child(cursor, CXCursor_CUDAGlobalAttr) ||
           decl_has_annotation(cursor, "__kernel");
}

bool cursor_is_expression(CXCursor cursor) {
    return clang_isExpression(cursor.kind) || cursor.kind == CXCursor_BuiltinBitCastExpr;
}

bool cursor_is_function(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_FunctionTemplate ||
           cursor.kind == CXCursor_CXXMethod || cursor.kind == CXCursor_Constructor ||
           cursor.kind == CXCursor_Destructor || cursor.kind == CXCursor_ConversionFunction;
}

static unsigned hash_cursor(const void *cursor) {
    return clang_hashCursor(*(const CXCursor *)cursor);
}

static gboolean equal_cursors(const void *left, const void *right) {
    return clang_equalCursors(*(const CXCursor *)left, *(const CXCursor *)right) != 0;
}

GHashTable *cursor_table_create(GDestroyNotify destroy_value) {
    return g_hash_table_new_full(hash_cursor, equal_cursors, g_free, destroy_value);
}

CXCursor *cursor_copy(CXCursor cursor) { return g_memdup2(&cursor, sizeof cursor); }
