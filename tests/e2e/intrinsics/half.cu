// Conversions and arithmetic of half, bit for bit.
#include <cuda_fp16.h>

typedef __half Scalar;
typedef __half2 Pair;
#define NAMED(before, after) before##half##after
#include "float16.cuh"
