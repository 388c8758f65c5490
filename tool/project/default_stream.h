// Decides which files have a default stream for each thread. A migrated CMake project gives its
// CUDA and C++ files the same flags, so the answer goes into each file, and not into the build.
#ifndef CUTOVER_PROJECT_DEFAULT_STREAM_H
#define CUTOVER_PROJECT_DEFAULT_STREAM_H

#include "project/command.h"

// Settles each CompileCommand.
void default_stream_settle(GPtrArray *commands);

// Whether every build of a settled command's file has it. Builds that differ keep their flags.
bool default_stream_is_per_thread(const CompileCommand *command);

#endif
