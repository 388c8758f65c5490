// Keeps the out-root's list of the definitions that have several copies, by which a build tells
// that an edit has missed one. runtime-helpers/check/copies.h describes the list.
#ifndef CUTOVER_DERIVED_COPIES_H
#define CUTOVER_DERIVED_COPIES_H

#include "output/tree.h"

// Notes which copies agree, before a migration writes to the out-root. The caller frees the result.
GHashTable *copies_survey(const char *out_root);

// `placements` are of arrange/arrange.h. What the list says of files outside `tree` stays.
bool copies_write(const GPtrArray *placements, const OutputTree *tree, const Migration *whole,
                  GHashTable *survey, const char *out_root, GError **error);

// Compares the copies in each out-root that holds one of `kernel_files`, and prints what fails.
// With `accepts`, copies that differ count as meant to.
bool copies_refresh(const GPtrArray *kernel_files, bool accepts);

#endif
