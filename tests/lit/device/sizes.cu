// What follows from a declaration is written so that it follows an edit of it.
// RUN: %migrate %s %quietly
// RUN: %show %t/sizes.cl | FileCheck %s
#define COUNT 8
typedef float real;
__constant__ int table[3];

__global__ void measure(real *in, size_t *out) {
    real values[COUNT] = {in[0]};
    __shared__ real tile[2][4];
    tile[0][threadIdx.x] = values[threadIdx.x];
    // CHECK: index < COUNT;
    for (real value : values)
        in[1] += value * tile[1][0];
    // CHECK: real first = in[0];
    auto first = in[0];
    // CHECK-NEXT: real second = first;
    decltype(first) second = first;
    // CHECK-NEXT: out[0] = sizeof(values) / sizeof(values[0]);
    out[0] = sizeof(values) / sizeof(*values);
    // CHECK-NEXT: out[1] = sizeof(tile) + sizeof(tile[0]) + sizeof(second);
    out[1] = sizeof tile + sizeof(tile[1]) + sizeof(second);
    // CHECK-NEXT: out[2] = sizeof(int[3]) + sizeof(double);
    out[2] = sizeof(table) + sizeof(first * 2.0);
    in[2] = second;
}
