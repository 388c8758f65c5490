// The stages that one unit goes through: parse, device compiler, kernel stubs, rules.
#ifndef CUTOVER_CLI_PIPELINE_H
#define CUTOVER_CLI_PIPELINE_H

#include "host/migration.h"
#include "project/command.h"
#include "rules/rules.h"

// The caller frees the result, whose locations are in files of `sources`.
Migration *pipeline_migrate_unit(const CompileCommand *command, const Settings *settings,
                                 const RuleTable *rules, Sources *sources);

#endif
