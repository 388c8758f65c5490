// Lists the user's declarations once, runs the steps over them, and holds their common helpers.
#include "host/kernels/context.h"

bool is_kernel(CXCursor cursor) {
    return cursor_is_function(cursor) && cursor_has_child(cursor, CXCursor_CUDAGlobalAttr);
}

bool is_constructor(CXCursor function) {
    return function.kind == CXCursor_Constructor ||
           clang_getTemplateCursorKind(function) == CXCursor_Constructor;
}

bool is_in_template(CXCursor cursor) {
    for (; clang_isDeclaration(cursor.kind); cursor = clang_getCursorSemanticParent(cursor))
        if (cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
            cursor.kind == CXCursor_ClassTemplatePartialSpecialization ||
            !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(cursor)))
            return true;
    return false;
}

bool is_device_variable(CXCursor cursor) {
    if (cursor.kind != CXCursor_VarDecl || cursor_is_shared(cursor))
        return false;
    // clang gives a constexpr variable the constant attribute by itself, but that is no child.
    return cursor_has_child(cursor, CXCursor_CUDADeviceAttr) ||
           cursor_has_child(cursor, CXCursor_CUDAConstantAttr);
}

const Token *name_token(const KernelContext *context, CXCursor cursor) {
    SourceLocation location = unit_spelling(context->unit, clang_getCursorLocation(cursor));
    return location.file ? token_at(location) : NULL;
}

const Token *token_opening(const Token *close) {
    const char *closing = token_is(close, ")") ? ")" : "]";
    const char *opening = token_is(close, ")") ? "(" : "[";
    int depth = 0;
    for (const Token *token = close; token->kind != TOKEN_END; token--) {
        if (token->in_directive == close->in_directive)
            depth += token_is(token, closing) - token_is(token, opening);
        if (depth == 0)
            return token;
        if (close->in_directive && token->starts_line)
            break;
    }
    return NULL;
}

SourceRange function_body(const KernelContext *context, CXCursor function) {
    const Unit *unit = context->unit;
    CXCursor body = cursor_child_of_kind(function, CXCursor_CompoundStmt);
    if (clang_Cursor_isNull(body))
        return (SourceRange){0};
    SourceRange extent = unit_extent(unit, body);
    SourceLocation name = unit_expansion(unit, clang_getCursorLocation(function));
    if (extent.file && extent.file == name.file && extent.begin > name.offset)
        return extent;

    SourceLocation open = unit_spelling(unit, clang_getCursorLocation(body));
    const Token *close = open.file ? token_closing(token_at(open)) : NULL;
    return close ? token_span(token_at(open), close) : (SourceRange){0};
}

static bool is_named_again(const Token *name, unsigned offset) {
    g_autofree char *text = token_copy(name);
    for (const Token *token = token_at((SourceLocation){name->range.file, offset});
         token->kind != TOKEN_END; token++)
        if (token_is(token, text))
            return true;
    return false;
}

static bool has_lasting_directive(SourceRange range) {
    int depth = 0;
    for (const Token *token = token_at(source_begin(range));
         token->kind != TOKEN_END && token->range.begin < range.end; token++) {
        depth += token_opens_conditional(token) - token_starts_directive(token, "endif");
        bool defines =
            token_starts_directive(token, "define") || token_starts_directive(token, "undef");
        if (depth < 0 || (defines && is_named_again(token + 2, range.end)))
            return true;
    }
    return depth != 0;
}

void append_lasting_directives(GString *text, SourceRange range) {
    if (!has_lasting_directive(range))
        return;
    for (const Token *token = token_at(source_begin(range));
         token->kind != TOKEN_END && token->range.begin < range.end; token++) {
        if (token->in_directive && token->starts_line && !token_starts_directive(token, "pragma") &&
            !token_starts_directive(token, "include")) {
            edits_append_quote(text, token_span(token, token_line_last(token)));
            g_string_append_c(text, '\n');
        }
    }
}

static bool is_scope(CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_Namespace:
    case CXCursor_LinkageSpec:
    case CXCursor_StructDecl:
    case CXCursor_ClassDecl:
    case CXCursor_UnionDecl:
    case CXCursor_EnumDecl:
    case CXCursor_ClassTemplate:
    case CXCursor_ClassTemplatePartialSpecialization:
    case CXCursor_FriendDecl: return true;
    default: return false;
    }
}

