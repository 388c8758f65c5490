// Finds the __device__ functions whose removal would change what host code means: those that it
// names, and those that a trait or a template may look for. Each keeps its head.
#include "host/kernels/device_code.h"

#include "base/strings.h"

typedef struct Heads {
    const Remover *remover;
    KernelContext *context;
    GHashTable *kept;
    GHashTable *resolved; // Of Token: names that the tree ties to one declaration.
    GHashTable *removed;  // Of Token.
    GHashTable *sought;   // Names that are looked up only when a template is instantiated.
    GHashTable *asked;    // Those of them in a decltype or a requirement.
    GHashTable *mentions; // From a name to the number of times that host code has it.
    GHashTable *bases;    // The names of classes that others derive from.
    bool has_traits;      // Host code asks what types can do.
} Heads;

CXCursor heads_key(CXCursor function) {
    CXCursor pattern = clang_getSpecializedCursorTemplate(function);
    return clang_Cursor_isNull(pattern) ? clang_getCanonicalCursor(function) : heads_key(pattern);
}

static void keep(Heads *heads, CXCursor used) {
    if (cursor_is_function(used))
        g_hash_table_add(heads->kept, cursor_copy(heads_key(used)));
}

static bool is_kept(const Heads *heads, CXCursor function) {
    const CXCursor key = heads_key(function);
    return g_hash_table_contains(heads->kept, &key);
}

// Kernels' bodies, device lambdas and the initializers of device variables have gone already.
static bool has_gone(const KernelContext *context, CXCursor cursor, CXCursor parent) {
    return (cursor.kind == CXCursor_CompoundStmt && is_kernel(parent)) ||
           ((cursor.kind == CXCursor_LambdaExpr || parent.kind == CXCursor_VarDecl) &&
            edits_cover(context->edits,
                        unit_location(context->unit, clang_getCursorLocation(cursor))));
}

static void note_removed(Heads *heads, CXCursor declaration) {
    const SourceRange extent = unit_extent(heads->context->unit, declaration);
    for (const Token *token = extent.file ? token_at(source_begin(extent)) : NULL;
         token && token->kind != TOKEN_END && token->range.begin < extent.end; token++)
        g_hash_table_add(heads->removed, (Token *)token);
}

static enum CXChildVisitResult visit_host_code(CXCursor cursor, CXCursor parent,
                                               CXClientData data) {
    Heads *heads = data;
    const KernelContext *context = heads->context;
    if (parent.kind == CXCursor_TranslationUnit &&
        (!clang_isDeclaration(cursor.kind) ||
         unit_cursor_origin(context->unit, cursor) != ORIGIN_USER))
        return CXChildVisit_Continue;
    const bool declares =
        clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_UsingDeclaration;
    if (declares && device_code_is_removed(heads->remover, cursor)) {
        note_removed(heads, cursor);
        return CXChildVisit_Continue;
    }
    if (!declares && has_gone(context, cursor, parent))
        return CXChildVisit_Continue;

    const CXCursor used = clang_getCursorReferenced(cursor);
    if (clang_isDeclaration(used.kind) && name_token(context, cursor))
        g_hash_table_add(heads->resolved, (Token *)name_token(context, cursor));
    if (cursor.kind == CXCursor_CXXBaseSpecifier)
        g_hash_table_add(heads->bases, cursor_spelling(used));
    for (unsigned i = 0; !declares && i < clang_getNumOverloadedDecls(used); i++)
        keep(heads, clang_getOverloadedDecl(used, i));
    if (!declares)
        keep(heads, used);
    return CXChildVisit_Recurse;
}

static bool asks_about_types(const Token *token, const char *name) {
    return string_is_any(name, "decltype", "requires", "invocable") ||
           g_str_has_prefix(name, "__is_") ||
           (token_is(token + 1, "<") &&
            (g_str_has_prefix(name, "is_") || g_str_has_prefix(name, "invoke_result") ||
             g_str_has_prefix(name, "result_of")));
}

// The last token of the decltype or the requires-expression that starts here, or NULL.
static const Token *question_end(const Token *token) {
    if (!token_is(token, "decltype") && !token_is(token, "requires"))
        return NULL;
    const Token *end = token_is(token + 1, "(") ? token_closing(token + 1) : token;
    return end && token_is(token, "requires") && token_is(end + 1, "{") ? token_closing(end + 1)
                                                                        : end;
}

// libclang shows no variable template and no dependent member, so this reads the tokens.
static void read_names(Heads *heads, const SourceFile *file) {
    const Token *question = NULL;
    for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_IDENTIFIER || g_hash_table_contains(heads->removed, token) ||
            edits_cover(heads->context->edits, source_begin(token->range)))
            continue;
        char *name = token_copy(token);
        const bool is_member =
            token_is(token - 1, ".") || token_is(token - 1, "->") || token_is(token - 1, "::");
        if (!g_hash_table_contains(heads->resolved, token) && (is_member || !token->in_directive))
            string_set_add(heads->sought, name);
        if (!question || token > question)
            question = question_end(token);
        else if (!g_hash_table_contains(heads->resolved, token))
            string_set_add(heads->asked, name);
        heads->has_traits |= asks_about_types(token, name);
        g_hash_table_replace(heads->mentions, name,
                             (char *)g_hash_table_lookup(heads->mentions, name) + 1);
    }
}

// A special member decides whether its class is trivial, and where a derived one puts its fields.
static bool may_be_sought(const Heads *heads, CXCursor function) {
    g_autofree char *name = cursor_spelling(function);
    const CXCursor owner = clang_getCursorSemanticParent(function);
    g_autofree char *owner_name = cursor_spelling(owner);
    const bool is_special = is_constructor(function) || function.kind == CXCursor_Destructor;
    if (!is_special && !token_is(name_token(heads->context, function), "operator"))
        return g_hash_table_contains(heads->sought, name);
    if (is_special && g_hash_table_contains(heads->bases, owner_name))
        return true;
    return heads->has_traits &&
           (!is_class(owner) ||
            GPOINTER_TO_SIZE(g_hash_table_lookup(heads->mentions, owner_name)) > 1);
}

