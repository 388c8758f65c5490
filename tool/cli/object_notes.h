// Separate compilation for cutover-nvcc. A kernel that calls a device function of another file can
// only be migrated when that file is known, which is at the link. So each object made with -rdc
// carries a note of how it was compiled, and one that had to wait holds nothing else.
#ifndef CUTOVER_CLI_OBJECT_NOTES_H
#define CUTOVER_CLI_OBJECT_NOTES_H

#include "project/invocation.h"

typedef struct ObjectNote {
    Invocation *invocation;
    char *source;    // Resolved.
    bool is_waiting; // The object has no code yet.
} ObjectNote;

// Adds a note to an object, in a section that links leave out. `arguments` end with NULL.
bool object_note_add(const char *object, const char *const *arguments, const char *source,
                     bool is_waiting, const char *scratch, GError **error);

// Of ObjectNote: those in the link's objects and archives. The caller frees the list.
GPtrArray *object_notes_read(const Invocation *link);

#endif
