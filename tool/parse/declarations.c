// Runs the rules backwards over the runtime's headers. Lines keep their numbers, so a message about
// a generated header also points into the real one.
#include "parse/declarations.h"

#include "base/paths.h"
#include "base/tokens.h"

#include <string.h>

// Maps each Out to the rules that give it. The first is the one declared.
static GHashTable *invert_rules(const RuleTable *rules) {
    GHashTable *inverse =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        Rule *rule = all->pdata[i];
        if (!rule->out || rules_find(rules, rule->in) != rule)
            continue;
        if (!g_hash_table_contains(inverse, rule->out))
            g_hash_table_insert(inverse, (char *)rule->out, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(inverse, rule->out), rule);
    }
    return inverse;
}

// A name with no vendor in it, such as size_t, keeps its own declaration.
static const char *declared_name(const GPtrArray *rules) {
    const Rule *first = rules->pdata[0];
    g_autofree char *out = g_ascii_strdown(first->out, -1);
    return strstr(out, "cto") || strstr(out, "cutover") ? first->in : first->out;
}

static void append_aliases(GString *aliases, const GPtrArray *rules) {
    const char *declared = declared_name(rules);
    for (unsigned i = 0; i < rules->len; i++) {
        const Rule *rule = rules->pdata[i];
        g_autofree char *line = g_strdup_printf("#define %s %s\n", rule->in, declared);
        if (strcmp(rule->in, declared) != 0 && !strstr(aliases->str, line))
            g_string_append(aliases, line);
    }
}

static GString *reverse_header(const SourceFile *header, GHashTable *inverse) {
    GString *text = g_string_new(NULL);
    g_autoptr(GString) aliases = g_string_new(NULL);
    unsigned copied = 0;
    for (const Token *token = tokens_of(header); token->kind != TOKEN_END; token++) {
        g_autofree char *name = token_copy(token);
        const GPtrArray *rules = g_hash_table_lookup(inverse, name);
        if (!rules)
            continue;
        g_string_append_len(text, header->text + copied, token->range.begin - copied);
        g_string_append(text, declared_name(rules));
        copied = token->range.end;
        append_aliases(aliases, rules);
    }
    g_string_append(text, header->text + copied);
    return g_string_append(text, aliases->str);
}

static GString *cuda_header(const Rule *rule) {
    GString *text = g_string_new("#pragma once\n");
    if (*rule->out)
        g_string_append_printf(text, "#include <%s>\n", rule->out);
    const Data *declarations = data_get(rule->item, "Declarations");
    for (unsigned i = 0; i < data_count(declarations); i++)
        g_string_append_printf(text, "#ifdef __CUDA__\n#include <%s>\n#endif\n",
                               data_at(declarations, i)->text);
    return text;
}

GHashTable *declarations_generate(const RuleTable *rules, const char *runtime_headers,
                                  GError **error) {
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) inverse = invert_rules(rules);
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        if (rules_find_header(rules, rule->in) == rule)
            g_hash_table_insert(texts, g_strdup(rule->in), g_string_free(cuda_header(rule), false));
    }
    g_autoptr(Sources) sources = sources_create();
    g_autoptr(GPtrArray) paths = path_list(runtime_headers, ".h", error);
    for (unsigned i = 0; paths && i < paths->len; i++) {
        const SourceFile *header = sources_load(sources, paths->pdata[i], error);
        if (!header)
            return NULL;
        g_hash_table_insert(texts, g_build_filename("cutover", path_name(header->path), NULL),
                            g_string_free(reverse_header(header, inverse), false));
    }
    return paths ? g_steal_pointer(&texts) : NULL;
}
