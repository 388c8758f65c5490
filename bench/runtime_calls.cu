// The cost of the runtime's everyday calls, in microseconds each. Build it with nvcc and with
// Cutover, and run both on the same device.
#include <chrono>
#include <cstdio>
#include <cuda_runtime.h>
#include <vector>

__global__ void nothing(int *, int *, int) {}

// As an element-wise kernel over strided tensors has them.
__global__ void strided(int *out, const int *a, const int *b, uint3 n0, uint3 n1, uint3 n2, uint3 n3, uint3 n4, int s0,
                        int s1, int s2, int s3, int s4, int s5, int s6, int s7, int s8, int s9, int s10, int s11,
                        int s12, int s13, int s14, int s15)
{
    const int i = threadIdx.x * (n0.x + n1.y + n2.z + n3.x + n4.y);
    out[i] = a[i * (s0 + s1 + s2 + s3 + s4 + s5 + s6 + s7)] + b[i * (s8 + s9 + s10 + s11 + s12 + s13 + s14 + s15)];
}

// Takes longer than a launch does, so that the queue fills and the device sets the pace.
__global__ void chase(int *links, int steps)
{
    int link = 0;
    for (int i = 0; i < steps; i++) link = links[link];
    links[1] = link;
}

// The best of five rounds, each of which ends by waiting for the device.
template <class Call> static double time_of(int repeats, Call call)
{
    double best = 1e30;
    for (int round = 0; round < 5; round++) {
        auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < repeats; i++) call();
        cudaDeviceSynchronize();
        std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
        if (time.count() < best) best = time.count();
    }
    return best / repeats;
}

static void show(const char *name, double microseconds) { std::printf("%-28s %9.2f\n", name, microseconds); }

template <class Call> static void measure(const char *name, int repeats, Call call) { show(name, time_of(repeats, call)); }

int main()
{
    const size_t large = 64 << 20;
    const cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost, across = cudaMemcpyDeviceToDevice;
    int *device, *other, *links, *pinned, *spare;
    std::vector<char> pageable(large);
    char *host = pageable.data();
    cudaStream_t stream, second;
    cudaEvent_t event, untimed;
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    std::printf("%s\n", properties.name);
    cudaMalloc(&device, large);
    cudaMalloc(&other, large);
    cudaMalloc(&links, 8);
    cudaMemset(links, 0, 8);
    cudaMallocHost(&pinned, large);
    cudaStreamCreate(&stream);
    cudaStreamCreate(&second);
    cudaEventCreate(&event);
    cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);

    measure("launch", 3000, [&] { nothing<<<1, 32>>>(device, other, 0); });
    const uint3 n = {1, 1, 1};
    measure("launch_24_arguments", 3000, [&] {
        strided<<<1, 32>>>(device, other, other, n, n, n, n, n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    });
    measure("launch_and_wait", 500, [&] { nothing<<<1, 32, 0, stream>>>(device, other, 0); cudaStreamSynchronize(stream); });
    measure("wait_for_idle_stream", 500, [&] { cudaStreamSynchronize(stream); });
    measure("upload_4B", 500, [&] { cudaMemcpy(device, host, 4, up); });
    measure("upload_16KiB", 500, [&] { cudaMemcpy(device, host, 16 << 10, up); });
    measure("upload_4B_pinned", 500, [&] { cudaMemcpy(device, pinned, 4, up); });
    measure("upload_4B_async", 500, [&] { cudaMemcpyAsync(device, host, 4, up, stream); });
    measure("upload_4B_pinned_async", 500, [&] { cudaMemcpyAsync(device, pinned, 4, up, stream); });
    measure("download_4B", 500, [&] { cudaMemcpy(host, device, 4, down); });
    measure("download_16KiB", 500, [&] { cudaMemcpy(host, device, 16 << 10, down); });
    measure("download_4B_pinned", 500, [&] { cudaMemcpy(pinned, device, 4, down); });
    measure("download_4B_pinned_async", 500, [&] { cudaMemcpyAsync(pinned, device, 4, down, stream); });
    measure("device_copy_4B", 500, [&] { cudaMemcpy(other, device, 4, across); });
    measure("memset_4B", 500, [&] { cudaMemset(device, 0, 4); });
    measure("upload_64MiB_pinned", 3, [&] { cudaMemcpy(device, pinned, large, up); });
    measure("upload_64MiB", 1, [&] { cudaMemcpy(device, host, large, up); });
    measure("download_64MiB", 1, [&] { cudaMemcpy(host, device, large, down); });
    measure("device_copy_64MiB", 20, [&] { cudaMemcpy(other, device, large, across); });
    measure("memset_64MiB", 20, [&] { cudaMemset(device, 0, large); });
    measure("event_record", 500, [&] { cudaEventRecord(event); });
    measure("event_record_untimed", 500, [&] { cudaEventRecord(untimed); });
    measure("event_record_and_wait", 500, [&] { cudaEventRecord(event); cudaEventSynchronize(event); });
    measure("launch_across_streams", 500, [&] {
        nothing<<<1, 32, 0, stream>>>(device, other, 0);
        cudaEventRecord(untimed, stream);
        cudaStreamWaitEvent(second, untimed);
        std::swap(stream, second);
    });
    measure("malloc_and_free_1MiB", 50, [&] { cudaMalloc(&spare, 1 << 20); cudaFree(spare); });

    // What the device spends between kernels, and what another call there adds.
    const int steps = 2000, kernels = 200;
    auto kernel = [&] { chase<<<1, 1, 0, stream>>>(links, steps); };
    double work = time_of(1, [&] { chase<<<1, 1, 0, stream>>>(links, steps * kernels); }) / kernels;
    double alone = time_of(kernels, kernel);
    auto between = [&](const char *name, auto call) { show(name, time_of(kernels, [&] { kernel(); call(); }) - alone); };
    show("gap_between_kernels", alone - work);
    between("gap_of_memset_4B", [&] { cudaMemsetAsync(device, 0, 4, stream); });
    between("gap_of_upload_4B", [&] { cudaMemcpyAsync(device, pinned, 4, up, stream); });
    between("gap_of_download_4B", [&] { cudaMemcpyAsync(pinned, device, 4, down, stream); });
    between("gap_of_event", [&] { cudaEventRecord(event, stream); });
    between("gap_of_untimed_event", [&] { cudaEventRecord(untimed, stream); });
    return cudaGetLastError();
}
