// `--vendor-runtime`: the runtime's source in the out-root, so that it builds without Cutover.
#ifndef CUTOVER_OUTPUT_VENDOR_H
#define CUTOVER_OUTPUT_VENDOR_H

#include "output/tree.h"

// Adds the folder cutover-runtime under `parent`, which is a name in the tree or "".
bool vendor_add_runtime(OutputTree *tree, const char *parent, Target target, GError **error);

#endif
