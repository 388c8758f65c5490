// The headers in this folder are compiled both as C11 and as OpenCL C 1.2, so that host code and
// every kernel agree on layouts and on arithmetic. This one evens out the two languages.
#ifndef CUTOVER_BLASLT_COMMON_DIALECT_H
#define CUTOVER_BLASLT_COMMON_DIALECT_H

#if defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__)
#define CTO_OPENCL

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define CTO_HAS_DOUBLE
#endif

typedef char int8_t;
typedef uchar uint8_t;
typedef ushort uint16_t;
typedef int int32_t;
typedef uint uint32_t;
typedef long int64_t;
typedef ulong uint64_t;
#define CTO_GLOBAL __global

#else

#include <stdbool.h>
#include <stdint.h>
#define CTO_HAS_DOUBLE
#define CTO_GLOBAL

#endif

// A device pointer as a number, since a kernel's struct arguments may not hold pointers. 0 is null.
typedef uint64_t cto_address;

// The `type` object at `address`.
#define CTO_AT(type, address) (*(CTO_GLOBAL type *)(address))

#endif
