// A fully connected layer in cuBLASLt: D = GELU(W^T X + bias). The GELU_AUX epilogue also keeps
// GELU's input, which the backward pass needs. Both results are checked against the CPU.
#include <cublasLt.h>
#include <cuda_runtime.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                \
    do {                                                           \
        int status = (int)(call);                                  \
        if (status != 0) {                                         \
            fprintf(stderr, "%s failed with %d\n", #call, status); \
            exit(1);                                               \
        }                                                          \
    } while (0)

enum { INPUTS = 96, OUTPUTS = 64, BATCH = 40 };

static float weights[OUTPUTS][INPUTS], inputs[BATCH][INPUTS], bias[OUTPUTS];
static float results[BATCH][OUTPUTS], aux[BATCH][OUTPUTS];

static float *upload(const void *host, size_t bytes) {
    float *device;
    CHECK(cudaMalloc((void **)&device, bytes));
    CHECK(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
    return device;
}

static void run_layer(void) {
    float *d_weights = upload(weights, sizeof weights), *d_inputs = upload(inputs, sizeof inputs);
    float *d_bias = upload(bias, sizeof bias);
    float *d_results = upload(results, sizeof results), *d_aux = upload(aux, sizeof aux);

    cublasLtHandle_t handle;
    cublasLtMatrixLayout_t w, x, d;
    CHECK(cublasLtCreate(&handle));
    CHECK(cublasLtMatrixLayoutCreate(&w, CUDA_R_32F, INPUTS, OUTPUTS, INPUTS));
    CHECK(cublasLtMatrixLayoutCreate(&x, CUDA_R_32F, INPUTS, BATCH, INPUTS));
    CHECK(cublasLtMatrixLayoutCreate(&d, CUDA_R_32F, OUTPUTS, BATCH, OUTPUTS));

    const cublasOperation_t transpose = CUBLAS_OP_T;
    const cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_GELU_AUX_BIAS;
    const int64_t aux_ld = OUTPUTS;
    cublasLtMatmulDesc_t matmul;
    CHECK(cublasLtMatmulDescCreate(&matmul, CUBLAS_COMPUTE_32F, CUDA_R_32F));
#define SET(attribute, value) CHECK(cublasLtMatmulDescSetAttribute(matmul, attribute, &value, sizeof value))
    SET(CUBLASLT_MATMUL_DESC_TRANSA, transpose);
    SET(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    SET(CUBLASLT_MATMUL_DESC_BIAS_POINTER, d_bias);
    SET(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, d_aux);
    SET(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, aux_ld);

    const float alpha = 1, beta = 0;
    CHECK(cublasLtMatmul(handle, matmul, &alpha, d_weights, w, d_inputs, x, &beta, d_results, d, d_results, d,
                         NULL, NULL, 0, 0));
    CHECK(cudaMemcpy(results, d_results, sizeof results, cudaMemcpyDeviceToHost));
    CHECK(cudaMemcpy(aux, d_aux, sizeof aux, cudaMemcpyDeviceToHost));

    CHECK(cublasLtMatmulDescDestroy(matmul));
    CHECK(cublasLtMatrixLayoutDestroy(w));
    CHECK(cublasLtMatrixLayoutDestroy(x));
    CHECK(cublasLtMatrixLayoutDestroy(d));
    CHECK(cublasLtDestroy(handle));
    CHECK(cudaFree(d_weights) || cudaFree(d_inputs) || cudaFree(d_bias) || cudaFree(d_results) || cudaFree(d_aux));
}

static double gelu(double x) { return 0.5 * x * (1 + tanh(0.7978845608028654 * (x + 0.044715 * x * x * x))); }

// Written so that a NaN counts as wrong.
static int is_wrong(double actual, double expected) { return !(fabs(actual - expected) <= 1e-4); }

int main(void) {
    for (int k = 0; k < INPUTS; k++) {
        for (int i = 0; i < OUTPUTS; i++) weights[i][k] = 0.2f * sinf(0.37f * i * k + i);
        for (int j = 0; j < BATCH; j++) inputs[j][k] = cosf(0.11f * j * k + k);
    }
    for (int i = 0; i < OUTPUTS; i++) bias[i] = 0.5f * sinf((float)i);
    run_layer();

    int wrong_results = 0, wrong_aux = 0;
    for (int j = 0; j < BATCH; j++) {
        for (int i = 0; i < OUTPUTS; i++) {
            double sum = bias[i];
            for (int k = 0; k < INPUTS; k++) sum += (double)weights[i][k] * inputs[j][k];
            wrong_aux += is_wrong(aux[j][i], sum);
            wrong_results += is_wrong(results[j][i], gelu(sum));
        }
    }
    printf("GELU: %d of %d elements match the CPU\n", BATCH * OUTPUTS - wrong_results, BATCH * OUTPUTS);
    printf("aux:  %d of %d elements match the CPU\n", BATCH * OUTPUTS - wrong_aux, BATCH * OUTPUTS);
    return wrong_results || wrong_aux;
}
