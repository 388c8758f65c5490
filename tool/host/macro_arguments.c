// Traces an argument through macro definitions by their tokens, without expanding anything.
#include "host/macro_arguments.h"

// Bounds the work on macros that call each other many times over, or in a circle.
enum { STEP_LIMIT = 256, LONGEST_ARGUMENT_LIST = 4096 };

typedef struct Trace {
    GHashTable *definitions;
    bool is_macro;
    ArgumentUses uses;
    int steps;
} Trace;

static bool defines_function_macro(const Token *hash) {
    return token_starts_directive(hash, "define") && hash[2].kind == TOKEN_IDENTIFIER &&
           token_is(hash + 3, "(") && hash[3].range.begin == hash[2].range.end &&
           token_closing(hash + 3);
}

bool macro_is_parameter(const Token *token) {
    const Token *hash = token->in_directive ? token_line_first(token) : NULL;
    if (!hash || !defines_function_macro(hash))
        return false;
    g_autofree char *name = token_copy(token);
    for (const Token *parameter = hash + 4; !token_is(parameter, ")"); parameter++)
        if (token_is(parameter, name))
            return true;
    return false;
}

// The ( of the innermost list around `token`, with the token's place in that list.
static const Token *enclosing_list(const Token *token, unsigned *position) {
    int depth = 0;
    *position = 0;
    for (int step = 0; step < LONGEST_ARGUMENT_LIST; step++) {
        if (token->starts_line && token->in_directive)
            return NULL;
        token--;
        if (token->kind == TOKEN_END || token_is(token, ";"))
            return NULL;
        *position += depth == 0 && token_is(token, ",");
        depth += token_is(token, ")") - token_is(token, "(");
        if (depth < 0)
            return token;
    }
    return NULL;
}

static char *parameter_name(const Token *macro, unsigned position) {
    for (const Token *token = macro + 2; !token_is(token, ")"); token++) {
        if (token_is(token, "..."))
            return g_strdup("__VA_ARGS__");
        if (token->kind == TOKEN_IDENTIFIER && (position == 0 || token_is(token + 1, "...")))
            return token_copy(token);
        position -= token_is(token, ",");
    }
    return NULL;
}

static bool is_whole_argument(const Token *token) {
    return (token_is(token - 1, "(") || token_is(token - 1, ",")) &&
           (token_is(token + 1, ")") || token_is(token + 1, ","));
}

// No macro's name has a bracket in it.
static char *parameter_key(const Token *macro, const char *parameter) {
    g_autofree char *name = token_copy(macro);
    return g_strconcat(name, "(", parameter, NULL);
}

static void add_definition(GHashTable *definitions, const char *key, const Token *macro) {
    if (!g_hash_table_contains(definitions, key))
        g_hash_table_insert(definitions, g_strdup(key), g_ptr_array_new());
    GPtrArray *macros = g_hash_table_lookup(definitions, key);
    if (!g_ptr_array_find(macros, macro, NULL))
        g_ptr_array_add(macros, (Token *)macro);
}

static const GPtrArray *macros_named(GHashTable *definitions, const Token *token) {
    g_autofree char *name = token_copy(token);
    return g_hash_table_lookup(definitions, name);
}

// After `LIST(CASE)`, the parameter of LIST stands for each definition of CASE.
static void add_passed_macro(GHashTable *definitions, const Token *argument) {
    unsigned position;
    const GPtrArray *passed = macros_named(definitions, argument);
    const Token *list = passed ? enclosing_list(argument, &position) : NULL;
    const GPtrArray *callees = list ? macros_named(definitions, list - 1) : NULL;
    for (unsigned i = 0; callees && i < callees->len; i++) {
        g_autofree char *parameter = parameter_name(callees->pdata[i], position);
        if (!parameter)
            continue;
        g_autofree char *key = parameter_key(callees->pdata[i], parameter);
        for (unsigned j = 0; j < passed->len; j++)
            add_definition(definitions, key, passed->pdata[j]);
    }
}

GHashTable *macro_definitions_find(const GPtrArray *files) {
    GHashTable *definitions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < files->len; i++) {
        for (const Token *token = tokens_of(files->pdata[i]); token->kind != TOKEN_END; token++) {
            if (!defines_function_macro(token))
                continue;
            g_autofree char *name = token_copy(token + 2);
            add_definition(definitions, name, token + 2);
        }
    }
    for (unsigned i = 0; i < files->len; i++)
        for (const Token *token = tokens_of(files->pdata[i]); token->kind != TOKEN_END; token++)
            if (token->kind == TOKEN_IDENTIFIER && is_whole_argument(token))
                add_passed_macro(definitions, token);
    return definitions;
}

// The macros that may be meant by the token before a list of arguments, or NULL.
static GPtrArray *macros_called(GHashTable *definitions, const Token *callee) {
    g_autofree char *name = token_copy(callee);
    g_autofree char *key =
        macro_is_parameter(callee) ? parameter_key(token_line_first(callee) + 2, name) : NULL;
    return g_hash_table_lookup(definitions, key ? key : name);
}

static void trace_outwards(Trace *trace, const Token *token, bool is_whole);

static void trace_body(Trace *trace, const Token *macro, unsigned position, bool is_whole) {
    g_autofree char *parameter = parameter_name(macro, position);
    for (const Token *token = token_closing(macro + 1) + 1; parameter && !token->starts_line;
         token++) {
        if (!token_is(token, parameter))
            continue;
        bool follows_paste = token_is(token - 1, "##") && !token_is(token - 2, ",");
        if (token_is(token - 1, "#"))
            trace->uses.as_spelling |= is_whole;
        else if (is_whole && (follows_paste || token_is(token + 1, "##")))
            trace->uses.as_spelling = true;
        else if (trace->is_macro) // It is expanded here, so no later macro sees its name.
            trace->uses.as_code = true;
        else
            trace_outwards(trace, token, is_whole);
    }
}

static void trace_outwards(Trace *trace, const Token *token, bool is_whole) {
    is_whole &= is_whole_argument(token);
    unsigned position;
    for (; trace->steps++ < STEP_LIMIT && (token = enclosing_list(token, &position));
         is_whole = false) {
        GPtrArray *macros = macros_called(trace->definitions, token - 1);
        if (!macros || g_ptr_array_find(macros, token - 1, NULL))
            continue;
        for (unsigned i = 0; i < macros->len; i++)
            trace_body(trace, macros->pdata[i], position, is_whole);
        return;
    }
    trace->uses.as_code = true;
}

ArgumentUses macro_argument_uses(GHashTable *definitions, const Token *token, bool is_macro) {
    if (g_hash_table_size(definitions) == 0)
        return (ArgumentUses){.as_code = true};
    Trace trace = {.definitions = definitions, .is_macro = is_macro};
    trace_outwards(&trace, token, true);
    return trace.uses;
}
