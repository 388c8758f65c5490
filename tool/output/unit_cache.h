// Keeps each unit's migration in the out-root's .cutover/units, so that migrating again skips the
// units that have not changed. An entry is named by the tool, the rules and the unit's command, and
// holds a digest of every file of the user's that the unit read, and a stamp of every other. A
// header that comes or goes makes all entries stale.
#ifndef CUTOVER_OUTPUT_UNIT_CACHE_H
#define CUTOVER_OUTPUT_UNIT_CACHE_H

#include "host/migration.h"
#include "project/project.h"

typedef struct UnitCache UnitCache;

// Borrows `settings`. `rule_files` is of strings. Writes nothing.
UnitCache *unit_cache_create(const char *out_root, const Project *project, const Settings *settings,
                             const GPtrArray *rule_files, Sources *sources);
void unit_cache_destroy(UnitCache *cache);

// NULL if the unit must be migrated. The caller frees the result.
Migration *unit_cache_load(UnitCache *cache, const CompileCommand *command);
// Takes a copy of the migration as it is now, unless it was loaded.
void unit_cache_store(UnitCache *cache, const CompileCommand *command, Migration *migration);
// Writes what was stored. A failure only costs time later, so it is ignored.
void unit_cache_write(const UnitCache *cache);

#endif
