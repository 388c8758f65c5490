// Judges by the tokens of the source.
#include "device/share/dependence.h"

#include <string.h>

#include "base/strings.h"

static bool names_any(const GPtrArray *names, const Token *first, const Token *end) {
    for (; first < end; first++)
        IR_FOR_EACH (const char, name, names)
            if (token_is(first, name))
                return true;
    return false;
}

static bool depends_on(const Body *body, const Parameter *parameter, const Token *first,
                       const Token *end) {
    g_autoptr(GPtrArray) names = strings_create();
    strings_add(names, parameter->written);
    bool is_constant = false;
    for (const Token *token = body->start; token < first; token++) {
        is_constant =
            !token_ends_statement(token) && (is_constant || token_is(token, "constexpr") ||
                                             token_is(token, "using") || token_is(token, "const"));
        if (!is_constant || token->kind != TOKEN_IDENTIFIER || !token_is(token + 1, "="))
            continue;
        const Token *last = token;
        while (!token_ends_statement(last))
            last++;
        if (names_any(names, token + 2, last))
            g_ptr_array_add(names, token_copy(token));
    }
    return names_any(names, first, end);
}

bool dependence_in(const Body *body, const Token *first, const Token *end) {
    IR_FOR_EACH (const Parameter, parameter, body->parameters)
        if (parameter->written && depends_on(body, parameter, first, end))
            return true;
    return false;
}

void dependence_doubt(const Body *body, const Token *first, const Token *end) {
    IR_FOR_EACH (Parameter, parameter, body->parameters)
        parameter->is_doubted |= parameter->written && depends_on(body, parameter, first, end);
}

// What follows the arguments of the template at `name`, or NULL.
static const Token *after_arguments(const Token *name) {
    int depth = 0;
    for (const Token *token = name + 1; token && !token_ends_statement(token); token++) {
        depth += token_is(token, "<") - token_is(token, ">");
        if (depth == 0)
            return token > name + 1 ? token + 1 : NULL;
        if (token_is(token, "(") && !(token = token_closing(token)))
            break;
    }
    return NULL;
}

const char *dependence_comment(const Body *body, const Row *row, const char *word) {
    const SourceFile *file = body->start ? body->start->range.file : NULL;
    const unsigned line = row->line->origin;
    const bool is_truth = string_is_any(word, "true", "false");
    if (!file || line - 1 >= file->line_starts->len || (!is_truth && !strchr(word, '_')))
        return NULL;
    const Token *first =
        token_at((SourceLocation){file, g_array_index(file->line_starts, unsigned, line - 1)});
    for (const Token *token = first;
         token->kind != TOKEN_END && (token == first || !token->starts_line); token++) {
        const Token *end = token->kind == TOKEN_IDENTIFIER ? after_arguments(token) : NULL;
        g_autofree char *name = end ? token_copy(token) : NULL;
        if (name &&
            (is_truth ? g_str_has_suffix(name, "_v") || token_is(end, "::")
                      : g_str_has_prefix(word, name) && word[strlen(name)] == '_') &&
            dependence_in(body, token + 2, end)) {
            dependence_doubt(body, token + 2, end);
            return tokens_as_comment(body->book->module, "", token, end);
        }
    }
    return NULL;
}
