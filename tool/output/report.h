// Reports of a migration. The caller frees each result, which is valid UTF-8 whatever the sources'
// encoding was.
#ifndef CUTOVER_OUTPUT_REPORT_H
#define CUTOVER_OUTPUT_REPORT_H

#include "output/summary.h"

GString *report_json(const Summary *summary);
// SARIF 2.1.0, which code review tools read.
GString *report_sarif(const Summary *summary);
// One page with no script and no outside resource.
GString *report_html(const Summary *summary);

// Writes the kind that the path's extension names.
bool report_write(const Summary *summary, const char *path, GError **error);

#endif
