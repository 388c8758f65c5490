// Conversions and arithmetic with a named rounding, and the bits of floating-point numbers.
#pragma once

// To nearest even, towards zero, up and down.
#define CTO_IN_EACH_ROUNDING(Result, name, ...) \
    CTO_DEVICE Result name##_rn(__VA_ARGS__);   \
    CTO_DEVICE Result name##_rz(__VA_ARGS__);   \
    CTO_DEVICE Result name##_ru(__VA_ARGS__);   \
    CTO_DEVICE Result name##_rd(__VA_ARGS__);

CTO_IN_EACH_ROUNDING(int, __float2int, float)
CTO_IN_EACH_ROUNDING(float, __int2float, int)
CTO_IN_EACH_ROUNDING(unsigned int, __float2uint, float)
CTO_IN_EACH_ROUNDING(float, __uint2float, unsigned int)
CTO_IN_EACH_ROUNDING(long long, __float2ll, float)
CTO_IN_EACH_ROUNDING(float, __ll2float, long long)
CTO_IN_EACH_ROUNDING(unsigned long long, __float2ull, float)
CTO_IN_EACH_ROUNDING(float, __ull2float, unsigned long long)
CTO_IN_EACH_ROUNDING(int, __double2int, double)
CTO_IN_EACH_ROUNDING(unsigned int, __double2uint, double)
CTO_IN_EACH_ROUNDING(long long, __double2ll, double)
CTO_IN_EACH_ROUNDING(double, __ll2double, long long)
CTO_IN_EACH_ROUNDING(unsigned long long, __double2ull, double)
CTO_IN_EACH_ROUNDING(double, __ull2double, unsigned long long)
CTO_IN_EACH_ROUNDING(float, __double2float, double)
CTO_DEVICE double __int2double_rn(int);
CTO_DEVICE double __uint2double_rn(unsigned int);

// These are never fused with their neighbours.
CTO_IN_EACH_ROUNDING(float, __fadd, float, float)
CTO_IN_EACH_ROUNDING(float, __fsub, float, float)
CTO_IN_EACH_ROUNDING(float, __fmul, float, float)
CTO_IN_EACH_ROUNDING(float, __fdiv, float, float)
CTO_IN_EACH_ROUNDING(float, __frcp, float)
CTO_IN_EACH_ROUNDING(float, __fsqrt, float)
CTO_IN_EACH_ROUNDING(float, __fmaf, float, float, float)
CTO_IN_EACH_ROUNDING(float, __fmaf_ieee, float, float, float)
CTO_IN_EACH_ROUNDING(double, __dadd, double, double)
CTO_IN_EACH_ROUNDING(double, __dsub, double, double)
CTO_IN_EACH_ROUNDING(double, __dmul, double, double)
CTO_IN_EACH_ROUNDING(double, __ddiv, double, double)
CTO_IN_EACH_ROUNDING(double, __drcp, double)
CTO_IN_EACH_ROUNDING(double, __dsqrt, double)
CTO_IN_EACH_ROUNDING(double, __fma, double, double, double)
CTO_DEVICE_INLINE float __frsqrt_rn(float x) { return (float)(1.0 / __dsqrt_rn(x)); }

#undef CTO_IN_EACH_ROUNDING

CTO_DEVICE int __float_as_int(float);
CTO_DEVICE unsigned int __float_as_uint(float);
CTO_DEVICE float __int_as_float(int);
CTO_DEVICE float __uint_as_float(unsigned int);
CTO_DEVICE long long __double_as_longlong(double);
CTO_DEVICE double __longlong_as_double(long long);

CTO_DEVICE_INLINE int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
CTO_DEVICE_INLINE int __double2loint(double x) { return (int)__double_as_longlong(x); }

CTO_DEVICE_INLINE double __hiloint2double(int high, int low) {
    return __longlong_as_double((long long)((unsigned long long)high << 32 | (unsigned int)low));
}
