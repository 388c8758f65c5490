// A template has one body, with the author's parameters and choices, and a line for each instance.
// RUN: %migrate %s %quietly
// RUN: %show %t/templates.cl | FileCheck %s
#include <cuda_fp16.h>
#define WIDE 4

__device__ int table[8] = {1, 2, 3, 4, 5, 6, 7, 8};
__device__ float plain(float x) { return x + 1; }
__device__ float looked_up(float x) { return table[(int)x]; }
constexpr __host__ __device__ int rounds_for(int n) { return n < 64 ? 2 : 1; }
constexpr __host__ __device__ bool is_odd(int n) { return n % 2; }

// CHECK:      CTO_TEMPLATE(total, values_space)
// CHECK-NEXT: static float total(values_space const float *values, int count) {
// CHECK:      CTO_INSTANCE(total_global, total, __global)
// CHECK-NEXT: CTO_INSTANCE(total_private, total, __private)
__device__ float total(const float *values, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

// CHECK:      CTO_TEMPLATE(apply, T, WIDTH, step, with_variables, ROUNDS, if_is_odd)
// CHECK-NEXT: __kernel void apply(__global T *out, __global const float *in,
// CHECK-NEXT:     CTO_IF(with_variables, __global struct cto_variables *cto_variables)) {
// CHECK-NEXT:     enum { width = WIDTH };
// CHECK:          enum { rounds = ROUNDS }; // rounds_for(width)
// CHECK:          step(total_global(in, width), CTO_IF(with_variables, cto_variables))
// CHECK:          #if WIDTH > 4
// CHECK-NEXT:     x *= WIDE;
// CHECK-NEXT:     #else
// CHECK-NEXT:     x -= 1;
// CHECK-NEXT:     #endif
// CHECK-NEXT:     #if if_is_odd // is_odd(width)
// CHECK-NEXT:     x = -x;
// CHECK-NEXT:     #endif
// CHECK-NEXT:     #if WIDTH == 1
// CHECK-NEXT:     #error "no migrated instance
// CHECK-NEXT:     #endif
// CHECK-NEXT:     #if T == half_
// CHECK-NEXT:     *out = make_half(x);
// CHECK-NEXT:     #else
// CHECK-NEXT:     *out = x;
// CHECK:      CTO_END_TEMPLATE
// CHECK-NEXT: CTO_INSTANCE(apply_float_8_plain, apply, float, 8, plain, false, 2, false)
// CHECK-NEXT: CTO_INSTANCE(apply_half_3_plain, apply, half_, 3, plain, false, 2, true)
// CHECK-NEXT: CTO_INSTANCE(apply_float_2_looked_up, apply, float, 2, looked_up, true, 2, false)
template <typename T, int width, float (*step)(float)>
__global__ void apply(T *out, const float *in) {
    constexpr int rounds = rounds_for(width);
    float own[2] = {in[0], in[1]};
    float x = step(total(in, width));
    x += total(own, rounds);
    if constexpr (width > WIDE) {
        x *= WIDE;
    } else {
        x -= 1;
    }
    if constexpr (is_odd(width))
        x = -x;
    if constexpr (width == 1)
        x = 0;
    *out = x;
}

void run(float *floats, half *halves) {
    apply<float, 8, plain><<<1, 1>>>(floats, floats);
    apply<half, 3, plain><<<1, 1>>>(halves, floats);
    apply<float, 2, looked_up><<<1, 1>>>(floats, floats);
}
