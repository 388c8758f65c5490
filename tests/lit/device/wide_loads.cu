// A 16-byte load stays whole where its kernel reads the vector as narrower numbers.
// RUN: %migrate %s %quietly
// RUN: %show %t/wide_loads.cl | FileCheck %s

// CHECK-LABEL: void punned(
// CHECK: = cto_whole(in[0]);
// CHECK: out[1] = in[1];
__global__ void punned(const int4 *in, int4 *out, int *sum) {
    short parts[8];
    *(int4 *)parts = in[0];
    *sum = parts[0] + parts[7];
    out[1] = in[1];
}

// CHECK-LABEL: void copied(
// CHECK: float4 bits = cto_whole(*(__global const float4 *)in);
__global__ void copied(const char *in, int *sum) {
    float4 bits = *(const float4 *)in;
    char parts[16];
    memcpy(parts, &bits, sizeof bits);
    *sum = parts[0] + parts[15];
}

// CHECK-LABEL: void plain(
// CHECK-NOT: cto_whole
__global__ void plain(const float4 *in, float *sum) {
    float parts[4];
    *(float4 *)parts = in[0];
    *sum = parts[0] + parts[3];
}