// A head that names a device library's type cannot stay. A trait would miss it if it takes a
// method's address, or makes a call for which host code has the arguments.
static void refuse_if_asked(const Heads *heads, CXCursor function) {
    const CXCursor owner = clang_getCursorSemanticParent(function);
    g_autofree char *name = cursor_spelling(function), *owner_name = cursor_spelling(owner);
    g_autofree char *word = token_copy(name_token(heads->context, function));
    const bool is_named = !is_constructor(function) && g_hash_table_contains(heads->asked, word);
    const bool is_implied = heads->has_traits && may_be_sought(heads, function) &&
                            (is_constructor(function) || g_str_equal(word, "operator"));
    if ((is_named && is_class(owner) &&
         GPOINTER_TO_SIZE(g_hash_table_lookup(heads->mentions, owner_name)) > 1) ||
        ((is_implied || (is_named && !is_class(owner))) &&
         device_code_takes_host_arguments(heads->remover, function)))
        migration_refuse(
            heads->context->migration,
            unit_location(heads->context->unit, clang_getCursorLocation(function)), "hidden-method",
            "a trait in host code may look for '%s', whose head names a type that only "
            "kernels have; make that type a template parameter",
            name);
}

// Members and bases are built with a default constructor where nothing names one. A class that has
// any other would not get one from the compiler, so it keeps its own, which may be a template.
static void keep_default_constructor(Heads *heads, CXCursor class) {
    g_autoptr(GArray) members = cursor_children(class);
    bool has_one = false;
    for (unsigned i = 0; i < members->len; i++) {
        const CXCursor member = g_array_index(members, CXCursor, i);
        has_one |= is_constructor(member) &&
                   (is_kept(heads, member) || !device_code_is_removed(heads->remover, member));
    }
    for (unsigned i = 0; has_one && i < members->len; i++) {
        const CXCursor member = g_array_index(members, CXCursor, i);
        const bool may_be_default = member.kind == CXCursor_FunctionTemplate ||
                                    clang_CXXConstructor_isDefaultConstructor(member);
        if (is_constructor(member) && may_be_default &&
            device_code_has_host_head(heads->remover, member))
            keep(heads, member);
    }
}

static void visit_head(Heads *heads, CXCursor function) {
    g_autoptr(GArray) parts = cursor_children(function);
    for (unsigned i = 0; i < parts->len; i++) {
        const CXCursor part = g_array_index(parts, CXCursor, i);
        const bool stays = part.kind == CXCursor_CompoundStmt
                               ? device_code_keeps_body(heads->remover, function)
                               : !is_constructor(function) || clang_isDeclaration(part.kind);
        if (stays && visit_host_code(part, function, heads) == CXChildVisit_Recurse)
            clang_visitChildren(part, visit_host_code, heads);
    }
}

// Thrust's and CUB's headers ask for the results of functors.
static bool library_asks(const KernelContext *context) {
    for (unsigned i = 0; context->device && i < context->device->kernels->len; i++) {
        const DeviceKernel *kernel = context->device->kernels->pdata[i];
        if (kernel->function->declaration.is_library)
            return true;
    }
    return tokens_mention(context->unit->user_files, "thrust");
}

GHashTable *heads_find(const Remover *remover) {
    KernelContext *context = remover->context;
    g_autoptr(GHashTable) resolved = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) removed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sought = string_set_create(), mentions = string_set_create();
    g_autoptr(GHashTable) bases = string_set_create(), asked = string_set_create();
    Heads heads = {remover,  context, cursor_table_create(NULL), resolved, removed, sought, asked,
                   mentions, bases,   library_asks(context)};
    clang_visitChildren(clang_getTranslationUnitCursor(context->unit->host), visit_host_code,
                        &heads);
    for (unsigned i = 0; i < context->unit->user_files->len; i++)
        read_names(&heads, context->unit->user_files->pdata[i]);

    g_autoptr(GArray) waiting = g_array_new(false, false, sizeof(CXCursor));
    FOR_EACH_DECLARATION(context, declaration) {
        const CXCursor cursor = declaration->cursor;
        if (!cursor_is_function(cursor) || !device_code_is_removed(remover, cursor))
            continue;
        const bool is_sought = name_token(context, cursor) && may_be_sought(&heads, cursor);
        const bool has_host_head = device_code_has_host_head(remover, cursor);
        if (declaration->shares_macro || clang_CXXMethod_isVirtual(cursor) ||
            (is_sought && (has_host_head || is_constructor(cursor))))
            keep(&heads, cursor);
        if (name_token(context, cursor) && !has_host_head && !declaration->shares_macro)
            refuse_if_asked(&heads, cursor);
        g_array_append_val(waiting, cursor);
    }
    // A head that stays may name other functions.
    for (unsigned known = G_MAXUINT; known != g_hash_table_size(heads.kept);) {
        known = g_hash_table_size(heads.kept);
        FOR_EACH_DECLARATION(context, declaration) {
            if (is_class(declaration->cursor))
                keep_default_constructor(&heads, declaration->cursor);
        }
        for (unsigned i = waiting->len; i-- > 0;) {
            if (!is_kept(&heads, g_array_index(waiting, CXCursor, i)))
                continue;
            visit_head(&heads, g_array_index(waiting, CXCursor, i));
            g_array_remove_index_fast(waiting, i);
        }
    }
    return heads.kept;
}
