// Copies of operands that every tiled kernel can read, and whose lines start on cache lines. One
// that the tensor cores could read in place keeps its layout, and any other becomes k-major.
#ifndef CUTOVER_BLASLT_TILED_REPACK_H
#define CUTOVER_BLASLT_TILED_REPACK_H

#include "blaslt/opencl/tiled/tiled.h"

size_t cto_repacked_size(const struct cto_lines *operand, const struct cto_matmul *matmul);

// Queues the copy into `scratch`, and makes `operand` describe it.
ctoError_t cto_repack(struct cto_lines *operand, const struct cto_matmul *matmul, void *scratch,
                      ctoStream_t stream);

#endif
