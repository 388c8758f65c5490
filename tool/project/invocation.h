// A command line of nvcc, clang or gcc, sorted by what each argument is for.
#ifndef CUTOVER_PROJECT_INVOCATION_H
#define CUTOVER_PROJECT_INVOCATION_H

#include "project/command.h"

typedef enum Phase {
    PHASE_LINK,
    PHASE_COMPILE,
    PHASE_PREPROCESS,
    PHASE_DEPENDENCIES,
    PHASE_DEVICE_LINK,
    PHASE_ARCHIVE,
    PHASE_DEVICE_CODE, // -ptx, -cubin, gcc's -S and the like, which have no counterpart.
    PHASE_VERSION,
    PHASE_HELP,
    PHASE_LIST_ARCHITECTURES,
    PHASE_LIST_CODES,
} Phase;

// Each list is of strings.
typedef struct Invocation {
    char *folder;            // Where relative paths start; NULL for the working folder.
    CompileCommand *command; // The flags that decide what the source means.
    GPtrArray *inputs;       // Sources, objects and archives, as they were written.
    GPtrArray *host_flags;   // For the host compiler: -O2, -g, what follows -Xcompiler.
    GPtrArray *link_flags;   // Less CUDA's own libraries.
    GPtrArray *device_flags; // Options that only nvcc has, without their values.
    GPtrArray *nearby;       // Resolved: the include folders that were written as relative paths.
    GPtrArray *unknown;      // Options that nvcc does not have.
    char *unserved;          // An option that nvcc has and Cutover cannot honour, or NULL.
    Phase phase;
    char *output, *output_folder, *host_compiler, *archiver, *run_arguments;
    bool writes_dependencies, omits_system_headers, adds_phony_targets;
    bool runs, is_verbose, is_dry_run, debugs_device;
    bool forwards_unknown;     // Unknown options are for the host compiler.
    bool is_for_host_compiler; // Not for nvcc. Set it before reading.
    bool is_relocatable;       // -rdc=true or -dc: kernels may call into other files.
    char *dependency_file, *dependency_target;
} Invocation;

// CUDA's libraries that the runtime replaces, as in -lNAME. The list ends with NULL.
extern const char *const replaced_libraries[];

// Whether a folder holds CUDA's headers, or those of our toolkit.
bool is_toolkit_folder(const char *folder);

Invocation *invocation_create(const char *folder);
void invocation_destroy(Invocation *invocation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Invocation, invocation_destroy)

// Adds arguments, which end with NULL and leave out the compiler's name. Response files are read.
bool invocation_read(Invocation *invocation, const char *const *arguments, GError **error);
// The same for arguments in one string, quoted as for a shell.
bool invocation_read_line(Invocation *invocation, const char *line, GError **error);
// Whether an input is a source, and not for the linker.
bool invocation_compiles(const Invocation *invocation, const char *input);
// Where compiling a source writes, by -o, -odir or the default. The caller frees it.
char *invocation_output(const Invocation *invocation, const char *source, const char *extension);
// The arguments, between those of NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS, as nvcc sees them.
GStrv invocation_with_environment(const char *const *arguments, GError **error);

#endif
