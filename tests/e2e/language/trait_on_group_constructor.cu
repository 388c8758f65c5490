// A constructor that takes a device library's type still counts in host code. The program checks itself.
#include <cooperative_groups.h>
#include <cstdio>
#include <type_traits>

struct Rank {
    __device__ explicit Rank(cooperative_groups::thread_block block) : value(block.thread_rank()) {}
    __device__ Rank(cooperative_groups::thread_block block, int scale) : value(scale * block.thread_rank()) {}
    int value;
};

__global__ void fill(int *out) { out[threadIdx.x] = Rank(cooperative_groups::this_thread_block(), 3).value; }

int main() {
    int *out, last = 0;
    cudaMalloc(&out, 4 * sizeof(int));
    fill<<<1, 4>>>(out);
    cudaMemcpy(&last, out + 3, sizeof last, cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", std::is_default_constructible<Rank>::value, std::is_aggregate<Rank>::value, last);
}
