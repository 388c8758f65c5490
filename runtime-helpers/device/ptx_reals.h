/* PTX's instructions on reals that CUDA has no function for. .ftz takes a subnormal float, as an
 * operand or a result, for a zero of the same sign. */
#ifndef CUTOVER_DEVICE_PTX_REALS_H
#define CUTOVER_DEVICE_PTX_REALS_H

#include "device/float16.h"
#include "device/ptx_native.h"
#include "device/rounding.h"

CTO_PTX_1(float, cto_flush, float, "cvt.ftz.f32.f32", cto_without_subnormal(a))

CTO_PTX_2(float, cto_add_ftz, float, "add.rn.ftz.f32",
          cto_flush(cto_fadd_rn(cto_flush(a), cto_flush(b))))
CTO_PTX_2(float, cto_sub_ftz, float, "sub.rn.ftz.f32",
          cto_flush(cto_fsub_rn(cto_flush(a), cto_flush(b))))
CTO_PTX_2(float, cto_mul_ftz, float, "mul.rn.ftz.f32",
          cto_flush(cto_fmul_rn(cto_flush(a), cto_flush(b))))
CTO_PTX_3(float, cto_fma_ftz, float, "fma.rn.ftz.f32",
          cto_flush(cto_ffma_rn(cto_flush(a), cto_flush(b), cto_flush(c))))

#define CTO_APPROXIMATION(name, exact)                                 \
    CTO_PTX_1(float, cto_##name##_ftz, float, #name ".approx.ftz.f32", \
              cto_flush(exact(cto_flush(a))))
CTO_APPROXIMATION(ex2, exp2)
CTO_APPROXIMATION(lg2, log2)
CTO_APPROXIMATION(rcp, 1.0f /)
CTO_APPROXIMATION(rsqrt, 1.0f / sqrt)
CTO_APPROXIMATION(sqrt, sqrt)
CTO_APPROXIMATION(sin, sin)
CTO_APPROXIMATION(cos, cos)
#undef CTO_APPROXIMATION

/* Between 2^126 and 2^128, the divisor's reciprocal is flushed. */
CTO_PTX_2(float, cto_div_ftz, float, "div.approx.ftz.f32",
          cto_flush(fabs(b) > 0x1p126f ? a * copysign(0.0f, b) : cto_flush(a) / cto_flush(b)))

#ifdef CTO_HAS_DOUBLE
CTO_FUNCTION double cto_flush_double(double a) {
    return fabs(a) < 0x1p-1022 ? copysign(0.0, a) : a;
}
CTO_PTX_1(double, cto_rcp_ftz_f64, double, "rcp.approx.ftz.f64",
          cto_flush_double(1 / cto_flush_double(a)))
CTO_PTX_1(double, cto_rsqrt_ftz_f64, double, "rsqrt.approx.ftz.f64", 1 / sqrt(cto_flush_double(a)))
#endif

/* -0 is less than +0. A NaN gives way to a number, except in the forms that say NaN. */
#define CTO_EXTREMES(type, Real)                                   \
    CTO_PTX_2(Real, cto_min_##type, Real, "min." #type,            \
              isnan(b) || a < b || (a == b && signbit(a)) ? a : b) \
    CTO_PTX_2(Real, cto_max_##type, Real, "max." #type,            \
              isnan(b) || a > b || (a == b && signbit(b)) ? a : b)
CTO_EXTREMES(f32, float)
#ifdef CTO_HAS_DOUBLE
CTO_EXTREMES(f64, double)
#endif
#undef CTO_EXTREMES

CTO_PTX_2(float, cto_min_nan, float, "min.NaN.f32", isnan(a) || isnan(b) ? NAN : cto_min_f32(a, b))
CTO_PTX_2(float, cto_max_nan, float, "max.NaN.f32", isnan(a) || isnan(b) ? NAN : cto_max_f32(a, b))

CTO_FUNCTION float cto_keep_within(float a, float largest) {
    return cto_max_nan(cto_min_nan(a, largest), -largest);
}

/* By the bits, since a driver may take a subnormal number for zero in a comparison. */
CTO_FUNCTION bool cto_is_subnormal(float a) { return (as_uint(a) & 0x7fffffff) - 1 < 0x7fffff; }
CTO_FUNCTION bool cto_is_normal(float a) { return isfinite(a) && !cto_is_subnormal(a); }

/* 16-bit reals */

