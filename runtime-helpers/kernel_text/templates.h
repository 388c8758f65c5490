/* Writes out one instance of a template. A parameter stands for its argument as in a macro, except
 * after . and ->, and an #if that names a parameter is decided here. Lines keep their numbers. */
#ifndef CUTOVER_KERNEL_TEXT_TEMPLATES_H
#define CUTOVER_KERNEL_TEXT_TEMPLATES_H

#include "lexer.h"

#include <stdio.h>

enum { CTO_MOST_TEMPLATE_PARAMETERS = 128 };

struct cto_bindings {
    struct cto_span parameters[CTO_MOST_TEMPLATE_PARAMETERS];
    struct cto_span arguments[CTO_MOST_TEMPLATE_PARAMETERS];
    size_t count;
};

/* NULL if `token` is no parameter. */
const struct cto_span *cto_bindings_find(const struct cto_bindings *bindings,
                                         struct cto_span token);

/* These return NULL, or what is wrong at `*place`. */
const char *cto_template_write(FILE *output, struct cto_span body,
                               const struct cto_bindings *bindings, const char **place);

/* Takes C's operators on integers, true and false. == and != also take names, which are equal if
 * they are spelled alike. */
const char *cto_condition_evaluate(struct cto_span condition, const struct cto_bindings *bindings,
                                   bool *holds);

#endif
