// The files of an out-root, in memory. A project and its migration enter; nothing is written here.
#ifndef CUTOVER_OUTPUT_TREE_H
#define CUTOVER_OUTPUT_TREE_H

#include "host/migration.h"
#include "project/project.h"

typedef struct OutputFile {
    char *name;   // Its path under the out-root.
    char *source; // The input that it comes from, or NULL.
    char *unit;   // The input that it was generated for, or NULL.
    GBytes *text; // NULL for a copy of `source`.
} OutputFile;

// A file that the build compiles.
typedef struct OutputUnit {
    char *name;
    const CompileCommand *command;
    Language language; // LANGUAGE_C or LANGUAGE_CXX.
    bool has_main;
    const GPtrArray *host_flags; // Of strings, where its build gave it some; or NULL.
} OutputUnit;

typedef struct OutputTree {
    char *in_root;
    const char *generated; // The project's.
    GPtrArray *files;      // Of OutputFile.
    GPtrArray *units;      // Of OutputUnit.
    GHashTable *by_name;
    const GPtrArray *folders;   // Of strings: the input folders, borrowed from the project.
    bool is_whole_project;      // All of the in-root was migrated, so what the tree lacks is stale.
    bool leaves_kernel_headers; // The out-root's serve other inputs, and these have none.
} OutputTree;

// `in_root` may be NULL, for the common ancestor of the inputs and their headers.
OutputTree *output_tree_create(const Project *project, const Migration *whole, const char *in_root,
                               GError **error);
OutputTree *output_tree_create_empty(const char *in_root); // Of no project.
void output_tree_destroy(OutputTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutputTree, output_tree_destroy)

// Adds the edited sources and the generated files.
void output_tree_add_migration(OutputTree *tree, Migration *whole, const Settings *settings);
// Adds a copy of each of the project's files that is not in the tree yet.
void output_tree_add_copies(OutputTree *tree, const Project *project, const Settings *settings);
// Adds a file, or replaces the one of that name. It takes `text`, and copies the strings.
void output_tree_put(OutputTree *tree, const char *name, const char *source, GString *text);
// Notes that the generated file at `path`, if the tree has it, came from the input `unit`.
void output_tree_set_unit(OutputTree *tree, const char *path, const char *unit);
const OutputFile *output_tree_find(const OutputTree *tree, const char *name);
// Its path under the out-root, or NULL if it is outside the tree.
const char *output_tree_name_of(const OutputTree *tree, const char *path);
// `path` is beside the source, as project/names.h gives it.
void output_tree_add_unit(OutputTree *tree, const char *path, const CompileCommand *command,
                          Language language, bool has_main);

// The flags that compile a unit once the tree is written under `out_root`. The caller frees them.
GPtrArray *output_unit_flags(const OutputTree *tree, const OutputUnit *unit, const char *out_root);

#endif
