// Files in the project's folders that use CUDA but that no unit read: a public header, or a source
// that the build's configuration leaves out. Each is migrated by itself if it can be. If not, it
// is treated like a branch that nothing reached, with a warning and an #error. Where the
// build was run, only headers are tried, and the rest is copied as it is.
#ifndef CUTOVER_CLI_STRAYS_H
#define CUTOVER_CLI_STRAYS_H

#include "host/migration.h"
#include "project/project.h"
#include "rules/rules.h"

// Of CompileCommand, each with the flags of the nearest unit. The caller frees the list.
GPtrArray *strays_find(const Project *project, const GPtrArray *migrations, const RuleTable *rules,
                       Sources *sources);
// Replaces each migration of a stray that has errors.
void strays_guard_failures(const Project *project, GPtrArray *migrations);
// Says in one line which CUDA files a build that was run does not compile.
void strays_report_copies(const Project *project, Migration *whole);

#endif
