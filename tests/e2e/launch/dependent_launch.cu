// Each kernel of a chain may start early, and waits for the one before it.
#include <cstdio>

__global__ void advance(int *cells, int step) {
#if __CUDA_ARCH__ >= 900
    cudaTriggerProgrammaticLaunchCompletion();
    cudaGridDependencySynchronize();
#endif
    cells[(step + 1) % 2 * 64 + threadIdx.x] = cells[step % 2 * 64 + 63 - threadIdx.x] + threadIdx.x;
}

int main() {
    int *cells, last[64];
    cudaMalloc(&cells, 2 * sizeof last);
    cudaMemset(cells, 0, 2 * sizeof last);
    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config = {dim3(1), dim3(64), 0, 0, &early, 1};
    for (int step = 0; step < 100; step++)
        cudaLaunchKernelEx(&config, advance, cells, step);
    cudaMemcpy(last, cells, sizeof last, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int cell : last)
        wrong += cell != 50 * 63;
    printf("%d wrong, %s\n", wrong, cudaGetErrorName(cudaGetLastError()));
}
