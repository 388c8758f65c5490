// Decides which GPU architecture each file is migrated for. The project is taken to run on one
// device, and each file gets what nvcc's program would run there: the highest architecture that its
// build names and that the device has.
#ifndef CUTOVER_PROJECT_ARCHITECTURE_H
#define CUTOVER_PROJECT_ARCHITECTURE_H

#include "project/command.h"

// What nvcc 13.0 can compile for.
#define ALL_ARCHITECTURES "75 80 86 87 88 89 90 100 103 110 120 121"

// Until they are settled, -arch, -gencode and -rdc travel among the flags as these macros, each
// with the option's own value.
#define ARCH_OPTION_MACRO "CUTOVER_OPTION_ARCH"
#define GENCODE_OPTION_MACRO "CUTOVER_OPTION_GENCODE"
#define RDC_OPTION_MACRO "CUTOVER_OPTION_RDC"

// What they become among the parser's flags. cutover/implicit.h reads the last two.
#define ARCHITECTURE_MACRO "CUTOVER_ARCH"
#define ARCHITECTURE_LIST_MACRO "CUTOVER_ARCH_LIST"
#define RELOCATABLE_MACRO "CUTOVER_RDC"

// As __CUDA_ARCH__ counts, where no file's build names one.
enum { DEFAULT_ARCHITECTURE = 800 };

// Replaces those options in each CompileCommand. All commands for one file get the same answer.
// Architectures in `given`, which may be NULL, take the place of the build's.
void architecture_settle(GPtrArray *commands, const CompileCommand *given);

// The value that a settled command has for one of the last three macros, or NULL.
const char *architecture_setting(const CompileCommand *command, const char *macro);

#endif
