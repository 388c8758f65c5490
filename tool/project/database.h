// The compile command of each file that a project's own build compiles.
#ifndef CUTOVER_PROJECT_DATABASE_H
#define CUTOVER_PROJECT_DATABASE_H

#include "project/invocation.h"

typedef struct Database {
    GHashTable *commands; // From a resolved path to its CompileCommand.
    char *source_folder;  // The top of the source tree, or NULL while there is no command.
} Database;

Database *database_create(void);
// Reads compile_commands.json, given its folder or itself.
Database *database_load(const char *place, GError **error);
void database_destroy(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_destroy)

// Adds the command for one of the invocation's sources. A file keeps the first that it is given.
void database_add(Database *database, const Invocation *invocation, const char *source);
const CompileCommand *database_find(const Database *database, const char *path);

#endif
