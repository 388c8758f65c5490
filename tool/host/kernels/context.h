// What the steps of kernels_migrate share.
#ifndef CUTOVER_HOST_KERNELS_CONTEXT_H
#define CUTOVER_HOST_KERNELS_CONTEXT_H

#include "base/tokens.h"
#include "host/kernels/kernels.h"
#include "parse/cursor.h"

// A declaration of the user's in the host's tree, at namespace or class scope.
typedef struct Declaration {
    CXCursor cursor;
    CXCursor parent;   // The one that it is written in.
    bool shares_macro; // One macro use makes it and something else.
} Declaration;

typedef struct KernelContext {
    const Unit *unit;
    const DeviceResult *device;
    Migration *migration;
    Edits *edits;
    bool is_c;
    GArray *declarations;     // Of Declaration, outer ones first.
    GHashTable *macros;       // From a name to the GArray of its definitions' cursors.
    GHashTable *lambda_names; // From each name that stands for a lambda to which one that is.
    bool asks_about_lambdas;
} KernelContext;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name being declared.
#define FOR_EACH_DECLARATION(context, declaration)                                      \
    for (const Declaration *declaration = (Declaration *)(context)->declarations->data; \
         declaration !=                                                                 \
         (Declaration *)(context)->declarations->data + (context)->declarations->len;   \
         declaration++)

// NOLINTEND(bugprone-macro-parentheses)

// The steps, in the order that they run.
void architecture_remove_branches(KernelContext *context);
void stubs_write(KernelContext *context);
GString *table_write(KernelContext *context);       // The caller frees the text.
void closures_replace_rest(KernelContext *context); // Extended lambdas that no kernel is given.
void variables_migrate(KernelContext *context);
void device_code_remove(KernelContext *context);
void leftovers_remove(KernelContext *context);
void launches_rewrite(KernelContext *context);
void c_calls_complete(KernelContext *context);

// Appends static assertions of the layouts and constants that the kernels were compiled with.
void assertions_append(KernelContext *context, GString *text);

// Appends the value of an enumerator or an integer constant. False for anything else.
bool append_integer_value(GString *text, CXCursor declaration);

bool is_kernel(CXCursor cursor);
// __device__ and not __host__.
bool is_device_function(CXCursor cursor);
bool is_class(CXCursor cursor);
bool is_constructor(CXCursor function);
bool is_in_template(CXCursor cursor); // Or is one, or an instantiation of one.
bool is_template_parameter(CXCursor cursor);
// __device__, __constant__ or __managed__.
bool is_device_variable(CXCursor cursor);

// The token where a cursor's name is written, or would be. NULL for a name made by pasting.
const Token *name_token(const KernelContext *context, CXCursor cursor);
// The braces of a function's body, in a macro's definition if they are written there. It has no
// file if there is no body, or if its braces are written in different places.
SourceRange function_body(const KernelContext *context, CXCursor function);
// The whole of a declaration, with its attributes and its semicolon.
SourceRange declaration_range(const KernelContext *context, const Declaration *declaration);
// Widens a declaration that has its lines to itself over them, its comments, and one blank line.
SourceRange with_surroundings(SourceRange range);
// Appends `macro(arguments);`, wrapped at commas. With no `indentation`, it stays on one line.
void append_macro_call(GString *text, const char *indentation, const char *macro,
                       const char *arguments);
// Appends the directives in `range` that the code after it still needs.
void append_lasting_directives(GString *text, SourceRange range);

// The # of the #elif, #else or #endif that ends the branch at `hash`, or NULL.
const Token *branch_end(const Token *hash);
// The bracket that opens `close`, which is ) or ]. NULL if there is none.
const Token *token_opening(const Token *close);

static inline bool is_foreign(const KernelContext *context, const DeviceVariable *variable) {
    return clang_Cursor_getTranslationUnit(variable->cursor) != context->unit->device;
}

static inline SourceRange token_span(const Token *first, const Token *last) {
    return (SourceRange){first->range.file, first->range.begin, last->range.end};
}

#endif
