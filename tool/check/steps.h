// A step of the check prints the rest of its line. It ends its process at the first failure, or
// when the runtime refuses what the device lacks, which is no failure.
#ifndef CUTOVER_CHECK_STEPS_H
#define CUTOVER_CHECK_STEPS_H

#include <cuda_runtime.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Step {
    const char *name;
    void (*run)();
};

std::vector<Step> conformance_steps();
std::vector<Step> matmul_steps();
std::vector<Step> speed_steps();

inline void must(cudaError_t status) {
    if (status == cudaSuccess)
        return;
    printf("FAILED: %s\n", cudaGetErrorName(status));
    exit(1);
}

inline void end_if_absent(bool is_absent) {
    if (!is_absent)
        return;
    puts("absent");
    exit(0);
}

inline void expect(double value, double expected, double tolerance = 0) {
    if (value >= expected - tolerance && value <= expected + tolerance)
        return;
    printf("FAILED: %.9g in place of %.9g\n", value, expected);
    exit(1);
}

inline cudaDeviceProp properties() {
    cudaDeviceProp device;
    must(cudaGetDeviceProperties(&device, 0));
    return device;
}

template <class T> T *upload(const std::vector<T> &values) {
    T *memory;
    must(cudaMalloc(&memory, values.size() * sizeof(T)));
    must(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
    return memory;
}

template <class T> T *filled(size_t count, T value) { return upload(std::vector<T>(count, value)); }

// It also takes the status of the launches before it.
template <class T> T download(const T *memory) {
    T value;
    must(cudaGetLastError());
    must(cudaMemcpy(&value, memory, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

// The seconds that one call takes, once it has been built, in a run of a fifth of a second.
template <class Call> double seconds_for(Call call) {
    call();
    for (int repeats = 1;; repeats *= 4) {
        must(cudaDeviceSynchronize());
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < repeats; i++)
            call();
        must(cudaGetLastError());
        must(cudaDeviceSynchronize());
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        if (time.count() > 0.2)
            return time.count() / repeats;
    }
}

#endif
