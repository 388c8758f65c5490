// Takes what only the device can run out of the host's files: __device__ functions, __shared__
// variables, and classes built from the device libraries. __host__ __device__ functions stay.
//
// A device function that host code still needs, as a template argument or for a trait, keeps its
// head. Which ones those are differs from unit to unit, so every unit removes the function, and a
// unit that needs the head inserts it again.
#include "host/kernels/device_code.h"

bool is_device_function(CXCursor cursor) {
    return cursor_is_function(cursor) && cursor_has_child(cursor, CXCursor_CUDADeviceAttr) &&
           !cursor_has_child(cursor, CXCursor_CUDAHostAttr);
}

// Cooperative groups, wmma, CUB and libcu++ are the only declarations of ours in a namespace.
static bool is_from_device_library(const Unit *unit, CXCursor cursor) {
    CXCursor scope = clang_getCursorSemanticParent(cursor);
    while (clang_isDeclaration(scope.kind) && scope.kind != CXCursor_Namespace)
        scope = clang_getCursorSemanticParent(scope);
    return scope.kind == CXCursor_Namespace && unit_is_device_only(unit, cursor);
}

static enum CXChildVisitResult find_device_use(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                               CXClientData unit) {
    CXCursor used = clang_getCursorReferenced(cursor);
    if (used.kind == CXCursor_OverloadedDeclRef)
        used = clang_getOverloadedDecl(used, 0);
    bool is_builtin = unit_cursor_origin(unit, used) != ORIGIN_USER &&
                      (is_device_function(used) || is_device_variable(used));
    if (is_builtin || is_from_device_library(unit, used) || cursor.kind == CXCursor_GCCAsmStmt ||
        (cursor.kind == CXCursor_VarDecl && cursor_is_shared(cursor)))
        return CXChildVisit_Break;
    return CXChildVisit_Recurse;
}

static bool needs_device(const Remover *remover, CXCursor cursor) {
    return clang_visitChildren(cursor, find_device_use, (void *)remover->context->unit) != 0;
}

static bool head_has_word(const Remover *remover, CXCursor function, const char *word) {
    SourceRange extent = unit_extent(remover->context->unit, function);
    SourceLocation name = unit_expansion(remover->context->unit, clang_getCursorLocation(function));
    for (const Token *token = extent.file ? token_at(source_begin(extent)) : NULL;
         token && token->kind != TOKEN_END && token->range.begin < name.offset; token++)
        if (token_is(token, word))
            return true;
    return false;
}

// Whether C++ files may see a header's function without its __device__, and so call it.
static bool may_be_host_function(const Remover *remover, CXCursor function) {
    const Unit *unit = remover->context->unit;
    CXCursor attribute = cursor_child_of_kind(function, CXCursor_CUDADeviceAttr);
    SourceLocation qualifier = unit_expansion(unit, clang_getCursorLocation(attribute));
    if (!qualifier.file || qualifier.file == unit->file ||
        g_str_has_suffix(qualifier.file->path, ".cuh"))
        return false;
    return remover->erases_qualifiers || !token_is(token_at(qualifier), "__device__");
}

// Constant expressions in host code may call a constexpr one.
static bool is_removed_function(const Remover *remover, CXCursor cursor) {
    if (!is_device_function(cursor) || clang_CXXMethod_isDefaulted(cursor) ||
        clang_CXXMethod_isDeleted(cursor))
        return false;
    if (!head_has_word(remover, cursor, "constexpr") && !may_be_host_function(remover, cursor))
        return true;
    CXCursor definition = clang_getCursorDefinition(cursor);
    return needs_device(remover, clang_Cursor_isNull(definition) ? cursor : definition);
}

