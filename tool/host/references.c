// Walks the user's part of a tree once, and records what each name means.
#include "host/references.h"

#include "base/strings.h"
#include "host/subjects.h"
#include "parse/cursor.h"

#include <string.h>

typedef struct Walk {
    const Unit *unit;
    References *references;
    CXCursor call; // The latest call entered. Its callee is visited before its arguments.
    bool in_device_code;
    bool runs_on_device; // Kernels may call the function that the walk is in.
    CXCursor owner;      // The innermost declaration around the walk.
} Walk;

// A user's redeclaration, such as `struct CUstream_st;`, is still CUDA's entity.
static bool is_cuda_declaration(const Unit *unit, CXCursor declaration) {
    return unit_cursor_origin(unit, declaration) == ORIGIN_DECLARATIONS ||
           unit_cursor_origin(unit, clang_getCanonicalCursor(declaration)) == ORIGIN_DECLARATIONS ||
           unit_cursor_origin(unit, clang_getCursorDefinition(declaration)) == ORIGIN_DECLARATIONS;
}

static CXCursor target_of(const Unit *unit, CXCursor cursor) {
    CXCursor target = clang_getCursorReferenced(cursor);
    if (target.kind != CXCursor_OverloadedDeclRef)
        return target;
    CXCursor chosen = clang_getNullCursor();
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(target); i++) {
        chosen = clang_getOverloadedDecl(target, i);
        if (is_cuda_declaration(unit, chosen))
            break;
    }
    return chosen;
}

static Site *record_site(Walk *walk, const Token *token, const Rule *rule, const char *name) {
    Site *site = g_hash_table_lookup(walk->references->sites, token);
    if (!site) {
        site = g_new(Site, 1);
        *site = (Site){.call = clang_getNullCursor()};
        g_hash_table_insert(walk->references->sites, (Token *)token, site);
    }
    site->means_other |= !rule || (site->rule && site->rule != rule);
    site->rule = rule ? rule : site->rule;
    site->in_device_code |= walk->runs_on_device;
    if (cursor_is_named(walk->call, name))
        site->call = walk->call;
    return site;
}

// Headers avoid including CUDA's with `typedef struct CUstream_st *cudaStream_t;`. A unit that sees
// only that must still agree with those that see the real one.
static bool stands_in_for_cuda_type(const Unit *unit, CXCursor declaration) {
    g_autofree char *name = cursor_qualified_name(declaration);
    const Rule *rule = rules_find(unit->rules, name);
    if (!rule || rule->kind != RULE_TYPE || rule->from_user)
        return false;
    if (declaration.kind == CXCursor_TypedefDecl || declaration.kind == CXCursor_TypeAliasDecl) {
        CXType pointee =
            clang_getPointeeType(clang_getCanonicalType(clang_getCursorType(declaration)));
        return stands_in_for_cuda_type(unit, clang_getTypeDeclaration(pointee));
    }
    return declaration.kind == CXCursor_StructDecl &&
           clang_Cursor_isNull(clang_getCursorDefinition(declaration));
}

// A user's rule also maps the user's own names, where they are used but not where they are
// declared.
static bool is_subject_of(const Walk *walk, const Rule *rule, CXCursor cursor, CXCursor target) {
    if (is_cuda_declaration(walk->unit, target) || stands_in_for_cuda_type(walk->unit, target))
        return true;
    bool declares = clang_isDeclaration(cursor.kind) || cursor.kind == CXCursor_MacroDefinition;
    return rule->from_user && !declares && subject_suits(walk->unit, rule, target) &&
           !subject_holds(target, walk->owner);
}

// The rule for a declaration that `cursor` names, or NULL. `*named` says whether its name has one.
static const Rule *rule_of(const Walk *walk, CXCursor cursor, CXCursor target, const char *name,
                           const Rule **named) {
    const Rule *rule = g_hash_table_contains(walk->references->scoped, name)
                           ? subject_find_scoped_rule(walk->unit->rules, target)
                           : NULL;
    *named = rule ? rule : rules_find(walk->unit->rules, name);
    return *named && is_subject_of(walk, *named, cursor, target) ? *named : NULL;
}

// Each instantiation of a template chooses among the overloads anew.
static bool is_undecided(const Walk *walk, CXCursor cursor, const char *name) {
    CXCursor overloads = clang_getCursorReferenced(cursor);
    const Rule *first = NULL, *named;
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(overloads); i++) {
        const Rule *rule =
            rule_of(walk, cursor, clang_getOverloadedDecl(overloads, i), name, &named);
        if (i > 0 && rule != first && (rule ? rule : first)->from_user)
            return true;
        first = rule;
    }
    return false;
}

