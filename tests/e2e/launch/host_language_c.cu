// Kernels, launches and symbols with --host-language c. The recording is worked out from the source.
#include <stdio.h>

#define COUNT 4
enum { BASE = 10 };
typedef struct { short low; double scale; } Window;
struct Pair { char a; int b; };

__constant__ int offset = 1;
__device__ int table[COUNT];

static __device__ int weigh(struct Pair pair) { return pair.a * pair.b; }

__global__ void clear(void) { table[threadIdx.x] = BASE; }

__global__ void fill(float *__restrict__ out, const Window window, struct Pair pair) {
    if (threadIdx.x < COUNT)
        out[threadIdx.x] = (table[threadIdx.x] + offset + window.low + weigh(pair) + threadIdx.x) * window.scale;
}

int main(void) {
    float host[COUNT], *out;
    int value = 5;
    Window window = {2, 0.5};
    struct Pair pair = {3, 4};
    dim3 grid = {1, 1, 1};
    cudaMalloc((void **)&out, sizeof host);
    cudaMemcpyToSymbol(offset, &value, sizeof value);
    clear<<<1, COUNT>>>();
    fill<<<grid, 32, 0, 0>>>(out, window, pair);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(&value, table, sizeof value, sizeof value);
    printf("%.1f %.1f %.1f %.1f %d\n", host[0], host[1], host[2], host[3], value);
    return cudaGetLastError();
}
