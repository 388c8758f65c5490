// The expressions that half.cu and bfloat16.cu share. They define Scalar, Pair and NAMED.
__device__ unsigned long long bits(Scalar value) { return NAMED(__, _as_ushort)(value); }
__device__ unsigned long long bits(Pair value) { return bits(value.x) | bits(value.y) << 16; }

#define MORE_OPERANDS                                                                        \
    const Scalar f = NAMED(__float2, )(a), g = NAMED(__float2, )(b), h = NAMED(__float2, )(c); \
    const Pair fg(f, g), gh(g, h), hf(h, f);
#define FROM(X, from, value) \
    X(NAMED(from, _rn)(value)) X(NAMED(from, _rz)(value)) X(NAMED(from, _ru)(value)) X(NAMED(from, _rd)(value))
#define TO(X, to) X(NAMED(__, to##_rn)(f)) X(NAMED(__, to##_rz)(f)) X(NAMED(__, to##_ru)(f)) X(NAMED(__, to##_rd)(f))
#define EXPRESSIONS(X)                                                                             \
    FROM(X, __float2, a) FROM(X, __int2, u) FROM(X, __ull2, p) X(Scalar(isnan(x) ? 0 : x)) X(Scalar(p))           \
    TO(X, 2int) TO(X, 2ushort) TO(X, 2ll) X((signed char)f) X(unsigned(f)) X((unsigned long long)f) \
    X(float(f)) X(NAMED(__floats2, 2_rn)(a, b)) X(f + g) X(f - g) X(f * g) X(-f) X(__habs(f))      \
    X(__hfma(f, g, h)) X(__hfma_relu(f, g, h)) X(__hfma_sat(f, g, h)) X(__hadd_sat(f, g))          \
    X(fg + gh) X(fg - gh) X(fg * gh) X(__hfma2(fg, gh, hf)) X(__hcmadd(fg, gh, hf))                \
    X(__hmax(f, g)) X(__hmin(f, g)) X(__hmax2_nan(fg, gh)) X(__hisinf(f)) X(__hisnan2(fg))         \
    X(f < g) X(f != g) X(__hne(f, g)) X(__hgeu(f, g)) X(__hle2(fg, gh)) X(__hequ2_mask(fg, gh))    \
    X(fg == gh) X(fg != gh) X(fg >= gh) X(hfloor(f)) X(h2rint(fg)) X(hsqrt(f)) X(f / g)
#include "sweep.cuh"
