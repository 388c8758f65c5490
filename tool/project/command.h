// How one source file is compiled, reduced to what decides its meaning.
#ifndef CUTOVER_PROJECT_COMMAND_H
#define CUTOVER_PROJECT_COMMAND_H

#include "base/settings.h"

#include <glib.h>
#include <stdbool.h>

// nvcc defines it for --default-stream per-thread.
#define PER_THREAD_STREAM_MACRO "CUDA_API_PER_THREAD_DEFAULT_STREAM"

// nvcc's --fmad and --ftz travel as these macros, whose value is true or false.
#define FUSING_MACRO "CUTOVER_FMAD"
#define FLUSHING_MACRO "CUTOVER_FTZ"

typedef struct CompileCommand {
    char *path; // Resolved; NULL while the command only holds flags.
    Language language;
    bool language_given; // By -x, so that the extension does not decide.
    // Of strings, one flag each and with resolved paths: -Ifolder, -isystemfolder, -includefile,
    // -Dname=value, -Uname, -std=name, and a few such as -fopenmp. clang and gcc both take them.
    GPtrArray *flags;
    GPtrArray *parser_flags; // Of strings that only libclang gets.
    bool fast_math;
    unsigned variant; // 0, or which --variant added its flags, counted from 1.
    unsigned listing; // Which of the build's commands for this file it is, counted from 0.
} CompileCommand;

CompileCommand *compile_command_create(void);
// A copy of `model` for the file at `path`, in the language that its extension implies.
CompileCommand *compile_command_for(const CompileCommand *model, const char *path);
// Appends the flags of `other`.
void compile_command_extend(CompileCommand *command, const CompileCommand *other);
void compile_command_destroy(CompileCommand *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CompileCommand, compile_command_destroy)

// Whether it has a -D flag, with any value, for the macro that the flag `definition` defines.
bool compile_command_defines(const CompileCommand *command, const char *definition);

// Whether the last -D flag for `macro` makes it true; `otherwise` where there is none.
bool compile_command_switch(const CompileCommand *command, const char *macro, bool otherwise);

// Of strings: where an #include in the file `includer` looks, in order. The caller frees the list.
GPtrArray *compile_command_folders(const CompileCommand *command, const char *includer);

// One set of flags serves C and C++ files alike, and each takes only its own standard.
bool flag_suits_language(const char *flag, Language language);
// The path in an -I, -isystem or -include flag, or NULL for any other.
const char *flag_path(const char *flag);

bool path_is_cuda(const char *path);
bool path_is_header(const char *path);
// False for a file that is not compiled by itself, such as a header.
bool language_of_path(const char *path, Language *language);

#endif
