/* What every header of the device library stands on.
 *
 * The library is what migrated kernels call where the target has no built-in of CUDA's meaning. It
 * is OpenCL C 1.2, and mostly C11 too; what the C target needs in another form is under c/. On
 * NVIDIA, where the runtime defines CTO_NVIDIA as the compute capability times ten, it uses the
 * instructions that CUDA would; elsewhere, portable code with the same results. CTO_AMD (0x942 for
 * gfx942) and CTO_INTEL say whose compiler's built-ins there are besides.
 * NVIDIA's compiler refuses variadic macros.
 */
#ifndef CUTOVER_DEVICE_BASE_H
#define CUTOVER_DEVICE_BASE_H

#define CTO_FUNCTION static inline __attribute__((unused))

#ifdef __OPENCL_C_VERSION__
/* One name serves several types or address spaces, as with OpenCL's own functions. */
#define CTO_OVERLOAD CTO_FUNCTION __attribute__((overloadable))

/* No compiler may move these into or out of a branch. */
#define CTO_WARP_FUNCTION CTO_OVERLOAD __attribute__((convergent, always_inline))

#define CTO_SHARED __local
#define CTO_GLOBAL __global

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define CTO_HAS_DOUBLE
#endif

#else
#include "device/c/builtins.h"
#define CTO_SHARED
#define CTO_GLOBAL
#define CTO_HAS_DOUBLE
#endif

#ifdef CTO_NVIDIA
#define CTO_PTX_LEVEL CTO_NVIDIA
#else
#define CTO_PTX_LEVEL 0
#endif

/* A subnormal number as a zero of its sign. */
CTO_FUNCTION float cto_without_subnormal(float a) {
    return as_float(as_uint(a) & 0x7f800000 ? as_uint(a) : as_uint(a) & 0x80000000);
}

/* The values of enum ctoRoundMode. */
enum { CTO_ROUND_NEAREST, CTO_ROUND_ZERO, CTO_ROUND_UP, CTO_ROUND_DOWN };

#endif
