// The compile commands of each file that a project's own build compiles.
#ifndef CUTOVER_PROJECT_DATABASE_H
#define CUTOVER_PROJECT_DATABASE_H

#include "project/invocation.h"

// An executable that a Makefile links.
typedef struct Program {
    char *name;
    GPtrArray *commands;   // Of CompileCommand, which belong to the database.
    GPtrArray *link_flags; // Of strings.
} Program;

// The objects that go into one program or shared library.
typedef struct Link {
    GPtrArray *commands; // Of CompileCommand, which belong to the database.
    // Of strings: for each command, the CMake target or the Program that compiles it, or "".
    GPtrArray *owners;
} Link;

typedef struct Database {
    GHashTable *commands;     // From a resolved path to its list of CompileCommand.
    char *source_folder;      // The top of the source tree, or NULL while there is no command.
    GPtrArray *programs;      // Of Program.
    GPtrArray *built_folders; // Of strings: those whose own build was asked what it makes.
    GPtrArray *links;         // Of Link, as far as they are known.
} Database;

Database *database_create(void);
// Reads compile_commands.json, given its folder or itself. `originals` may be NULL, or maps the
// paths that it lists to the sources that they stand for.
Database *database_load(const char *place, GHashTable *originals, GError **error);
// Gives the words that a shell in `folder` makes of a command, or NULL with `error` set.
typedef GStrv ShellExpander(const char *command, const char *folder, void *data, GError **error);
// Reads the output of `make -n --print-directory`, which was run in `folder`. Without `expand`,
// wildcards and substitutions stay as they are written. There is always a result, and `error` is
// set if a compiler's command could not be read.
Database *database_from_make_log(const char *text, const char *folder, ShellExpander *expand,
                                 void *data, GError **error);
void database_destroy(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_destroy)

// Takes `command`, and returns it or an earlier one for the same file with the same flags.
const CompileCommand *database_put(Database *database, CompileCommand *command);
// The same for one of the invocation's inputs. NULL if that is not a source.
const CompileCommand *database_add(Database *database, const Invocation *invocation,
                                   const char *source);
// The result belongs to the database, and has no commands yet.
Program *database_add_program(Database *database, const char *name, const GPtrArray *link_flags);
// The result belongs to the database, and has no commands yet.
Link *database_add_link(Database *database);
void link_add(Link *link, const CompileCommand *command, const char *owner);
// Gives each further owner of a command a copy of its own, told apart by a macro. Adds to `macros`
// each such owner and then its macro.
void database_split(Database *database, const CompileCommand *command, GPtrArray *macros);
// Of CompileCommand, or NULL if the build does not compile the file.
const GPtrArray *database_find(const Database *database, const char *path);

#endif
