// The result of an inlined function needs no array, and a comment no thread loop of its own.
// RUN: %migrate %s --target c %quietly
// RUN: %show %t/generated/inlined_result.kernels.c | FileCheck %s --implicit-check-not=neighbour_result

__device__ int neighbour(int *cells) {
    __syncwarp();
    return cells[threadIdx.x ^ 1];
}

// CHECK: cells[threadIdx.x] = values[threadIdx.x];
// CHECK-NEXT: }
// CHECK-NEXT: /* __syncthreads */
// CHECK-NEXT: // Swap them.
// CHECK-NEXT: /* __syncwarp */
// CHECK-NEXT: CTO_FOR_EACH_THREAD {
// CHECK-NEXT: values[threadIdx.x] = cells[threadIdx.x ^ 1];
__global__ void swap_pairs(int *values) {
    __shared__ int cells[32];
    cells[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    // Swap them.
    values[threadIdx.x] = neighbour(cells);
}
