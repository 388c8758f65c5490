// Keeps the values in generated/NAME.checks.clh those of the kernels, so that the host compiler
// compares its own copies with them. host/kernels/checks.h describes the lines.
#ifndef CUTOVER_DERIVED_CHECKS_H
#define CUTOVER_DERIVED_CHECKS_H

#include "derived/source.h"

// A line goes once the kernels no longer have what it names. `*has_changed` tells whether the file
// was written, which leaves `source` out of date.
bool checks_refresh(const KernelSource *source, bool *has_changed, GError **error);

// If the kernel file includes checks that were deleted, takes them from the out-root's record,
// since only a migration knows the host's side. Failing that, it writes a placeholder and warns.
bool checks_replace_missing(const char *kernel_file, GError **error);
// For a migration, which would keep a placeholder as its owner's edit.
void checks_remove_placeholders(const OutputTree *tree, const char *out_root);

#endif
