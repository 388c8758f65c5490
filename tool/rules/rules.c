// Reads rule files into a table. A malformed item stops the load, with its file, line and cause.
#include "rules/rules.h"

#include "base/paths.h"

#include <fnmatch.h>
#include <string.h>

struct RuleTable {
    GPtrArray *files; // Of Data.
    GPtrArray *rules;
    GStringChunk *strings;
    GHashTable *names, *headers;
    GPtrArray *patterns;
};

typedef struct KindFormat {
    const char *name;
    bool needs_out;
    const char *own_keys; // Between spaces. NULL admits any key.
} KindFormat;

// SYCLomatic's RuleAttributes, Attributes and EnumName are read and unused.
static const KindFormat kind_formats[] = {
    [RULE_API] = {"API", true, " RuleAttributes Attributes APIRestrictCondition "},
    [RULE_TYPE] = {"Type", true, " RuleAttributes Attributes "},
    [RULE_ENUM] = {"Enum", true, " EnumName "},
    [RULE_MACRO] = {"Macro", true, " "},
    [RULE_CLASS] = {"Class", true, " Fields Methods "},
    [RULE_HEADER] = {"Header", true, " Prefix Postfix Declarations "},
    [RULE_DISABLE] = {"DisableAPIMigration", false, " "},
    [RULE_INTRINSIC] = {"Intrinsic", false, NULL},
    [RULE_UNSUPPORTED] = {"Unsupported", false,
                          " Library Package Macros Headers Status Defines Handles Options "},
    [RULE_EXTENSION] = {"Extension", false, " "},
};

static const char common_keys[] =
    " Rule Kind Priority In Out Names Includes Note Notes Warning Warnings ";

RuleTable *rules_create(void) {
    RuleTable *table = g_new(RuleTable, 1);
    table->files = g_ptr_array_new_with_free_func((GDestroyNotify)data_destroy);
    table->rules = g_ptr_array_new_with_free_func(g_free);
    table->strings = g_string_chunk_new(1 << 16);
    table->names = g_hash_table_new(g_str_hash, g_str_equal);
    table->headers = g_hash_table_new(g_str_hash, g_str_equal);
    table->patterns = g_ptr_array_new();
    return table;
}

void rules_destroy(RuleTable *table) {
    g_ptr_array_unref(table->patterns);
    g_hash_table_unref(table->headers);
    g_hash_table_unref(table->names);
    g_string_chunk_free(table->strings);
    g_ptr_array_unref(table->rules);
    g_ptr_array_unref(table->files);
    g_free(table);
}

// The * of "$*", which is all of a call's arguments, is not a member's place.
static char *fill_in_member(const char *pattern, const char *member) {
    GString *text = g_string_new(NULL);
    for (const char *cursor = pattern; *cursor; cursor++)
        if (member && *cursor == '*' && (cursor == pattern || cursor[-1] != '$'))
            g_string_append(text, member);
        else
            g_string_append_c(text, *cursor);
    return g_string_free(text, false);
}

char *rule_text(const Rule *rule, const char *key) {
    const char *pattern = data_text(rule->item, key);
    return pattern ? fill_in_member(pattern, rule->member) : NULL;
}

const char *rule_kind_name(RuleKind kind) { return kind_formats[kind].name; }

static bool is_pattern_kind(RuleKind kind) {
    return kind == RULE_UNSUPPORTED || kind == RULE_EXTENSION;
}

static bool read_kind(const Data *item, RuleKind *kind, GError **error) {
    const char *name = data_text(item, "Kind");
    if (!name)
        return data_refuse(item, error, "the rule has no Kind");
    for (*kind = 0; *kind < G_N_ELEMENTS(kind_formats); ++*kind)
        if (strcmp(kind_formats[*kind].name, name) == 0)
            return true;
    return data_refuse(data_get(item, "Kind"), error,
                       "rules of kind '%s' are not supported; use API, Macro, Header, Type, Class, "
                       "Enum or DisableAPIMigration",
                       name);
}