bool is_class(CXCursor cursor) {
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl || cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

static enum CXChildVisitResult find_device_type(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                                CXClientData data) {
    const Remover *remover = data;
    if (cursor_is_function(cursor) || is_class(cursor) || cursor.kind == CXCursor_FriendDecl ||
        cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl)
        return CXChildVisit_Continue;
    if (cursor.kind != CXCursor_TypeRef && cursor.kind != CXCursor_TemplateRef)
        return CXChildVisit_Recurse;
    CXCursor used = clang_getCursorReferenced(cursor);
    if (used.kind == CXCursor_TypedefDecl || used.kind == CXCursor_TypeAliasDecl) {
        if (clang_visitChildren(used, find_device_type, data))
            return CXChildVisit_Break;
    }
    return is_from_device_library(remover->context->unit, used) ? CXChildVisit_Break
                                                                : CXChildVisit_Continue;
}

// One with a base or a field of a device library's type, which host code cannot have.
static bool is_removed_class(const Remover *remover, CXCursor cursor) {
    return is_class(cursor) && clang_visitChildren(cursor, find_device_type, (void *)remover);
}

bool device_code_is_removed(const Remover *remover, CXCursor cursor) {
    if (cursor.kind == CXCursor_VarDecl)
        return cursor_is_shared(cursor);
    return is_removed_function(remover, cursor) || is_removed_class(remover, cursor);
}

static enum CXChildVisitResult find_in_head(CXCursor cursor, CXCursor parent, CXClientData data) {
    const Remover *remover = data;
    if (is_constructor(parent) ? !clang_isDeclaration(cursor.kind)
                               : cursor.kind == CXCursor_CompoundStmt)
        return CXChildVisit_Continue;
    if (find_device_type(cursor, parent, data) == CXChildVisit_Break ||
        is_removed_class(remover, clang_getCursorReferenced(cursor)))
        return CXChildVisit_Break;
    return find_device_use(cursor, parent, (void *)remover->context->unit);
}

bool device_code_has_host_head(const Remover *remover, CXCursor function) {
    return !clang_visitChildren(function, find_in_head, (void *)remover) &&
           !is_removed_class(remover, clang_getCursorSemanticParent(function));
}

static enum CXChildVisitResult
find_required_device_type(CXCursor part, CXCursor parent G_GNUC_UNUSED, CXClientData remover) {
    const bool is_required = part.kind == CXCursor_ParmDecl &&
                             clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(part));
    return is_required && clang_visitChildren(part, find_in_head, remover) ? CXChildVisit_Break
                                                                           : CXChildVisit_Continue;
}

bool device_code_takes_host_arguments(const Remover *remover, CXCursor function) {
    return !clang_visitChildren(function, find_required_device_type, (void *)remover) &&
           !is_removed_class(remover, clang_getCursorSemanticParent(function));
}

static bool has_deduced_result(CXCursor function) {
    CXType type = clang_getCursorResultType(function);
    while (clang_getPointeeType(type).kind != CXType_Invalid && type.kind != CXType_Auto)
        type = clang_getPointeeType(type);
    return type.kind == CXType_Auto;
}

// Where the body cannot stay, host code deduces void, as it always does under nvcc.
bool device_code_keeps_body(const Remover *remover, CXCursor function) {
    return has_deduced_result(function) && !needs_device(remover, function);
}

static enum CXChildVisitResult find_call(CXCursor cursor, CXCursor parent, CXClientData remover) {
    if (is_constructor(parent) && !cursor_is_expression(cursor))
        return CXChildVisit_Continue;
    const CXCursor used = clang_getCursorReferenced(cursor);
    if (device_code_is_removed(remover, used))
        return CXChildVisit_Break;
    return find_device_use(cursor, parent, (void *)((Remover *)remover)->context->unit);
}

// The colon before a constructor's initializers, if they may call device code. Else NULL. In a
// template, what they call is not known.
static const Token *device_initializers(const Remover *remover, CXCursor function) {
    if (!is_constructor(function) ||
        (!is_in_template(function) && !clang_visitChildren(function, find_call, (void *)remover)))
        return NULL;
    const Token *token = name_token(remover->context, function);
    for (; token && !token_ends_statement(token) && !token_is(token, ":"); token++)
        if (token_is(token, "(") && token_closing(token))
            token = token_closing(token);
    return token && token_is(token, ":") ? token : NULL;
}

// What a head that stays loses, and what it gets instead.
typedef struct Remainder {
    SourceRange range; // It has no file if the function stays whole.
    const char *text;
} Remainder;

static Remainder remainder_of(const Remover *remover, CXCursor function) {
    KernelContext *context = remover->context;
    SourceRange body = function_body(context, function);
    if (!unit_is_user_file(context->unit, body.file) || device_code_keeps_body(remover, function))
        return (Remainder){0};
    const Token *colon = device_initializers(remover, function);
    if (colon && colon->range.file == body.file && colon->range.begin < body.begin)
        return (Remainder){{body.file, colon[-1].range.end, body.end}, ";"};
    // The host's twin of a device variable is constructed and destroyed like any other global, and
    // CUDA allows it only empty bodies.
    const CXCursor statements = cursor_child_of_kind(function, CXCursor_CompoundStmt);
    if ((is_constructor(function) || function.kind == CXCursor_Destructor) &&
        clang_Cursor_isNull(cursor_child(statements, 0)))
        return (Remainder){body, "{}"};
    return (Remainder){body, "{ CTO_DEVICE_ONLY(); }"};
}

