#include "two_files.cuh"

template <typename T> __global__ void add(T *value, T amount) { *value += amount; }
template __global__ void add<int>(int *, int);

void count_twice() {
    for (int i = 0; i < 2; i++) count_launch<<<1, 1>>>();
}

int launches_of_other_file() {
    int value;
    cudaMemcpyFromSymbol(&value, launches, sizeof value);
    return value;
}
