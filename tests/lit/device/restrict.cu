// A kernel keeps `restrict` unless it chooses between pointers, where NVIDIA would read stale data.
// RUN: %migrate %s %quietly
// RUN: %show %t/restrict.cl | FileCheck %s

struct Row {
    const float *cells;
    __device__ Row(const float *start, int offset) { cells = start + offset; }
};

// CHECK: void plain(__global const float *restrict in, __global float *restrict out, int n)
__global__ void plain(const float *__restrict__ in, float *__restrict__ out, int n) {
    for (int i = 0; i < n; i++, in = in + 4) out[i] = Row(in, i).cells[0];
    const float *optional = n ? in : nullptr;
    if (optional) out[n] = *optional;
}

// CHECK: void chosen(__global const float *in, __global float *out, int n)
__global__ void chosen(const float *__restrict__ in, float *out, int n) { *out = *(n ? in : out); }

// CHECK: void carried(__global const float *in, __global float *out, int n)
__global__ void carried(const float *__restrict__ in, float *out, int n) {
    for (const float *from = in; n--; from = out) out[n] = from[n + 1];
}

// CHECK: void listed(__global const float *in, __global float *out, int n)
__global__ void listed(const float *__restrict__ in, float *out, int n) {
    const float *both[] = {in, out};
    *out = *both[n];
}

// CHECK: void counted(__global const float *in, __global float *out, int n)
__global__ void counted(const float *__restrict__ in, float *out, int n) {
    *out = *(const float *)(n ? (size_t)in : (size_t)out);
}

__device__ const float *either(const float *a, const float *b, int n) {
    if (n) return a;
    return b;
}

__constant__ float gain;

// CHECK: void returned(__global const float *in, __global float *out, int n,
// CHECK-NEXT: *restrict cto_constants)
__global__ void returned(const float *__restrict__ in, float *out, int n) {
    *out = *either(in, out, n) * gain;
}
