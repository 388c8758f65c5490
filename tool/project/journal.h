// What a build ran, one step for each object, archive and link. The recorder writes the steps
// inside the sandbox, and the migrator reads them once the build has ended.
#ifndef CUTOVER_PROJECT_JOURNAL_H
#define CUTOVER_PROJECT_JOURNAL_H

#include "base/settings.h"

#include <glib.h>

typedef enum StepKind {
    STEP_COMPILE,
    STEP_DEVICE_CODE, // A compilation to PTX or a cubin.
    STEP_JOIN,        // Objects into one: a device link, or ld -r.
    STEP_ARCHIVE,
    STEP_SHARED,
    STEP_PROGRAM,
} StepKind;

// Paths are resolved, and the lists are of strings.
typedef struct Step {
    StepKind kind;
    Language language;
    bool fast_math;
    char *source, *output;                        // Either may be "".
    char *program, *folder;                       // With the next two, what runs it again.
    GPtrArray *arguments, *environment;           // The arguments start with the program's name.
    GPtrArray *flags, *host_flags, *device_flags; // As an Invocation has them.
    GPtrArray *nearby;                            // Likewise.
    GPtrArray *link_flags;                        // And the inputs that no step made.
    GArray *parts; // Of unsigned: the numbers of the earlier steps that made its inputs.
} Step;

Step *step_create(StepKind kind);
void step_destroy(Step *step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Step, step_destroy)
// The CMake target that an object is for, or NULL. The caller frees it.
char *cmake_target_of(const char *object);
bool step_is_for_target(const Step *step, const char *target);

// Gives the step the next number, counted from 0. Several processes may do this at once.
bool journal_add(const char *folder, const Step *step, unsigned *number, GError **error);
// The caller frees these results. The first is NULL if there is no such step.
Step *journal_find(const char *folder, unsigned number);
GPtrArray *journal_read(const char *folder);

#endif
