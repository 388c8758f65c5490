// A name gets a stand-in only where that cannot change a result in silence: a call fails loudly, a
// type or constant has its true definition, and anything opaque is no number.
#include "parse/stand_ins.h"

#include "base/strings.h"
#include "base/tokens.h"
#include "parse/cursor.h"

#include <fnmatch.h>

static void stand_in_destroy(StandIn *stand_in) {
    g_free(stand_in->body);
    g_free(stand_in);
}

GHashTable *stand_ins_create(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)stand_in_destroy);
}

static bool lists(const Rule *rule, const char *key, const char *name) {
    const Data *patterns = data_get(rule->item, key);
    for (unsigned i = 0; i < data_count(patterns); i++)
        if (fnmatch(data_at(patterns, i)->text, name, 0) == 0)
            return true;
    return false;
}

const Rule *stand_ins_library_of(const RuleTable *rules, const char *header) {
    const Rule *rule = rules_match(rules, RULE_UNSUPPORTED, header);
    return rule && lists(rule, "Headers", header) ? rule : NULL;
}

// A name that a macro pastes together has no token, and is taken for a call.
static bool is_called(const Unit *unit, const char *name) {
    for (unsigned i = 0; i < unit->user_files->len; i++)
        for (const Token *token = tokens_of(unit->user_files->pdata[i]); token->kind != TOKEN_END;
             token++)
            if (token_is(token, name) && token_is(token + 1, "("))
                return true;
    return !tokens_mention(unit->user_files, name);
}

static char *call_body(const Rule *rule, const char *name) {
    if (g_str_has_suffix(name, "ErrorString") && !g_str_equal(name, "cuGetErrorString"))
        return g_strdup("\"not supported\"");
    return g_strdup_printf("cto_not_supported(\"%s\", %s)", name, data_text(rule->item, "Status"));
}

static StandIn stand_in_for(const Unit *unit, const Rule *rule, const char *name,
                            bool is_in_device_code) {
    const Data *definitions = data_get(rule->item, "Defines");
    if (definitions && data_text(definitions, name))
        return (StandIn){rule, false, g_strdup(data_text(definitions, name))};
    if (is_in_device_code)
        return (StandIn){0};
    if (lists(rule, "Handles", name))
        return (StandIn){rule, false, g_strdup("cto_opaque_t")};
    if (lists(rule, "Options", name))
        return (StandIn){rule, false, g_strdup_printf("CTO_OPAQUE(0x%xul)", g_str_hash(name))};
    if (g_ascii_islower(*name) && data_text(rule->item, "Status") && is_called(unit, name))
        return (StandIn){rule, true, call_body(rule, name)};
    return (StandIn){0};
}

static bool add(Unit *unit, const char *name, bool is_in_device_code, bool takes_options) {
    const Rule *rule = rules_match(unit->rules, RULE_UNSUPPORTED, name);
    if (!rule || rules_find(unit->rules, name) || g_hash_table_contains(unit->stand_ins, name) ||
        lists(rule, "Options", name) != takes_options)
        return false;
    const StandIn stand_in = stand_in_for(unit, rule, name, is_in_device_code);
    return stand_in.body && g_hash_table_insert(unit->stand_ins, g_strdup(name),
                                                g_memdup2(&stand_in, sizeof stand_in));
}

static bool add_for_errors(Unit *unit, bool takes_options) {
    bool has_grown = false;
    for (unsigned i = 0; i < unit->errors->len; i++) {
        const ParseError *error = unit->errors->pdata[i];
        if ((error->kind == FAULT_UNDECLARED || error->kind == FAULT_UNDECLARED_C_CALL) &&
            error->name && !error->is_dynamic_parallelism)
            has_grown |= add(unit, error->name, error->is_in_device_function, takes_options);
    }
    return has_grown;
}

typedef struct Calls {
    const Unit *unit;
    GHashTable *unresolved, *declared; // Names of functions.
} Calls;

static enum CXChildVisitResult find_call(CXCursor cursor, CXCursor parent, CXClientData data) {
    const Calls *calls = data;
    if (parent.kind == CXCursor_TranslationUnit &&
        unit_cursor_origin(calls->unit, cursor) != ORIGIN_USER)
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_OverloadedDeclRef && clang_getNumOverloadedDecls(cursor) == 0)
        g_hash_table_add(calls->unresolved, cursor_spelling(cursor));
    if (!cursor_is_function(cursor))
        return CXChildVisit_Recurse;
    g_hash_table_add(calls->declared, cursor_spelling(cursor));
    return cursor_has_child(cursor, CXCursor_CUDAGlobalAttr) ||
                   cursor_has_child(cursor, CXCursor_CUDADeviceAttr)
               ? CXChildVisit_Continue
               : CXChildVisit_Recurse;
}

// clang does not look a function up while its arguments are in error, or depend on a template's.
static bool add_for_calls(Unit *unit, CXTranslationUnit tree) {
    g_autoptr(GHashTable) unresolved = string_set_create(), declared = string_set_create();
    clang_visitChildren(clang_getTranslationUnitCursor(tree), find_call,
                        &(Calls){unit, unresolved, declared});
    bool has_grown = false;
    GHashTableIter names;
    g_hash_table_iter_init(&names, unresolved);
    for (const char *name; g_hash_table_iter_next(&names, (void **)&name, NULL);)
        has_grown |= !g_hash_table_contains(declared, name) && add(unit, name, false, false);
    return has_grown;
}

// A library's header also brings the runtime API and the complex types.
static bool lacks_what_header_brings(const Unit *unit) {
    bool lacks_header = false, lacks_name = false;
    for (unsigned i = 0; i < unit->errors->len; i++) {
        const ParseError *error = unit->errors->pdata[i];
        if (error->kind == FAULT_MISSING_HEADER)
            lacks_header |= stand_ins_library_of(unit->rules, error->name) != NULL;
        else if (error->name)
            lacks_name |= rules_find(unit->rules, error->name) != NULL;
    }
    return lacks_header && lacks_name;
}

// Most options vanish with the arguments of their calls, so they wait for those.
bool stand_ins_extend(Unit *unit, CXTranslationUnit tree) {
    const bool has_new_calls = unit->errors->len > 0 && add_for_calls(unit, tree);
    const bool has_grown = add_for_errors(unit, false) || has_new_calls ||
                           add_for_errors(unit, true) ||
                           (!unit->has_stand_ins_header && lacks_what_header_brings(unit));
    unit->has_stand_ins_header |= has_grown;
    return has_grown;
}

void stand_ins_add_flags(const Unit *unit, GPtrArray *arguments) {
    if (unit->has_stand_ins_header)
        strings_add(arguments, "-include", STAND_INS_HEADER);
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, unit->stand_ins);
    const char *name;
    for (const StandIn *stand_in;
         g_hash_table_iter_next(&entries, (void **)&name, (void **)&stand_in);)
        g_ptr_array_add(
            arguments,
            g_strdup_printf("-D%s%s=%s", name, stand_in->is_call ? "(...)" : "", stand_in->body));
}
