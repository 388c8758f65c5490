// Separate compilation for cutover-nvcc. A kernel that calls a device function of another file can
// only be migrated when that file is known, which is at the link or -dlink. So each object made
// with -rdc carries a note of how it was compiled, and one that had to wait holds nothing else.
#ifndef CUTOVER_CLI_OBJECT_NOTES_H
#define CUTOVER_CLI_OBJECT_NOTES_H

#include "project/invocation.h"

typedef struct ObjectNote {
    Invocation *invocation;
    char *words;     // What follows the state in the note.
    char *source;    // Resolved.
    bool is_waiting; // The object has no code yet.
} ObjectNote;

// Adds a note to an object, in a section that links leave out. `arguments` end with NULL.
bool object_note_add(const char *object, const char *const *arguments, const char *source,
                     bool is_waiting, const char *scratch, GError **error);

// Notes in an object that it holds the code of each of `notes` that is waiting.
bool object_note_add_finished(const char *object, const GPtrArray *notes, const char *scratch,
                              GError **error);

// Of ObjectNote: those in the link's objects and archives. None is waiting whose code a device
// link has put in another of them. The caller frees the list.
GPtrArray *object_notes_read(const Invocation *link);

#endif
