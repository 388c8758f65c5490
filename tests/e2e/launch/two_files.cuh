#pragma once

// Each file that includes this has its own copy.
__device__ int launches;

struct Limits {
    int low, high;
    __device__ Limits() {}
    __host__ Limits(int a, int b) : low(a), high(b) {}
    __device__ int clamp(int value) const { return min(max(value, low), high); }
};

static __global__ void count_launch() { launches++; }

template <typename T> __global__ void add(T *value, T amount);

void count_twice();
int launches_of_other_file();
