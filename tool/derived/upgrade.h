// Brings a tree that release 0.1.0 wrote to the present form, whatever was edited in it. There a
// twin stood beside its kernel file and was edited with it, and the markers were in the text.
#ifndef CUTOVER_DERIVED_UPGRADE_H
#define CUTOVER_DERIVED_UPGRADE_H

#include <glib.h>
#include <stdbool.h>

// `files` are all the paths under the resolved `root`, with a vendored runtime as one, and
// `kernel_files` are those of them. It prints what its owner must look at, and deletes nothing that
// was edited. A tree of the present form is left alone, and one that was left half done is
// finished.
bool upgrade_tree(const char *root, const GPtrArray *files, const GPtrArray *kernel_files,
                  bool *needs_hand_work, GError **error);

#endif
