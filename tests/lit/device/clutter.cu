// Copyright 2020 The authors.

// The kernel file keeps what the author wrote, and adds no more than it must.
// RUN: %migrate %s %quietly
// RUN: %show %t/clutter.cl | FileCheck %s
#include <cassert>
#include <cfloat>
#include <climits>
#include <cuda_fp16.h>

// CHECK: // Copyright 2020 The authors.

// CHECK: #include "device/library.clh"

// CHECK: typedef Pack_float floats;
template <class T> struct Pack {
    T lanes[4];
    __device__ T &operator[](int lane) { return lanes[lane]; }
};
typedef Pack<float> floats;

// CHECK: static float price(
// CHECK-NEXT: float spot, /* In cents. */
// CHECK-NEXT: float strike // Likewise.
// CHECK-NEXT: ) {
// CHECK-NEXT: float gain = spot - strike, floor = -FLT_MAX;
__device__ float price(float spot /* In cents. */,
                       float strike // Likewise.
) {
    float gain = spot - strike, floor = -FLT_MAX;
    return gain > floor ? gain : floor;
}

#define DEFINE_CLEAR(name) __global__ void name(int *cell, int n) { cell[n] = 0; }
// CHECK: __kernel void clear(__global int *cell, int n) { // Made by a macro.
DEFINE_CLEAR(clear) // Made by a macro.

template <class F> __device__ void repeat(F step) { step(1); }

// CHECK: __kernel void work_8(
template <int Size> __global__ void work(__half *out, floats *sums, unsigned *counts, int n) {
    // CHECK: cto_assert(n > 0);
    assert(n > 0);
    // CHECK-NEXT: int lane = threadIdx.x % 32, row = (int)threadIdx.y;
    int lane = threadIdx.x % 32, row = (int)threadIdx.y;
    // CHECK-NEXT: if (threadIdx.x == 0) counts[0] = UINT_MAX;
    if (threadIdx.x == 0) counts[0] = UINT_MAX;
    // CHECK-NEXT: if (threadIdx.x > -1L) counts[1] = threadIdx.x / 3;
    if (threadIdx.x > -1L) counts[1] = threadIdx.x / 3;
    // CHECK: // One row.
    // CHECK-NEXT: __local float tile[Size];
    // CHECK-NEXT: for (int i = threadIdx.x; i < n; i += blockDim.x) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        // One row.
        __shared__ float tile[Size];
        // CHECK-NEXT: sums[0].lanes[lane] += sums[1].lanes[row];
        sums[0][lane] += sums[1][row];
        // CHECK-NEXT: sums[2].lanes[counts[2]] = 0;
        sums[2][counts[2]] = 0;
        out[i] = price(tile[i], 1);
    }
    // CHECK: repeat_work_lambda((work_lambda){
    repeat([&](int i) { counts[i] = lane; });
}
template __global__ void work<8>(__half *, floats *, unsigned *, int);

// CHECK-NOT: CTO_LIBRARY
