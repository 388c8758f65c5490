// What the C compiler's optimiser may not do to a kernel, in both of the builds that compile one.
// RUN: cutover run --target c %s | FileCheck %s
// RUN: rm -rf %t %t.build && cutover migrate --target c %s --in-root %S --out-root %t
// RUN: build-and-run %t optimiser | FileCheck %s
#include <cstdio>

// a * a is -c and a little more, which only a fused operation keeps.
__global__ void unfused(int *out, float a, float c) {
    switch (threadIdx.x) {
    case 0: out[0] = __fadd_rn(__fmul_rn(a, a), c) != 0; break;
    case 1: out[1] = __fmul_rn(a, a) + c != 0; break;
    case 2: out[2] = __fadd_rn(a * a, c) != 0; break;
    default: out[3] = fmaf(a, a, c) != 0;
    }
}

__global__ void overflow(int *out, int seed) {
    int state = seed + threadIdx.x;
    for (int round = 0; round < 8; round++)
        state = state * 1103515245 + 12345;
    out[threadIdx.x] = (state < 0 ? -state : state) % 1000;
}

__global__ void two_views(int *out, float *reals, int *integers) {
    reals[threadIdx.x] = 1;
    integers[threadIdx.x] = 7;
    out[threadIdx.x] = __float_as_int(reals[threadIdx.x]);
}

static void show(const char *name, const int *out) {
    int values[4];
    cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    printf("%s: %d %d %d %d\n", name, values[0], values[1], values[2], values[3]);
}

int main() {
    int *out;
    cudaMalloc(&out, 8 * sizeof(int));
    unfused<<<1, 4>>>(out, 1 + 0x1p-12f, -1 - 0x1p-11f);
    show("unfused", out); // CHECK: unfused: 0 0 0 1
    overflow<<<1, 4>>>(out, 3);
    show("overflow", out); // CHECK: overflow: 819 812 195 202
    two_views<<<1, 4>>>(out, (float *)(out + 4), out + 4);
    show("two views", out); // CHECK: two views: 7 7 7 7
}
