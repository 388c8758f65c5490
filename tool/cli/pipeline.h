// The stages that one unit goes through: parse, device compiler, kernel stubs, rules.
#ifndef CUTOVER_CLI_PIPELINE_H
#define CUTOVER_CLI_PIPELINE_H

#include "host/migration.h"
#include "project/command.h"
#include "rules/rules.h"

typedef struct Pipeline {
    const Settings *settings;
    const RuleTable *rules;
    Sources *sources;
} Pipeline;

// The caller frees these results, whose locations are in files of the pipeline's sources.
// `peers` is of CompileCommand: where other files' device functions are sought.
Migration *pipeline_migrate_unit(const Pipeline *pipeline, const CompileCommand *command,
                                 const GPtrArray *peers);
// For a unit that gave nothing. Its file still goes to the output, where it fails the build.
Migration *pipeline_failed_unit(const Pipeline *pipeline, const CompileCommand *command,
                                const char *cause);

#endif
