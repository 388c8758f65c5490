// Runs a kernel that writes rows of ints, and prints each row's hash and ends.
#include <cuda_runtime.h>
#include <stdio.h>

#define THREADS 32

template <class Kernel> void report(const char *name, int rows, Kernel launch) {
    int host[16 * THREADS], *in, *out;
    for (int i = 0; i < 16 * THREADS; i++)
        host[i] = i * 37 % 101;
    cudaMalloc(&in, sizeof host);
    cudaMalloc(&out, sizeof host);
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    cudaMemset(out, 0, sizeof host);
    launch(in, out);
    int status = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int row = 0; row < rows; row++) {
        unsigned hash = 0;
        for (int i = 0; i < THREADS; i++)
            hash = hash * 31u + host[row * THREADS + i];
        printf("%s %d %d %u %d %d\n", name, row, status, hash, host[row * THREADS],
               host[row * THREADS + THREADS - 1]);
    }
    cudaFree(in);
    cudaFree(out);
}

#define REPORT(kernel, rows) \
    report(#kernel, rows, [](int *in, int *out) { kernel<<<1, THREADS, 1024>>>(in, out); })
#define ROW(n) out[(n) * THREADS + threadIdx.x]
