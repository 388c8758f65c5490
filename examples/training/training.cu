// Trains a small language model with hand-written kernels and cuBLASLt's fused epilogues.
//
// A loss barely moves when the aux buffer is wrong. So at each step the aux buffer, every gradient
// and every updated weight are compared, element by element, with the CPU's.
#include <cublasLt.h>
#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "model.h"
#include "reference.h"

#define CHECK(call)                                                \
    do {                                                           \
        if (int status = (int)(call)) {                            \
            fprintf(stderr, "%s failed with %d\n", #call, status); \
            exit(2);                                               \
        }                                                          \
    } while (0)

constexpr int WARP = 32;
static_assert(CHANNELS == WARP, "layer norm gives each channel a lane");

struct Activations {
    float unit[TOKENS][CHANNELS], normed[TOKENS][CHANNELS], d_normed[TOKENS][CHANNELS];
    float aux[TOKENS][HIDDEN], hidden[TOKENS][HIDDEN], d_aux[TOKENS][HIDDEN];
    float logits[TOKENS][VOCABULARY];  // then their gradients
    float inverse_deviation[TOKENS];
    float loss;
};

__device__ float warp_sum(float value) {
    for (int offset = WARP / 2; offset > 0; offset /= 2) value += __shfl_xor_sync(0xffffffff, value, offset);
    return value;
}

__device__ float warp_max(float value) {
    for (int offset = WARP / 2; offset > 0; offset /= 2)
        value = fmaxf(value, __shfl_xor_sync(0xffffffff, value, offset));
    return value;
}

// One warp for each token.
__global__ void embed_and_normalize(Activations *a, const Weights<float> *w, const Batch *batch) {
    const int t = blockIdx.x, c = threadIdx.x;
    float x = w->embedding[batch->tokens[t]][c];
    x -= warp_sum(x) / CHANNELS;
    const float inverse_deviation = rsqrtf(warp_sum(x * x) / CHANNELS + NORM_EPSILON);
    a->unit[t][c] = x * inverse_deviation;
    a->normed[t][c] = a->unit[t][c] * w->gain[c] + w->shift[c];
    if (c == 0) a->inverse_deviation[t] = inverse_deviation;
}

// Adds each token's cross-entropy to the loss, and leaves the logits' gradients in their place.
__global__ void softmax_loss(Activations *a, const Batch *batch) {
    float *logits = a->logits[blockIdx.x];
    float largest = -INFINITY, total = 0;
    for (int v = threadIdx.x; v < VOCABULARY; v += WARP) largest = fmaxf(largest, logits[v]);
    largest = warp_max(largest);
    for (int v = threadIdx.x; v < VOCABULARY; v += WARP) total += expf(logits[v] - largest);
    total = warp_sum(total);
    for (int v = threadIdx.x; v < VOCABULARY; v += WARP) {
        const float probability = expf(logits[v] - largest) / total;
        const bool is_target = v == batch->targets[blockIdx.x];
        if (is_target) atomicAdd(&a->loss, -logf(probability) / TOKENS);
        logits[v] = (probability - is_target) / TOKENS;
    }
}

__global__ void normalize_backward(Weights<float> *g, const Activations *a, const Weights<float> *w,
                                   const Batch *batch) {
    const int t = blockIdx.x, c = threadIdx.x;
    const float unit = a->unit[t][c], d_normed = a->d_normed[t][c], d_unit = d_normed * w->gain[c];
    const float d_mean = warp_sum(d_unit) / CHANNELS, d_spread = warp_sum(d_unit * unit) / CHANNELS;
    atomicAdd(&g->gain[c], d_normed * unit);
    atomicAdd(&g->shift[c], d_normed);
    atomicAdd(&g->embedding[batch->tokens[t]][c], (d_unit - d_mean - unit * d_spread) * a->inverse_deviation[t]);
}

__global__ void adam_update(float *weights, const float *gradients, float *first, float *second, Adam adam) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= WEIGHT_COUNT) return;
    first[i] += (1 - adam.beta1) * (gradients[i] - first[i]);
    second[i] += (1 - adam.beta2) * (gradients[i] * gradients[i] - second[i]);
    const float spread = sqrtf(second[i] / (1 - powf(adam.beta2, adam.step)));
    weights[i] -= adam.rate * first[i] / (1 - powf(adam.beta1, adam.step)) / (spread + adam.epsilon);
}

