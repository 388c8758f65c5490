// What Cutover adds to cuBLASLt: packed weights, a fully connected layer in one call, rounding to
// tf32, and a way to ask which kernel ran. Statuses and threading are as in <cutover/blasLt.h>.
#ifndef CUTOVER_BLASLT_EXTENSIONS_H
#define CUTOVER_BLASLT_EXTENSIONS_H

#include <cutover/blasLt.h>

#ifdef __cplusplus
extern "C" {
#endif

// The bytes that a matrix of this layout spans, all its batches included.
//
// This is how memory for CTOBLASLT_ORDER_PACKED is sized. A packed matrix has k rows, and is filled
// by ctoblasLtMatrixTransform. It serves as A where op(A) is T, and as B where op(B) is N. Its
// type is fp32, fp16, bf16, or an 8-bit integer or float. Any other use is NOT_SUPPORTED. Its
// leading dimension should be 0, and is ignored. For batches, take the stride from the size of one.
// The arrangement depends on the device and the release, so do not store packed bytes; a transform
// unpacks them.
ctoblasStatus_t ctoblasLtMatrixLayoutGetSize(ctoblasLtMatrixLayout_t layout, size_t *bytes);

// Copies a CTO_R_32F matrix, rounding each element to tf32 with ties away from zero. Both matrices
// have the given layout, and they may be the same.
ctoblasStatus_t ctoblasLtMatrixRoundToTf32(ctoblasLtHandle_t handle, ctoblasLtMatrixLayout_t layout,
                                           const void *source, void *destination,
                                           ctoStream_t stream);

// The name, as CUTOVER_GEMM spells it, of the path that served this thread's last matmul. It is ""
// before the first, and after one that was refused or empty.
const char *ctoblasLtGetLastMatmulPath(void);

// A dense array on the device, its last dimension varying fastest.
typedef struct {
    void *data;
    ctoDataType type;
    int rank;
    int64_t sizes[5];
} ctoblasLtTensor_t;

// What a post-op makes of the running value x.
typedef enum {
    CTOBLASLT_POST_OP_RELU,      // x > 0 ? x : alpha x
    CTOBLASLT_POST_OP_GELU_TANH, // GELU as the matmul epilogues have it
    CTOBLASLT_POST_OP_GELU_ERF,  // x (1 + erf(x / sqrt 2)) / 2
    CTOBLASLT_POST_OP_TANH,
    CTOBLASLT_POST_OP_SIGMOID,
    CTOBLASLT_POST_OP_SWISH,  // x sigmoid(alpha x)
    CTOBLASLT_POST_OP_CLIP,   // x, kept within [alpha, beta]
    CTOBLASLT_POST_OP_LINEAR, // alpha x + beta
    CTOBLASLT_POST_OP_SUM,    // x + alpha (what the destination held before the call)
    // The rest are binary: they combine x with an element y of the operand.
    CTOBLASLT_POST_OP_ADD,
    CTOBLASLT_POST_OP_SUBTRACT, // x - y
    CTOBLASLT_POST_OP_MULTIPLY,
    CTOBLASLT_POST_OP_DIVIDE, // x / y
    CTOBLASLT_POST_OP_MIN,
    CTOBLASLT_POST_OP_MAX,
} ctoblasLtPostOpKind_t;

typedef struct {
    ctoblasLtPostOpKind_t kind;
    float alpha, beta;
    // Of a binary post-op: the destination's shape, with 1 in each dimension to broadcast along.
    ctoblasLtTensor_t operand;
} ctoblasLtPostOp_t;

// A fully connected layer. Fields left zero are not used.
//
//     x = source_scale * weights_scale * (source . weights) + bias
//     destination = destination_scale * post_ops(x)
//
// The source is f32, f16, bf16, s8 or u8. The weights have its type, or s8 or u8 if it has 8 bits.
// The bias and the destination have any of those types, or s32. 8-bit inputs are summed exactly in
// int32, and all else is computed in fp32. An integer destination rounds to even and saturates.
typedef struct {
    ctoblasLtTensor_t source;      // samples, then 1 to 4 dimensions of features
    ctoblasLtTensor_t weights;     // outputs, then the same features
    ctoblasLtTensor_t bias;        // outputs
    ctoblasLtTensor_t destination; // samples, outputs
    int weights_are_packed;        // as a CTOBLASLT_ORDER_PACKED matrix of features by outputs
    // Scales are in device memory.
    const float *source_scale, *weights_scale, *destination_scale;
    int weights_scale_per_output;      // rather than one for all
    const ctoblasLtPostOp_t *post_ops; // in order: at most 8
    int post_op_count;
} ctoblasLtInnerProduct_t;

// Queues the layer as one fused matmul. `layer` is read during the call only. Shapes that
// disagree, and tensors that are null or leave their allocations, give INVALID_VALUE. Other types,
// or more post-ops, give NOT_SUPPORTED.
ctoblasStatus_t ctoblasLtInnerProductForward(ctoblasLtHandle_t handle,
                                             const ctoblasLtInnerProduct_t *layer,
                                             ctoStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
