/* The outline of OpenCL C text: its function definitions and their parameters. It is read without
 * preprocessing, and points into the text, which must outlive it. */
#ifndef CUTOVER_KERNEL_TEXT_OUTLINE_H
#define CUTOVER_KERNEL_TEXT_OUTLINE_H

#include "lexer.h"

struct cto_definition {
    struct cto_span whole, name;
    struct cto_span parameters; /* between the parentheses */
    const char *body;           /* its opening brace */
};

struct cto_outline {
    const char *text;
    struct cto_definition *definitions;
    size_t count;
};

struct cto_parameter {
    struct cto_span whole, name;
    bool is_pointer;
};

/* False if memory ran out. */
bool cto_outline_read(struct cto_outline *outline, const char *text);

const struct cto_definition *cto_outline_find(const struct cto_outline *outline, const char *name);

/* Reads the first parameter of `list`, and leaves the rest there. False when there is none. */
bool cto_outline_next_parameter(struct cto_span *list, struct cto_parameter *parameter);

/* Like cto_token_at, but a whole directive is one token. */
struct cto_span cto_item_at(const char *text);
/* Like cto_item_at, but so is all that stands in a pair of brackets. */
struct cto_span cto_group_at(const char *text);

unsigned cto_count_lines(const char *begin, const char *end);

/* The line, and in `file` the file, that the #line marks of `text` give to `place`. */
unsigned cto_expanded_place(const char *text, const char *place, struct cto_span *file);

/* Adds to an array from malloc, which starts as NULL. False if memory ran out. */
bool cto_append(void *array_address, size_t *count, const void *element, size_t size);

/* The end of the first token in `span` that is `word`, or NULL. */
const char *cto_span_find(struct cto_span span, const char *word);
bool cto_spans_equal(struct cto_span a, struct cto_span b);

static inline struct cto_span cto_span_of(const char *text) {
    return (struct cto_span){text, text + strlen(text)};
}

static inline int cto_span_length(struct cto_span span) { return (int)(span.end - span.begin); }

static inline bool cto_span_is(struct cto_span span, const char *word) {
    return cto_span_length(span) == (int)strlen(word) &&
           memcmp(span.begin, word, strlen(word)) == 0;
}

static inline bool cto_is_name(struct cto_span token) {
    return token.begin && cto_is_name_byte(*token.begin) && !isdigit((unsigned char)*token.begin);
}

static inline bool cto_is_kernel_keyword(struct cto_span token) {
    return cto_span_is(token, "__kernel") || cto_span_is(token, "kernel");
}

/* Whether a token of `text` is a dot or the end of an arrow. */
static inline bool cto_selects_member(struct cto_span text, struct cto_span token) {
    return *token.begin == '.' || (*token.begin == '>' && token.begin - text.begin >= 2 &&
                                   token.begin[-1] == '-' && token.begin[-2] != '-');
}

#endif
