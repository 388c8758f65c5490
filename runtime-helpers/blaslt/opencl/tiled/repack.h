// Dense, aligned, k-major copies of operands. An operand comes with a row for each of its lines.
#ifndef CUTOVER_BLASLT_TILED_REPACK_H
#define CUTOVER_BLASLT_TILED_REPACK_H

#include "blaslt/matmul.h"

size_t cto_repacked_size(const cto_matrix *lines, int line_count, const struct cto_matmul *matmul);

// Queues the copy into `scratch`, and makes `lines` describe it.
ctoError_t cto_repack(cto_matrix *lines, int line_count, const struct cto_matmul *matmul,
                      void *scratch, ctoStream_t stream);

#endif
