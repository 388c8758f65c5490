// Finds asm statements by their tokens, and marks the special registers in their text.
#include "parse/registers.h"

#include "base/tokens.h"

// One letter and a number is an operand with a modifier.
static void mark_literal(const Token *literal, char **copy) {
    const SourceFile *file = literal->range.file;
    for (unsigned i = literal->range.begin; i + 2 < literal->range.end; i++) {
        if (file->text[i] != '%')
            continue;
        if (file->text[i + 1] == '%') {
            i++;
        } else if (g_ascii_isalpha(file->text[i + 1]) && g_ascii_isalpha(file->text[i + 2])) {
            if (!*copy)
                *copy = g_memdup2(file->text, file->length + 1);
            (*copy)[i] = REGISTER_MARK;
        }
    }
}

void registers_mark(const SourceFile *file, char **copy) {
    for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++) {
        if (!token_is(token, "asm") && !token_is(token, "__asm__") && !token_is(token, "__asm"))
            continue;
        const Token *open = token + (token[1].kind == TOKEN_IDENTIFIER ? 2 : 1);
        const Token *close = token_is(open, "(") ? token_closing(open) : NULL;
        for (const Token *part = open; close && part < close; part++)
            if (part->kind == TOKEN_LITERAL)
                mark_literal(part, copy);
    }
}
