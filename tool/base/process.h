// Runs other programs, with no shell between, so that every argument stays text.
#ifndef CUTOVER_BASE_PROCESS_H
#define CUTOVER_BASE_PROCESS_H

#include "base/settings.h"

#include <glib.h>
#include <stdbool.h>

// These take a list from strings_create. They return the exit status, 128 plus the signal for a
// program that was killed, or -1 with `error` set for one that could not be started.

// The program shares this one's standard streams.
int process_run(const GPtrArray *arguments, GError **error);
// The caller frees its stdout and stderr.
int process_capture(const GPtrArray *arguments, char **output, char **messages, GError **error);
// The same number, from a status of wait().
int process_exit_status(int status);

// The host's compiler for a language, which CC or CXX may name, in a list that the caller frees.
GPtrArray *process_compiler(Language language);

// A scratch folder, removed with all that is in it when the variable leaves its scope.
typedef char ScratchFolder;
ScratchFolder *scratch_folder_create(GError **error);
void scratch_folder_destroy(ScratchFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScratchFolder, scratch_folder_destroy)

#endif
