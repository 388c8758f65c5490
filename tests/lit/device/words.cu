// The kernel file uses the author's words.
// RUN: %migrate %s %quietly
// RUN: cat %t/*.cl* | %show | FileCheck %s
#include <cuda_bf16.h>

enum Format { DENSE = 40, SPARSE };

// CHECK-DAG: #define floats_size Pack_float_size
template <class T> struct Pack {
    static constexpr size_t size = 16 / sizeof(T);
    T lanes[size];
};
typedef Pack<float> floats;

struct Scale {
    union {
        struct {
            short low, high;
        };
        int both;
    };
};
// CHECK-DAG: typedef Scale scale_t;
typedef Scale scale_t;

struct Weights {
    float *values;
    int count;
};

struct Vec {
    float x, y;
};
// CHECK-DAG: static Vec Vec_add(Vec a, Vec b) {
__device__ Vec operator+(const Vec &a, const Vec &b) { return {a.x + b.x, a.y + b.y}; }
__device__ Vec operator*(float a, const Vec &b) { return {a * b.x, a * b.y}; }

// These may not be copied: one may be changed through `out`, and one may lead nowhere.
// CHECK-DAG: void swap_into(__global Vec *out, __global const Vec *in) {
__device__ void swap_into(Vec &out, const Vec &in) { out.x = in.y, out.y = in.x; }
// CHECK-DAG: float pick(bool is_there, __global const Vec *v) {
__device__ float pick(bool is_there, const Vec &v) { return is_there ? v.x : 0; }

// CHECK-DAG: return *cursor;
__device__ float first(const float *const &cursor) { return *cursor; }

// CHECK-DAG: static __constant float GAINS[2] = {0.5f, 2.0f};
__device__ const float GAINS[] = {0.5f, 2.0f};

// CHECK-LABEL: static int divisor(int a, int b) {
// CHECK-NEXT: for (;;) {
// CHECK-NOT: goto
// CHECK: a = next_a;
// CHECK-NEXT: }
__device__ int divisor(int a, int b) {
    if (b == 0) return a;
    return divisor(b, a % b);
}

// CHECK-LABEL: __kernel void work_{{.*}}_ending_whole(
template <Format format, class Name>
__global__ void work(float *out, Vec *v, scale_t *scale, Weights *weights, __nv_bfloat16 *brain) {
    // CHECK: format = SPARSE;
    out[0] = format;
    // CHECK: out[1] = floats_size + sizeof(Weights) + scale->high + scale->both;
    out[1] = floats::size + sizeof(Weights) + scale->high + scale->both;
    // CHECK-NEXT: v[0] = Vec_add(Vec_multiply(GAINS[0], v[1]), Vec_multiply(GAINS[1], v[2]));
    v[0] = GAINS[0] * v[1] + GAINS[1] * v[2];
    // CHECK-NEXT: v[1] = Vec_add_of_4(v[2], v[3], v[4], v[5]);
    v[1] = v[2] + v[3] + v[4] + v[5];
    // CHECK-NEXT: out[2] = __bfloat162float(brain[min(threadIdx.x, (uint)weights->count)]);
    out[2] = brain[min(threadIdx.x, weights->count)];
    out[4] = first(out);
    swap_into(v[0], v[weights->count]);
    out[3] = pick(weights->count, v[-1]) + divisor(weights->count, 12);
}
struct a_name_that_is_a_good_deal_longer_than_sixty_four_characters_ending_whole;
template __global__ void
work<SPARSE, a_name_that_is_a_good_deal_longer_than_sixty_four_characters_ending_whole>(
    float *, Vec *, scale_t *, Weights *, __nv_bfloat16 *);
