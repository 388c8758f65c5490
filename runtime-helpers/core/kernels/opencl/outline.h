/* The outline of OpenCL C text: its function definitions, their parameters, and which of them name
 * which. It is read without preprocessing, and points into the text, which must outlive it. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_OUTLINE_H
#define CUTOVER_CORE_KERNELS_OPENCL_OUTLINE_H

#include "core/kernels/opencl/lexer.h"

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

/* Returns the text with every function blanked out, except those that `keep` accepts and those
 * that they name, directly or through others. Offsets and lines stay as they were. The caller frees
 * the result, which is NULL if memory ran out. */
char *cto_outline_select(const struct cto_outline *outline,
                         bool (*keep)(const struct cto_definition *, const void *context),
                         const void *context);

/* The end of the first token in `span` that is `word`, or NULL. */
const char *cto_span_find(struct cto_span span, const char *word);
bool cto_span_is(struct cto_span span, const char *word);
bool cto_spans_equal(struct cto_span a, struct cto_span b);

static inline struct cto_span cto_span_of(const char *text) {
    return (struct cto_span){text, text + strlen(text)};
}

static inline int cto_span_length(struct cto_span span) { return (int)(span.end - span.begin); }

#endif
