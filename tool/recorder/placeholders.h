// A recorded step is not run. Its output is a placeholder, which is made real only if the build
// runs it or looks inside it. Placeholders and real outputs both end with a mark that names their
// step, so they are known wherever the build moves them, and inside archives.
#ifndef CUTOVER_RECORDER_PLACEHOLDERS_H
#define CUTOVER_RECORDER_PLACEHOLDERS_H

#include "project/invocation.h"
#include "project/journal.h"

bool placeholder_write(const char *path, unsigned step, GError **error);
// Marks a file that its step really made.
void placeholder_mark_real(const char *path, unsigned step);
// Of unsigned: the steps that made a file or an archive's members, or only those that are
// placeholders. The caller frees the list.
GArray *placeholder_steps(const char *path, bool only_placeholders);
bool placeholder_is_in(const char *path);

// These run what is needed to leave no placeholder in a file, or in the inputs of a link.
bool placeholder_make_real(const char *path, GError **error);
bool placeholder_make_inputs_real(const Invocation *link, GError **error);

// These results are the caller's. The file that an input or an -l flag of a link names, or NULL.
char *link_input_path(const Invocation *link, const char *input);
// NULL for arguments that cannot be read.
Invocation *step_invocation(const Step *step);

// Runs a step's program, and returns its exit status as process_run does.
int step_run(const Step *step, const GPtrArray *arguments, GError **error);

#endif
