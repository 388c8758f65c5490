#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#include <cuda_runtime.h>

unsigned long long own_id() {
    unsigned long long id;
    cudaStreamGetId(0, &id);
    return id;
}

int own_round_trip(int value) {
    int *device, result = 0;
    cudaMallocAsync(&device, sizeof value, 0);
    cudaMemcpy(device, &value, sizeof value, cudaMemcpyHostToDevice);
    cudaMemcpy(&result, device, sizeof value, cudaMemcpyDeviceToHost);
    cudaFreeAsync(device, 0);
    cudaStreamSynchronize(0);
    return result;
}
