// The first line of a derived file. It says that the file is generated, and has a checksum of the
// rest, by which an edit shows. White space does not count.
#ifndef CUTOVER_OUTPUT_STAMP_H
#define CUTOVER_OUTPUT_STAMP_H

#include <glib.h>
#include <stdbool.h>

// `text` under that line. `source` names the file to edit. The caller frees the result.
char *stamp_add(const char *source, const char *text);
bool stamp_is_intact(GBytes *text);

#endif
