// Reads tokens, and takes only what it wholly understands.
#include "arrange/definitions.h"

#include "../runtime-helpers/kernel_text/shared.h"
#include "base/strings.h"

static void definition_destroy(Definition *definition) {
    g_ptr_array_unref(definition->names);
    g_ptr_array_unref(definition->fields);
    g_ptr_array_unref(definition->needs);
    g_free(definition);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Definition, definition_destroy)

typedef struct {
    const Token *at;
    Definition *definition;
} Reader;

static bool take(Reader *reader, const char *text) {
    const bool is_there = reader->at <= reader->definition->last && token_is(reader->at, text);
    reader->at += is_there;
    return is_there;
}

static bool take_name(Reader *reader, GPtrArray *list) {
    if (reader->at > reader->definition->last || reader->at->kind != TOKEN_IDENTIFIER)
        return false;
    g_ptr_array_add(list, token_copy(reader->at++));
    return true;
}

// OpenCL C has no long long, long double or digit separators.
static bool take_number(Reader *reader) {
    g_autofree char *text = token_copy(reader->at++);
    char *end;
    const guint64 value = g_ascii_strtoull(text, &end, 0);
    reader->definition->is_wider |= *end || value > G_MAXINT32;
    if (string_is_any(end, "", "u", "U", "l", "L", "ul", "UL"))
        return true;
    g_ascii_strtod(text, &end);
    return string_is_any(end, "", "f", "F");
}

// A comparison has another type in C, and a name before a parenthesis is a call or a cast.
static bool take_arithmetic(Reader *reader) {
    const Token *first = reader->at;
    while (reader->at <= reader->definition->last) {
        const Token *token = reader->at;
        const char byte = token->range.file->text[token->range.begin];
        const bool is_mark = token->kind == TOKEN_PUNCTUATION && !token_is(token, "->");
        if (is_mark && strchr("<>", byte) && token[1].range.begin == token->range.end &&
            token_is(token + 1, byte == '<' ? "<" : ">"))
            reader->at += 2;
        else if (is_mark && strchr("+-*/%&|^~()", byte))
            reader->at++;
        else if (is_mark)
            break;
        else if (token->kind == TOKEN_NUMBER ? !take_number(reader)
                                             : !take_name(reader, reader->definition->needs))
            return false;
        if (is_mark && strchr("&|", byte) && token_is(token + 1, byte == '&' ? "&" : "|"))
            return false;
    }
    return reader->at > first;
}

// Kernels name a macro as one operand, and have lost the parentheses of `(NAME) * 2`.
static bool is_one_operand(const Token *token, const Token *last) {
    while (token_is(token, "-") || token_is(token, "+") || token_is(token, "~"))
        token++;
    for (int depth = 0; token < last; token++) {
        depth += token_is(token, "(") - token_is(token, ")");
        if (depth <= 0)
            return false;
    }
    return true;
}

static bool read_macro(Reader *reader) {
    reader->at += 2;
    const Token *name = reader->at;
    return take_name(reader, reader->definition->names) && reader->at <= reader->definition->last &&
           reader->at->range.begin > name->range.end &&
           is_one_operand(reader->at, reader->definition->last) && take_arithmetic(reader);
}

static bool read_constants(Reader *reader) {
    bool is_constant = false;
    for (const Token *before = NULL; before != reader->at;) {
        before = reader->at;
        is_constant |= take(reader, "const") || take(reader, "constexpr");
        (void)(take(reader, "static") || take(reader, "inline"));
    }
    reader->definition->is_int = take(reader, "int");
    if (!is_constant ||
        !(reader->definition->is_int || take(reader, "float") || take(reader, "double")))
        return false;
    reader->definition->is_wider = !reader->definition->is_int;
    do {
        if (!take_name(reader, reader->definition->names) || !take(reader, "=") ||
            !take_arithmetic(reader))
            return false;
    } while (take(reader, ","));
    return take(reader, ";");
}

static bool read_enumerators(Reader *reader) {
    reader->definition->is_int = true;
    while (take_name(reader, reader->definition->names))
        if ((take(reader, "=") && !take_arithmetic(reader)) ||
            (!take(reader, ",") && !token_is(reader->at, "}")))
            return false;
    return true;
}

static bool take_number_type(Reader *reader) {
    const Token *first = reader->at;
    for (;; reader->at++) {
        g_autofree char *word = token_copy(reader->at);
        if (!cto_shared_knows_type(word))
            break;
        if (token_is(reader->at, "double") && reader->at > first)
            return false;
    }
    return reader->at > first;
}

