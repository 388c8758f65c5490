// nvcc takes `kernel << <grid, block >> > ()`, which some editors produce, and clang does not.
#ifndef CUTOVER_PARSE_CHEVRONS_H
#define CUTOVER_PARSE_CHEVRONS_H

#include "base/source.h"

// A copy of the file's text, of the same length, with each launch's chevrons side by side. The
// outer ones stay where they were. NULL if none was apart. The caller frees the result.
char *chevrons_join(const SourceFile *file);

#endif