/* Unlike the other conversions, this one keeps a NaN's sign and its first bits. */
#ifdef CTO_HAS_DOUBLE
CTO_PTX_1(ushort, cto_half_from_double, double, "cvt.rn.f16.f64",
          isnan(a) ? (as_long(a) >> 48 & 0x8000) | 0x7e00 | (as_long(a) >> 42 & 0x1ff)
                   : cto_half_from_float(cto_odd_from_double(a)))
#endif

#define CTO_ON_BOTH(function, a, b)                                                                \
    (function((ushort)(a), (ushort)(b)) | (uint)function((ushort)((a) >> 16), (ushort)((b) >> 16)) \
                                              << 16)
#define CTO_NARROW_EXTREME(name, type, format)                                               \
    CTO_PTX_2(ushort, cto_##name##_##type, ushort, #name "." #type,                          \
              cto_##format##_from_float(                                                     \
                  cto_##name##_f32(cto_##format##_to_float(a), cto_##format##_to_float(b)))) \
    CTO_PTX_2(uint, cto_##name##_##type##x2, uint, #name "." #type "x2",                     \
              CTO_ON_BOTH(cto_##name##_##type, a, b))
CTO_NARROW_EXTREME(min, f16, half)
CTO_NARROW_EXTREME(max, f16, half)
CTO_NARROW_EXTREME(min, bf16, bfloat16)
CTO_NARROW_EXTREME(max, bf16, bfloat16)
#undef CTO_NARROW_EXTREME

#define CTO_NARROW_FUNCTION(name, opcode, type, format, function)              \
    CTO_PTX_1(ushort, cto_##name##_##type, ushort, opcode "." #type,           \
              cto_##format##_from_float(function(cto_##format##_to_float(a)))) \
    CTO_PTX_1(uint, cto_##name##_##type##x2, uint, opcode "." #type "x2",      \
              cto_##name##_##type((ushort)a) | (uint)cto_##name##_##type((ushort)(a >> 16)) << 16)
CTO_NARROW_FUNCTION(neg, "neg", f16, half, -)
CTO_NARROW_FUNCTION(abs, "abs", f16, half, fabs)
CTO_NARROW_FUNCTION(neg, "neg", bf16, bfloat16, -)
CTO_NARROW_FUNCTION(abs, "abs", bf16, bfloat16, fabs)
CTO_NARROW_FUNCTION(ex2, "ex2.approx", f16, half, exp2)
CTO_NARROW_FUNCTION(tanh, "tanh.approx", f16, half, tanh)
#undef CTO_NARROW_FUNCTION

#define CTO_RECTIFIED_FMA(type, format)                                                     \
    CTO_PTX_3(ushort, cto_fma_relu_##type, ushort, "fma.rn.relu." #type,                    \
              cto_##format##_from_float(                                                    \
                  cto_max_nan(cto_##format##_to_float(cto_##format##_fma(a, b, c)), 0.0f))) \
    CTO_PTX_3(uint, cto_fma_relu_##type##x2, uint, "fma.rn.relu." #type "x2",               \
              cto_fma_relu_##type((ushort)a, (ushort)b, (ushort)c) |                        \
                  (uint)cto_fma_relu_##type(a >> 16, b >> 16, c >> 16) << 16)
CTO_RECTIFIED_FMA(f16, half)
CTO_RECTIFIED_FMA(bf16, bfloat16)
#undef CTO_RECTIFIED_FMA

/* Each half of the result is all ones where the comparison holds. */
#define CTO_PAIR_COMPARISON(name, operator)                                     \
    CTO_FUNCTION ushort cto_set_##name##_f16(ushort a, ushort b) {              \
        return cto_half_to_float(a) operator cto_half_to_float(b) ? 0xffff : 0; \
    }                                                                           \
    CTO_PTX_2(uint, cto_set_##name##_f16x2, uint, "set." #name ".u32.f16x2",    \
              CTO_ON_BOTH(cto_set_##name##_f16, a, b))
CTO_PAIR_COMPARISON(eq, ==)
CTO_PAIR_COMPARISON(neu, !=)
CTO_PAIR_COMPARISON(lt, <)
CTO_PAIR_COMPARISON(le, <=)
CTO_PAIR_COMPARISON(gt, >)
CTO_PAIR_COMPARISON(ge, >=)
#undef CTO_PAIR_COMPARISON
#undef CTO_ON_BOTH

#endif
