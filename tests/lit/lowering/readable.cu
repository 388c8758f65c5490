// What the author wrote survives: names, comments, constants, literals and the forms of loops.
// RUN: %migrate %s %quietly
// RUN: %show %t/readable.cl | FileCheck %s

#define TILE 16 // Threads along a side.
#define AREA (TILE * TILE)
typedef float real;
enum class Mode { Keep, Halve };
constexpr unsigned MASK = 0xffu;

// Halves a value.
template <class T> __device__ T halve(T value) { return value * 0.5f; }

template <int Rounds> __global__ void smooth(real *values, Mode mode) {
    __shared__ real tile[TILE][TILE + 1];

    /* Each thread has one cell. */
    const int cell = threadIdx.x & MASK; // Low bits only.
#pragma unroll 2
    for (int round = 0; round < Rounds; ++round)
        tile[cell][round] = mode == Mode::Halve ? halve(values[cell]) : 1e-3f;
    do {
        values[AREA] -= tile[cell][0];
        // Until it is spent.
    } while (values[AREA] > 0);
}
template __global__ void smooth<3>(real *, Mode);


// CHECK-DAG: #define TILE 16 // Threads along a side.
// CHECK-DAG: #define AREA (TILE * TILE)
// CHECK-DAG: typedef float real;
// CHECK: // Halves a value.
// CHECK-NEXT: static float halve_float(float value) {
// CHECK: __kernel void smooth_3(__global real *values, Mode mode) {
// CHECK-NEXT: enum { Rounds = 3 };
// CHECK-NEXT: __local real tile[TILE][TILE + 1] __attribute__((aligned(16)));
// CHECK-EMPTY:
// CHECK-NEXT: /* Each thread has one cell. */
// CHECK-NEXT: const int cell = {{.*}} & MASK; // Low bits only.
// CHECK-NEXT: #pragma unroll 2
// CHECK-NEXT: for (int round = 0; round < Rounds; ++round)
// CHECK-NEXT: mode == Mode_Halve ? halve_float(values[cell]) : 1e-3f;
// CHECK-NEXT: do {
// CHECK-NEXT: values[AREA] -= tile[cell][0];
// CHECK-NEXT: // Until it is spent.
// CHECK-NEXT: } while (values[AREA] > 0);
