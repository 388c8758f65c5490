/* The Intrinsic items of a rule table enter, and an index by name and parameters leaves. Every
 * item is checked as it is read, so that a printer can trust each spelling that it is given. */
#include "rules/intrinsic.h"

#include <string.h>

typedef struct {
    Intrinsic intrinsic;
    const Rule *rule;
} Entry;

struct IntrinsicTable {
    GHashTable *entries; /* "name" or "name(parameters)" to Entry */
    GPtrArray *memory;   /* the entries, their strings and their lists */
};

static const char *const spelling_keys[TARGET_COUNT] = {"OpenCL", "C"};
static const char *const include_keys[TARGET_COUNT] = {"OpenCLIncludes", "CIncludes"};
static const char *const effect_names[] = {"pure",   "uniform", "thread",
                                           "memory", "barrier", "warp"};
static const char *const known_keys[] = {
    "Rule",      "Kind",       "In",       "Names",    "Priority",  "Note",     "Notes",
    "Aliases",   "Parameters", "Spelling", "OpenCL",   "C",         "Includes", "OpenCLIncludes",
    "CIncludes", "Effect",     "FastMath", "Operands", "Emulation", NULL};

static void *keep(IntrinsicTable *table, void *memory) {
    g_ptr_array_add(table->memory, memory);
    return memory;
}

static bool check_keys(const Data *item, GError **error) {
    for (unsigned i = 0; i < data_count(item); i++) {
        const Data *value = data_at(item, i);
        if (!g_strv_contains(known_keys, value->key))
            return data_refuse(value, error, "an Intrinsic rule has no key '%s'", value->key);
    }
    return true;
}

/* An argument that stood twice would have its side effects twice. */
static bool check_spelling(const Data *item, const char *spelling, GError **error) {
    unsigned used = 0;
    for (const char *at = strchr(spelling, '$'); at; at = strchr(at + 1, '$')) {
        if (at[1] >= '1' && at[1] <= '9') {
            unsigned argument = 1u << (at[1] - '0');
            if (used & argument)
                return data_refuse(item, error, "'%s' uses $%c twice", spelling, at[1]);
            used |= argument;
        } else if (at[1] != '*' && !g_str_has_prefix(at, "$type")) {
            return data_refuse(item, error, "in '%s', $ must be followed by 1 to 9, * or type",
                               spelling);
        }
    }
    return true;
}

static bool read_effect(const Data *item, IntrinsicEffect *effect, GError **error) {
    const char *name = data_text(item, "Effect");
    for (size_t i = 0; name && i < G_N_ELEMENTS(effect_names); i++)
        if (g_str_equal(name, effect_names[i])) {
            *effect = (IntrinsicEffect)i;
            return true;
        }
    return data_refuse(item, error,
                       "Effect must be pure, uniform, thread, memory, barrier or warp");
}

static bool collect_texts(const Data *list, GPtrArray *texts, GError **error) {
    for (unsigned i = 0; i < data_count(list); i++) {
        const Data *element = data_at(list, i);
        if (element->kind != DATA_TEXT)
            return data_refuse(element, error, "expected a name here");
        g_ptr_array_add(texts, element->text);
    }
    return true;
}

static bool read_target(IntrinsicTable *table, Entry *entry, Target target, GError **error) {
    const Data *item = entry->rule->item;
    const char *key = data_get(item, spelling_keys[target]) ? spelling_keys[target] : "Spelling";
    const char *spelling = keep(table, rule_text(entry->rule, key));
    g_autoptr(GPtrArray) includes = g_ptr_array_new();
    if ((spelling && !check_spelling(item, spelling, error)) ||
        !collect_texts(data_get(item, "Includes"), includes, error) ||
        !collect_texts(data_get(item, include_keys[target]), includes, error))
        return false;
    g_ptr_array_add(includes, NULL);
    entry->intrinsic.spellings[target] = spelling;
    entry->intrinsic.emulations[target] = keep(table, rule_text(entry->rule, "Emulation"));
    entry->intrinsic.includes[target] = keep(table, g_ptr_array_steal(includes, NULL));
    return true;
}

static const char *const *read_operands(IntrinsicTable *table, const Rule *rule) {
    g_autofree char *text = rule_text(rule, "Operands");
    if (!text || !*text)
        return NULL;
    char **types = keep(table, g_strsplit(text, " ", 0));
    for (char **type = types; *type; type++)
        keep(table, *type);
    return (const char *const *)types;
}

static Entry *read_entry(IntrinsicTable *table, const Rule *rule, GError **error) {
    Entry *entry = keep(table, g_new0(Entry, 1));
    Intrinsic *intrinsic = &entry->intrinsic;
    entry->rule = rule;
    intrinsic->name = rule->in;
    intrinsic->operands = read_operands(table, rule);
    if (!check_keys(rule->item, error) || !read_effect(rule->item, &intrinsic->effect, error))
        return NULL;
    for (Target target = 0; target < TARGET_COUNT; target++)
        if (!read_target(table, entry, target, error))
            return NULL;
    if (!intrinsic->spellings[TARGET_OPENCL] && !intrinsic->spellings[TARGET_C]) {
        data_refuse(rule->item, error, "an Intrinsic rule needs Spelling, OpenCL or C");
        return NULL;
    }
    return entry;
}