constexpr size_t WORKSPACE_BYTES = 32 << 20;

struct Library {
    cublasLtHandle_t handle;
    void *workspace;
};

struct Operand {
    const float *data;
    cublasOperation_t operation;
};

// D = epilogue(op(A) op(B)), column-major and dense; op(A) is m by k, and op(B) is k by n.
static void matmul(Library library, int m, int n, int k, Operand a, Operand b, float *d,
                   cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_DEFAULT, float *bias = nullptr,
                   float *aux = nullptr) {
    cublasLtMatmulDesc_t description;
    CHECK(cublasLtMatmulDescCreate(&description, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    auto set = [&](cublasLtMatmulDescAttributes_t attribute, auto value) {
        CHECK(cublasLtMatmulDescSetAttribute(description, attribute, &value, sizeof value));
    };
    set(CUBLASLT_MATMUL_DESC_TRANSA, a.operation);
    set(CUBLASLT_MATMUL_DESC_TRANSB, b.operation);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, aux);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t{m});

    auto layout = [](int rows, int columns, cublasOperation_t operation) {
        if (operation == CUBLAS_OP_T) std::swap(rows, columns);
        cublasLtMatrixLayout_t result;
        CHECK(cublasLtMatrixLayoutCreate(&result, CUDA_R_32F, rows, columns, rows));
        return result;
    };
    cublasLtMatrixLayout_t layouts[] = {layout(m, k, a.operation), layout(k, n, b.operation),
                                        layout(m, n, CUBLAS_OP_N)};
    const float alpha = 1, beta = 0;
    CHECK(cublasLtMatmul(library.handle, description, &alpha, a.data, layouts[0], b.data, layouts[1], &beta, d,
                         layouts[2], d, layouts[2], nullptr, library.workspace, WORKSPACE_BYTES, 0));
    for (cublasLtMatrixLayout_t each : layouts) CHECK(cublasLtMatrixLayoutDestroy(each));
    CHECK(cublasLtMatmulDescDestroy(description));
}

static void forward_and_backward(Library library, Activations *a, Weights<float> *w, Weights<float> *g,
                                 const Batch *batch) {
    const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
    CHECK(cudaMemset(a, 0, sizeof *a));
    CHECK(cudaMemset(g, 0, sizeof *g));

    embed_and_normalize<<<TOKENS, WARP>>>(a, w, batch);
    matmul(library, HIDDEN, TOKENS, CHANNELS, {*w->up, T}, {*a->normed, N}, *a->hidden,
           CUBLASLT_EPILOGUE_GELU_AUX_BIAS, w->up_bias, *a->aux);
    matmul(library, VOCABULARY, TOKENS, HIDDEN, {*w->down, T}, {*a->hidden, N}, *a->logits, CUBLASLT_EPILOGUE_BIAS,
           w->down_bias);
    softmax_loss<<<TOKENS, WARP>>>(a, batch);

    matmul(library, HIDDEN, VOCABULARY, TOKENS, {*a->hidden, N}, {*a->logits, T}, *g->down, CUBLASLT_EPILOGUE_BGRADB,
           g->down_bias);
    matmul(library, HIDDEN, TOKENS, VOCABULARY, {*w->down, N}, {*a->logits, N}, *a->d_aux,
           CUBLASLT_EPILOGUE_DGELU_BGRAD, g->up_bias, *a->aux);
    matmul(library, CHANNELS, HIDDEN, TOKENS, {*a->normed, N}, {*a->d_aux, T}, *g->up);
    matmul(library, CHANNELS, TOKENS, HIDDEN, {*w->up, N}, {*a->d_aux, N}, *a->d_normed);
    normalize_backward<<<TOKENS, WARP>>>(g, a, w, batch);
    CHECK(cudaGetLastError());
}

