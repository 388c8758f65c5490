// Locals of recursive functions: those that outlive a call, by any path, and those that do not.
#include <cstdio>
__device__ unsigned one_branch(int n) {
    unsigned kept = n * 7, again = n;
    if (n <= 0) return 1;
    if (n & 1) again = one_branch(n - 1);
    else kept = one_branch(n - 2) + 3;
    const unsigned n_2 = kept * 5 + again;
    { const unsigned n = n_2 ^ 9; again = n; }
    again += one_branch(n - 3);
    return again;
}
__device__ unsigned looping(int n) {
    unsigned sum = 1, seed = n + 2;
    for (int i = 0; i < n; i++) {
        const unsigned before = seed * (i + 1);
        unsigned below = looping(i);
        if (below % 3 == 0) continue;
        sum = sum * 3 + below + before;
    }
    return sum;
}
__device__ unsigned jumping(int n) {
    unsigned weight = n + 5, total = 0;
    int left = n;
again:
    total = total * 2 + weight;
    if (left-- > 0) {
        total ^= jumping(left / 2);
        goto again;
    }
    return total;
}
__device__ unsigned falling(int n) {
    unsigned mark = n * 11;
    switch (n % 3) {
    case 2: falling(n - 1);
    case 1: return mark + falling(n - 1);
    }
    return n ? falling(n - 1) * 2 : 4;
}
__device__ void pointing(int n, unsigned *above) {
    unsigned mine = n;
    if (n) pointing(n - 1, &mine);
    else *above += 100;
    if (n) pointing(n / 2, above);
    *above += n;
}
__device__ float odd(int n);
__device__ float even(int n) { float half = n * 0.5f; return n ? odd(n - 1) + half : 1; }
__device__ float odd(int n) { float half = n ? even(n - 1) : 2; return half * 2; }

__global__ void run(unsigned *out) {
    const int n = threadIdx.x;
    out += 6 * n;
    out[0] = one_branch(n), out[1] = looping(n), out[2] = jumping(n), out[3] = falling(n);
    unsigned top = 0;
    pointing(n, &top);
    out[4] = top, out[5] = even(n);
}

int main() {
    unsigned *out, host[6 * 9];
    cudaDeviceSetLimit(cudaLimitStackSize, 4096);
    cudaMalloc(&out, sizeof host);
    run<<<1, 9>>>(out);
    printf("status %d\n", (int)cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 6 * 9; i++) printf("%u%c", host[i], i % 6 == 5 ? '\n' : ' ');
}
