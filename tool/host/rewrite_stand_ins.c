// Writes the unit's stand-ins at the top of each file that names one, and warns of them. Each use
// still counts as one that was not migrated.
#include "host/rewrite.h"

#include "base/strings.h"
#include "parse/stand_ins.h"

#include <string.h>

// A definition that needs one of CUDA's names has it last.
static char *migrated_body(const Rewrite *rewrite, const StandIn *stand_in) {
    const char *word =
        stand_in->is_call ? data_text(stand_in->rule->item, "Status") : stand_in->body;
    const Rule *rule = rules_find(rewrite->unit->rules, word);
    GString *body = g_string_new(stand_in->body);
    if (rule && rule->out)
        g_string_replace(body, word, rule->out, 0);
    return g_string_free(body, false);
}

static void define(Rewrite *rewrite, const SourceFile *file, const char *name,
                   const StandIn *stand_in) {
    g_autofree char *body = migrated_body(rewrite, stand_in);
    g_autofree char *line =
        g_strdup_printf("#define %s%s %s\n", name, stand_in->is_call ? "(...)" : "", body);
    rewrite_insert_at_top(rewrite, file, STAND_INS_INCLUDE);
    rewrite_insert_at_top(rewrite, file, line);
}

static void note_use(Rewrite *rewrite, const char *name, const Rule *rule, SourceLocation location,
                     GHashTable *warned) {
    const char *library = data_text(rule->item, "Library");
    migration_add_use(rewrite->migration, location, name, false);
    if (rewrite->lacks_declarations || !string_set_add(warned, library ? library : name))
        return;
    if (library)
        diagnostics_report(
            rewrite->migration->diagnostics, SEVERITY_WARNING, location, "unsupported-library",
            "'%s' is part of %s, " NOT_MIGRATED ", so its calls fail when they run; %s", name,
            library, rewrite_advice(rule));
    else
        diagnostics_report(rewrite->migration->diagnostics, SEVERITY_WARNING, location, "no-rule",
                           "there is no rule for '%s', so it fails when it runs; %s", name,
                           rewrite_advice(rule));
}

void rewrite_stand_ins(Rewrite *rewrite) {
    const Unit *unit = rewrite->unit;
    g_autoptr(GHashTable) written = string_set_create(), warned = string_set_create();
    for (unsigned i = 0; g_hash_table_size(unit->stand_ins) > 0 && i < rewrite->tokens->len; i++) {
        const Token *token = rewrite->tokens->pdata[i];
        g_autofree char *name = token_copy(token);
        const StandIn *stand_in = g_hash_table_lookup(unit->stand_ins, name);
        if (!stand_in)
            continue;
        string_set_add(written, name);
        if (rewrite_is_dropped_argument(rewrite, source_begin(token->range)))
            continue;
        define(rewrite, token->range.file, name, stand_in);
        note_use(rewrite, name, stand_in->rule, source_begin(token->range), warned);
    }
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(unit->stand_ins), (GCompareFunc)strcmp);
    for (const GList *pasted = names; pasted; pasted = pasted->next) {
        const StandIn *stand_in = g_hash_table_lookup(unit->stand_ins, pasted->data);
        if (g_hash_table_contains(written, pasted->data))
            continue;
        define(rewrite, unit->file, pasted->data, stand_in);
        note_use(rewrite, pasted->data, stand_in->rule, (SourceLocation){unit->file, 0}, warned);
    }
}
