/* The few mathematical functions that have no OpenCL built-in of the same meaning. */
#ifndef CUTOVER_DEVICE_MATH_H
#define CUTOVER_DEVICE_MATH_H

#include "device/base.h"

CTO_FUNCTION float cto_fast_tanh(float x) {
#if CTO_PTX_LEVEL >= 75
    __asm__("tanh.approx.f32 %0, %0;" : "+f"(x));
    return x;
#else
    return tanh(x);
#endif
}

/* Keeps ten bits of fraction. Ties round away from zero. */
CTO_FUNCTION float cto_round_to_tf32(float x) {
#if CTO_PTX_LEVEL >= 80
    uint bits;
    __asm__("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(x));
#else
    uint bits = (as_uint(x) + (isfinite(x) ? 0x1000 : 0)) & 0xffffe000;
#endif
    return as_float(bits);
}

/* Clamps to [0, 1]. NaN gives 0. */
CTO_FUNCTION float cto_saturate(float x) {
#ifdef CTO_NVIDIA
    __asm__("cvt.sat.f32.f32 %0, %0;" : "+f"(x));
    return x;
#else
    return x > 1.0f ? 1.0f : x > 0.0f ? x : 0.0f;
#endif
}

#endif
