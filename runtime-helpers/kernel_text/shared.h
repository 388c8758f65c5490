/* A shared header is host code that kernels include too. Its text enters, and the same definitions
 * leave in OpenCL C: an int constant is an enumerator, a real one a macro, and a struct or an enum
 * has a typedef of its name. Anything else stays as it is. */
#ifndef CUTOVER_KERNEL_TEXT_SHARED_H
#define CUTOVER_KERNEL_TEXT_SHARED_H

#include "lexer.h"

#define CTO_SHARED_SUFFIX ".shared.h"

/* Whether the word is, or is a part of, a type that has one layout on both sides. */
bool cto_shared_knows_type(const char *word);

/* The caller frees the result, which is NULL if memory ran out. Lines keep their numbers, up to a
 * declaration of several reals. */
char *cto_shared_translate(const char *text);

#endif
