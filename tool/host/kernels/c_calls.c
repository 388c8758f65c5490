// For --host-language c, writes out what C++ did unasked in calls of the runtime: it takes the
// address of a symbol, and adds the default arguments.
#include "host/kernels/context.h"

static void pass_by_address(KernelContext *context, CXCursor argument) {
    CXSourceRange extent = clang_getCursorExtent(argument);
    SourceLocation start = unit_spelling(context->unit, clang_getRangeStart(extent));
    if (start.file)
        edits_insert(context->edits, start, "&");
}

// Our headers write a default as one token, after = or inside CTO_DEFAULT().
static void append_default(const KernelContext *context, GString *text, CXCursor parameter) {
    const Token *name = name_token(context, parameter);
    if (!name || !(token_is(name + 1, "=") || token_is(name + 1, "CTO_DEFAULT")))
        return;
    g_autofree char *value = token_copy(name + (token_is(name + 1, "=") ? 2 : 3));
    const Rule *rule = rules_find(context->unit->rules, value);
    g_string_append_printf(text, ", %s", rule && rule->out ? rule->out : value);
}

static enum CXChildVisitResult complete_call(CXCursor call, CXCursor parent G_GNUC_UNUSED,
                                             CXClientData data) {
    KernelContext *context = data;
    CXCursor callee = clang_getCursorReferenced(call);
    if (call.kind != CXCursor_CallExpr || callee.kind != CXCursor_FunctionDecl ||
        unit_cursor_origin(context->unit, callee) != ORIGIN_DECLARATIONS)
        return CXChildVisit_Recurse;

    g_autoptr(GString) defaults = g_string_new("");
    for (int i = 0; i < clang_Cursor_getNumArguments(callee); i++) {
        CXCursor parameter = clang_Cursor_getArgument(callee, i);
        CXCursor argument = clang_Cursor_getArgument(call, i);
        if (clang_Range_isNull(clang_getCursorExtent(argument)))
            append_default(context, defaults, parameter);
        else if (cursor_is_named(parameter, "symbol") &&
                 clang_getCursorType(parameter).kind == CXType_LValueReference)
            pass_by_address(context, argument);
    }
    const Token *name = name_token(context, call);
    const Token *close = name && token_is(name + 1, "(") ? token_closing(name + 1) : NULL;
    if (defaults->len && close && unit_is_user_file(context->unit, close->range.file))
        edits_insert(context->edits, source_begin(close->range),
                     defaults->str + (close == name + 2 ? 2 : 0));
    return CXChildVisit_Recurse;
}

void c_calls_complete(KernelContext *context) {
    FOR_EACH_DECLARATION(context, declaration) {
        if (declaration->cursor.kind == CXCursor_FunctionDecl && !is_kernel(declaration->cursor))
            clang_visitChildren(declaration->cursor, complete_call, context);
    }
}
