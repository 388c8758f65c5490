// The cost of the runtime's everyday calls, in microseconds each. Build it with nvcc and with
// Cutover, and run both on the same device.
#include <chrono>
#include <cstdio>
#include <cuda_runtime.h>
#include <vector>

__global__ void nothing(int *, int *, int) {}

// The best of three rounds, each of which ends by waiting for the device.
template <class Call> static void measure(const char *name, int repeats, Call call)
{
    double best = 1e30;
    for (int round = 0; round < 3; round++) {
        auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < repeats; i++) call();
        cudaDeviceSynchronize();
        std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
        if (time.count() < best) best = time.count();
    }
    std::printf("%-28s %9.2f\n", name, best / repeats);
}

int main()
{
    const size_t large = 64 << 20;
    int *device, *other, *pinned, *spare;
    std::vector<char> pageable(large);
    char *host = pageable.data();
    cudaStream_t stream;
    cudaEvent_t event;
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    std::printf("%s\n", properties.name);
    cudaMalloc(&device, large);
    cudaMalloc(&other, large);
    cudaMallocHost(&pinned, large);
    cudaStreamCreate(&stream);
    cudaEventCreate(&event);

    measure("launch", 3000, [&] { nothing<<<1, 32>>>(device, other, 0); });
    measure("launch_and_wait", 500, [&] { nothing<<<1, 32>>>(device, other, 0); cudaDeviceSynchronize(); });
    measure("upload_4B", 500, [&] { cudaMemcpy(device, host, 4, cudaMemcpyHostToDevice); });
    measure("upload_16KiB", 500, [&] { cudaMemcpy(device, host, 16 << 10, cudaMemcpyHostToDevice); });
    measure("upload_4B_async", 500, [&] { cudaMemcpyAsync(device, host, 4, cudaMemcpyHostToDevice, stream); });
    measure("download_4B", 500, [&] { cudaMemcpy(host, device, 4, cudaMemcpyDeviceToHost); });
    measure("device_copy_4B", 500, [&] { cudaMemcpy(other, device, 4, cudaMemcpyDeviceToDevice); });
    measure("memset_4B", 500, [&] { cudaMemset(device, 0, 4); });
    measure("upload_64MiB_pinned", 3, [&] { cudaMemcpy(device, pinned, large, cudaMemcpyHostToDevice); });
    measure("device_copy_64MiB", 20, [&] { cudaMemcpy(other, device, large, cudaMemcpyDeviceToDevice); });
    measure("memset_64MiB", 20, [&] { cudaMemset(device, 0, large); });
    measure("event_record", 500, [&] { cudaEventRecord(event); });
    measure("malloc_and_free_1MiB", 50, [&] { cudaMalloc(&spare, 1 << 20); cudaFree(spare); });
    return cudaGetLastError();
}
