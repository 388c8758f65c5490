// Turns one call of a compiler or of ar into steps of the journal. A call that is a step of the
// build gets placeholders for outputs. One whose outcome the build may be testing really runs.
#ifndef CUTOVER_RECORDER_CALLS_H
#define CUTOVER_RECORDER_CALLS_H

#include "project/journal.h"

// Names this process's standard output and error. The caller frees the result.
char *call_streams(void);

// `call` says what was run. These return its exit status, or -1 with `error` set.
// `build_streams` are those that the build was started with.
int call_compiler(const Step *call, const char *build_streams, GError **error);
int call_archiver(const Step *call, GError **error);

#endif
