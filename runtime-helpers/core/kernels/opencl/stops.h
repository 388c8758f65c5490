/* NVIDIA's driver assembles the PTX of a source, though the runtime only wants to rewrite it. A
 * trap at the start of each kernel leaves that first run nothing to do. The compiler cannot see
 * into the statement, so the rest of the PTX is what it would have been. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_STOPS_H
#define CUTOVER_CORE_KERNELS_OPENCL_STOPS_H

#include <stdbool.h>
#include <stdio.h>

/* Lines stay as they were. False if memory ran out. */
bool cto_write_with_stops(FILE *stream, const char *text);

void cto_remove_stops(char *ptx);

#endif
