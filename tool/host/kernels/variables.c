// A device variable stays in host code as the name that the symbol API takes. Its value lives on
// the device, so its initializer goes to the kernel file alone where the host can do without it.
#include "host/kernels/context.h"

static const IrVariable *compiled_variable(const KernelContext *context, CXCursor cursor) {
    g_autofree char *usr = cursor_identity(cursor);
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

void variables_migrate(KernelContext *context) {
    FOR_EACH_DECLARATION(context, declaration) {
        CXCursor cursor = declaration->cursor;

        if (!is_device_variable(cursor))
            continue;
        make_internal(context, declaration);
        remove_initializer(context, cursor);
    }
}
