// Warns where an #if tests one of CUDA's macros that has no rule. Such a test is no parse error: it
// takes the other branch.
#include "host/rewrite.h"

#include "base/strings.h"

#include <fnmatch.h>

static bool is_in_condition(const Token *token) {
    static const char *const directives[] = {"if", "ifdef", "ifndef", "elif"};
    for (unsigned i = 0; token->in_directive && i < G_N_ELEMENTS(directives); i++)
        if (token_starts_directive(token_line_first(token), directives[i]))
            return true;
    return false;
}

// Of strings that belong to the rules.
static GPtrArray *macro_patterns(const RuleTable *rules) {
    GPtrArray *patterns = g_ptr_array_new();
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        const Data *macros = rule->kind == RULE_UNSUPPORTED ? data_get(rule->item, "Macros") : NULL;
        for (unsigned j = 0; j < data_count(macros); j++)
            g_ptr_array_add(patterns, (char *)data_at(macros, j)->text);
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

static bool is_defined_by_flag(const CompileCommand *command, const char *name) {
    g_autofree char *flag = g_strconcat("-D", name, NULL);
    return compile_command_defines(command, flag);
}

void rewrite_check_conditions(Rewrite *rewrite) {
    const Unit *unit = rewrite->unit;
    g_autoptr(GPtrArray) patterns = macro_patterns(unit->rules);
    g_autoptr(GHashTable) defined = defined_names(rewrite->tokens);
    for (unsigned i = 0; i < rewrite->tokens->len; i++) {
        const Token *token = rewrite->tokens->pdata[i];
        if (token->kind != TOKEN_IDENTIFIER || !is_in_condition(token))
            continue;
        g_autofree char *name = token_copy(token);
        if (g_ptr_array_find_with_equal_func(patterns, name, pattern_matches, NULL) &&
            !rules_find(unit->rules, name) && !g_hash_table_contains(defined, name) &&
            !is_defined_by_flag(unit->command, name))
            diagnostics_report(rewrite->migration->diagnostics, SEVERITY_WARNING,
                               source_begin(token->range), "undefined-macro",
                               "CUDA defines '%s' and Cutover does not; check the branch that this "
                               "now takes",
                               name);
    }
}
