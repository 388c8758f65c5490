/* What every .kernels.c file starts with. */
#ifndef CUTOVER_DEVICE_C_KERNELS_H
#define CUTOVER_DEVICE_C_KERNELS_H

/* Hashes and random numbers let signed integers overflow. From that GCC would conclude that a
 * thread loop ends early, and drop the later threads. Clang has no such option, and rejects the
 * flag. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-aggressive-loop-optimizations")
#endif

/* Pointers of any types may overlap. Clang has only the flag for this. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-strict-aliasing")
#endif

/* Before version 14, GCC may vectorise conditional loads as if they were of neighbours in order
 * (its bug 114375). No option forbids only those, so loops with conditions stay scalar. */
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 14
#pragma GCC optimize("no-tree-loop-if-convert")
#endif

/* nvcc's --fmad=false. */
#if defined(CTO_NO_FMA) && defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(CTO_NO_FMA)
#pragma GCC optimize("fp-contract=off")
#endif

#include "device/base.h"
#include "device/block.h"
#include "device/c/vector_math.h"

#include <float.h>

_Static_assert(sizeof(long) == 8 && sizeof(void *) == 8, "kernels need 64-bit long and pointers");
_Static_assert(CHAR_MIN < 0, "kernels need -fsigned-char");

#undef printf
#define printf ctoPrintFromKernel

/* The bound of the larger arrays of kept values, which would not fit the stack at 1024. */
#define CTO_BLOCK_THREADS cto_threads_of(blockDim)

#endif
