/* NVIDIA's driver spends time on each argument of each launch. So a kernel's PTX is rewritten to
 * take its values and addresses as one block, which a launch fills. __local arguments follow that.
 */
#ifndef CUTOVER_CORE_OPENCL_PACKING_H
#define CUTOVER_CORE_OPENCL_PACKING_H

#include "core/opencl/program.h"

enum { CTO_MOST_PACKED_BYTES = 4096, CTO_MOST_PACKED_PARAMETERS = 256 };

struct cto_packing {
    size_t count; /* of the parameters as they were; 0 for a kernel that is not packed */
    size_t size;  /* of the block */
    struct cto_packed {
        unsigned short offset, size; /* a size of 0 is a __local parameter's */
    } parameters[CTO_MOST_PACKED_PARAMETERS];
};

/* Takes PTX whose __global parameters are plain numbers. The result ends with notes on what was
 * packed. The caller frees it, and it is NULL if memory ran out. */
char *cto_packing_rewrite(const char *ptx);

/* Where those notes start, or NULL. */
const char *cto_packing_notes(const char *ptx);

/* `notes` may be NULL. */
void cto_packing_read(const char *notes, const char *kernel, struct cto_packing *packing);

/* Fills the block, and gives how many of the arguments are as the kernel declares them. */
size_t cto_packing_fill(const struct cto_packing *packing, const struct cto_argument *arguments,
                        size_t count, char *block);

#endif
