// With --fmad=false a product rounds before it is added. (1 + 2^-12)^2 is 1 + 2^-11 + 2^-24, whose
// last term only a fused operation keeps. The expected output follows from that.
#include <cstdio>

__global__ void excess(float *x) {
    float square = x[0] * x[0];
    x[2] = square - x[1];
    x[3] = x[0] * x[0] - x[1];
    x[4] = fmaf(x[0], x[0], -x[1]);
}

int main() {
    float x[5] = {1 + 0x1p-12f, 1 + 0x1p-11f}, *device;
    cudaMalloc(&device, sizeof x);
    cudaMemcpy(device, x, sizeof x, cudaMemcpyHostToDevice);
    excess<<<1, 1>>>(device);
    cudaMemcpy(x, device, sizeof x, cudaMemcpyDeviceToHost);
    for (int i = 2; i < 5; i++) printf("%d\n", (int)(x[i] * 0x1p24f));
}
