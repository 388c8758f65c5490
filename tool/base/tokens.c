// Splits a file into preprocessing tokens. libclang's lexer needs a parsed unit, and this one also
// serves where there is none: runtime headers at build time, and branches that no parse reached.
#include "base/tokens.h"

#include <string.h>

typedef struct Lexer {
    const SourceFile *file;
    const char *cursor, *end;
    bool starts_line, in_directive;
} Lexer;

static bool is_name_byte(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (unsigned char)byte >= 0x80;
}

static bool is_newline(char byte) { return byte == '\n' || byte == '\r'; }

static bool looking_at(const Lexer *lexer, const char *text) {
    return strncmp(lexer->cursor, text, strlen(text)) == 0;
}

static bool skip_continuation(Lexer *lexer) {
    if (*lexer->cursor != '\\')
        return false;
    const char *next = lexer->cursor + 1 + strspn(lexer->cursor + 1, " \t");
    if (!is_newline(*next))
        return false;
    lexer->cursor = next + (next[0] == '\r' && next[1] == '\n' ? 2 : 1);
    return true;
}

static void skip_past(Lexer *lexer, const char *terminator) {
    size_t length = strlen(terminator);
    const char *found = memmem(lexer->cursor, lexer->end - lexer->cursor, terminator, length);
    lexer->cursor = found ? found + length : lexer->end;
}

static void skip_space(Lexer *lexer) {
    while (lexer->cursor < lexer->end) {
        if (is_newline(*lexer->cursor)) {
            lexer->starts_line = true;
            lexer->in_directive = false;
            lexer->cursor++;
        } else if (g_ascii_isspace(*lexer->cursor) || *lexer->cursor == '\0') {
            lexer->cursor++;
        } else if (looking_at(lexer, "/*")) {
            lexer->cursor += 2;
            skip_past(lexer, "*/");
        } else if (looking_at(lexer, "//")) {
            while (lexer->cursor < lexer->end && !is_newline(*lexer->cursor))
                if (!skip_continuation(lexer))
                    lexer->cursor++;
        } else if (!skip_continuation(lexer)) {
            return;
        }
    }
}

// An open quote ends with its line, as the apostrophes in a skipped branch need.
static void scan_quoted(Lexer *lexer, char closing) {
    lexer->cursor++;
    while (lexer->cursor < lexer->end && !is_newline(*lexer->cursor)) {
        if (skip_continuation(lexer))
            continue;
        char byte = *lexer->cursor++;
        if (byte == closing)
            return;
        if (byte == '\\' && lexer->cursor < lexer->end)
            lexer->cursor++;
    }
}

static void scan_raw_string(Lexer *lexer) {
    const char *delimiter = lexer->cursor + 1;
    int length = (int)strcspn(delimiter, "( \r\n");
    g_autofree char *terminator = g_strdup_printf(")%.*s\"", length, delimiter);
    skip_past(lexer, terminator);
}

static void scan_number(Lexer *lexer) {
    for (lexer->cursor++;; lexer->cursor++) {
        char byte = *lexer->cursor;
        bool sign = (byte == '+' || byte == '-') && strchr("eEpP", lexer->cursor[-1]);
        bool separator = byte == '\'' && is_name_byte(lexer->cursor[1]);
        if (!is_name_byte(byte) && byte != '.' && !sign && !separator)
            return;
    }
}

static TokenKind scan_name(Lexer *lexer) {
    static const char *const raw_prefixes[] = {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""};
    bool raw = false;
    for (size_t i = 0; i < G_N_ELEMENTS(raw_prefixes); i++)
        raw |= looking_at(lexer, raw_prefixes[i]);
    while (is_name_byte(*lexer->cursor))
        lexer->cursor++;
    if (!raw)
        return TOKEN_IDENTIFIER;
    scan_raw_string(lexer);
    return TOKEN_LITERAL;
}

static TokenKind scan_token(Lexer *lexer, const Token *previous) {
    char byte = *lexer->cursor;
    if (g_ascii_isdigit(byte) || (byte == '.' && g_ascii_isdigit(lexer->cursor[1]))) {
        scan_number(lexer);
        return TOKEN_NUMBER;
    }
    if (is_name_byte(byte))
        return scan_name(lexer);
    bool header_name = byte == '<' && lexer->in_directive &&
                       (token_is(previous, "include") ||
                        (token_is(previous, "(") && token_is(previous - 1, "__has_include")));
    if (byte == '"' || byte == '\'' || header_name) {
        scan_quoted(lexer, (char)(header_name ? '>' : byte));
        return TOKEN_LITERAL;
    }
    bool pair = looking_at(lexer, "##") || looking_at(lexer, "::") || looking_at(lexer, "->");
    lexer->cursor += looking_at(lexer, "...") ? 3 : pair ? 2 : 1;
    return TOKEN_PUNCTUATION;
}

