// The preprocessing tokens of a file as it is written: no macro is expanded, no branch is skipped,
// and comments are left out. Any bytes give some list of tokens.
#ifndef CUTOVER_BASE_TOKENS_H
#define CUTOVER_BASE_TOKENS_H

#include "base/source.h"

// "##", "::", "->" and "..." are one token; all other punctuation is one token a character.
typedef enum TokenKind {
    TOKEN_IDENTIFIER, // Keywords too.
    TOKEN_NUMBER,
    TOKEN_LITERAL, // A string, a character, or the <name> after #include.
    TOKEN_PUNCTUATION,
    TOKEN_END, // Stands before the first token and after the last, so neighbours always exist.
} TokenKind;

typedef struct Token {
    SourceRange range;
    TokenKind kind;
    bool starts_line;  // A backslash or a comment that spans lines does not start a new one.
    bool in_directive; // From the # to the end of its line.
} Token;

// The first token. Tokens are consecutive, end with TOKEN_END, and live as long as the file.
const Token *tokens_of(const SourceFile *file);
// The token that holds `location`, else the first one after it.
const Token *token_at(SourceLocation location);
bool token_is(const Token *token, const char *text);
// The caller frees the result.
char *token_copy(const Token *token);
// The bracket that closes `open`, which is one of ( [ {. NULL if there is none.
const Token *token_closing(const Token *open);
// The first and last tokens of the line that `token` is in.
const Token *token_line_first(const Token *token);
const Token *token_line_last(const Token *token);
// Whether `token` is the # of a directive called `name`, such as "define".
bool token_starts_directive(const Token *token, const char *name);
// Whether `token` is the # of an #if, #ifdef or #ifndef.
bool token_opens_conditional(const Token *token);
// Whether `token` is the first of `<<<`.
bool token_opens_launch(const Token *token);
// The header that an #include names, given its #. NULL for any other token. The caller frees it.
char *token_included_header(const Token *hash);
// Whether any of a list of SourceFile has such a token.
bool tokens_mention(const GPtrArray *files, const char *text);
// A semicolon, a brace, or an end of the file.
bool token_ends_statement(const Token *token);

#endif
