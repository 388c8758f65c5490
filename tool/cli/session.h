// One migration of a project, from the command line to an output tree in memory. migrate, run,
// analyze and cutover-nvcc differ only in what they do with it.
#ifndef CUTOVER_CLI_SESSION_H
#define CUTOVER_CLI_SESSION_H

#include "base/process.h"
#include "cli/options.h"
#include "output/tree.h"
#include "output/unit_cache.h"
#include "rules/rules.h"

typedef struct Session {
    const Options *options;
    char *out_root; // Resolved, or NULL.
    Sources *sources;
    RuleTable *rules;
    Project *project;
    ScratchFolder *scratch; // Where the project's own build was asked for its flags, or NULL.
    UnitCache *cache;       // NULL without an out-root.
    GPtrArray *strays;      // Of CompileCommand; see cli/strays.h.
    GPtrArray *migrations; // Of Migration: one for each of the project's commands, then each stray.
    Migration *whole;
    GPtrArray *placements;      // Of Placement, where the output is kept. Else NULL.
    bool leaves_kernel_headers; // As in the tree.
    OutputTree *tree;           // The migrated sources, without copies or build files.
} Session;

// Writes nothing. NULL for wrong use or unreadable input.
Session *session_open(const Options *options, GError **error);
void session_destroy(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_destroy)

// The built-in rules and the user's. The caller frees them.
RuleTable *session_load_rules(const Options *options, GError **error);
// Prints the diagnostics, and says what they amount to.
ExitStatus session_report(const Session *session);

#endif
