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

GHashTable *macro_definitions_find(const GPtrArray *files) {
    GHashTable *definitions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < files->len; i++) {
        for (const Token *token = tokens_of(files->pdata[i]); token->kind != TOKEN_END; token++) {
            if (!defines_function_macro(token))
                continue;
            g_autofree char *name = token_copy(token + 2);
            if (!g_hash_table_contains(definitions, name))
                g_hash_table_insert(definitions, g_strdup(name), g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(definitions, name), (Token *)token + 2);
        }
    }
    return definitions;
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
    is_whole &= (token_is(token - 1, "(") || token_is(token - 1, ",")) &&
                (token_is(token + 1, ")") || token_is(token + 1, ","));
    unsigned position;
    for (; trace->steps++ < STEP_LIMIT && (token = enclosing_list(token, &position));
         is_whole = false) {
        g_autofree char *name = token_copy(token - 1);
        GPtrArray *macros = g_hash_table_lookup(trace->definitions, name);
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
