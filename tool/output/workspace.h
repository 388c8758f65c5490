// A scratch folder in which one build runs, confined by the sandbox and watched by the recorder.
#ifndef CUTOVER_OUTPUT_WORKSPACE_H
#define CUTOVER_OUTPUT_WORKSPACE_H

#include "base/sandbox.h"

// Where the sandbox shows, read-only, the real files that a copy links to.
#define REAL_ROOT "/tmp/.cutover-project"

typedef struct Workspace {
    char *scratch, *copy;
    char *binaries; // For a build that keeps its outputs apart from its sources.
    Sandbox *sandbox;
} Workspace;

// Programs find the folder `copy` at that path.
Workspace *workspace_create(const char *scratch, const char *copy, const char *root);
void workspace_destroy(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_destroy)

// The `arguments` below are of strings, as --build-arg gave them. An error holds all that the build
// said of its failure.

// Configures, with the real compilers, the build that `build_file` describes. `options` may be
// NULL, or holds more arguments for CMake.
bool workspace_configure(const Workspace *workspace, const char *build_file,
                         const GPtrArray *arguments, const GPtrArray *options, GError **error);
// Builds it. Of Step, which the caller frees; or NULL.
GPtrArray *workspace_record(const Workspace *workspace, const char *build_file,
                            const GPtrArray *arguments, GError **error);

// Removes what a CMake build has made, and keeps its configuration.
void workspace_clean(const Workspace *workspace);

// The file that describes a folder's build, or NULL. The caller frees it.
char *build_file_of(const char *folder);
bool build_file_is_cmake(const char *build_file);

// Adds a file to a copy of a folder. A large one is data, and becomes a link to `real`.
bool workspace_copy_file(const char *path, const char *copy, const char *real, GError **error);

#endif
