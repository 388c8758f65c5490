// A macro that stands for one operand is written again as a macro, and any other is expanded.
// RUN: %migrate %s %quietly
// RUN: %show %t/macros.cl | FileCheck %s
// RUN: cutover run %s | FileCheck %s --check-prefix=RESULT
// RUN: cutover run %s --target c | FileCheck %s --check-prefix=RESULT
#include <cstdio>

// Row-major.
#define AT(row, column, width) ((row) * (width) + (column))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define SQUARE(x) (x * x)
#define CELL(i) cells[(i) + 1]
#define LANE (threadIdx.x % 32)
#define SUM(a, b) a + b
#define SCALED(x) ((x) * scale)
#define clamp(x) ((x) < 0 ? 0 : (x))
#define TWICE(x) (twice(x))
#define SAME(...) (__VA_ARGS__ + 0)

__device__ int twice(int value) { return 2 * value; }

// CHECK: // Row-major.
// CHECK-NEXT: #define AT(row, column, width) ((row) * (width) + (column))
// CHECK-NEXT: #define CELL(i) cells[(i) + 1]
// CHECK-NEXT: #define SQUARE(x) ((x) * (x))
// CHECK-NEXT: #define LARGER(a, b) ((a) > (b) ? (a) : (b))
// CHECK-NEXT: #define LANE (threadIdx.x % 32)
// CHECK-NEXT: #define SCALED(x) ((x) * scale)
// CHECK-EMPTY:
// CHECK-NEXT: __kernel void use(
__global__ void use(int n, int scale) {
    int cells[8] = {};
    // CHECK: CELL(AT(1, n - 2, 2)) = LARGER(n, SQUARE(n));
    CELL(AT(1, n - 2, 2)) = LARGER(n, SQUARE(n));
    // CHECK: cells[0] = SCALED(LANE + 2);
    cells[0] = SCALED(LANE + 2);
    // Without brackets, an argument may mix with its neighbours.
    // CHECK: cells[1] = n + 1 * n + 1;
    cells[1] = SQUARE(n + 1);
    // CHECK: cells[2] = n + 1 * 2;
    cells[2] = SUM(n, 1) * 2;
    // A name of OpenCL's, a body with a call, and a variadic macro.
    // CHECK: cells[3] = (n < 0 ? 0 : n) + twice(n + 0);
    cells[3] = clamp(n) + TWICE(SAME(n));
#undef SCALED
#define SCALED(x) ((x) / scale)
    // CHECK: cells[5] = 50 / scale;
    cells[5] = SCALED(50);
    printf("%d %d %d %d %d %d\n", cells[0], cells[1], cells[2], cells[3], cells[4], cells[5]);
}

// RESULT: 20 7 5 9 9 5
int main() {
    use<<<1, 1>>>(3, 10);
    cudaDeviceSynchronize();
}