static void record_name(Walk *walk, CXCursor cursor, CXCursor target, const char *name) {
    References *references = walk->references;
    CXSourceLocation location = clang_getCursorLocation(cursor);
    SourceLocation spelling = unit_spelling(walk->unit, location);
    const Rule *named, *rule = rule_of(walk, cursor, target, name, &named);
    if (named && !rule && !named->from_user)
        string_set_add(references->contested, name);
    if (!spelling.file && rule) {
        PastedName pasted = {rule, unit_expansion(walk->unit, location)};
        g_array_append_val(references->pasted, pasted);
    } else if (!spelling.file) {
        string_set_add(references->pasted_by_others, name);
    } else if ((named || g_hash_table_contains(references->scoped, name)) &&
               unit_is_user_file(walk->unit, spelling.file)) {
        const Token *token = token_at(spelling);
        if (!token_is(token, name))
            return;
        Site *site = record_site(walk, token, rule, name);
        site->is_declared_by_cuda |= is_cuda_declaration(walk->unit, target);
        site->is_undecided |= !site->is_declared_by_cuda && is_undecided(walk, cursor, name);
    }
}

// Each use of what it brings in is written out in full, so it has no more purpose.
static bool imports_scoped_subject(const Walk *walk, CXCursor cursor) {
    if (cursor.kind != CXCursor_UsingDeclaration)
        return false;
    CXCursor target = target_of(walk->unit, cursor);
    const Rule *rule = subject_find_scoped_rule(walk->unit->rules, target);
    return rule && rule->kind != RULE_DISABLE && subject_suits(walk->unit, rule, target);
}

static void record_member(Walk *walk, CXCursor cursor, CXCursor member, const char *name) {
    g_autofree char *owner = cursor_qualified_name(clang_getCursorSemanticParent(member));
    const Rule *rule = rules_find(walk->unit->rules, owner);
    if (!rule || rule->kind != RULE_CLASS)
        return;
    const Data *mappings = data_get(rule->item, cursor_is_function(member) ? "Methods" : "Fields");
    for (unsigned i = 0; i < data_count(mappings); i++) {
        MemberUse use = {rule, data_at(mappings, i), cursor};
        if (strcmp(data_text(use.mapping, "In"), name) == 0)
            g_array_append_val(walk->references->members, use);
    }
}

static bool is_alias(CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_NamespaceAlias:
    case CXCursor_UsingDirective:
    case CXCursor_UsingDeclaration:
    case CXCursor_TypedefDecl:
    case CXCursor_TypeAliasDecl:
    case CXCursor_TypeAliasTemplateDecl: return true;
    default: return false;
    }
}

static bool is_device_alias(const Walk *walk, CXCursor declaration) {
    const GArray *aliases = walk->references->device_aliases;
    for (unsigned i = 0; is_alias(declaration) && i < aliases->len; i++)
        if (clang_equalCursors(g_array_index(aliases, CXCursor, i), declaration))
            return true;
    return false;
}

static bool names_device_only(const Walk *walk, CXCursor reference) {
    CXCursor target = target_of(walk->unit, reference);
    // A call to a function that only kernels have is a parse error, and the rest have host
    // overloads.
    if (cursor_is_function(target))
        return false;
    return unit_is_device_only(walk->unit, target) || is_device_alias(walk, target);
}

static enum CXChildVisitResult find_device_only(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                                CXClientData walk) {
    return clang_isReference(cursor.kind) && names_device_only(walk, cursor) ? CXChildVisit_Break
                                                                             : CXChildVisit_Recurse;
}

static bool is_mention(CXCursor cursor) {
    return clang_isReference(cursor.kind) || cursor.kind == CXCursor_DeclRefExpr ||
           cursor.kind == CXCursor_MemberRefExpr || cursor.kind == CXCursor_MacroExpansion;
}

static void record_mention(Walk *walk, CXCursor cursor) {
    CXCursor target = target_of(walk->unit, cursor);
    if (clang_Cursor_isNull(target)) {
        if (cursor.kind == CXCursor_OverloadedDeclRef && !walk->in_device_code)
            g_array_append_val(walk->references->unresolved, cursor);
        return;
    }
    g_autofree char *name = cursor_spelling(target);
    record_name(walk, cursor, target, name);
    if (cursor.kind == CXCursor_MemberRefExpr || cursor.kind == CXCursor_MemberRef)
        record_member(walk, cursor, target, name);
    else if (cursor.kind != CXCursor_MacroExpansion && !walk->in_device_code &&
             names_device_only(walk, cursor))
        g_array_append_val(walk->references->device_only, cursor);
}

static void record_declaration(Walk *walk, CXCursor cursor) {
    // These are named after what they refer to, and declare nothing new.
    if (cursor.kind == CXCursor_UsingDeclaration || cursor.kind == CXCursor_Constructor)
        return;
    g_autofree char *name = cursor_spelling(cursor);
    record_name(walk, cursor, cursor, name);
    if (cursor_is_function(cursor) && !rules_find(walk->unit->rules, name))
        string_set_add(walk->references->contested, name);
    if (cursor.kind == CXCursor_FunctionDecl && strcmp(name, "main") == 0)
        walk->references->has_main |= clang_isCursorDefinition(cursor) != 0;
}

