// Small conveniences over libclang's cursors. The caller frees each string and array returned.
#ifndef CUTOVER_PARSE_CURSOR_H
#define CUTOVER_PARSE_CURSOR_H

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

// Copies a CXString and disposes of it.
char *string_take(CXString string);

char *cursor_spelling(CXCursor cursor);
bool cursor_is_named(CXCursor cursor, const char *name);
// With its namespaces and classes, as in "nvcuda::wmma::fragment". Inline, unnamed and linkage
// scopes are left out, and so are template arguments.
char *cursor_qualified_name(CXCursor cursor);
// The qualified name, with the arguments where it is an instance of a variable template.
char *cursor_variable_name(CXCursor variable);
// The same in each unit that has the declaration. If it starts with a space, it may also be that of
// something local to another file.
char *cursor_identity(CXCursor cursor);
char *type_spelling(CXType type);

// Of CXCursor.
GArray *cursor_children(CXCursor cursor);
// These give a null cursor when there is no such child.
CXCursor cursor_child(CXCursor cursor, unsigned index);
CXCursor cursor_last_child(CXCursor cursor);
CXCursor cursor_child_of_kind(CXCursor cursor, enum CXCursorKind kind);
// Attributes are children: CXCursor_CUDAGlobalAttr, CXCursor_CUDADeviceAttr and so on.
bool cursor_has_child(CXCursor cursor, enum CXCursorKind kind);

// The user's __shared__ is an annotation, since nvcc takes types there that clang's attribute does
// not.
bool cursor_is_shared(CXCursor variable);
bool cursor_is_kernel(CXCursor cursor);

// Unlike clang_isExpression, it takes in __builtin_bit_cast, which is numbered among statements.
bool cursor_is_expression(CXCursor cursor);
// A function, method, constructor, destructor, conversion or function template.
bool cursor_is_function(CXCursor cursor);

// A table whose keys are `CXCursor *`, owned by the table: insert cursor_copy(cursor), and look up
// &cursor.
GHashTable *cursor_table_create(GDestroyNotify destroy_value);
CXCursor *cursor_copy(CXCursor cursor);

#endif
