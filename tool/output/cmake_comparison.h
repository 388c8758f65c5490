// Pairs the steps of a migrated build with those of the original, and finds what differs.
#ifndef CUTOVER_OUTPUT_CMAKE_COMPARISON_H
#define CUTOVER_OUTPUT_CMAKE_COMPARISON_H

#include "output/cmake_check.h"

// The files of one target that need the same options.
typedef struct Repair {
    char *target;
    GPtrArray *options, *sources; // Of strings.
} Repair;

typedef struct Comparison {
    const CMakeCheck *check;
    const GPtrArray *steps; // Of the migrated build, with the paths that the original's have.
    GPtrArray *repairs;     // Of Repair; or NULL, and then differences are errors.
} Comparison;

// An empty list of Repair, which the caller frees.
GPtrArray *repairs_create(void);
void comparison_run(const Comparison *comparison);

#endif
