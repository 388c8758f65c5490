// A kernel has a twin if lanes may pass values through shared memory with no barrier between, and
// none if its accesses are seen to be apart.
// RUN: %migrate %s %quietly
// RUN: %show %t/generated/in_step.twin.cl | FileCheck %s --implicit-check-not=__kernel
#define KERNEL(name) __global__ void name(float *data, int n)
#define FINISH __syncthreads(); data[t] = s[n]

KERNEL(halving) {
    extern __shared__ float s[];
    unsigned t = threadIdx.x;
    s[t] = 0;
    for (int i = t; i < n; i += blockDim.x * gridDim.x) s[t] += data[i];
    __syncthreads();
    for (unsigned half = blockDim.x / 2; half; half >>= 1) {
        if (t < half) s[t] += s[t + half];
        __syncthreads();
    }
    if (t == 0) { s[1] = s[0]; s[0] = s[1] * 2; }
    FINISH;
}

KERNEL(interleaved) {
    __shared__ float s[256];
    int t = threadIdx.x;
    for (int step = 1; step < 256; step *= 2) {
        if (t % (2 * step) == 0) s[t] += s[t + step];
        __syncthreads();
        if (t < n) s[step * (2 * t + 2) - 1] += s[step * (2 * t + 1) - 1];
        __syncthreads();
    }
    FINISH;
}

__device__ void put(float *row, int i, float value) { row[i] = value; }

KERNEL(staging) {
    __shared__ float s[1024], tile[16][65], halo[262];
    int t = threadIdx.x;
    for (int i = t; i < n; i += blockDim.x) put(s, i, data[i]);
    for (int i = t; i < 1024; i += 256) tile[i / 64][i % 64] = data[i];
    halo[t + 3] = data[t];
    if (t < 3) halo[t] = data[t - 3];
    __syncthreads();
    for (int j = 0; j < n; j++) s[t * n + j] += tile[j][t] + halo[j];
    FINISH;
}

KERNEL(two_axes) {
    __shared__ float s[256], tile[32][33];
    int t = threadIdx.y * 16 + threadIdx.x;
    for (int j = 0; j < 32; j += 8) tile[threadIdx.y + j][threadIdx.x] = data[j];
    s[t] = 1;
    __syncthreads();
    s[t] += tile[threadIdx.x][threadIdx.y];
    FINISH;
}

KERNEL(one_lane_of_each_warp) {
    __shared__ float s[32], bins[64];
    int t = threadIdx.x;
    if ((t & 31) == 0) for (int i = 0; i < n; i++) s[t >> 5] += data[i];
    for (int i = 0; i < n; i++) atomicAdd(&bins[(int)data[i]], 1);
    FINISH;
}

// CHECK: __kernel void neighbour(
// CHECK: stored[cto_slot] += s[t + 1];
// CHECK: cto_meet();
// CHECK: s[t] = stored[cto_slot];
KERNEL(neighbour) {
    __shared__ float s[33];
    int t = threadIdx.x;
    s[t] += s[t + 1];
    FINISH;
}

// The lanes converge once, and not in each round.
// CHECK: __kernel void before_loop(
// CHECK: cto_meet();
// CHECK-NEXT: CTO_FOR_EACH_THREAD
// CHECK: for (int i = 0; i < 32; i++) data[t] += s[i];
KERNEL(before_loop) {
    __shared__ float s[32];
    int t = threadIdx.x;
    s[t] = n;
    for (int i = 0; i < 32; i++) data[t] += s[i];
}

// CHECK: __kernel void barrier_missing_at_end_of_round(
KERNEL(barrier_missing_at_end_of_round) {
    __shared__ float s[32];
    for (int t = threadIdx.x, i = 0; i < n; i++) {
        s[t] = data[i];
        __syncthreads();
        data[t] += s[31 - t];
    }
}

// CHECK: __kernel void wrapped_guard(
KERNEL(wrapped_guard) {
    __shared__ float s[32];
    unsigned t = threadIdx.x;
    if (t - 1 >= 31) s[1 - t] = n;
    data[t] = s[t];
}

// CHECK: __kernel void narrow_stride(
KERNEL(narrow_stride) {
    __shared__ float s[64];
    int t = threadIdx.x;
    for (int i = 0; i < 32; i += 16) s[t + i] = i;
    FINISH;
}
