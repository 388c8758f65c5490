// Conversions and arithmetic of bfloat16, bit for bit.
#include <cuda_bf16.h>

typedef __nv_bfloat16 Scalar;
typedef __nv_bfloat162 Pair;
#define NAMED(before, after) before##bfloat16##after
#include "float16.cuh"
