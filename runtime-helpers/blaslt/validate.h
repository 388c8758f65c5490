// Checks the descriptors of a cuBLASLt matmul against each other, and takes the snapshot.
#ifndef CUTOVER_BLASLT_VALIDATE_H
#define CUTOVER_BLASLT_VALIDATE_H

#include "blaslt/matmul.h"

struct cto_matmul_call {
    ctoblasLtMatmulDesc_t descriptor;
    ctoblasLtMatrixLayout_t a_layout, b_layout, c_layout, d_layout;
    const void *a, *b, *c, *d, *alpha, *beta;
};

// Reads no device memory and checks no address, so the heuristic can use it too.
ctoblasStatus_t cto_matmul_validate(const struct cto_matmul_call *call, struct cto_matmul *matmul);

#endif
