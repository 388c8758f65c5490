// A device variable stays in host code as the name that the symbol API takes. Its value lives on
// the device, so its initializer goes to the kernel file alone where the host can do without it.
#include "host/kernels/context.h"

static const IrVariable *compiled_variable(const KernelContext *context, CXCursor cursor) {
    g_autofree char *usr = cursor_usr(cursor);
    const GPtrArray *variables = context->device ? context->device->variables : NULL;
    for (unsigned i = 0; variables && i < variables->len; i++) {
        const IrVariable *variable = ((DeviceVariable *)variables->pdata[i])->variable;
        if (g_strcmp0(variable->usr, usr) == 0)
            return variable;
    }
    return NULL;
}

static bool has_word(SourceRange range, const char *word) {
    for (const Token *token = token_at(source_begin(range));
         token->kind != TOKEN_END && token->range.begin < range.end; token++)
        if (token_is(token, word))
            return true;
    return false;
}

static void remove_initializer(KernelContext *context, CXCursor cursor) {
    CXType type = clang_getCanonicalType(clang_getCursorType(cursor)), element = type;
    while (element.kind == CXType_ConstantArray)
        element = clang_getArrayElementType(element);
    SourceRange extent = unit_extent(context->unit, cursor);
    const Token *name = name_token(context, cursor);
    const IrVariable *variable = compiled_variable(context, cursor);
    if (!variable || variable->is_managed || clang_isConstQualifiedType(type) ||
        !clang_isPODType(element) || clang_Cursor_getStorageClass(cursor) == CX_SC_Extern ||
        !name || !source_contains(extent, source_begin(name->range)) || has_word(extent, "auto"))
        return;

    const Token *equals = name + 1;
    while (token_is(equals, "[") && token_closing(equals))
        equals = token_closing(equals) + 1;
    if (!token_is(equals, "=") || equals->range.begin >= extent.end)
        return;
    g_autoptr(GString) directives = g_string_new("");
    SourceRange initializer = {extent.file, equals[-1].range.end, extent.end};
    append_lasting_directives(directives, initializer);
    if (directives->len)
        return;
    if (token_is(name + 1, "[") && token_is(name + 2, "]")) {
        g_autofree char *count = g_strdup_printf("%lld", clang_getArraySize(type));
        edits_insert(context->edits, source_end(name[1].range), count);
    }
    edits_replace(context->edits, initializer, "");
}

// Each file that includes a header has its own copy of the device variables defined there.
static void make_internal(KernelContext *context, const Declaration *declaration) {
    CXCursor cursor = declaration->cursor;
    SourceRange range = declaration_range(context, declaration);
    if (range.file && range.file != context->unit->file &&
        clang_getCursorLinkage(cursor) == CXLinkage_External &&
        clang_Cursor_getStorageClass(cursor) == CX_SC_None &&
        clang_equalCursors(cursor, clang_getCanonicalCursor(cursor)) &&
        !has_word(range, "inline") && !has_word(range, "extern"))
        edits_insert(context->edits, source_begin(range), "static ");
}

// C++ takes a symbol by reference, and C by address.
static enum CXChildVisitResult
pass_symbol_by_address(CXCursor cursor, CXCursor parent G_GNUC_UNUSED, CXClientData data) {
    KernelContext *context = data;
    CXCursor callee = clang_getCursorReferenced(cursor);
    if (cursor.kind != CXCursor_CallExpr ||
        unit_cursor_origin(context->unit, callee) != ORIGIN_DECLARATIONS)
        return CXChildVisit_Recurse;
    for (int i = 0; i < clang_Cursor_getNumArguments(callee); i++) {
        CXCursor parameter = clang_Cursor_getArgument(callee, i);
        if (!cursor_is_named(parameter, "symbol") ||
            clang_getCursorType(parameter).kind != CXType_LValueReference)
            continue;
        CXSourceRange argument = clang_getCursorExtent(clang_Cursor_getArgument(cursor, i));
        SourceLocation start = unit_spelling(context->unit, clang_getRangeStart(argument));
        if (start.file)
            edits_insert(context->edits, start, "&");
    }
    return CXChildVisit_Recurse;
}

void variables_migrate(KernelContext *context) {
    FOR_EACH_DECLARATION(context, declaration) {
        CXCursor cursor = declaration->cursor;
        if (context->is_c && cursor.kind == CXCursor_FunctionDecl)
            clang_visitChildren(cursor, pass_symbol_by_address, context);
        if (!is_device_variable(cursor))
            continue;
        make_internal(context, declaration);
        remove_initializer(context, cursor);
    }
}
