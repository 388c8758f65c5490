// Runs one function on the device and on the host, and compares what each logged. The host
// compiler's reading of C++ is the independent answer.
#pragma once
#include <cstdio>

#define BOTH __host__ __device__

enum { LOG_SIZE = 160, THREADS = 3 };

struct Log {
    long long *values;
    int count;
    BOTH Log &operator<<(long long value) {
        values[count++] = value;
        return *this;
    }
};

template <void (*Probe)(Log &, int)> __global__ void run_probe(long long *values, int *counts) {
    Log log{values + threadIdx.x * LOG_SIZE, 0};
    Probe(log, threadIdx.x);
    counts[threadIdx.x] = log.count;
}

template <void (*Probe)(Log &, int)> void check(const char *name) {
    long long got[THREADS][LOG_SIZE], *values;
    int got_counts[THREADS] = {}, *counts, differences = 0;
    cudaMalloc(&values, sizeof got);
    cudaMalloc(&counts, sizeof got_counts);
    run_probe<Probe><<<1, THREADS>>>(values, counts);
    differences += cudaGetLastError() != cudaSuccess;
    cudaMemcpy(got, values, sizeof got, cudaMemcpyDeviceToHost);
    cudaMemcpy(got_counts, counts, sizeof got_counts, cudaMemcpyDeviceToHost);
    for (int seed = 0; seed < THREADS; seed++) {
        long long wanted[LOG_SIZE];
        Log log{wanted, 0};
        Probe(log, seed);
        differences += log.count == 0 || log.count != got_counts[seed];
        for (int i = 0; i < log.count && differences < 4; i++)
            if (got[seed][i] != wanted[i]) {
                printf("seed %d value %d: %lld for %lld\n", seed, i, got[seed][i], wanted[i]);
                differences++;
            }
    }
    printf("%s %s\n", name, differences ? "differs" : "agrees");
    cudaFree(values);
    cudaFree(counts);
}

#define CHECK(probe) check<probe>(#probe)
