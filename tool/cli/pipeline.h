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
    const GPtrArray *peers; // Of CompileCommand: where other files' device functions are sought.
} Pipeline;

// The caller frees these results, whose locations are in files of the pipeline's sources.
Migration *pipeline_migrate_unit(const Pipeline *pipeline, const CompileCommand *command);
// For a unit that gave nothing. Its file still goes to the output, where it fails the build.
Migration *pipeline_failed_unit(const Pipeline *pipeline, const CompileCommand *command,
                                const char *cause);

#endif
