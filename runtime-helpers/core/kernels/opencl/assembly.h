/* Inline PTX in a kernel's text, on a device that cannot run it. Other drivers may drop a statement
 * that they cannot assemble and still report success, so it must never reach them. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_ASSEMBLY_H
#define CUTOVER_CORE_KERNELS_OPENCL_ASSEMBLY_H

#include "kernel_text/lexer.h"

struct cto_assembly {
    struct cto_span keyword;      /* __asm__ */
    struct cto_span instructions; /* the first string, with its quotes */
};

/* Finds the first statement in `text` that holds an instruction. */
bool cto_assembly_find(const char *text, struct cto_assembly *found);

/* Makes each such statement an error, unless the preprocessor leaves it out. */
void cto_assembly_forbid(char *text);

#endif
