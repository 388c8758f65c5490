// Writes an output tree to disk without losing anything. Each file is replaced atomically, and
// nothing is written outside the out-root. What an earlier migration wrote is kept in .cutover, so
// that hand edits made since are merged and never overwritten.
#ifndef CUTOVER_OUTPUT_WRITER_H
#define CUTOVER_OUTPUT_WRITER_H

#include "output/tree.h"

// Refuses a resolved out-root that would overwrite an input or lead outside itself. Writes nothing.
bool writer_check(const OutputTree *tree, const Project *project, const char *out_root,
                  GError **error);
// Refuses an out-root that holds another project.
// Conflicts with hand edits become diagnostics, located in files that `sources` loads.
bool writer_write(const OutputTree *tree, const char *out_root, Sources *sources,
                  Diagnostics *diagnostics, GError **error);

// Whether the text has the marks of a merge that failed.
bool writer_left_conflict(const char *text);

#endif
