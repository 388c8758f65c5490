// The compile command of each file that a project's own build compiles.
#ifndef CUTOVER_PROJECT_DATABASE_H
#define CUTOVER_PROJECT_DATABASE_H

#include "project/invocation.h"

// An executable that a Makefile links. Its lists are of strings.
typedef struct Program {
    char *name;
    GPtrArray *sources, *link_flags;
} Program;

typedef struct Database {
    GHashTable *commands; // From a resolved path to its CompileCommand.
    char *source_folder;  // The top of the source tree, or NULL while there is no command.
    GPtrArray *programs;  // Of Program.
} Database;

Database *database_create(void);
// Reads compile_commands.json, given its folder or itself.
Database *database_load(const char *place, GError **error);
// Reads the output of `make -n --print-directory`, which was run in `folder`.
Database *database_from_make_log(const char *text, const char *folder);
void database_destroy(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_destroy)

// Adds the command for one of the invocation's sources. A file keeps the first that it is given.
void database_add(Database *database, const Invocation *invocation, const char *source);
// Takes `command`, in place of any that its file had.
void database_put(Database *database, CompileCommand *command);
// The result belongs to the database, and has no sources yet.
Program *database_add_program(Database *database, const char *name, const GPtrArray *link_flags);
const CompileCommand *database_find(const Database *database, const char *path);

#endif
