// CUDA in conditional branches that no unit and no variant went through. It was not migrated, so it
// gets a warning that names the flag that reaches it, and an #error in case it is ever enabled.
#ifndef CUTOVER_HOST_UNREACHED_H
#define CUTOVER_HOST_UNREACHED_H

#include "host/migration.h"
#include "parse/branches.h"

// A branch that depends on CUDA's or the compiler's own macros, such as `#ifdef CUBLAS_API_H_`, and
// holds no kernel. No flag of the user's reaches it, and renaming its tokens is all that it needs.
bool unreached_is_renamed(const Branch *branch, const RuleTable *rules);

typedef enum CudaContent { CONTENT_NONE, CONTENT_NAMES, CONTENT_KERNELS } CudaContent;

// What a file holds in any of its branches, going by its tokens.
CudaContent unreached_content(const SourceFile *file, const RuleTable *rules);

// Takes the migration of all units together, and adds the #error lines to it.
void unreached_guard(Migration *whole, const RuleTable *rules, Diagnostics *warnings);

#endif
