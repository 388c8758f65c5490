// Compares the scopes of declarations with the names in rules.
#include "host/subjects.h"

#include "parse/cursor.h"

#include <string.h>

static bool is_optional_scope(CXCursor scope) {
    return clang_Cursor_isInlineNamespace(scope) ||
           (scope.kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(scope));
}

// `name` is the declaration's name from inside `scope`.
static const Rule *find_from(const RuleTable *rules, CXCursor scope, const char *name) {
    if (!clang_isDeclaration(scope.kind)) {
        g_autofree char *rooted = g_strconcat("::", name, NULL);
        const Rule *rule = rules_find(rules, rooted);
        return rule || !strchr(name, ':') ? rule : rules_find(rules, name);
    }
    CXCursor outer = clang_getCursorSemanticParent(scope);
    if (scope.kind == CXCursor_LinkageSpec || clang_Cursor_isAnonymous(scope))
        return find_from(rules, outer, name);
    g_autofree char *scope_name = cursor_spelling(scope);
    g_autofree char *longer = g_strconcat(scope_name, "::", name, NULL);
    const Rule *rule = find_from(rules, outer, longer);
    return rule || !is_optional_scope(scope) ? rule : find_from(rules, outer, name);
}

const Rule *subject_find_scoped_rule(const RuleTable *rules, CXCursor declaration) {
    g_autofree char *name = cursor_spelling(declaration);
    return clang_isDeclaration(declaration.kind)
               ? find_from(rules, clang_getCursorSemanticParent(declaration), name)
               : NULL;
}

static bool is_type(CXCursor declaration) {
    switch (declaration.kind) {
    case CXCursor_StructDecl:
    case CXCursor_ClassDecl:
    case CXCursor_UnionDecl:
    case CXCursor_EnumDecl:
    case CXCursor_TypedefDecl:
    case CXCursor_TypeAliasDecl:
    case CXCursor_ClassTemplate:
    case CXCursor_TypeAliasTemplateDecl: return true;
    default: return false;
    }
}

static enum CXChildVisitResult find_global_type(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                                CXClientData name) {
    if (cursor.kind == CXCursor_LinkageSpec)
        return CXChildVisit_Recurse;
    return is_type(cursor) && cursor_is_named(cursor, name) ? CXChildVisit_Break
                                                            : CXChildVisit_Continue;
}

static bool has_global_type(const Unit *unit, const char *name) {
    return clang_visitChildren(clang_getTranslationUnitCursor(unit->host), find_global_type,
                               (char *)name);
}

bool subject_suits(const Unit *unit, const Rule *rule, CXCursor declaration) {
    g_autofree char *qualified = cursor_qualified_name(declaration);
    bool is_in_scope = strchr(rule->in, ':') || g_str_equal(qualified, rule->in);
    switch (rule->kind) {
    case RULE_API:
        // A call on an object is for the Methods of a Class rule.
        return cursor_is_function(declaration) && is_in_scope &&
               (declaration.kind != CXCursor_CXXMethod || clang_CXXMethod_isStatic(declaration));
    case RULE_ENUM: return declaration.kind == CXCursor_EnumConstantDecl;
    case RULE_MACRO: return declaration.kind == CXCursor_MacroDefinition;
    // A type's name needs no scope while no global type has it.
    default: return is_type(declaration) && (is_in_scope || !has_global_type(unit, rule->in));
    }
}

bool subject_holds(CXCursor declaration, CXCursor inner) {
    for (; clang_isDeclaration(inner.kind); inner = clang_getCursorSemanticParent(inner))
        if (clang_equalCursors(clang_getCanonicalCursor(inner),
                               clang_getCanonicalCursor(declaration)))
            return true;
    return false;
}

// `return ::f()` has a word before its scope too.
static bool is_scope_name(const Token *token) {
    static const char *const keywords[] = {
        "return", "else",   "case",  "new",    "delete", "throw",     "sizeof", "do",
        "const",  "static", "using", "inline", "extern", "constexpr", "struct", "typename",
        "class",  "enum",   "union", "public", "friend", "volatile",  "typedef"};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (token_is(token, keywords[i]))
            return false;
    return token->kind == TOKEN_IDENTIFIER && !token_is(token, "__device__") &&
           !token_is(token, "__shared__");
}

const Token *subject_first_token(const Rule *rule, const Token *name) {
    const Token *first = name;
    while (strchr(rule->in, ':') && token_is(first - 1, "::")) {
        if (!is_scope_name(first - 2))
            return first - 1;
        first -= 2;
    }
    return first;
}
