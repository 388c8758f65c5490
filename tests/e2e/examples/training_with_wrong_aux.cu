// The training example's own check must fail when GELU_AUX is wrong. WRONG_AUX says how: "after"
// leaves GELU's result in the aux buffer, and "unwritten" leaves the zeros that were there.
#include <cublasLt.h>

#include <cstdlib>
#include <cstring>

#include "../../../examples/training/model.h"

static void spoil_aux(cublasLtEpilogue_t epilogue, const float *result, float *aux) {
    const size_t bytes = TOKENS * HIDDEN * sizeof(float);
    if (epilogue != CUBLASLT_EPILOGUE_GELU_AUX_BIAS) return;
    if (strcmp(getenv("WRONG_AUX"), "after") == 0)
        cudaMemcpy(aux, result, bytes, cudaMemcpyDeviceToDevice);
    else
        cudaMemset(aux, 0, bytes);
}

// The example destroys its description right after each matmul, with these three in scope.
#define cublasLtMatmulDescDestroy(description) (spoil_aux(epilogue, d, aux), cublasLtMatmulDescDestroy(description))
#include "../../../examples/training/training.cu"
