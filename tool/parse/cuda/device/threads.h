// A thread's place in the launch, the block's barriers, the clock, and ways to stop.
#pragma once

#include <device/atomics.h>

extern const CTO_DEVICE uint3 threadIdx, blockIdx;
extern const CTO_DEVICE dim3 blockDim, gridDim;
constexpr int warpSize = 32;

namespace cutover {

CTO_DEVICE_INLINE unsigned int rank_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

CTO_DEVICE_INLINE unsigned int lane_in_warp() { return rank_in_block() % warpSize; }
CTO_DEVICE_INLINE unsigned int threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }

} // namespace cutover

CTO_DEVICE void __syncthreads();

// Any thread may have returned, so every thread clears the counter. The first barrier waits for
// those that still read the count of an earlier call.
CTO_DEVICE_INLINE int __syncthreads_count(int predicate) {
    __attribute__((shared)) int counter;
    __syncthreads();
    atomicAnd(&counter, 0);
    __syncthreads();
    if (predicate)
        atomicAdd(&counter, 1);
    __syncthreads();
    return counter;
}

CTO_DEVICE_INLINE int __syncthreads_and(int predicate) { return !__syncthreads_count(!predicate); }
CTO_DEVICE_INLINE int __syncthreads_or(int predicate) {
    return __syncthreads_count(predicate) != 0;
}

// A kernel never starts before the one ahead of it in its stream has ended.
CTO_DEVICE_INLINE void cudaGridDependencySynchronize() {}
CTO_DEVICE_INLINE void cudaTriggerProgrammaticLaunchCompletion() {}

CTO_DEVICE clock_t clock();
CTO_DEVICE long long clock64();
CTO_RECENT CTO_DEVICE void __nanosleep(unsigned int nanoseconds);

CTO_DEVICE void __trap();
CTO_DEVICE void __brkpt();
