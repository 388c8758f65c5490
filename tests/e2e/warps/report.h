// Runs each kernel on one zeroed array, and prints a digest and a few elements of it.
#pragma once
#include <cstdio>

constexpr unsigned ALL = 0xffffffffu;
constexpr int CELLS = 2048;

__device__ inline int seed(int i) { return (i * i * 5 + i * 11) % 97; }

inline void report(const char *label, void (*kernel)(int *), dim3 grid, dim3 block) {
    static int host[CELLS];
    int *cells;
    cudaMalloc(&cells, sizeof host);
    cudaMemset(cells, 0, sizeof host);
    kernel<<<grid, block>>>(cells);
    cudaError_t status = cudaGetLastError();
    cudaMemcpy(host, cells, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(cells);
    unsigned digest = 0;
    for (int cell : host)
        digest = digest * 31u + unsigned(cell);
    std::printf("%s %d %u %d %d %d %d\n", label, int(status), digest, host[0], host[17], host[45], host[70]);
}

#define REPORT(kernel, grid, block) report(#kernel, kernel, grid, block)
