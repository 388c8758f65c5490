// A cast is printed only where C would not make it, and the author's layout stays.
// RUN: %migrate %s %quietly
// RUN: %show %t/expressions.cl | FileCheck %s

// CHECK: #define MASK 0xffu
#define MASK 0xffu
// CHECK: enum {
// CHECK-NEXT: ONE = 1,
// CHECK-NEXT: TWO = 2,
enum : unsigned { ONE = 1, TWO = 2 };
struct Packet { int lanes[4]; __device__ int &operator[](int i) { return lanes[i]; } };

__global__ void compute(float *out, short small, long long wide, int i) {
    // CHECK: float scale = 0.1f; // no double
    float scale = 0.1; // no double
    // CHECK-NEXT: out[0] = small * scale + (wide << 1L) + (i & MASK);
    out[0] = small * scale + (wide << 1LL) + (i & MASK);

    // CHECK-EMPTY:
    // CHECK-NEXT: out[1] = fmax((float)i, 2.0f) + (scale != 0.0f ? i / (uint)TWO : ONE);
    out[1] = fmaxf(i, 2) + (scale ? i / TWO : ONE);
    // CHECK-NEXT: int id = blockIdx.x * blockDim.x + threadIdx.x;
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    // CHECK-NEXT: out[threadIdx.y] = threadIdx.x - id;
    out[threadIdx.y] = threadIdx.x - id;
    Packet packet;
    // CHECK: #pragma unroll 2
    // CHECK-NEXT: for (int k = 0; k < 4; k++)
    // CHECK-NEXT: packet.lanes[k] = -(-k);
#pragma unroll 2
    for (int k = 0; k < 4; k++)
        packet[k] = - -k;
    // CHECK-NEXT: out[2] = out[1000001] * out[1000002] + out[1000003] * out[1000004] +
    // CHECK-NEXT: {{^ +}}out[1000005] * out[1000006] * packet.lanes[i];
    out[2] = out[1000001] * out[1000002] + out[1000003] * out[1000004] + out[1000005] * out[1000006] * packet[i];
}
