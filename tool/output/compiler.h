// Command lines that build migrated code with the host's compilers, which CC and CXX may name.
#ifndef CUTOVER_OUTPUT_COMPILER_H
#define CUTOVER_OUTPUT_COMPILER_H

#include "base/process.h"
#include "output/tree.h"

// The optional libraries, each with the header cutover/NAME.h. A program loads those that it calls.
extern const char *const runtime_parts[];

// Adds the optimisation flags for a unit of kernels in C. False for any other, which gets none.
bool compiler_add_kernel_flags(GPtrArray *command, const OutputUnit *unit);
// Adds the build's flags for the host compiler. As under nvcc, those that change what code computes
// or how it is optimised do not reach a unit of kernels in C, which gets flags of its own.
void compiler_add_host_flags(GPtrArray *command, const OutputUnit *unit, const GPtrArray *flags);
// Adds what compiles a unit of the tree that was written under `out_root`, up to its source file.
void compiler_add_unit(GPtrArray *command, const OutputTree *tree, const OutputUnit *unit,
                       const char *out_root);
// The installed runtime's library with an ending such as ".a". The caller frees it.
char *compiler_runtime_path(const Settings *settings, const char *ending);
// Adds the runtime and what it needs. A program that links it statically can be moved.
void compiler_add_runtime(GPtrArray *command, const Settings *settings, bool is_static);

#endif