static GArray *lex(const SourceFile *file) {
    unsigned first = g_array_index(file->line_starts, unsigned, 0);
    Lexer lexer = {file, file->text + first, file->text + file->length, true, false};
    GArray *tokens = g_array_new(false, false, sizeof(Token));
    Token token = {{file, first, first}, TOKEN_END, true, false};
    g_array_append_val(tokens, token);
    for (skip_space(&lexer); lexer.cursor < lexer.end; skip_space(&lexer)) {
        lexer.in_directive |= lexer.starts_line && *lexer.cursor == '#';
        unsigned begin = (unsigned)(lexer.cursor - file->text);
        TokenKind kind = scan_token(&lexer, &g_array_index(tokens, Token, tokens->len - 1));
        SourceRange range = {file, begin, (unsigned)(lexer.cursor - file->text)};
        token = (Token){range, kind, lexer.starts_line, lexer.in_directive};
        g_array_append_val(tokens, token);
        lexer.starts_line = false;
    }
    token = (Token){{file, file->length, file->length}, TOKEN_END, true, false};
    g_array_append_val(tokens, token);
    return tokens;
}

const Token *tokens_of(const SourceFile *file) {
    if (!file->tokens)
        ((SourceFile *)file)->tokens = lex(file);
    return &g_array_index(file->tokens, Token, 1);
}

const Token *token_at(SourceLocation location) {
    const Token *tokens = tokens_of(location.file);
    unsigned low = 0, high = location.file->tokens->len - 2;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (tokens[middle].range.end <= location.offset)
            low = middle + 1;
        else
            high = middle;
    }
    return &tokens[low];
}

bool token_is(const Token *token, const char *text) {
    size_t length = token->range.end - token->range.begin;
    return strlen(text) == length &&
           memcmp(token->range.file->text + token->range.begin, text, length) == 0;
}

char *token_copy(const Token *token) { return source_copy(token->range); }

const Token *token_closing(const Token *open) {
    const char *opening = token_is(open, "(") ? "(" : token_is(open, "[") ? "[" : "{";
    const char *closing = token_is(open, "(") ? ")" : token_is(open, "[") ? "]" : "}";
    int depth = 0;
    for (const Token *token = open; token->kind != TOKEN_END; token++) {
        if (open->in_directive && token != open && token->starts_line)
            break;
        if (token->in_directive != open->in_directive)
            continue;
        depth += token_is(token, opening) - token_is(token, closing);
        if (depth == 0)
            return token;
    }
    return NULL;
}

const Token *token_line_first(const Token *token) {
    while (!token->starts_line)
        token--;
    return token;
}

const Token *token_line_last(const Token *token) {
    while (token->kind != TOKEN_END && !token[1].starts_line)
        token++;
    return token;
}

bool token_starts_directive(const Token *token, const char *name) {
    return token->starts_line && token->in_directive && !token[1].starts_line &&
           token_is(token + 1, name);
}

char *token_included_header(const Token *hash) {
    if (!token_starts_directive(hash, "include") || hash[2].kind != TOKEN_LITERAL ||
        hash[2].range.end - hash[2].range.begin < 2)
        return NULL;
    SourceRange quoted = hash[2].range;
    return source_copy((SourceRange){quoted.file, quoted.begin + 1, quoted.end - 1});
}

bool tokens_mention(const GPtrArray *files, const char *text) {
    for (unsigned i = 0; i < files->len; i++)
        for (const Token *token = tokens_of(files->pdata[i]); token->kind != TOKEN_END; token++)
            if (token_is(token, text))
                return true;
    return false;
}

bool token_opens_conditional(const Token *token) {
    return token_starts_directive(token, "if") || token_starts_directive(token, "ifdef") ||
           token_starts_directive(token, "ifndef");
}

bool token_opens_launch(const Token *token) {
    return token_is(token, "<") && token_is(token + 1, "<") && token_is(token + 2, "<") &&
           !token_is(token - 1, "operator");
}

bool token_ends_statement(const Token *token) {
    return token->kind == TOKEN_END || token_is(token, ";") || token_is(token, "{") ||
           token_is(token, "}");
}
