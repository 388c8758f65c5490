// Finds launches by their tokens, and closes the gaps between their chevrons.
#include "parse/chevrons.h"

#include "base/tokens.h"

static const Token *find_closing(const Token *token) {
    for (; token->kind != TOKEN_END && !token_is(token, ";"); token++)
        if (token_is(token, ">") && token_is(token + 1, ">") && token_is(token + 2, ">") &&
            token_is(token + 3, "("))
            return token;
    return NULL;
}

static void join(char **copy, const Token *first, unsigned destination) {
    const SourceFile *file = first->range.file;
    if (first[2].range.end - first->range.begin == 3)
        return;
    if (!*copy)
        *copy = g_memdup2(file->text, file->length + 1);
    for (int i = 0; i < 3; i++)
        (*copy)[first[i].range.begin] = ' ';
    for (unsigned i = 0; i < 3; i++)
        (*copy)[destination + i] = file->text[first->range.begin];
}

char *chevrons_join(const SourceFile *file) {
    char *copy = NULL;
    for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++) {
        if (!token_opens_launch(token))
            continue;
        const Token *closing = find_closing(token + 3);
        if (!closing)
            continue;
        join(&copy, token, token->range.begin);
        join(&copy, closing, closing[2].range.end - 3);
        token = closing;
    }
    return copy;
}
