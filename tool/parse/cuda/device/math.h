// The mathematical functions that CUDA adds for kernels alone.
//
// C's own are in c_library.h, and those that the host has too, such as rsqrt, in cutover/math.h.
#pragma once

// The classes of a number under their older names.
#define CTO_CLASSES(Real, f)                                          \
    CTO_DEVICE_INLINE int __isnan##f(Real x) { return isnan(x); }     \
    CTO_DEVICE_INLINE int __isinf##f(Real x) { return isinf(x); }     \
    CTO_DEVICE_INLINE int __finite##f(Real x) { return isfinite(x); } \
    CTO_DEVICE_INLINE int __signbit##f(Real x) { return signbit(x); }
CTO_CLASSES(float, f)
CTO_CLASSES(double, )

CTO_DEVICE_INLINE float exp10(float x) { return exp10f(x); }

#define CTO_BUILT_ON_OTHERS(Real, f)                                                             \
    CTO_DEVICE_INLINE void sincos##f(Real x, Real *sine, Real *cosine) {                         \
        *sine = sin##f(x);                                                                       \
        *cosine = cos##f(x);                                                                     \
    }                                                                                            \
    CTO_DEVICE_INLINE Real norm3d##f(Real x, Real y, Real z) {                                   \
        return hypot##f(hypot##f(x, y), z);                                                      \
    }                                                                                            \
    CTO_DEVICE_INLINE Real norm4d##f(Real x, Real y, Real z, Real w) {                           \
        return hypot##f(hypot##f(x, y), hypot##f(z, w));                                         \
    }                                                                                            \
    CTO_DEVICE_INLINE Real norm##f(int count, const Real *values) {                              \
        Real length = 0;                                                                         \
        for (int i = 0; i < count; i++)                                                          \
            length = hypot##f(length, values[i]);                                                \
        return length;                                                                           \
    }                                                                                            \
    CTO_DEVICE_INLINE Real rhypot##f(Real x, Real y) { return 1 / hypot##f(x, y); }              \
    CTO_DEVICE_INLINE Real rnorm3d##f(Real x, Real y, Real z) { return 1 / norm3d##f(x, y, z); } \
    CTO_DEVICE_INLINE Real rnorm4d##f(Real x, Real y, Real z, Real w) {                          \
        return 1 / norm4d##f(x, y, z, w);                                                        \
    }                                                                                            \
    CTO_DEVICE_INLINE Real rnorm##f(int count, const Real *values) {                             \
        return 1 / norm##f(count, values);                                                       \
    }                                                                                            \
    CTO_DEVICE_INLINE Real fdivide##f(Real x, Real y) { return x / y; }
CTO_BUILT_ON_OTHERS(float, f)
CTO_BUILT_ON_OTHERS(double, )

#define CTO_BESSEL(name, ...)                            \
    CTO_UNSUPPORTED("Bessel functions are not provided") \
    CTO_DEVICE float name##f(__VA_ARGS__ float);         \
    CTO_UNSUPPORTED("Bessel functions are not provided") CTO_DEVICE double name(__VA_ARGS__ double);
CTO_BESSEL(j0, )
CTO_BESSEL(j1, )
CTO_BESSEL(jn, int, )
CTO_BESSEL(y0, )
CTO_BESSEL(y1, )
CTO_BESSEL(yn, int, )
CTO_BESSEL(cyl_bessel_i0, )
CTO_BESSEL(cyl_bessel_i1, )

// Fast and less accurate.
CTO_DEVICE float __sinf(float);
CTO_DEVICE float __cosf(float);
CTO_DEVICE float __tanf(float);
CTO_DEVICE float __tanhf(float);
CTO_DEVICE float __expf(float);
CTO_DEVICE float __exp10f(float);
CTO_DEVICE float __logf(float);
CTO_DEVICE float __log2f(float);
CTO_DEVICE float __log10f(float);
CTO_DEVICE float __powf(float, float);
CTO_DEVICE float __fdividef(float, float);
CTO_DEVICE float __saturatef(float);

CTO_DEVICE_INLINE void __sincosf(float x, float *sine, float *cosine) {
    *sine = __sinf(x);
    *cosine = __cosf(x);
}

#undef CTO_BUILT_ON_OTHERS
#undef CTO_BESSEL
#undef CTO_CLASSES
