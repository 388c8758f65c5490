// Makes the CUDA declarations that sources are parsed against, at build time. The runtime's public
// headers and the built-in rules enter, so an API is stated once and cannot drift.
#ifndef CUTOVER_PARSE_DECLARATIONS_H
#define CUTOVER_PARSE_DECLARATIONS_H

#include "rules/rules.h"

// From a header's name to its text: cutover/NAME.h for each one in `runtime_headers`, with the
// rules run backwards, and one CUDA header for each Header rule. The caller frees the table.
GHashTable *declarations_generate(const RuleTable *rules, const char *runtime_headers,
                                  GError **error);

#endif
