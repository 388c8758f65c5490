// Conversions to and from the formats of 8 and 4 bits.
#include <cuda_fp4.h>
#include <cuda_fp8.h>

typedef __nv_fp8_e4m3 E4M3;
typedef __nv_fp8_e5m2 E5M2;
typedef __nv_fp8_e8m0 E8M0;
typedef __nv_fp4_e2m1 E2M1;
typedef __nv_fp8x2_e5m2 PairOfE5M2;
typedef __nv_fp8x4_e4m3 FourOfE4M3;
typedef __nv_fp4x4_e2m1 FourOfE2M1;

#define MORE_OPERANDS                                                                      \
    const float4 four = make_float4(a, b, c, 1);                                           \
    const auto e4m3 = __NV_E4M3, e5m2 = __NV_E5M2;                                         \
    const auto unsaturated = [=](__nv_fp8_interpretation_t format) { return __nv_cvt_float_to_fp8(a, __NV_NOSAT, format); }; \
    const auto widened = [=](__nv_fp8_interpretation_t format) { return __nv_cvt_fp8_to_halfraw(u, format).x; }; \
    const unsigned truncated_scale = __nv_cvt_float_to_e8m0(a, __NV_NOSAT, cudaRoundZero); \
    const unsigned truncated_e2m1 = __nv_cvt_float_to_fp4(a, __NV_E2M1, cudaRoundZero);
#define EXPRESSIONS(X)                                                                          \
    X(unsaturated(e4m3)) X(unsaturated(e5m2)) X(widened(e4m3)) X(widened(e5m2))                 \
    X(float(E4M3(a))) X(float(E4M3(x))) X(int(E5M2(a))) X(float(E5M2(x))) X(float(E4M3(p)))     \
    X(PairOfE5M2(make_float2(a, b)).__x) X(FourOfE4M3(four).__x) X(float4(FourOfE4M3(four)).z)  \
    X(E8M0(a).__x) X(float(E8M0(x))) X(truncated_scale) X(float(E2M1(a))) X(truncated_e2m1)     \
    X(FourOfE2M1(four).__x)
#include "sweep.cuh"
