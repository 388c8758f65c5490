// Lanes meet at like shuffles in two branches that follow each other.
#include <cstdio>

__global__ void swap_pairs(int *out) {
    const int t = threadIdx.x;
    int v = 0;
    if (t % 2)
        v = __shfl_xor_sync(~0u, 100 + t, 1);
    if (t % 2 == 0)
        v = __shfl_xor_sync(~0u, 200 + t, 1);
    out[t] = v;
}

int main() {
    int host[64], *out, wrong = 0;
    cudaMalloc(&out, sizeof host);
    swap_pairs<<<1, 64>>>(out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int t = 0; t < 64; t++)
        wrong += host[t] != (t % 2 ? 200 : 100) + (t ^ 1);
    printf("wrong %d\n", wrong);
}
