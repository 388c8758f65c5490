// `cutover query`: prints the rule for a name or a header, or the meaning of a diagnostic.
// A name with * in it lists all that match, as tab-separated rows.
#include "base/paths.h"
#include "base/strings.h"
#include "cli/commands.h"
#include "cli/session.h"

#include <string.h>

// A text, a list of texts, or a pair of In and Out.
static void print_item(const Data *item) {
    const char *in = data_text(item, "In"), *out = data_text(item, "Out");
    if (item->kind != DATA_LIST) {
        printf("%s%s%s",
               item->text ? item->text
               : in       ? in
                          : "...",
               out ? " -> " : "", out ? out : "");
        return;
    }
    putchar('(');
    for (unsigned i = 0; i < data_count(item); i++) {
        fputs(i ? ", " : "", stdout);
        print_item(data_at(item, i));
    }
    putchar(')');
}

static void print_value(const Rule *rule, const Data *value) {
    g_autofree char *text = rule_text(rule, value->key);
    printf("  %s:%s%s", value->key, text ? " " : "", text ? text : "");
    for (unsigned i = 0; !text && i < data_count(value); i++) {
        fputs(i ? ", " : " ", stdout);
        print_item(data_at(value, i));
    }
    putchar('\n');
}

static void print_rule(const Rule *rule) {
    g_autofree char *path = path_for_display(rule->item->path);
    printf("# %s:%u\n- Rule: %s\n  Kind: %s\n  In: %s\n", rule->from_user ? path : path_name(path),
           rule->item->line, rule->id, rule_kind_name(rule->kind), rule->in);
    for (unsigned i = 0; i < data_count(rule->item); i++) {
        const Data *value = data_at(rule->item, i);
        if (!string_is_any(value->key, "Rule", "Kind", "In", "Names", "Note", "Notes", "Warning",
                           "Warnings", "Declarations"))
            print_value(rule, value);
    }
    if (rule->note)
        printf("  Note: %s\n", rule->note);
    if (rule->warning)
        printf("  Warning: %s\n", rule->warning);
}

static bool print_rules(const RuleTable *rules, const char *name) {
    bool found = false;
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        bool applies = rule->kind == RULE_INTRINSIC || rules_find(rules, rule->in) == rule ||
                       rules_find_header(rules, rule->in) == rule;
        if (applies && (strcmp(rule->in, name) == 0 || g_strcmp0(rule->out, name) == 0)) {
            print_rule(rule);
            found = true;
        }
    }
    return found;
}

static void print_field(const char *text, char ending) {
    g_autofree char *field = g_strchomp(g_strdelimit(g_strdup(text ? text : ""), "\t\n", ' '));
    printf("%s%c", field, ending);
}

static void print_row(const Data *item, const char *kind, const char *name, const char *result,
                      const char *note) {
    printf("%s\t%s\t", path_name(item->path), kind);
    print_field(name, '\t');
    print_field(result, '\t');
    print_field(note, '\n');
}

static bool print_diagnostics(const Data *catalogue, const char *pattern) {
    bool found = false;
    for (unsigned i = 0; i < data_count(catalogue); i++) {
        const Data *entry = data_at(catalogue, i);
        const char *name = data_text(entry, "Name");
        const char *meaning = data_text(entry, "Meaning"), *remedy = data_text(entry, "Remedy");
        if (!name || !g_pattern_match_simple(pattern, name))
            continue;
        if (strchr(pattern, '*'))
            print_row(entry, "Diagnostic", name, meaning, remedy);
        else
            printf("[%s]\n%s\n\n%s\n", name, meaning, remedy);
        found = true;
    }
    return found;
}

static bool list_rules(const RuleTable *rules, const char *pattern) {
    bool found = false;
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        if (!g_pattern_match_simple(pattern, rule->in))
            continue;
        print_row(rule->item, rule_kind_name(rule->kind), rule->in,
                  rule->out ? rule->out : data_text(rule->item, "Library"),
                  rule->note ? rule->note : rule->warning);
        found = true;
    }
    return found;
}

static void explain_absence(const RuleTable *rules, const char *name) {
    const Rule *unsupported = rules_match(rules, RULE_UNSUPPORTED, name);
    const char *library = unsupported ? data_text(unsupported->item, "Library") : NULL;
    if (library)
        fprintf(stderr, "'%s' is part of %s, which Cutover does not migrate\n", name, library);
    else
        fprintf(stderr, "there is no rule or diagnostic called '%s'\n", name);
    if (unsupported && unsupported->note)
        fprintf(stderr, "what to do: %s\n", unsupported->note);
    else if (!unsupported)
        fputs("many functions that kernels call need none; `cutover analyze` tells\n", stderr);
}

int command_query(const Options *options, GError **error) {
    const char *name = options->compiler->inputs->pdata[0];
    g_autoptr(RuleTable) rules = session_load_rules(options, error);
    g_autofree char *folder = path_installed("share/cutover/diagnostics");
    g_autoptr(GPtrArray) paths = rules ? path_list(folder, ".yaml", error) : NULL;
    if (!paths)
        return EXIT_WRONG_USE;
    bool found = strchr(name, '*') ? list_rules(rules, name) : print_rules(rules, name);
    for (unsigned i = 0; i < paths->len; i++) {
        g_autoptr(Data) catalogue = data_load(paths->pdata[i], error);
        if (!catalogue)
            return EXIT_WRONG_USE;
        found |= print_diagnostics(catalogue, name);
    }
    if (found)
        return EXIT_MIGRATED;
    explain_absence(rules, name);
    return EXIT_NEEDS_HAND_WORK;
}
