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
