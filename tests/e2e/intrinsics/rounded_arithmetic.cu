// Arithmetic in each rounding, with overflow, underflow, cancellation and signed zeros.
#define MODES(X, name, ...) X(name##_rn(__VA_ARGS__)) X(name##_rz(__VA_ARGS__)) X(name##_ru(__VA_ARGS__)) X(name##_rd(__VA_ARGS__))
#define EXPRESSIONS(X)                                                                          \
    MODES(X, __fadd, a, b) MODES(X, __fsub, a, b) MODES(X, __fmul, a, b) MODES(X, __fdiv, a, b) \
    MODES(X, __frcp, a) MODES(X, __fsqrt, a) MODES(X, __fmaf, a, b, c)                          \
    MODES(X, __dadd, x, y) MODES(X, __dmul, x, y) MODES(X, __ddiv, x, y) MODES(X, __dsqrt, x)   \
    MODES(X, __fma, x, y, z) X(__frsqrt_rn(a)) X(__fadd_rn(__fmul_rn(a, b), c))
#include "sweep.cuh"