static bool read_priority(const Data *item, RulePriority *priority, GError **error) {
    static const char *const names[] = {"Fallback", "Default", "Takeover"};
    const Data *given = data_get(item, "Priority");
    for (*priority = 0; *priority < G_N_ELEMENTS(names); ++*priority)
        if (g_strcmp0(names[*priority], given ? given->text : "Default") == 0)
            return true;
    return data_refuse(given, error, "Priority must be Takeover, Default or Fallback");
}

static bool is_among(const char *key, const char *keys) {
    g_autofree char *padded = g_strconcat(" ", key, " ", NULL);
    return strstr(keys, padded) != NULL;
}

static bool check_members(const Data *members, GError **error) {
    for (unsigned i = 0; i < data_count(members); i++) {
        const Data *member = data_at(members, i);
        bool has_accessors = data_text(member, "OutGetter") && data_text(member, "OutSetter");
        if (!data_text(member, "In") || !(data_text(member, "Out") || has_accessors))
            return data_refuse(member, error, "each of %s needs In and Out", members->key);
    }
    return true;
}

static bool check_shape(const Data *value, RuleKind kind, GError **error) {
    if (is_among(value->key, " Fields Methods "))
        return check_members(value, error);
    bool is_map = is_among(value->key, " Notes Warnings ");
    bool is_list = is_among(value->key, " Names Includes Declarations ") ||
                   (is_pattern_kind(kind) && strcmp(value->key, "In") == 0);
    if (is_map && value->kind != DATA_MAP)
        return data_refuse(value, error, "%s must map names to text", value->key);
    if (!is_map && !is_list && is_among(value->key, common_keys) && value->kind != DATA_TEXT)
        return data_refuse(value, error, "%s must be text", value->key);
    for (unsigned i = 0; (is_map || is_list) && i < data_count(value); i++)
        if (!data_at(value, i)->text)
            return data_refuse(data_at(value, i), error, "%s must hold only text", value->key);
    return true;
}

static bool check_keys(const Data *item, RuleKind kind, GError **error) {
    const KindFormat *format = &kind_formats[kind];
    for (unsigned i = 0; i < data_count(item); i++) {
        const Data *value = data_at(item, i);
        if (format->own_keys && !is_among(value->key, common_keys) &&
            !is_among(value->key, format->own_keys))
            return data_refuse(value, error, "'%s' is not a key of %s rules", value->key,
                               format->name);
        if (!check_shape(value, kind, error))
            return false;
    }
    const char *in = data_text(item, "In");
    if ((!data_get(item, "In") && !data_get(item, "Names")) || (in && !*in))
        return data_refuse(item, error, "the rule has no In");
    const char *out = data_text(item, "Out");
    bool may_vanish = kind == RULE_HEADER || kind == RULE_MACRO;
    if (format->needs_out && (!out || (!*out && !may_vanish)))
        return data_refuse(item, error, "the rule has no Out");
    if (in && data_get(item, "Names") && !strchr(in, '*'))
        return data_refuse(data_get(item, "In"), error, "In needs a * for Names to fill");
    if (in && !data_get(item, "Names") && format->needs_out && strchr(in, '*'))
        return data_refuse(data_get(item, "In"), error, "In has a *, so the rule needs Names");
    return true;
}

static bool claim_name(GHashTable *owners, Rule *rule, GError **error) {
    const Rule *rival = g_hash_table_lookup(owners, rule->in);
    int lead = !rival                              ? 1
               : rule->priority != rival->priority ? (int)rule->priority - (int)rival->priority
                                                   : rule->from_user - rival->from_user;
    if (lead > 0)
        g_hash_table_insert(owners, (char *)rule->in, rule);
    if (lead == 0 && g_strcmp0(rule->out, rival->out) != 0)
        return data_refuse(rule->item, error,
                           "'%s' already has the rule '%s' at %s:%u; give one a higher Priority",
                           rule->in, rival->id, rival->item->path, rival->item->line);
    return true;
}

