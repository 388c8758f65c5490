// Command lines that build migrated code with the host's compilers, which CC and CXX may name.
#ifndef CUTOVER_OUTPUT_COMPILER_H
#define CUTOVER_OUTPUT_COMPILER_H

#include "base/process.h"
#include "output/tree.h"

// Adds the optimisation flags for a unit of kernels in C, and nothing for any other.
void compiler_add_kernel_flags(GPtrArray *command, const OutputUnit *unit);
// Adds what compiles a unit of the tree that was written under `out_root`, up to its source file.
void compiler_add_unit(GPtrArray *command, const OutputTree *tree, const OutputUnit *unit,
                       const char *out_root);
// Adds the runtime and what it needs. A program that links it statically can be moved.
void compiler_add_runtime(GPtrArray *command, const Settings *settings, bool is_static);

#endif
