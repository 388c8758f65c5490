// A layer with bias, GELU and its auxiliary output, checked and timed at growing sizes until the
// next would take long.
#include "steps.h"

#include <cublasLt.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cutover/blasLt_extensions.h>

#include <cmath>

static void must(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS)
        return;
    printf("FAILED: %s\n", cublasLtGetStatusName(status));
    exit(1);
}

// Every format holds these exactly.
static float number(size_t index) { return float(index * index % 1009 % 9) / 16 - 0.25f; }

template <class T> struct Layer {
    int side;
    T *numbers, *output, *before_gelu;
    cublasLtHandle_t handle;
    cublasLtMatmulDesc_t matmul;
    cublasLtMatrixLayout_t square;

    template <class Value> void set(cublasLtMatmulDescAttributes_t name, Value value) {
        must(cublasLtMatmulDescSetAttribute(matmul, name, &value, sizeof value));
    }

    Layer(int size, cudaDataType type) : side(size) {
        std::vector<T> values;
        for (size_t i = 0; i < size_t(side) * (side + 8); i++)
            values.push_back(T(number(i)));
        numbers = upload(values);
        output = upload(values);
        before_gelu = upload(values);
        must(cublasLtCreate(&handle));
        must(cublasLtMatrixLayoutCreate(&square, type, side, side, side));
        must(cublasLtMatmulDescCreate(&matmul, CUBLAS_COMPUTE_32F, CUDA_R_32F));
        set(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
        set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_GELU_AUX_BIAS);
        set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, numbers);
        set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, before_gelu);
        set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(side));
    }

    void run() const {
        const float one = 1, zero = 0;
        must(cublasLtMatmul(handle, matmul, &one, numbers, square, numbers + 8 * side, square,
                            &zero, output, square, output, square, nullptr, nullptr, 0, nullptr));
    }

    void check() const {
        for (size_t sample = 0; sample < 200; sample++) {
            const size_t index = sample * 104729 % (size_t(side) * side);
            const size_t row = index % side, column = index / side;
            double sum = number(row);
            for (int k = 0; k < side; k++)
                sum += number(row * side + k) * number((column + 8) * side + k);
            const double gelu =
                sum / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (sum + 0.044715 * sum * sum * sum)));
            const double tolerance = (std::abs(sum) + 1) * (sizeof(T) == 4 ? 1e-3 : 1e-2);
            expect(float(download(before_gelu + index)), sum, tolerance);
            expect(float(download(output + index)), gelu, tolerance);
        }
    }
};

template <class T, cudaDataType type> static void check_and_time() {
    for (int side = 256;; side *= 4) {
        const Layer<T> layer(side, type);
        layer.run();
        layer.check();
        const double seconds = seconds_for([&] { layer.run(); });
        if (side < 4096 && 64 * seconds < 0.05)
            continue;
        printf("passed, %.4g GFLOP/s at %d, path %s\n", 2e-9 * side * side * side / seconds, side,
               ctoblasLtGetLastMatmulPath());
        return;
    }
}

std::vector<Step> matmul_steps() {
    return {{"GELU layer, fp32", check_and_time<float, CUDA_R_32F>},
            {"GELU layer, bf16", check_and_time<__nv_bfloat16, CUDA_R_16BF>},
            {"GELU layer, fp16", check_and_time<__half, CUDA_R_16F>}};
}