static bool read_fields(Reader *reader) {
    while (!token_is(reader->at, "}")) {
        (void)(take(reader, "struct") || take(reader, "enum"));
        if (!take_number_type(reader) && !take_name(reader, reader->definition->needs))
            return false;
        do {
            if (!take_name(reader, reader->definition->fields))
                return false;
            while (take(reader, "["))
                if (!take_arithmetic(reader) || !take(reader, "]"))
                    return false;
        } while (take(reader, ","));
        if (!take(reader, ";"))
            return false;
    }
    return reader->definition->fields->len;
}

static bool read_type(Reader *reader) {
    const bool is_typedef = take(reader, "typedef"), is_enum = take(reader, "enum");
    if (!is_enum && !take(reader, "struct"))
        return false;
    take_name(reader, reader->definition->names);
    return take(reader, "{") && (is_enum ? read_enumerators(reader) : read_fields(reader)) &&
           take(reader, "}") && (!is_typedef || take_name(reader, reader->definition->names)) &&
           take(reader, ";");
}

// It must have its lines to itself, since they move.
static Definition *read_definition(const Token *first, const Token *last, unsigned section) {
    if (!first->starts_line || (last[1].kind != TOKEN_END && !last[1].starts_line))
        return NULL;
    for (const Token *token = first; token <= last; token++)
        if (token->in_directive != first->in_directive)
            return NULL;
    g_autoptr(Definition) definition = g_new(Definition, 1);
    *definition = (Definition){first,
                               last,
                               g_ptr_array_new_with_free_func(g_free),
                               g_ptr_array_new_with_free_func(g_free),
                               g_ptr_array_new_with_free_func(g_free),
                               .section = section};
    Reader reader = {first, definition};
    const bool is_type =
        token_is(first, "typedef") || token_is(first, "struct") || token_is(first, "enum");
    const bool is_plain = first->in_directive ? read_macro(&reader)
                          : is_type           ? read_type(&reader)
                                              : read_constants(&reader);
    return is_plain && reader.at > last ? g_steal_pointer(&definition) : NULL;
}

// The # of the #ifndef that spans the file, or NULL.
static const Token *include_guard(const SourceFile *file) {
    const Token *hash = tokens_of(file);
    if (token_starts_directive(hash, "pragma"))
        hash = token_line_last(hash) + 1;
    if (!token_starts_directive(hash, "ifndef") || !token_starts_directive(hash + 3, "define"))
        return NULL;
    int depth = 0;
    for (const Token *token = hash; token->kind != TOKEN_END; token++) {
        depth += token_opens_conditional(token) - token_starts_directive(token, "endif");
        if (depth == 0 || (depth == 1 && token_starts_directive(token, "else")))
            return depth == 0 && token_line_last(token)[1].kind == TOKEN_END ? hash : NULL;
    }
    return NULL;
}

static bool is_first_mention(const Definition *definition, GHashTable *first_mentions) {
    for (unsigned i = 0; i < definition->names->len; i++) {
        const Token *token = g_hash_table_lookup(first_mentions, definition->names->pdata[i]);
        if (!token || token < definition->first)
            return false;
    }
    return true;
}

// An #undef counts as no mention at all.
static GHashTable *find_first_mentions(const SourceFile *file) {
    GHashTable *mentions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++) {
        g_autofree char *name = token->kind == TOKEN_IDENTIFIER ? token_copy(token) : NULL;
        const bool is_undefined = name && token->in_directive && token_is(token - 1, "undef");
        if (is_undefined || (name && !g_hash_table_contains(mentions, name)))
            g_hash_table_insert(mentions, g_steal_pointer(&name),
                                is_undefined ? NULL : (void *)token);
    }
    return mentions;
}

GPtrArray *definitions_find(const SourceFile *file) {
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)definition_destroy);
    g_autoptr(GHashTable) first_mentions = find_first_mentions(file);
    const Token *start = tokens_of(file);
    int conditions = include_guard(file) ? -1 : 0, braces = 0;
    unsigned section = 0;
    for (const Token *token = start; token->kind != TOKEN_END; token++) {
        const Token *first = NULL;
        if (token->in_directive) {
            conditions += token_opens_conditional(token) - token_starts_directive(token, "endif");
            section += token_starts_directive(token, "include") ||
                       (braces == 0 && token_starts_directive(token, "pragma"));
            first = token == start && token_starts_directive(token, "define") ? token : NULL;
            const bool is_between = token == start;
            token = token_line_last(token);
            start = is_between ? token + 1 : start;
        } else {
            braces += token_is(token, "{") - token_is(token, "}");
            const bool ends_body =
                token_is(token, "}") && !token_is(token + 1, ";") && !token_is(start, "typedef");
            if (braces == 0 && (token_is(token, ";") || ends_body)) {
                first = start;
                start = token + 1;
            }
        }
        g_autoptr(Definition) definition =
            first && conditions == 0 && braces == 0 ? read_definition(first, token, section) : NULL;
        if (definition && is_first_mention(definition, first_mentions))
            g_ptr_array_add(found, g_steal_pointer(&definition));
    }
    return found;
}
