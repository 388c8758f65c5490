// Renames each token that means something of CUDA's.
//
// A pasted name has no token. Where a macro writes its vendor's part out, as in `cuda##name`, that
// part is renamed. Any other keeps its CUDA spelling, and the file gets a #define for it.
#include "host/rewrite.h"

#include "base/strings.h"
#include "host/macro_arguments.h"
#include "host/subjects.h"

#include <string.h>

void rewrite_note_use(Rewrite *rewrite, const Rule *rule, SourceLocation location) {
    Migration *migration = rewrite->migration;
    migration_add_use(migration, location, rule->in, true);
    if (rule->warning)
        diagnostics_report(migration->diagnostics, SEVERITY_WARNING, location, "rule-warning",
                           "%s: %s", rule->in, rule->warning);
    const Data *includes = data_get(rule->item, "Includes");
    for (unsigned i = 0; i < data_count(includes); i++) {
        const char *header = data_at(includes, i)->text;
        const char *quote = *header == '<' || *header == '"' ? "" : "\"";
        g_autofree char *line = g_strdup_printf("#include %s%s%s\n", quote, header, quote);
        if (*header)
            rewrite_insert_at_top(rewrite, location.file, line);
    }
}

static void define_alias(Rewrite *rewrite, const Rule *rule, SourceLocation use) {
    if (strchr(rule->out, '$') || strchr(rule->in, ':') ||
        g_hash_table_contains(rewrite->references->contested, rule->in)) {
        migration_refuse(rewrite->migration, use, "macro-conflict",
                         "a macro uses the spelling of '%s', so it cannot be renamed; write this "
                         "use out without the macro",
                         rule->in);
        return;
    }
    g_autofree char *line = g_strdup_printf(
        "#define %s %s /* A macro below relies on this spelling. */\n", rule->in, rule->out);
    rewrite_insert_at_top(rewrite, use.file, line);
    rewrite_note_use(rewrite, rule, use);
}

// What the rule makes of a name's first bytes, or NULL if they end inside the part that changes.
static char *map_prefix(const Rule *rule, const char *prefix) {
    size_t rest = strlen(rule->in) - strlen(prefix);
    if (!rule->out || !g_str_has_suffix(rule->out, rule->in + strlen(prefix)))
        return NULL;
    return g_strndup(rule->out, strlen(rule->out) - rest);
}

// What most of the names that start with `prefix` make of it, or NULL if they do not agree.
static char *rename_prefix(const RuleTable *rules, const char *prefix) {
    g_autoptr(GHashTable) votes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *leader = NULL;
    unsigned voters = 0, most = 0;
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        if (!g_str_has_prefix(rule->in, prefix) || rules_find(rules, rule->in) != rule)
            continue;
        voters++;
        char *mapped = map_prefix(rule, prefix);
        if (!mapped)
            continue;
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(votes, mapped)) + 1;
        if (count > most) {
            most = count;
            g_free(leader);
            leader = g_strdup(mapped);
        }
        g_hash_table_insert(votes, mapped, GUINT_TO_POINTER(count));
    }
    return 2 * most > voters && strcmp(leader, prefix) != 0 ? g_steal_pointer(&leader) : NULL;
}

static gboolean key_has_prefix(void *key, void *value G_GNUC_UNUSED, void *prefix) {
    return g_str_has_prefix(key, prefix);
}

static bool renames_all_pasted(const Rewrite *rewrite, const char *prefix, const char *renamed) {
    const GArray *pasted = rewrite->references->pasted;
    for (unsigned i = 0; i < pasted->len; i++) {
        const Rule *rule = g_array_index(pasted, PastedName, i).rule;
        if (!g_str_has_prefix(rule->in, prefix))
            continue;
        g_autofree char *mapped = map_prefix(rule, prefix);
        if (g_strcmp0(mapped, renamed) != 0)
            return false;
    }
    return !g_hash_table_find(rewrite->references->pasted_by_others, key_has_prefix,
                              (char *)prefix);
}

static void rewrite_paste_prefix(Rewrite *rewrite, const Token *token, const char *prefix) {
    // Shorter ones, such as `C`, start too many names that are not CUDA's.
    enum { SHORTEST_VENDOR_PREFIX = 4 };
    if (strlen(prefix) < SHORTEST_VENDOR_PREFIX || macro_is_parameter(token))
        return;
    g_autofree char *renamed = rename_prefix(rewrite->unit->rules, prefix);
    if (!renamed || !renames_all_pasted(rewrite, prefix, renamed))
        return;
    edits_replace(rewrite->migration->edits, token->range, renamed);
    strings_add_once(rewrite->prefixes, prefix);
}

