/* The tokens of OpenCL C text. */
#ifndef CUTOVER_KERNEL_TEXT_LEXER_H
#define CUTOVER_KERNEL_TEXT_LEXER_H

#include <ctype.h>
#include <inttypes.h>
#include <stdbool.h>
#include <string.h>

struct cto_span {
    const char *begin, *end;
};

static inline bool cto_is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static inline const char *cto_skip_blanks(const char *text) {
    for (;;) {
        if (text[0] == '/' && text[1] == '/') {
            text += strcspn(text, "\n");
        } else if (text[0] == '/' && text[1] == '*') {
            const char *close = strstr(text + 2, "*/");
            text = close ? close + 2 : text + strlen(text);
        } else if (isspace((unsigned char)*text) || *text == '\\') {
            text++;
        } else {
            return text;
        }
    }
}

/* The first token at or after `text`: a name or number, a quoted literal, or one other byte. It is
 * empty at the end. */
static inline struct cto_span cto_token_at(const char *text) {
    const char *begin = cto_skip_blanks(text), *end = begin;
    if (cto_is_name_byte(*begin)) {
        while (cto_is_name_byte(*end))
            end++;
    } else if (*begin == '"' || *begin == '\'') {
        for (end++; *end && *end != *begin && *end != '\n'; end++)
            end += *end == '\\' && end[1];
        end += *end == *begin;
    } else if (*begin) {
        end++;
    }
    return (struct cto_span){begin, end};
}

#endif
