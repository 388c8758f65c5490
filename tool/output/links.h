// Symbolic links in an out-root. A link that led to a source must lead to its migrated copy.
#ifndef CUTOVER_OUTPUT_LINKS_H
#define CUTOVER_OUTPUT_LINKS_H

#include "output/tree.h"

// Adds the links through which the units' #include lines reach headers.
void links_add_included(OutputTree *tree, const Project *project, const Migration *whole);

// What the out-root's copy of `link` points to, or NULL if it is unreadable. The caller frees it.
char *links_target(const OutputTree *tree, const char *link, GError **error);

#endif
