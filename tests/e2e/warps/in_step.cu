// Warps that pass values through plain shared memory with no barrier between. The program checks
// itself against what a warp in step gives. NVIDIA's compilers may reorder some of these accesses, so
// the twin runs on every device.
#include <cstdio>

__host__ __device__ int seed(int i) { return (i * i * 5 + i * 11) % 97; }

__device__ void last_warp(int *s, int t) {
    s[t] += s[t + 32];
    s[t] += s[t + 16];
    s[t] += s[t + 8];
    s[t] += s[t + 4];
    s[t] += s[t + 2];
    s[t] += s[t + 1];
}

__global__ void reduce(int *out) {
    extern __shared__ int sums[];
    unsigned t = threadIdx.x;
    sums[t] = seed(t);
    __syncthreads();
    for (unsigned half = blockDim.x / 2; half > 32; half >>= 1) {
        if (t < half) sums[t] += sums[t + half];
        __syncthreads();
    }
    if (t < 32) last_warp(sums, t);
    if (t == 31) out[0] = sums[0];
}
int reduce_model(int t) { int sum = 0; for (int i = 0; i < 128; i++) sum += seed(i); return t ? 0 : sum; }

__global__ void scan(int *out) {
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = seed(t);
    for (int d = 1; d < 32; d *= 2)
        if (t % 32 >= d) s[t] += s[t - d];
    out[t] = s[t];
}
int scan_model(int t) { return t >= 64 ? 0 : seed(t) + (t % 32 ? scan_model(t - 1) : 0); }

__global__ void rotate(int *out) {
    __shared__ int s[32];
    int t = threadIdx.x;
    s[t] = t;
    for (int round = 0; round < 5; round++) s[(t + 1) & 31] = s[t];
    out[t] = s[t];
}
int rotate_model(int t) { return t < 32 ? (t + 27) % 32 : 0; }

struct Ring {
    int *cells;
    __device__ int &operator[](int i) { return cells[i % 32]; }
};

__global__ void through_objects(int *out) {
    __shared__ int s[32];
    Ring ring = {s};
    int t = threadIdx.x;
    auto next = [&] { return ring[t + 1]; };
    ring[t] = seed(t);
    ring[t] = next() - ring[t];
    out[t] = next();
}
int through_objects_model(int t) { return t < 32 ? seed((t + 2) % 32) - seed((t + 1) % 32) : 0; }

__global__ void last_store_wins(int *out) {
    __shared__ int s[32], found, count;
    int t = threadIdx.x;
    s[t] = 1;
    if (t == 0) s[20] = 2;
    if (t == 31) count = 10;
    int before = count++;
    for (int i = t; i < 96; i += 32)
        if (i == 31 || i == 64) found = i;
    out[t] = s[t] + 10 * found + 1000 * count + 100000 * before;
}
int last_store_wins_model(int t) { return t < 32 ? (t == 20 ? 2 : 1) + 640 + 11000 + 1000000 : 0; }

__global__ void compact(int *out) {
    __shared__ int kept[32], count;
    int t = threadIdx.x;
    if (t == 31) count = 0;
    if (seed(t) % 2) kept[atomicAdd(&count, 1)] = seed(t);
    int sum = 0;
    for (int i = 0; i < count; i++) sum += kept[i];
    out[t] = sum;
}
int compact_model(int t) { int sum = 0; for (int i = 0; i < 32; i++) sum += seed(i) % 2 * seed(i); return t < 32 ? sum : 0; }

__global__ void transpose(int *out) {
    __shared__ int tile[4][8];
    int t = threadIdx.y * 8 + threadIdx.x;
    tile[threadIdx.y][threadIdx.x] = seed(t);
    out[t] = tile[t % 4][t / 4];
}
int transpose_model(int t) { return t < 32 ? seed(t % 4 * 8 + t / 4) : 0; }

__global__ void in_loop_test(int *out) {
    __shared__ int s[33];
    int t = threadIdx.x, rounds = 0;
    s[t] = 0;
    if (t == 0) s[32] = 1;
    while (!s[t + 1] && ++rounds < 100) continue;
    s[t] = 1;
    out[t] = rounds;
}
int in_loop_test_model(int t) { return t < 31 ? 100 : 0; }

// The goto makes this kernel run in turns.
__global__ void with_jumps(int *out) {
    __shared__ int s[32];
    int t = threadIdx.x, round = 0;
    s[t] = t;
again:
    switch (round) {
    case 1: s[t] = s[31 - t]; break;
    default: s[t] = s[(t + 3) % 32];
    }
    if (++round < 3) goto again;
    if (t >= 16) s[t] += __shfl_xor_sync(0xffff0000u, 100, 1);
    out[t] = s[t ^ 16];
}
int with_jumps_model(int t) { return t < 32 ? (31 - ((t ^ 16) + 3) % 32 + 3) % 32 + (t < 16 ? 100 : 0) : 0; }

__global__ void volatile_global(int *out) {
    volatile int *cells = out;
    int t = threadIdx.x;
    out[t] = seed(t);
    for (int d = 1; d < 32; d *= 2)
        if (t >= d) cells[t] += cells[t - d];
}
int volatile_global_model(int t) { return t < 32 ? scan_model(t) : 0; }

void check(const char *name, void (*kernel)(int *), int (*model)(int), dim3 block) {
    int host[128], *cells, wrong = 0;
    cudaMalloc(&cells, sizeof host);
    cudaMemset(cells, 0, sizeof host);
    kernel<<<1, block, sizeof host>>>(cells);
    cudaMemcpy(host, cells, sizeof host, cudaMemcpyDeviceToHost);
    for (int t = 0; t < 128; t++) wrong += host[t] != model(t);
    printf("%s: %s, %d wrong\n", name, cudaGetErrorName(cudaFree(cells)), wrong);
}
#define CHECK(kernel, block) check(#kernel, kernel, kernel##_model, block)

int main() {
    CHECK(reduce, 128);
    CHECK(scan, 64);
    CHECK(rotate, 32);
    CHECK(through_objects, 32);
    CHECK(last_store_wins, 32);
    CHECK(compact, 32);
    CHECK(transpose, dim3(8, 4));
    CHECK(in_loop_test, 32);
    CHECK(with_jumps, 32);
    CHECK(volatile_global, 32);
}