static void rewrite_pasted_names(Rewrite *rewrite) {
    const GArray *pasted = rewrite->references->pasted;
    for (unsigned i = 0; i < pasted->len; i++) {
        PastedName name = g_array_index(pasted, PastedName, i);
        if (!name.use.file || name.rule->kind == RULE_DISABLE)
            continue;
        g_autofree char *macro = token_copy(token_at(name.use));
        if (g_hash_table_contains(rewrite->unit->stand_ins, macro))
            continue;
        bool renamed = false;
        for (unsigned j = 0; j < rewrite->prefixes->len; j++)
            renamed |= g_str_has_prefix(name.rule->in, rewrite->prefixes->pdata[j]);
        if (renamed)
            rewrite_note_use(rewrite, name.rule, name.use);
        else
            define_alias(rewrite, name.rule, name.use);
    }
}

// For a name that the tree does not show. A rule may name `scope::name`. Moves `*first` back over
// the scopes that the rule names.
static const Rule *find_rule(const RuleTable *rules, const Token **first, const char *name) {
    const Rule *rule = rules_find(rules, name);
    g_autoptr(GString) qualified = g_string_new(name);
    for (const Token *scope = *first;
         token_is(scope - 1, "::") && scope[-2].kind == TOKEN_IDENTIFIER;) {
        scope -= 2;
        g_autofree char *scope_name = token_copy(scope);
        g_string_prepend(g_string_prepend(qualified, "::"), scope_name);
        const Rule *longer = rules_find(rules, qualified->str);
        if (longer) {
            rule = longer;
            *first = scope;
        }
    }
    return rule;
}

const Rule *rewrite_rule_at(const Rewrite *rewrite, const Token *token, const Token **first) {
    const Site *site = g_hash_table_lookup(rewrite->references->sites, token);
    *first = site && site->rule ? subject_first_token(site->rule, token) : token;
    if (site)
        return site->means_other || site->is_undecided ? NULL : site->rule;
    g_autofree char *name = token_copy(token);
    const Rule *rule = find_rule(rewrite->unit->rules, first, name);
    bool is_member = token_is(token - 1, ".") || token_is(token - 1, "->");
    return rule && !is_member && !macro_is_parameter(token) &&
                   !g_hash_table_contains(rewrite->references->contested, name)
               ? rule
               : NULL;
}

bool rewrite_is_call(const Rule *rule) {
    return strchr(rule->out, '$') || (rule->kind == RULE_API && strchr(rule->out, '('));
}

static void refuse_two_meanings(Rewrite *rewrite, const Token *token, const char *name) {
    const Site *site = g_hash_table_lookup(rewrite->references->sites, token);
    SourceLocation location = source_begin(token->range);
    if (site && site->is_undecided) {
        migration_add_use(rewrite->migration, location, name, false);
        migration_refuse(rewrite->migration, location, "rule-mismatch",
                         "this may call a '%s' that has a rule, or one that has none; write its "
                         "namespace before it",
                         name);
    } else if (site && site->rule && site->rule->kind != RULE_DISABLE && site->means_other) {
        migration_refuse(rewrite->migration, location, "macro-conflict",
                         "'%s' is CUDA's in one expansion of this macro and yours in another; "
                         "rename yours",
                         name);
    }
}

static void rewrite_name(Rewrite *rewrite, const Token *token, const char *name) {
    refuse_two_meanings(rewrite, token, name);
    const Token *first;
    const Rule *rule = rewrite_rule_at(rewrite, token, &first);
    if (!rule || rule->kind == RULE_DISABLE)
        return;
    SourceLocation location = source_begin(first->range);
    ArgumentUses uses = macro_argument_uses(rewrite->macros, token, rule->kind == RULE_MACRO);
    if (uses.as_spelling) {
        if (uses.as_code)
            define_alias(rewrite, rule, location);
        return;
    }
    if (!rewrite_call_suits(rewrite, rule, token))
        return;
    rewrite_note_use(rewrite, rule, location);
    if (rewrite_is_call(rule))
        rewrite_call(rewrite, rule, first, token);
    else if (strcmp(rule->in, rule->out) != 0)
        edits_replace(rewrite->migration->edits,
                      (SourceRange){location.file, location.offset, token->range.end}, rule->out);
}

static bool is_in_message(const Token *token) {
    const Token *hash = token->in_directive ? token_line_first(token) : NULL;
    return hash &&
           (token_starts_directive(hash, "error") || token_starts_directive(hash, "warning"));
}

void rewrite_names(Rewrite *rewrite) {
    for (unsigned i = 0; i < rewrite->tokens->len; i++) {
        const Token *token = rewrite->tokens->pdata[i];
        if (token->kind != TOKEN_IDENTIFIER || token_is(token - 1, "##") || is_in_message(token))
            continue;
        g_autofree char *name = token_copy(token);
        if (token_is(token + 1, "##"))
            rewrite_paste_prefix(rewrite, token, name);
        else
            rewrite_name(rewrite, token, name);
    }
    rewrite_pasted_names(rewrite);
}
