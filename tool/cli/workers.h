// Migrates units in parallel, each in a process of its own, so that a crash inside libclang costs
// one unit and memory is returned after each. Results do not depend on the number of workers.
#ifndef CUTOVER_CLI_WORKERS_H
#define CUTOVER_CLI_WORKERS_H

#include "cli/linkage.h"

typedef struct Workload {
    const GPtrArray *commands; // Of CompileCommand.
    Pipeline pipeline;
    Linkage linkage;
    unsigned jobs; // 0 works in this process.
} Workload;

// Fills each empty place in `migrations`, which has one for each command.
void workers_run(const Workload *workload, GPtrArray *migrations);

#endif
