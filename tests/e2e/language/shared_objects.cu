// A __shared__ variable may have a type with a constructor or default member initializers. Neither
// runs: if one did, each thread would overwrite what the others had stored.
#include <cstdio>

struct Tally {
    int sum = 100;
    int count = 100;
};

struct Point {
    int x;
    __device__ Point() : x(-1) {}
};

template <class T> __device__ T exchange(T value, bool is_giver) {
    __shared__ T box;
    if (is_giver) box = value;
    __syncthreads();
    return box;
}

__global__ void gather(int *out) {
    __shared__ Tally tallies[4], total;
    static __shared__ Point point;
    auto read_point = [=] { return point.x; };
    tallies[threadIdx.x] = {10 * (int)threadIdx.x, 1};
    if (threadIdx.x == 1) {
        total = {7, 0};
        point.x = 5;
    }
    __syncthreads();
    const Tally given = exchange(tallies[threadIdx.x], threadIdx.x == 2);
    out[threadIdx.x] = tallies[3 - threadIdx.x].sum + 100 * given.sum + total.sum + read_point();
}

int main() {
    int *out, values[4];
    cudaMalloc(&out, sizeof values);
    gather<<<1, 4>>>(out);
    cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
}
