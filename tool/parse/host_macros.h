// nvcc has the host compiler preprocess both sides, so code sees that compiler's macros and none of
// clang's. A language enters; the flags that give a parse the same view leave.
#ifndef CUTOVER_PARSE_HOST_MACROS_H
#define CUTOVER_PARSE_HOST_MACROS_H

#include "base/settings.h"

#include <glib.h>

// The macros that tell compilers apart. System headers must keep clang's, or they would not parse.
extern const char *const host_macro_names[];
extern const unsigned host_macro_count;

// Of strings, which the caller frees. Empty where there is no host compiler to ask.
GPtrArray *host_macro_flags(Language language);

#endif
