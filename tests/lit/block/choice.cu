// Only kernels that a device without warps could get wrong have a twin.
// RUN: %migrate %s %quietly
// RUN: %show %t/generated/choice.twin.cl | FileCheck %s --implicit-check-not=__kernel --implicit-check-not=CTO_SUITS

__device__ void exchange(int *cells) {
    cells[threadIdx.x] = threadIdx.x;
    __syncthreads();
}

__global__ void no_meeting(int *out) { out[threadIdx.x] = 1; }

__global__ void uniform_barriers(int *out, const int *counts) {
    __shared__ int cells[32];
    if (blockIdx.x == 3)
        return;
    for (int i = 0; i < counts[blockIdx.x]; i++)
        exchange(cells);
    if (threadIdx.x > 7)
        return;
    out[threadIdx.x] = cells[0];
}

// A compare-and-swap that retries waits for nobody.
__global__ void retry(int *out) {
    int old = *out, assumed;
    do {
        assumed = old;
        old = atomicCAS(out, assumed, assumed * 3);
    } while (assumed != old);
}

// CHECK: __kernel void early_return(
__global__ void early_return(int *out, int count) {
    if (threadIdx.x >= count)
        return;
    exchange(out);
}

// CHECK: __kernel void bound_set_in_branch(
__global__ void bound_set_in_branch(int *out) {
    int count = 2;
    if (threadIdx.x == 0)
        count = 3;
    for (int i = 0; i < count; i++)
        exchange(out);
}

// PoCL 3.1 hangs on a loop with a barrier that is left from its middle.
// CHECK: __kernel void uniform_break(
__global__ void uniform_break(int *out, int count) {
    for (int i = 0;; i++) {
        if (i == count)
            break;
        exchange(out);
    }
}

// CHECK: CTO_SUITS_SUB_GROUPS
// CHECK-NEXT: __kernel void broadcast(
__global__ void broadcast(int *out) { *out = __shfl_sync(~0u, 1, 0); }

// Sub-groups need not all reach a shuffle, but they must reach a barrier.
// CHECK: CTO_SUITS_SUB_GROUPS
// CHECK-NEXT: __kernel void first_warp_shuffles(
__global__ void first_warp_shuffles(int *out) {
    exchange(out);
    if (threadIdx.x < 32)
        out[threadIdx.x] = __shfl_xor_sync(~0u, out[threadIdx.x], 1);
}

// CHECK: __kernel void shuffle_and_late_barrier(
__global__ void shuffle_and_late_barrier(int *out) {
    if (__shfl_sync(~0u, out[threadIdx.x], 0))
        return;
    exchange(out);
}

// CHECK: __kernel void shuffle_and_step(
__global__ void shuffle_and_step(int *out) {
    __shared__ int cells[32];
    cells[threadIdx.x] = __shfl_sync(~0u, out[threadIdx.x], 0);
    out[threadIdx.x] = cells[threadIdx.x ^ 1];
}

// The lanes would meet only in a branch that this call's argument rules out.
__device__ int neighbour(int *cells, int distance) {
    if (distance >> 1 == 0)
        return cells[threadIdx.x];
    return cells[threadIdx.x ^ 1];
}
__global__ void settled_by_argument(int *out) {
    __shared__ int cells[32];
    cells[threadIdx.x] = 1;
    out[threadIdx.x] = neighbour(cells, 1);
}

// CHECK: __kernel void spin(
// CHECK: cto_may_resume
__global__ void spin(volatile int *flag) {
    while (!*flag) {
    }
}

// Only the instance whose constants let it reach the shuffle.
template <int width> __global__ void narrow_sum(int *out) {
    if (width < 2 || width % 2 == 1) {
        out[threadIdx.x] = 0;
        return;
    }
    out[threadIdx.x] = __shfl_xor_sync(~0u, out[threadIdx.x], 1);
}
template __global__ void narrow_sum<1>(int *);
template __global__ void narrow_sum<3>(int *);
template __global__ void narrow_sum<4>(int *);
// CHECK: CTO_SUITS_SUB_GROUPS
// CHECK-NEXT: __kernel void narrow_sum_4(
// CHECK-NOT: width %
