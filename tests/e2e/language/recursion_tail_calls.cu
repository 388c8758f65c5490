// Tail calls, far deeper than the stack, and calls that only look like them.
#include <cstdio>
__device__ unsigned gcd(const unsigned a, const unsigned b) { return b ? gcd(b, a % b) : a; }
__device__ unsigned sum(int n, unsigned so_far) {
    if (n == 0) return so_far;
    const unsigned rest = sum(n - 1, so_far * 3 + n);
    return rest;
}
__device__ void count(int n, unsigned *out) {
    *out += n;
    if (n > 0) count(n - 1, out);
}
__device__ int ackermann(int m, int n) {
    if (m == 0) return n + 1;
    return n == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
}
__device__ void twice(int n, unsigned *out) {
    for (int i = 0; i < 2 && n; i++) twice(n - 1, out);
    *out = *out * 3 + n;
    if (n > 1) twice(n - 2, out);
}
__device__ int narrowed(int n) {
    if (n == 0) return 1000;
    const signed char low = narrowed(n - 1);
    return low;
}
__device__ int pointed(int n, const int *above) {
    const int mine = n * 2;
    return n ? pointed(n - 1, n % 3 ? above : &mine) : *above;
}
__device__ int ignored(int n) {
    int first = n;
    if (n) { int below = ignored(n - 1); below = first; first = below; }
    return first;
}
__device__ int halve(int value, int width) {
    return width ? halve(value + __shfl_xor_sync(~0u, value, width), width / 2) : value;
}
__device__ void fold(int *cells, int width) {
    if (threadIdx.x < width) cells[threadIdx.x] += cells[threadIdx.x + width];
    __syncthreads();
    if (width > 1) fold(cells, width / 2);
}

__global__ void alone(unsigned *out, int deep) {
    const int n = threadIdx.x, first = -1;
    out += 8 * n;
    out[0] = gcd(360, 14 * n), out[1] = sum(deep + n, 1), out[2] = out[4] = 0;
    count(deep - n, out + 2);
    out[3] = ackermann(2, n);
    twice(n, out + 4);
    out[5] = narrowed(n), out[6] = pointed(n, &first), out[7] = ignored(n);
}
__global__ void together(unsigned *out) {
    __shared__ int cells[64];
    cells[threadIdx.x] = halve(threadIdx.x, 16);
    __syncthreads();
    fold(cells, 32);
    if (threadIdx.x < 8) out[threadIdx.x] = cells[threadIdx.x];
}

int main() {
    unsigned *out, host[8 * 7];
    cudaMalloc(&out, sizeof host);
    cudaDeviceSetLimit(cudaLimitStackSize, 2048);
    alone<<<1, 6>>>(out, 20000);
    together<<<1, 64>>>(out + 8 * 6);
    printf("status %d\n", (int)cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 8 * 7; i++) printf("%u%c", host[i], i % 8 == 7 ? '\n' : ' ');
}
