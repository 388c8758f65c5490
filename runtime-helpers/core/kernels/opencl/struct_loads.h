/* NVIDIA's compiler forgets the alignment of a struct that is passed by value straight from memory,
 * as in `f(cells[i])`, and reads it byte by byte. It does not with `f(((void)0, cells[i]))`. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_STRUCT_LOADS_H
#define CUTOVER_CORE_KERNELS_OPENCL_STRUCT_LOADS_H

#include <stdbool.h>
#include <stdio.h>

/* Writes `text` with such arguments of its own functions in the second form. Lines stay as they
 * were. False if memory ran out. */
bool cto_write_with_loaded_arguments(FILE *stream, const char *text);

#endif
