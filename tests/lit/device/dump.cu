// CUTOVER_DUMP prints the module after one pass.
// RUN: rm -rf %t && env CUTOVER_DUMP=hoist cutover migrate --out-root %t %s 2>&1 | %show | FileCheck %s

// CHECK: /* After hoist */
// CHECK: static int peek(int *cell)
// CHECK-NOT: After
__device__ int peek() { __shared__ int cell; return cell; }
__global__ void user(int *out) { *out = peek(); }
