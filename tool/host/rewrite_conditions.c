// Refuses an #if that tests one of CUDA's macros that has no rule. Such a test is no parse error:
// it would take the other branch.
#include "host/rewrite.h"

#include "base/strings.h"

#include <fnmatch.h>
#include <string.h>

static bool is_in_condition(const Token *token) {
    static const char *const directives[] = {"if", "ifdef", "ifndef", "elif"};
    for (unsigned i = 0; token->in_directive && i < G_N_ELEMENTS(directives); i++)
        if (token_starts_directive(token_line_first(token), directives[i]))
            return true;
    return false;
}

static bool includes_match(const GPtrArray *tokens, const char *pattern) {
    for (unsigned i = 0; i < tokens->len; i++) {
        g_autofree char *header = token_included_header(tokens->pdata[i]);
        if (header && fnmatch(pattern, header, 0) == 0)
            return true;
    }
    return false;
}

// "HEADER:MACRO" counts only in a unit that includes such a header.
static void add_pattern(GPtrArray *patterns, const char *pattern, const GPtrArray *tokens) {
    const char *colon = strchr(pattern, ':');
    g_autofree char *header = colon ? g_strndup(pattern, (size_t)(colon - pattern)) : NULL;
    if (!header || includes_match(tokens, header))
        g_ptr_array_add(patterns, (char *)(colon ? colon + 1 : pattern));
}

// Of strings that belong to the rules.
static GPtrArray *macro_patterns(const RuleTable *rules, const GPtrArray *tokens) {
    GPtrArray *patterns = g_ptr_array_new();
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        const Data *macros = rule->kind == RULE_UNSUPPORTED ? data_get(rule->item, "Macros") : NULL;
        for (unsigned j = 0; j < data_count(macros); j++)
            add_pattern(patterns, data_at(macros, j)->text, tokens);
    }
    return patterns;
}

static gboolean pattern_matches(const void *pattern, const void *name) {
    return fnmatch(pattern, name, 0) == 0;
}

static GHashTable *defined_names(const GPtrArray *tokens) {
    GHashTable *names = string_set_create();
    for (unsigned i = 0; i < tokens->len; i++) {
        const Token *token = tokens->pdata[i];
        if (token_starts_directive(token, "define") && token[2].kind == TOKEN_IDENTIFIER)
            g_hash_table_add(names, token_copy(token + 2));
    }
    return names;
}

static bool is_settled_by_flag(const CompileCommand *command, const char *name) {
    g_autofree char *flag = g_strconcat("-D", name, NULL);
    g_autofree char *removal = g_strconcat("-U", name, NULL);
    return compile_command_defines(command, flag) || strings_contain(command->flags, removal);
}

void rewrite_check_conditions(Rewrite *rewrite) {
    const Unit *unit = rewrite->unit;
    g_autoptr(GPtrArray) patterns = macro_patterns(unit->rules, rewrite->tokens);
    g_autoptr(GHashTable) defined = defined_names(rewrite->tokens);
    for (unsigned i = 0; i < rewrite->tokens->len; i++) {
        const Token *token = rewrite->tokens->pdata[i];
        if (token->kind != TOKEN_IDENTIFIER || !is_in_condition(token))
            continue;
        g_autofree char *name = token_copy(token);
        if (g_ptr_array_find_with_equal_func(patterns, name, pattern_matches, NULL) &&
            !rules_find(unit->rules, name) && !g_hash_table_contains(defined, name) &&
            !is_settled_by_flag(unit->command, name))
            migration_refuse(rewrite->migration, source_begin(token->range), "undefined-macro",
                             "CUDA defines '%s' and Cutover does not, so this might take another "
                             "branch; choose one with -D%s or -U%s",
                             name, name, name);
    }
}
