// The command line of Cutover's commands. docs/command-line.md describes each option.
#ifndef CUTOVER_CLI_OPTIONS_H
#define CUTOVER_CLI_OPTIONS_H

#include "project/invocation.h"

typedef enum ExitStatus { EXIT_MIGRATED, EXIT_NEEDS_HAND_WORK, EXIT_WRONG_USE } ExitStatus;

typedef enum Verb {
    VERB_MIGRATE = 1,
    VERB_RUN = 2,
    VERB_ANALYZE = 4,
    VERB_QUERY = 8,
    VERB_NVCC = 16,
    VERB_BUILD = 32,
    VERB_REFRESH = 64,
} Verb;

// The strings that are `const` point into the arguments.
typedef struct Options {
    Settings settings;
    Invocation *compiler;  // The paths, and the options that a compiler would take.
    GPtrArray *rule_files; // Of strings.
    GPtrArray *variants;   // Of CompileCommand.
    GPtrArray *build_arguments, *exclusions; // Of strings.
    GPtrArray *reports;                      // Of strings.
    const GPtrArray
        *peers; // Of CompileCommand, borrowed: other files of the same program, or NULL.
    const char *out_root, *in_root, *build_folder, *executable;
    const char *const *program_arguments; // What follows --, ending with NULL.
    bool builds_at_once;                  // So no other configuration matters.
    bool ignores_build;                   // The project's build is not asked for flags.
    bool names_target;
    bool is_for_build; // A build runs the refresh.
    bool accepts_copies;
    unsigned jobs; // 0 migrates in this process, for a debugger.
} Options;

// The options in one string, which may be NULL, as cutover-nvcc gets them from its environment.
Options *options_from_line(const char *line, GError **error);
// `arguments` are those after the verb, and end with NULL.
Options *options_parse(Verb verb, const char *const *arguments, GError **error);
void options_destroy(Options *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Options, options_destroy)

#endif
