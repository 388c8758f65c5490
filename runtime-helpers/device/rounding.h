/* Arithmetic with a named rounding: cto_fadd_rz(a, b), cto_dsqrt_ru(x) and so on.
 *
 * OpenCL rounds only to nearest. So each operation is done that way, the sign of its error is found
 * exactly, and the result moves one place if the mode asks for the other neighbour. None of these
 * is fused with the operations around it.
 */
#ifndef CUTOVER_DEVICE_ROUNDING_H
#define CUTOVER_DEVICE_ROUNDING_H

#include "device/base.h"

/* Clang obeys the standard's pragma. GCC ignores it, and fuses even across inlined calls, unless it
 * cannot see where a value came from. */
#if defined(__GNUC__) && !defined(__clang__)
#define CTO_NO_CONTRACTION
#define CTO_KEEP_ROUNDED(value) __asm__("" : "+g"(value))
#else
#define CTO_NO_CONTRACTION _Pragma("STDC FP_CONTRACT OFF")
#define CTO_KEEP_ROUNDED(value) ((void)0)
#endif

#define CTO_REAL float
#define CTO_REAL_NAME(name) cto_f##name
#define CTO_REAL_PTX ".f32"
#define CTO_REAL_REGISTER "f"
#include "device/rounding_real.h"

#ifdef CTO_HAS_DOUBLE
#define CTO_REAL double
#define CTO_REAL_NAME(name) cto_d##name
#define CTO_REAL_PTX ".f64"
#define CTO_REAL_REGISTER "d"
#include "device/rounding_real.h"
#endif

#endif
