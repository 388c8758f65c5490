// The block form puts a null argument in its parameter's place, where it needs its type.
// RUN: %migrate %s %quietly
// RUN: %show %t/generated/null_argument.twin.cl | FileCheck %s

// CHECK: ((__global const int *)0)[
// CHECK: (__global const int *)0 +
__device__ int sum_or_lane(const int *cells, int index) {
    return __shfl_xor_sync(~0u, cells ? cells[index] + *(cells + index) : index, 1);
}
__global__ void optional_cells(int *out) { out[threadIdx.x] = sum_or_lane(nullptr, threadIdx.x); }
