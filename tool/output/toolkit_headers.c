// One file holds all the macros, and every header ends by including it. A name is defined only once
// the runtime header that has it was read, so a file keeps the names of libraries it does not use.
#include "output/toolkit_headers.h"

#include "base/paths.h"
#include "base/strings.h"
#include "base/tokens.h"
#include "output/files.h"

#define NAMES_HEADER "cutover_cuda_names.h"

// A few fragments have no guard, and no name of their own either.
static char *guard_of(const SourceFile *header) {
    for (const Token *token = tokens_of(header); token->kind != TOKEN_END; token++) {
        g_autofree char *name =
            token_starts_directive(token, "ifndef") ? token_copy(token + 2) : NULL;
        if (name && g_str_has_prefix(name, "CUTOVER_"))
            return g_steal_pointer(&name);
    }
    return NULL;
}

static bool is_renaming(const RuleTable *rules, const Rule *rule) {
    return rule->out && rules_find(rules, rule->in) == rule && !g_str_equal(rule->in, rule->out);
}

// Adds the X of each `typedef struct X *`.
static void add_handle_tags(GHashTable *tags, const SourceFile *header) {
    for (const Token *token = tokens_of(header); token->kind != TOKEN_END; token++)
        if (token_is(token, "typedef") && token_is(token + 1, "struct") &&
            token[2].kind != TOKEN_END && token_is(token + 3, "*"))
            g_hash_table_add(tags, token_copy(token + 2));
}

typedef struct Names {
    GString *text, *tags_text;
    GHashTable *tags;     // Of the runtime's handles.
    GHashTable *reversed; // From such a tag to the rule whose In it is given.
} Names;

static void append_name(const Names *names, const Rule *rule) {
    if (g_hash_table_contains(names->tags, rule->out) &&
        !g_hash_table_contains(names->reversed, rule->out)) {
        g_hash_table_insert(names->reversed, (char *)rule->out, (Rule *)rule);
        g_string_append_printf(names->tags_text, "#define %s %s\n", rule->out, rule->in);
    }
    if (g_hash_table_lookup(names->reversed, rule->out) != rule)
        g_string_append_printf(names->text, "#define %s %s\n", rule->in, rule->out);
}

static void append_names_of(const Names *names, const SourceFile *header, const RuleTable *rules) {
    GString *text = names->text;
    g_autofree char *guard = guard_of(header);
    if (!guard)
        return;
    g_autoptr(GHashTable) words = string_set_create();
    for (const Token *token = tokens_of(header); token->kind != TOKEN_END; token++)
        g_hash_table_add(words, token_copy(token));
    g_string_append_printf(text, "\n#if defined(%s) && !defined(%s_NAMED)\n#define %s_NAMED\n",
                           guard, guard, guard);
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        if (rule->kind != RULE_MACRO && is_renaming(rules, rule) &&
            g_hash_table_contains(words, rule->out))
            append_name(names, rule);
    }
    g_string_append(text, "#endif\n");
}

// Code tests these with #ifdef, so each is defined just where its counterpart is.
static void append_macros(GString *text, const RuleTable *rules) {
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        if (rule->kind == RULE_MACRO && is_renaming(rules, rule) && !rule->from_user)
            g_string_append_printf(text,
                                   "\n#if defined(%s) && !defined(%s)\n#define %s %s\n#endif\n",
                                   rule->out, rule->in, rule->in, rule->out);
    }
}

static bool write_names(const char *folder, const char *runtime, const RuleTable *rules,
                        GError **error) {
    g_autoptr(Sources) sources = sources_create();
    g_autoptr(GPtrArray) paths = path_list(runtime, ".h", error);
    g_autoptr(GString) text = g_string_new("#pragma GCC system_header\n");
    g_autoptr(GString) tags_text = g_string_new(NULL);
    g_autoptr(GHashTable) tags = string_set_create(),
                          reversed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    for (unsigned i = 0; paths && i < paths->len; i++) {
        const SourceFile *header = sources_load(sources, paths->pdata[i], error);
        if (!header)
            return false;
        add_handle_tags(tags, header);
        g_ptr_array_add(headers, (SourceFile *)header);
    }
    for (unsigned i = 0; i < headers->len; i++)
        append_names_of(&(Names){text, tags_text, tags, reversed}, headers->pdata[i], rules);
    append_macros(text, rules);
    return paths && file_update(folder, NAMES_HEADER, text->str, PLAIN_FILE_MODE, error) &&
           file_update(folder, TOOLKIT_TAGS_HEADER, tags_text->str, PLAIN_FILE_MODE, error);
}

static bool write_header(const char *folder, const Rule *rule, GError **error) {
    g_autoptr(GString) text = g_string_new("#pragma GCC system_header\n");
    if (*rule->out)
        g_string_append_printf(text,
                               "#include <" TOOLKIT_TAGS_HEADER
                               ">\n#include <%s>\n#include <" NAMES_HEADER ">\n",
                               rule->out);
    return file_update(folder, rule->in, text->str, PLAIN_FILE_MODE, error);
}

bool toolkit_headers_write(const char *folder, const RuleTable *rules, GError **error) {
    g_autofree char *runtime = path_installed("include/cutover");
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        if (rules_find_header(rules, rule->in) == rule && !rule->from_user &&
            !write_header(folder, rule, error))
            return false;
    }
    return file_update_link(folder, "cutover", runtime, error) &&
           file_update_link(folder, "thrust", "cutover/systems/thrust", error) &&
           write_names(folder, runtime, rules, error);
}