// A friend, or extern "C" without braces: clang's node around one declaration.
static bool is_wrapper(CXCursor cursor) {
    if (cursor.kind != CXCursor_LinkageSpec)
        return cursor.kind == CXCursor_FriendDecl;
    CXSourceRange inner = clang_getCursorExtent(cursor_last_child(cursor));
    return clang_equalLocations(clang_getRangeEnd(clang_getCursorExtent(cursor)),
                                clang_getRangeEnd(inner));
}

SourceRange declaration_range(const KernelContext *context, const Declaration *declaration) {
    CXCursor outer = is_wrapper(declaration->parent) ? declaration->parent : declaration->cursor;
    SourceRange range = unit_extent(context->unit, outer);
    if (!range.file)
        return range;
    g_autoptr(GArray) children = cursor_children(declaration->cursor);
    for (unsigned i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        SourceRange extent = unit_extent(context->unit, child);
        // An attribute may be inherited from an earlier declaration.
        if (!clang_isAttribute(child.kind) || extent.file != range.file)
            continue;
        if (token_at(source_end(extent)) == token_at(source_begin(range)))
            range.begin = extent.begin;
        if (token_at(source_begin(extent)) == token_at(source_end(range)))
            range.end = extent.end;
    }
    const Token *first = token_at(source_begin(range)), *next = token_at(source_end(range));
    while (token_is(first - 1, "]") && !first[-1].in_directive && token_opening(first - 1))
        first = token_opening(first - 1);
    range.begin = first->range.begin;
    // clang ends a declaration at its name if it ends with `-> decltype(...)`.
    if (cursor_is_function(declaration->cursor) && token_is(next, "("))
        while (next->kind != TOKEN_END && !token_is(next, ";"))
            next++;
    if (token_is(next, ";"))
        range.end = next->range.end;
    return range;
}

static void add_macro(KernelContext *context, CXCursor definition) {
    char *name = cursor_spelling(definition);
    GArray *definitions = g_hash_table_lookup(context->macros, name);
    if (!definitions) {
        definitions = g_array_new(false, false, sizeof(CXCursor));
        g_hash_table_insert(context->macros, g_strdup(name), definitions);
    }
    g_array_append_val(definitions, definition);
    g_free(name);
}

static void collect(KernelContext *context, CXCursor scope, bool scope_shares_macro) {
    g_autoptr(GArray) children = cursor_children(scope);
    SourceRange outer = unit_extent(context->unit, scope), previous = {0};
    unsigned previous_index = 0;
    for (unsigned i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_MacroDefinition)
            add_macro(context, child);
        if (!clang_isDeclaration(child.kind) ||
            unit_cursor_origin(context->unit, child) != ORIGIN_USER)
            continue;

        SourceRange extent = unit_extent(context->unit, child);
        bool follows = extent.file && source_contains(previous, source_begin(extent));
        bool starts_scope = scope.kind != CXCursor_TranslationUnit && !is_wrapper(scope) &&
                            extent.file == outer.file && extent.begin == outer.begin;
        Declaration declaration = {child, scope, follows || starts_scope || scope_shares_macro};
        for (unsigned j = previous_index; follows && j < context->declarations->len; j++)
            g_array_index(context->declarations, Declaration, j).shares_macro = true;
        previous = extent;
        previous_index = context->declarations->len;
        g_array_append_val(context->declarations, declaration);
        if (is_scope(child))
            collect(context, child, is_wrapper(child) && declaration.shares_macro);
    }
}

void kernels_migrate(const Unit *unit, const DeviceResult *device, Migration *migration) {
    g_autoptr(GArray) declarations = g_array_new(false, false, sizeof(Declaration));
    g_autoptr(GHashTable) macros =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) lambda_names =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    KernelContext context = {unit,
                             device,
                             migration,
                             migration->edits,
                             unit->settings->host_language == LANGUAGE_C,
                             declarations,
                             macros,
                             lambda_names,
                             false};
    collect(&context, clang_getTranslationUnitCursor(unit->host), false);

    architecture_remove_branches(&context);
    stubs_write(&context);
    // Lambdas are replaced as the table names them, and what they call can then go too.
    g_autoptr(GString) table = device ? table_write(&context) : NULL;
    closures_replace_rest(&context);
    variables_migrate(&context);
    device_code_remove(&context);
    leftovers_remove(&context);
    launches_rewrite(&context);
    if (context.is_c)
        c_calls_complete(&context);
    if (table) {
        assertions_append(&context, table);
        migration_add_file(migration, unit->file->path, table->str, GENERATED_TABLE);
    }
}
