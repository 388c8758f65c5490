// Every kind of work is queued behind a host function that waits for this thread, so no call may
// wait for it. The program checks itself. It asks more than CUDA gives, under which it hangs.
#include <atomic>
#include <cstdio>
#include <cub/cub.cuh>
#include <cublas_v2.h>
#include <unistd.h>

std::atomic<int> go;
__device__ float bias = 1;
struct Scale { double by; char pad[40]; };

__global__ void scale(float *values, Scale s) { values[threadIdx.x] = values[threadIdx.x] * s.by + bias; }

int main() {
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
    cudaEvent_t event;
    cudaEventCreate(&event);
    cublasHandle_t blas;
    cublasCreate(&blas);
    cublasSetStream(blas, second);
    float *a, *b, *pinned, values[4] = {1, 2, 3, 4}, one = 1;
    void *storage;
    size_t size = 0;
    cudaMalloc(&a, 32), cudaMalloc(&b, 32), cudaMallocHost(&pinned, 32);
    cub::DeviceReduce::Sum(nullptr, size, b, b + 4, 4);
    cudaMalloc(&storage, size);
    pinned[7] = 9;

    cudaLaunchHostFunc(first, [](void *) { while (!go) usleep(100); }, nullptr);
    cudaMemcpyAsync(a, values, sizeof values, cudaMemcpyHostToDevice, first);
    values[0] = 100;
    scale<<<1, 4, 0, first>>>(a, Scale{2});
    cudaMemsetAsync(b, 0, 32, first);
    cudaMemsetAsync(pinned + 7, 0, 4, first);
    cudaEventRecord(event, first);
    cudaStreamDestroy(first);
    cudaStreamWaitEvent(second, event);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, a, 2, &one, b, 2);
    cublasSaxpy(blas, 4, &one, a, 1, b, 1);
    one = 100;
    cub::DeviceReduce::Sum(storage, size, b, b + 4, 4, second);
    cudaMemcpyAsync(pinned, b, 20, cudaMemcpyDeviceToHost, second);
    printf("held: %s %s %g\n", cudaGetErrorName(cudaEventQuery(event)), cudaGetErrorName(cudaStreamQuery(second)), pinned[7]);

    go = 1;
    printf("status %d\n", cudaDeviceSynchronize());
    printf("%g %g %g %g, sum %g, cleared %g\n", pinned[0], pinned[1], pinned[2], pinned[3], pinned[4], pinned[7]);
}