// It is quoted in two parts, since one quote of the whole would take its removal along.
static void insert_again(const Remover *remover, Remainder remainder, SourceRange whole) {
    SourceRange body = remainder.range;
    bool replaces = source_contains(whole, source_begin(body));
    if (!replaces)
        body = (SourceRange){whole.file, whole.end - 1, whole.end - 1};
    g_autoptr(GString) text = g_string_new("");
    edits_append_quote(text, (SourceRange){whole.file, whole.begin, body.begin});
    g_string_append(text, replaces ? remainder.text : "");
    edits_append_quote(text, (SourceRange){whole.file, body.end, whole.end});
    edits_insert(remover->context->edits, source_begin(whole), text->str);
}

// Any constructor keeps its class from being an aggregate, and from getting a default constructor.
static void leave_placeholder(const Remover *remover, const Declaration *constructor,
                              SourceRange whole) {
    const SourceLocation name =
        source_begin(name_token(remover->context, constructor->cursor)->range);
    g_autofree char *class = cursor_spelling(constructor->parent);
    g_autofree char *text = g_strdup_printf("    %s(cto::kernel_only<%u>);%s", class,
                                            source_line(name), source_newline(name.file));
    edits_insert(remover->context->edits, source_begin(whole), text);
}

static void remove_declaration(const Remover *remover, const Declaration *declaration,
                               bool is_kept) {
    KernelContext *context = remover->context;
    const CXCursor cursor = declaration->cursor;
    const SourceRange range = declaration_range(context, declaration);
    const Remainder remainder = remainder_of(remover, cursor);
    const char *text = remainder.text;
    const SourceRange body = remainder.range;
    const bool is_from_macro = body.file && token_at(source_begin(body))->in_directive;
    // Outside its class, a constructor cannot be only declared.
    is_kept &= g_strcmp0(text, ";") != 0 || is_class(declaration->parent);
    if (is_kept && range.file && !declaration->shares_macro && is_constructor(cursor) &&
        !device_code_has_host_head(remover, cursor)) {
        if (is_class(declaration->parent))
            leave_placeholder(remover, declaration, with_surroundings(range));
        is_kept = false;
    }
    // Without its virtual functions, a class would have another layout.
    if (!range.file || declaration->shares_macro || clang_CXXMethod_isVirtual(cursor) ||
        (is_kept && (is_from_macro || range.file == context->unit->file))) {
        if (body.file)
            edits_replace(context->edits, body, text);
        return;
    }

    SourceRange whole = with_surroundings(range);
    if (is_kept)
        insert_again(remover, remainder, whole);
    g_autoptr(GString) rest = g_string_new("");
    if (whole.begin == source_line_range(source_begin(whole)).begin)
        append_lasting_directives(rest, range);
    edits_replace(context->edits, whole, rest->str);
}

// libclang shows no explicit instantiation of a function, so these are found by their tokens.
static void remove_explicit_instantiations(KernelContext *context, const SourceFile *file) {
    for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++) {
        if (!token_is(token, "template") || !token_is(token + 1, "__device__") ||
            token->in_directive)
            continue;
        const Token *last = token;
        bool is_host = false;
        for (; last->kind != TOKEN_END && !token_is(last, ";"); last++)
            is_host |= token_is(last, "__host__");
        const Token *first = token_is(token - 1, "extern") ? token - 1 : token;
        if (!is_host)
            edits_replace(context->edits, with_surroundings(token_span(first, last)), "");
    }
}

static bool defines_qualifier(const SourceFile *file) {
    for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++)
        if (token_starts_directive(token, "define") && token_is(token + 2, "__device__"))
            return true;
    return false;
}

void device_code_remove(KernelContext *context) {
    Remover remover = {context, false};
    const GPtrArray *files = context->unit->user_files;
    for (unsigned i = 0; i < files->len; i++) {
        remover.erases_qualifiers |= defines_qualifier(g_ptr_array_index(files, i));
        remove_explicit_instantiations(context, g_ptr_array_index(files, i));
    }
    dropped_note(&remover);
    g_autoptr(GHashTable) kept = heads_find(&remover);
    FOR_EACH_DECLARATION(context, declaration) {
        const CXCursor key = heads_key(declaration->cursor);
        if (device_code_is_removed(&remover, declaration->cursor))
            remove_declaration(&remover, declaration, g_hash_table_contains(kept, &key));
    }
}
