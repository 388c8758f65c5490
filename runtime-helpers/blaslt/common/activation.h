// The one definition of the activations and post-ops, as functions of values. Kernels that load and
// store for themselves call these; the others reach them through epilogue.h.
#ifndef CUTOVER_BLASLT_COMMON_ACTIVATION_H
#define CUTOVER_BLASLT_COMMON_ACTIVATION_H

#include "blaslt/common/element.h"

// A kernel whose output is narrow enough may define this as a faster, coarser tanh.
#ifndef CTO_TANH
#define CTO_TANH tanh
#endif

static inline cto_real cto_relu(cto_real x) { return x < 0 ? 0 : x; }

// The bit that RELU_AUX writes, and by which DRELU lets a gradient through.
static inline bool cto_relu_mask(cto_real x) { return x >= 0; }

#if !CTO_IS_INTEGER

// GELU(x) = x (1 + tanh(LINEAR x + CUBIC x^3)) / 2. LINEAR is sqrt(2 / pi), and CUBIC is 0.044715
// times that. The formulas are macros so that they also take OpenCL's vector types.
#define CTO_GELU_LINEAR ((cto_real)0.7978845608028654)
#define CTO_GELU_CUBIC ((cto_real)0.035677408136300125)
#define CTO_GELU_TANH(x) CTO_TANH((x) * (CTO_GELU_LINEAR + CTO_GELU_CUBIC * (x) * (x)))
#define CTO_GELU(x, t) (0.5f * (x) * (t) + 0.5f * (x))
#define CTO_GELU_DERIVATIVE(x, t) \
    (0.5f +                       \
     0.5f * ((t) + (x) * (1 - (t) * (t)) * (CTO_GELU_LINEAR + 3 * CTO_GELU_CUBIC * (x) * (x))))

static inline cto_real cto_gelu(cto_real x) { return CTO_GELU(x, CTO_GELU_TANH(x)); }

static inline cto_real cto_gelu_derivative(cto_real x) {
    cto_real t = CTO_GELU_TANH(x);
    return CTO_GELU_DERIVATIVE(x, t);
}

static inline cto_real cto_sigmoid(cto_real x) { return 1 / (1 + exp(-x)); }

// `y` is the operand's element, for the kinds that have one.
static inline cto_real cto_post_op_apply(const cto_post_op *op, cto_real x, cto_real y) {
    switch (op->kind) {
    case CTO_POST_RELU: return op->alpha == 0 ? cto_relu(x) : x < 0 ? op->alpha * x : x;
    case CTO_POST_GELU_TANH: return cto_gelu(x);
    case CTO_POST_GELU_ERF: return 0.5f * x * (1 + erf(x * (cto_real)0.7071067811865476));
    case CTO_POST_TANH: return tanh(x);
    case CTO_POST_SIGMOID: return cto_sigmoid(x);
    case CTO_POST_SWISH: return x * cto_sigmoid(op->alpha * x);
    case CTO_POST_CLIP: return x < op->alpha ? op->alpha : x > op->beta ? op->beta : x;
    case CTO_POST_LINEAR: return op->alpha * x + op->beta;
    case CTO_POST_SUM: return x + op->alpha * y;
    case CTO_POST_ADD: return x + y;
    case CTO_POST_SUBTRACT: return x - y;
    case CTO_POST_MULTIPLY: return x * y;
    case CTO_POST_DIVIDE: return x / y;
    case CTO_POST_MIN: return fmin(x, y);
    default: return fmax(x, y);
    }
}

#endif

#endif
