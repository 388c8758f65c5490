// Takes what only the device can run out of the host's files: __device__ functions, __shared__
// variables, and classes built from the device libraries. __host__ __device__ functions stay.
//
// A device function that host code still names, as a template argument say, keeps its head. Which
// ones those are differs from unit to unit, so every unit removes the function, and a unit that
// needs the head inserts it again.
#include "host/kernels/context.h"
#include "parse/shared_objects.h"

typedef struct Remover {
    KernelContext *context;
    GHashTable *named;      // The canonical cursors of the functions that host code names.
    bool erases_qualifiers; // A file defines __device__ as nothing, for other compilers.
} Remover;

static bool is_device_function(CXCursor cursor) {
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
        (cursor.kind == CXCursor_VarDecl && shared_objects_is_shared(cursor)))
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

static bool is_removed(const Remover *remover, CXCursor cursor) {
    if (cursor.kind == CXCursor_VarDecl)
        return shared_objects_is_shared(cursor);
    return is_removed_function(remover, cursor) || is_removed_class(remover, cursor);
}

// All the declarations of a function, and all its specializations, share one key.
static CXCursor function_key(CXCursor function) {
    CXCursor pattern = clang_getSpecializedCursorTemplate(function);
    return clang_Cursor_isNull(pattern) ? clang_getCanonicalCursor(function)
                                        : function_key(pattern);
}

static void note_named(Remover *remover, CXCursor used) {
    if (cursor_is_function(used))
        g_hash_table_add(remover->named, cursor_copy(function_key(used)));
}

static enum CXChildVisitResult visit_host_code(CXCursor cursor, CXCursor parent,
                                               CXClientData data) {
    Remover *remover = data;
    const KernelContext *context = remover->context;
    if (parent.kind == CXCursor_TranslationUnit &&
        (!clang_isDeclaration(cursor.kind) ||
         unit_cursor_origin(context->unit, cursor) != ORIGIN_USER))
        return CXChildVisit_Continue;
    if (clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_UsingDeclaration)
        return is_removed(remover, cursor) ? CXChildVisit_Continue : CXChildVisit_Recurse;
    // Kernels' bodies, device lambdas and the initializers of device variables have gone already.
    if ((cursor.kind == CXCursor_CompoundStmt && is_kernel(parent)) ||
        ((cursor.kind == CXCursor_LambdaExpr || parent.kind == CXCursor_VarDecl) &&
         edits_cover(context->edits,
                     unit_location(context->unit, clang_getCursorLocation(cursor)))))
        return CXChildVisit_Continue;

    CXCursor used = clang_getCursorReferenced(cursor);
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(used); i++)
        note_named(remover, clang_getOverloadedDecl(used, i));
    note_named(remover, used);
    return CXChildVisit_Recurse;
}

// A deduced return type needs the real body.
static SourceRange replaceable_body(const Remover *remover, CXCursor function) {
    SourceRange body = function_body(remover->context, function);
    bool is_replaceable = body.file && unit_is_user_file(remover->context->unit, body.file) &&
                          !head_has_word(remover, function, "auto");
    return is_replaceable ? body : (SourceRange){0};
}

// The host's twin of a device variable is constructed and destroyed like any other global.
static const char *empty_body(CXCursor function) {
    bool runs = function.kind == CXCursor_Constructor || function.kind == CXCursor_Destructor ||
                clang_getTemplateCursorKind(function) == CXCursor_Constructor;
    return runs ? "{}" : "{ CTO_DEVICE_ONLY(); }";
}

// It is quoted in two parts, since one quote of the whole would take its removal along.
static void insert_again(const Remover *remover, CXCursor function, SourceRange whole) {
    SourceRange body = replaceable_body(remover, function);
    bool replaces = source_contains(whole, source_begin(body));
    if (!replaces)
        body = (SourceRange){whole.file, whole.end - 1, whole.end - 1};
    g_autoptr(GString) text = g_string_new("");
    edits_append_quote(text, (SourceRange){whole.file, whole.begin, body.begin});
    g_string_append(text, replaces ? empty_body(function) : "");
    edits_append_quote(text, (SourceRange){whole.file, body.end, whole.end});
    edits_insert(remover->context->edits, source_begin(whole), text->str);
}

static void remove_declaration(const Remover *remover, const Declaration *declaration) {
    KernelContext *context = remover->context;
    CXCursor cursor = declaration->cursor, key = function_key(cursor);
    SourceRange range = declaration_range(context, declaration);
    SourceRange body = replaceable_body(remover, cursor);
    bool is_named = g_hash_table_contains(remover->named, &key);
    bool is_from_macro = body.file && token_at(source_begin(body))->in_directive;
    // Without its virtual functions, a class would have another layout.
    if (!range.file || declaration->shares_macro || clang_CXXMethod_isVirtual(cursor) ||
        (is_named && (is_from_macro || range.file == context->unit->file))) {
        if (body.file)
            edits_replace(context->edits, body, empty_body(cursor));
        return;
    }

    SourceRange whole = with_surroundings(range);
    if (is_named)
        insert_again(remover, cursor, whole);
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
    g_autoptr(GHashTable) named = cursor_table_create(NULL);
    Remover remover = {context, named, false};
    const GPtrArray *files = context->unit->user_files;
    for (unsigned i = 0; i < files->len; i++) {
        remover.erases_qualifiers |= defines_qualifier(g_ptr_array_index(files, i));
        remove_explicit_instantiations(context, g_ptr_array_index(files, i));
    }
    clang_visitChildren(clang_getTranslationUnitCursor(context->unit->host), visit_host_code,
                        &remover);
    FOR_EACH_DECLARATION(context, declaration) {
        if (is_removed(&remover, declaration->cursor))
            remove_declaration(&remover, declaration);
    }
}
