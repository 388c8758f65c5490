// Across a barrier a uniform value stays one variable, an index is worked out again, and only the
// rest is kept for each thread. A grid-stride loop goes around the thread loop.
// RUN: %migrate --target c %s %quietly
// RUN: %show %t/generated/values.kernels.c | FileCheck %s

// CHECK-LABEL: static void sum(
// CHECK-NOT: half[
// CHECK-NOT: own[
// CHECK: float total[CTO_SLOTS];
// CHECK-NOT: half[
// CHECK-NOT: own[
// CHECK: int half = count / 2;
// CHECK: for (offset = 0; offset < half; offset += blockDim.x) {
// CHECK-NEXT: CTO_FOR_EACH_THREAD
// CHECK: /* __syncthreads */
// CHECK-NEXT: CTO_FOR_EACH_THREAD {
// CHECK-NEXT: int own = threadIdx.x;
// CHECK-NEXT: cells[own] = total[cto_thread];
__global__ void sum(float *cells, int count) {
    int half = count / 2;
    int own = threadIdx.x;
    float total = 0;
    for (int i = own; i < half; i += blockDim.x)
        total += cells[i];
    __syncthreads();
    cells[own] = total;
}
