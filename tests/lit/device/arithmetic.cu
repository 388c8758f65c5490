// A shift or a division is checked unless its operand is provably safe.
// RUN: %migrate %s %quietly
// RUN: %show %t/arithmetic.cl | FileCheck %s --check-prefixes=CHECK,CHECK-CL
// RUN: rm -r %t && %migrate %s --target c %quietly
// RUN: %show %t/generated/arithmetic.kernels.c | FileCheck %s --check-prefixes=CHECK,CHECK-C

// CHECK: return {{\(?}}word >> {{\(?}}8 * index
__device__ unsigned byte_of(unsigned word, int index) { return word >> 8 * index & 0xff; }

// CHECK-LABEL: void proven(
// CHECK-NOT: cto_shift
// CHECK-NOT: cto_divide
// CHECK-NOT: cto_remainder
__global__ void proven(unsigned *out, unsigned x, int n, unsigned m) {
    const int lane = threadIdx.x % 32;
    out[0] = 1u << lane | x >> (n & 31) | x << min(m, 31u);
    for (int i = 0; i < 4; i++) out[i] += byte_of(x, i);
    for (unsigned step = 16; step > 0; step >>= 1) out[1] ^= x >> step;
    out[2] = m < 32 ? x << m : 0;
    out[3] = x << n | x >> (32 - n);
    out[4] = x / blockDim.x + x % 7;
    if (n <= 0 || n > 8) return;
    out[5] = (x >> n) / n;
}

// CHECK-LABEL: void unproven(
// CHECK: out[0] = cto_shift_left(1u, n) - 1;
// CHECK: out[i] = cto_shift_right(x, i);
// CHECK: out[2] ^= cto_shift_left(1u, i);
// CHECK: x = cto_shift_left(x, n);
// CHECK-CL: out[1] = x / n;
// CHECK-C: out[1] = cto_divide(x, (uint)n);
__global__ void unproven(unsigned *out, unsigned x, int n) {
    out[0] = (1u << n) - 1;
    for (int i = 0; i <= 32; i++) out[i] = x >> i;
    for (int i = 2; i < 8; i += x) out[2] ^= 1u << i; // An unsigned step may lead down.
    x <<= n;
    out[1] = x / n;
}
