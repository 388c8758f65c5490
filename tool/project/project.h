// What is to be migrated. The paths and flags of the command line enter, and a compile command for
// each source file and configuration leaves.
#ifndef CUTOVER_PROJECT_PROJECT_H
#define CUTOVER_PROJECT_PROJECT_H

#include "base/source.h"
#include "project/database.h"

// A project borrows all of this.
typedef struct ProjectRequest {
    const GPtrArray *paths;      // Of strings: files and folders.
    const char *build_folder;    // Holds compile_commands.json, or is that file. May be NULL.
    const char *out_root;        // Resolved, and never searched for sources. May be NULL.
    const CompileCommand *flags; // For every file.
    const GPtrArray *exclusions; // Of strings: patterns of files and folders to leave out.
    const GPtrArray *variants;   // Of CompileCommand: the flags that each adds.
} ProjectRequest;

// A CUDA file that a CMake build generates, as the targets of one folder compile it.
typedef struct GeneratedSource {
    char *lists;  // That folder's CMakeLists.txt.
    char *name;   // Its path from that folder's build folder.
    char *kept;   // Its copy, under the project's `generated`.
    char *digest; // SHA-256.
} GeneratedSource;

void generated_source_destroy(GeneratedSource *source);

// A build of the project's own, which was run.
typedef struct Build {
    char *folder;
    char *binaries; // Where CMake or Meson built.
    bool is_cmake;
    GPtrArray *steps;             // Of Step.
    GPtrArray *generated_sources; // Of GeneratedSource.
} Build;

typedef struct Project {
    // Of CompileCommand. Those of one file are together, with the plain configuration first.
    GPtrArray *commands;
    GPtrArray *folders;     // Of strings: the input folders, whose other files are copied.
    GPtrArray *files;       // Of strings: everything in those folders, sorted.
    GPtrArray *named_files; // Of strings: the files that were asked for by name.
    Database *database;     // What the project's own build says.
    GPtrArray *builds;      // Of Build.
    char *generated; // Holds, each at its whole path, the files that they generated; or NULL.
} Project;

// Lists the files. The database is empty unless the request names one.
Project *project_open(const ProjectRequest *request, Sources *sources, GError **error);
// Fills `commands` afresh, once the database is complete.
bool project_find_units(Project *project, const ProjectRequest *request, Sources *sources,
                        GError **error);
// Takes `steps`. The result belongs to the project.
Build *project_add_build(Project *project, const char *build_file, const char *binaries,
                         GPtrArray *steps);
// Whether a build that was run has said if it compiles the file.
bool project_build_decides(const Project *project, const char *path);
// Where a file under `generated`, which may be NULL, was generated. Any other is at its own path.
const char *project_home_of(const char *generated, const char *path);
// Whether CMake has built in a folder that holds no sources.
bool project_is_build_folder(const char *folder);
// Of strings: the folders of all -I flags, each once. The caller frees the list.
GPtrArray *project_include_folders(const Project *project);
void project_destroy(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_destroy)

#endif