static bool is_device_code(CXCursor cursor) {
    if (!cursor_is_function(cursor) && cursor.kind != CXCursor_LambdaExpr)
        return false;
    if (cursor.kind == CXCursor_LambdaExpr)
        cursor = cursor_child_of_kind(clang_getTypeDeclaration(clang_getCursorType(cursor)),
                                      CXCursor_CXXMethod);
    return cursor_has_child(cursor, CXCursor_CUDAGlobalAttr) ||
           (cursor_has_child(cursor, CXCursor_CUDADeviceAttr) &&
            !cursor_has_child(cursor, CXCursor_CUDAHostAttr));
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    Walk *walk = data;
    if (parent.kind == CXCursor_TranslationUnit &&
        unit_cursor_origin(walk->unit, cursor) != ORIGIN_USER)
        return CXChildVisit_Continue;
    if (is_alias(cursor) && clang_visitChildren(cursor, find_device_only, walk)) {
        g_array_append_val(walk->references->device_aliases, cursor);
        return CXChildVisit_Continue;
    }
    if (imports_scoped_subject(walk, cursor)) {
        const Rule *rule =
            subject_find_scoped_rule(walk->unit->rules, target_of(walk->unit, cursor));
        const SourceLocation name = unit_spelling(walk->unit, clang_getCursorLocation(cursor));
        if (name.file)
            record_site(walk, token_at(name), NULL, "");
        if (!data_get(rule->item, "APIRestrictCondition"))
            g_array_append_val(walk->references->imports, cursor);
        return CXChildVisit_Continue;
    }
    if (cursor.kind == CXCursor_InclusionDirective)
        g_array_append_val(walk->references->includes, cursor);
    else if (cursor.kind == CXCursor_CallExpr)
        walk->call = cursor;
    else if (is_mention(cursor))
        record_mention(walk, cursor);
    else if (clang_isDeclaration(cursor.kind) || cursor.kind == CXCursor_MacroDefinition)
        record_declaration(walk, cursor);
    if (!clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_LambdaExpr)
        return CXChildVisit_Recurse;
    Walk inner = *walk;
    inner.in_device_code |= is_device_code(cursor);
    inner.runs_on_device |=
        inner.in_device_code ||
        (cursor_is_function(cursor) && cursor_has_child(cursor, CXCursor_CUDADeviceAttr));
    if (inner.runs_on_device && !walk->runs_on_device) {
        SourceRange extent = unit_extent(walk->unit, cursor);
        g_array_append_val(walk->references->device_code, extent);
    }
    inner.owner = clang_isDeclaration(cursor.kind) ? cursor : walk->owner;
    clang_visitChildren(cursor, visit, &inner);
    return CXChildVisit_Continue;
}

static GHashTable *scoped_names(const RuleTable *rules) {
    GHashTable *names = string_set_create();
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        if (rule->from_user && strchr(rule->in, ':') && rules_find(rules, rule->in) == rule)
            string_set_add(names, strrchr(rule->in, ':') + 1);
    }
    return names;
}

References *references_find(const Unit *unit, CXTranslationUnit tree) {
    References *references = g_new(References, 1);
    *references = (References){
        .sites = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .scoped = scoped_names(unit->rules),
        .imports = g_array_new(false, false, sizeof(CXCursor)),
        .device_code = g_array_new(false, false, sizeof(SourceRange)),
        .contested = string_set_create(),
        .pasted = g_array_new(false, false, sizeof(PastedName)),
        .pasted_by_others = string_set_create(),
        .members = g_array_new(false, false, sizeof(MemberUse)),
        .includes = g_array_new(false, false, sizeof(CXCursor)),
        .unresolved = g_array_new(false, false, sizeof(CXCursor)),
        .device_only = g_array_new(false, false, sizeof(CXCursor)),
        .device_aliases = g_array_new(false, false, sizeof(CXCursor)),
    };
    Walk walk = {unit, references, clang_getNullCursor(), false, false, clang_getNullCursor()};
    clang_visitChildren(clang_getTranslationUnitCursor(tree), visit, &walk);
    return references;
}

void references_destroy(References *references) {
    g_hash_table_unref(references->sites);
    g_hash_table_unref(references->scoped);
    g_array_unref(references->imports);
    g_array_unref(references->device_code);
    g_hash_table_unref(references->contested);
    g_array_unref(references->pasted);
    g_hash_table_unref(references->pasted_by_others);
    g_array_unref(references->members);
    g_array_unref(references->includes);
    g_array_unref(references->unresolved);
    g_array_unref(references->device_only);
    g_array_unref(references->device_aliases);
    g_free(references);
}
