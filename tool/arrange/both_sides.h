// Says once what host code and kernels both use. A plain definition moves, as it is written, from
// model.h to model.shared.h, which both sides include. For the rest each kernel file gets
// generated/NAME.checks.clh. This comes before kernel_files_arrange, and keeps the drafts true.
#ifndef CUTOVER_ARRANGE_BOTH_SIDES_H
#define CUTOVER_ARRANGE_BOTH_SIDES_H

#include <glib.h>
#include <stdbool.h>

// Takes a list of Migration. Without `splits_headers`, only the units' own files are split.
void both_sides_arrange(const GPtrArray *migrations, bool splits_headers);

#endif