static bool outranks(const Rule *rule, const Rule *other) {
    return rule->priority != other->priority ? rule->priority > other->priority
                                             : rule->from_user >= other->from_user;
}

/* Takes `key`. */
static void insert(IntrinsicTable *table, char *key, Entry *entry) {
    const Entry *rival = g_hash_table_lookup(table->entries, keep(table, key));
    if (!rival || outranks(entry->rule, rival->rule))
        g_hash_table_insert(table->entries, key, entry);
}

static bool insert_overload(IntrinsicTable *table, const char *name, const Data *types,
                            Entry *entry, GError **error) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    if (!collect_texts(types, texts, error))
        return false;
    g_ptr_array_add(texts, NULL);
    g_autofree char *joined = g_strjoinv(", ", (char **)texts->pdata);
    insert(table, g_strdup_printf("%s(%s)", name, joined), entry);
    return true;
}

/* Parameters is one list of types, or a list of such lists. */
static bool insert_name(IntrinsicTable *table, const char *name, Entry *entry, GError **error) {
    const Data *parameters = data_get(entry->rule->item, "Parameters");
    if (!parameters) {
        insert(table, g_strdup(name), entry);
        return true;
    }
    if (data_count(parameters) == 0 || data_at(parameters, 0)->kind == DATA_TEXT)
        return insert_overload(table, name, parameters, entry, error);
    for (unsigned i = 0; i < data_count(parameters); i++)
        if (!insert_overload(table, name, data_at(parameters, i), entry, error))
            return false;
    return true;
}

static bool insert_names(IntrinsicTable *table, Entry *entry, GError **error) {
    const Rule *rule = entry->rule;
    g_autoptr(GPtrArray) aliases = g_ptr_array_new();
    if (!collect_texts(data_get(rule->item, "Aliases"), aliases, error))
        return false;
    for (unsigned i = 0; i < aliases->len; i++) {
        g_autoptr(GString) alias = g_string_new(aliases->pdata[i]);
        g_string_replace(alias, "*", rule->member ? rule->member : rule->in, 0);
        Entry *aliased = keep(table, g_memdup2(entry, sizeof *entry));
        aliased->intrinsic.alias = keep(table, g_strdup(alias->str));
        if (!insert_name(table, alias->str, aliased, error))
            return false;
    }
    return insert_name(table, rule->in, entry, error);
}

/* FastMath names a float function, so it applies to the overloads that take only floats. */
static void link_fast_math(IntrinsicTable *table) {
    GHashTableIter iterator;
    void *key, *value;
    g_hash_table_iter_init(&iterator, table->entries);
    while (g_hash_table_iter_next(&iterator, &key, &value)) {
        const Entry *entry = value;
        g_autofree char *name = rule_text(entry->rule, "FastMath");
        if (!name || !(g_str_has_suffix(key, "(float)") || g_str_has_suffix(key, "(float, float)")))
            continue;
        Entry *linked = keep(table, g_memdup2(entry, sizeof *entry));
        linked->intrinsic.fast_math = intrinsic_find(table, name, NULL);
        g_hash_table_iter_replace(&iterator, linked);
    }
}

IntrinsicTable *intrinsic_table_create(const RuleTable *rules, Target target, GError **error) {
    g_autoptr(IntrinsicTable) table = g_new(IntrinsicTable, 1);
    table->entries = g_hash_table_new(g_str_hash, g_str_equal);
    table->memory = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *all = rules_all(rules);
    for (unsigned i = 0; i < all->len; i++) {
        const Rule *rule = all->pdata[i];
        if (rule->kind != RULE_INTRINSIC)
            continue;
        Entry *entry = read_entry(table, rule, error);
        if (!entry || (entry->intrinsic.spellings[target] && !insert_names(table, entry, error)))
            return NULL;
    }
    link_fast_math(table);
    return g_steal_pointer(&table);
}

void intrinsic_table_destroy(IntrinsicTable *table) {
    if (!table)
        return;
    g_hash_table_unref(table->entries);
    g_ptr_array_unref(table->memory);
    g_free(table);
}

GList *intrinsic_table_keys(const IntrinsicTable *table) {
    return g_hash_table_get_keys(table->entries);
}

const Intrinsic *intrinsic_find(const IntrinsicTable *table, const char *name,
                                const char *parameters) {
    g_autofree char *overload = parameters ? g_strdup_printf("%s(%s)", name, parameters) : NULL;
    const Entry *entry = overload ? g_hash_table_lookup(table->entries, overload) : NULL;
    if (!entry)
        entry = g_hash_table_lookup(table->entries, name);
    return entry ? &entry->intrinsic : NULL;
}
