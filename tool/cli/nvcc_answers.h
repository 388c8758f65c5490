// What build tools ask of nvcc about itself, in the forms that they read.
#ifndef CUTOVER_CLI_NVCC_ANSWERS_H
#define CUTOVER_CLI_NVCC_ANSWERS_H

#include "project/invocation.h"

// Prints what --version, --help, -v and the like ask for. True if there is nothing else to do.
bool nvcc_answer(const Invocation *invocation);
// Prints a command, as -v does.
void nvcc_show_command(const GPtrArray *command);
// Adds the toolkit's runtime to a link, in the words that -v announces.
void nvcc_add_libraries(GPtrArray *command, const char *toolkit);

#endif
