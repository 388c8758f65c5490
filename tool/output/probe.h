// Learns each file's flags from a project's own build, when no compile_commands.json is given. The
// project is copied to a scratch folder, where CMake configures its migrated CMakeLists.txt, or
// `make -n` lists what its Makefile would run. CMake can also configure the original, against our
// toolkit. All of it runs in a sandbox, so nothing else changes.
#ifndef CUTOVER_OUTPUT_PROBE_H
#define CUTOVER_OUTPUT_PROBE_H

#include "host/migration.h"
#include "project/project.h"
#include "rules/rules.h"

typedef struct ProbeRequest {
    const Settings *settings;
    const RuleTable *rules;
    const GPtrArray *arguments; // Of strings, for CMake or make.
    Migration *build_files;     // Holds the edits to the CMake files.
    const char *scratch;        // Must last as long as the commands, for generated headers.
    const char *in_root;        // As the command line gave it, or NULL.
    bool is_for_original;       // Only CMake builds that were asked once migrated are asked again.
} ProbeRequest;

// Adds what each input folder's build says to one of the project's databases, or an error to
// `build_files` if it cannot be run.
void probe_builds(Project *project, const ProbeRequest *request);

#endif
