// CUDA's headers for files that a host compiler builds as they are. Each includes the runtime's
// header, and defines CUDA's names as macros for the migrated ones. So such a file and a migrated
// one agree on every type and symbol.
#ifndef CUTOVER_OUTPUT_TOOLKIT_HEADERS_H
#define CUTOVER_OUTPUT_TOOLKIT_HEADERS_H

#include "rules/rules.h"

// Gives handles CUDA's struct tags, which headers declare by hand to do without CUDA's. Migrated
// files must be compiled with it too.
#define TOOLKIT_TAGS_HEADER "cutover_cuda_tags.h"

bool toolkit_headers_write(const char *folder, const RuleTable *rules, GError **error);

#endif
