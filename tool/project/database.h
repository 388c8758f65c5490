// The compile commands of each file that a project's own build compiles.
#ifndef CUTOVER_PROJECT_DATABASE_H
#define CUTOVER_PROJECT_DATABASE_H

#include "project/invocation.h"
#include "project/journal.h"

// An executable or a library, made by a build that the out-root cannot keep.
typedef struct Program {
    char *name;             // Of its file, with a number if an earlier one has that name.
    const Step *step;       // Which made it.
    const GPtrArray *steps; // Of its build.
    GPtrArray *commands;    // Of CompileCommand, which belong to the database.
    GPtrArray *host_flags;  // For each command, a list of strings.
    GPtrArray *libraries;   // Of Program, which come before this one in the database.
    GPtrArray *link_flags;  // Of strings.
} Program;

// The objects that go into one program or shared library.
typedef struct Link {
    GPtrArray *commands; // Of CompileCommand, which belong to the database.
    // Of strings: for each command, the CMake target or the Program that compiles it, or "".
    GPtrArray *owners;
} Link;

typedef struct Database {
    GHashTable *commands; // From a resolved path to its list of CompileCommand.
    char *source_folder;  // The top of the source tree, or NULL while there is no command.
    GPtrArray *programs;  // Of Program.
    GPtrArray *links;     // Of Link, as far as they are known.
} Database;

Database *database_create(void);
// Reads compile_commands.json, given its folder or itself.
Database *database_load(const char *place, GError **error);
void database_destroy(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_destroy)

// Takes `command`, and returns it or an earlier one for the same file with the same flags.
const CompileCommand *database_put(Database *database, CompileCommand *command);
// Borrows the steps. The result belongs to the database, and has no commands yet.
Program *database_add_program(Database *database, const Step *step, const GPtrArray *steps);
// The result belongs to the database, and has no commands yet.
Link *database_add_link(Database *database);
void link_add(Link *link, const CompileCommand *command, const char *owner);
#define LINKED_MACRO_PREFIX "LINKED_INTO_"
// Gives each further owner of a command a copy of its own, told apart by a macro. Adds to `macros`
// each such owner and then its macro.
void database_split(Database *database, const CompileCommand *command, GPtrArray *macros);
// Of CompileCommand, or NULL if the build does not compile the file.
const GPtrArray *database_find(const Database *database, const char *path);

#endif
