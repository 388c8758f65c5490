// Makes the CUDA declarations that sources are parsed against, at build time. The runtime's public
// headers and the built-in rules enter, so an API is stated once and cannot drift.
#ifndef CUTOVER_PARSE_DECLARATIONS_H
#define CUTOVER_PARSE_DECLARATIONS_H

#include "rules/rules.h"

// Writes under `destination`: cutover/NAME.h for each header in `runtime_headers`, with the rules
// run backwards, and one CUDA header for each Header rule that `handwritten` does not provide.
bool declarations_generate(const RuleTable *rules, const char *runtime_headers,
                           const char *handwritten, const char *destination, GError **error);

#endif