static bool index_rule(RuleTable *table, Rule *rule, GError **error) {
    if (is_pattern_kind(rule->kind)) {
        g_ptr_array_add(table->patterns, rule);
        return true;
    }
    // Overloads may each have an Intrinsic rule, and intrinsic.c has its own table of them.
    return rule->kind == RULE_INTRINSIC ||
           claim_name(rule->kind == RULE_HEADER ? table->headers : table->names, rule, error);
}

static const char *keep_filled(RuleTable *table, const char *pattern, const char *member) {
    g_autofree char *text = pattern ? fill_in_member(pattern, member) : NULL;
    return text ? g_string_chunk_insert(table->strings, text) : NULL;
}

static const char *member_text(const Data *item, const char *member, const char *by_member_key,
                               const char *shared_key) {
    const char *own = member ? data_text(data_get(item, by_member_key), member) : NULL;
    return own ? own : data_text(item, shared_key);
}

static bool add_rule(RuleTable *table, const Rule *model, const char *in, const char *member,
                     GError **error) {
    Rule *rule = g_memdup2(model, sizeof *model);
    rule->member = member;
    rule->in = keep_filled(table, in, member);
    rule->out = keep_filled(table, data_text(rule->item, "Out"), member);
    rule->note = member_text(rule->item, member, "Notes", "Note");
    rule->warning = member_text(rule->item, member, "Warnings", "Warning");
    g_ptr_array_add(table->rules, rule);
    return index_rule(table, rule, error);
}

static bool read_item(RuleTable *table, const Data *item, bool from_user, GError **error) {
    if (data_get(item, "Version"))
        return g_strcmp0(data_text(item, "Version"), "1") == 0 ||
               data_refuse(item, error, "this Cutover reads version 1 of the rule format only");
    Rule model = {.id = data_text(item, "Rule"), .from_user = from_user, .item = item};
    if (!model.id)
        return data_refuse(item, error, "each item needs a name, as in '- Rule: my-rule'");
    if (!read_kind(item, &model.kind, error) || !read_priority(item, &model.priority, error) ||
        !check_keys(item, model.kind, error))
        return false;
    const Data *names = data_get(item, "Names"), *in = data_get(item, "In");
    for (unsigned i = 0; i < (in ? data_count(in) : 1); i++) {
        const char *pattern = in ? data_at(in, i)->text : "*";
        for (unsigned j = 0; j < (names ? data_count(names) : 1); j++)
            if (!add_rule(table, &model, pattern, names ? data_at(names, j)->text : NULL, error))
                return false;
    }
    return true;
}

bool rules_load_file(RuleTable *table, const char *path, bool from_user, GError **error) {
    Data *file = data_load(path, error);
    if (!file)
        return false;
    g_ptr_array_add(table->files, file);
    if (file->kind != DATA_LIST)
        return data_refuse(file, error, "a rule file is a list, whose items start with '- Rule:'");
    for (unsigned i = 0; i < data_count(file); i++)
        if (!read_item(table, data_at(file, i), from_user, error))
            return false;
    return true;
}

bool rules_load_folder(RuleTable *table, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = path_list(folder, ".yaml", error);
    for (unsigned i = 0; paths && i < paths->len; i++)
        if (!rules_load_file(table, paths->pdata[i], false, error))
            return false;
    return paths != NULL;
}

const Rule *rules_find(const RuleTable *table, const char *name) {
    return g_hash_table_lookup(table->names, name);
}

const Rule *rules_find_header(const RuleTable *table, const char *header) {
    return g_hash_table_lookup(table->headers, header);
}

const Rule *rules_match(const RuleTable *table, RuleKind kind, const char *name) {
    const Rule *best = NULL;
    for (unsigned i = 0; i < table->patterns->len; i++) {
        const Rule *rule = table->patterns->pdata[i];
        if (rule->kind == kind && (!best || strlen(rule->in) > strlen(best->in)) &&
            fnmatch(rule->in, name, 0) == 0)
            best = rule;
    }
    return best;
}

const GPtrArray *rules_all(const RuleTable *table) { return table->rules; }