template <typename T> static T *upload(const T &value) {
    T *device;
    CHECK(cudaMalloc(&device, sizeof value));
    CHECK(cudaMemcpy(device, &value, sizeof value, cudaMemcpyHostToDevice));
    return device;
}

template <typename T> static T download(const T *device) {
    T value;
    CHECK(cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

// Each element must be within 1e-4 of the largest expected one. A NaN is not.
template <typename Actual, typename Expected>
static bool matches(const char *name, const Actual &actual, const Expected &expected) {
    const int count = sizeof actual / sizeof(float);
    const float *got = (const float *)&actual;
    const double *wanted = (const double *)&expected;
    double largest = 0;
    for (int i = 0; i < count; i++) largest = fmax(largest, fabs(wanted[i]));
    for (int i = 0; i < count; i++) {
        if (!(fabs(got[i] - wanted[i]) <= 1e-4 * largest)) {
            fprintf(stderr, "%s[%d] is %g, and should be %g\n", name, i, got[i], wanted[i]);
            return false;
        }
    }
    return true;
}

static bool matches_reference(const Activations &a, const Weights<float> &g, const Reference &reference) {
    bool right = matches("loss", a.loss, reference.loss) & matches("aux", a.aux, reference.aux);
#define MATCH(field) right &= matches("gradient of " #field, g.field, reference.gradients.field)
    MATCH(down), MATCH(down_bias), MATCH(up), MATCH(up_bias), MATCH(gain), MATCH(shift), MATCH(embedding);
    return right;
}

int main() {
    uint32_t seed = 1;
    auto random = [&seed] { return (seed = seed * 1664525u + 1013904223u) >> 8; };
    Weights<float> weights;
    for (int i = 0; i < WEIGHT_COUNT; i++) ((float *)&weights)[i] = (random() / float(1 << 24) - 0.5f) / 2;
    for (float &gain : weights.gain) gain += 1;
    Batch batch;
    for (int t = 0; t < TOKENS; t++) {
        batch.tokens[t] = random() % VOCABULARY;
        batch.targets[t] = (batch.tokens[t] * 7 + 3) % VOCABULARY;
    }

    Library library;
    CHECK(cublasLtCreate(&library.handle));
    CHECK(cudaMalloc(&library.workspace, WORKSPACE_BYTES));
    const Weights<float> zeros = {};
    Weights<float> *w = upload(weights), *g = upload(zeros), *first = upload(zeros), *second = upload(zeros);
    Activations *a = upload(Activations{});
    const Batch *device_batch = upload(batch);
    static double updated[WEIGHT_COUNT], reference_first[WEIGHT_COUNT], reference_second[WEIGHT_COUNT];

    for (Adam adam = {0.01f, 0.9f, 0.99f, 1e-6f, 1}; adam.step <= 8; adam.step++) {
        forward_and_backward(library, a, w, g, device_batch);
        adam_update<<<(WEIGHT_COUNT + 127) / 128, 128>>>((float *)w, (float *)g, (float *)first, (float *)second,
                                                         adam);
        const Activations activations = download(a);
        const Weights<float> gradients = download(g);
        bool right = matches_reference(activations, gradients, reference_step(weights, batch));

        for (int i = 0; i < WEIGHT_COUNT; i++)
            updated[i] = reference_adam(adam, ((float *)&weights)[i], ((const float *)&gradients)[i],
                                        reference_first[i], reference_second[i]);
        weights = download(w);
        if (!matches("weights", weights, updated) || !right) return 1;
        printf("step %d loss %.6f\n", adam.step, activations.loss);
    }
    printf("aux, gradients and weights match the CPU\n");
    CHECK(cublasLtDestroy(library.handle));
    CHECK(cudaDeviceReset());
}
