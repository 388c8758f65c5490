// A kernel gets a copy of each device function that it calls in another file, so a unit is migrated
// together with the files that the build links it with. Where that is not known, or is not the same
// in every program, each possibility is tried, and the unit is refused unless they all agree.
#ifndef CUTOVER_CLI_LINKAGE_H
#define CUTOVER_CLI_LINKAGE_H

#include "cli/pipeline.h"
#include "project/project.h"

typedef struct Linkage {
    const Project *project;
    const GPtrArray *peers; // Of CompileCommand, where the caller knows the link; else NULL.
} Linkage;

// The caller frees the result.
Migration *linkage_migrate_unit(const Linkage *linkage, const Pipeline *pipeline,
                                const CompileCommand *command);

// Where a unit was refused for being linked with different code in two programs, has the database
// compile it once for each, and adds what tells them apart to the edited CMake files. Returns
// whether the project's commands must be found and migrated again.
bool linkage_split_units(Project *project, const GPtrArray *migrations, Migration *build_files);

#endif
