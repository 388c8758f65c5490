#include <cstdio>

template <typename T> __device__ T warp_sum(T value) {
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_xor_sync(0xffffffff, value, offset);
    return value;
}

__global__ void total(int *out) {
    int sum = warp_sum((int)threadIdx.x);
    if (threadIdx.x == 0)
        *out = sum + 1000;
}

template <int Factor> __global__ void scaled(int *out) {
    int lane = threadIdx.x;
    int sum = warp_sum(lane * Factor);
    if (lane == 0)
        *out = sum;
}

__global__ void plain(int *out) { *out = 7; }

static void show(const char *name, const int *out) {
    int status = cudaGetLastError(), value = 0;
    cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
    printf(status ? "%s failed\n" : "%s %d\n", name, value);
}

int main() {
    int *out;
    cudaMalloc(&out, sizeof *out);
    total<<<1, 32>>>(out);
    show("total", out);
    scaled<2><<<1, 32>>>(out);
    show("scaled", out);
    scaled<3><<<1, 32>>>(out);
    show("scaled", out);
    plain<<<1, 1>>>(out);
    show("plain", out);
    // More launches.
}
