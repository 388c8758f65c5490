// Learns each file's flags, and each link, from a project's own build, when no
// compile_commands.json is given. The build runs on a copy of the project, against our toolkit and
// under the recorder. All of it runs in a sandbox, so nothing else changes.
#ifndef CUTOVER_OUTPUT_PROBE_H
#define CUTOVER_OUTPUT_PROBE_H

#include "host/migration.h"
#include "project/project.h"
#include "rules/rules.h"

typedef struct ProbeRequest {
    const RuleTable *rules;
    const GPtrArray *arguments; // Of strings, for the build.
    const Migration *unpinned;  // The CMake files that choose a toolkit, and edits that undo that.
    Diagnostics *diagnostics;
    const char *scratch; // Must last as long as the commands, for generated files.
    const char *in_root; // As the command line gave it, or NULL.
    Sources *sources;
} ProbeRequest;

// Adds the build of each input folder to the project. False if one cannot be read.
bool probe_builds(Project *project, const ProbeRequest *request, GError **error);

#endif
