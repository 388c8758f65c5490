#include <cstdio>

struct View { int *data; };

__global__ void vote(View view) { *view.data = __ballot_sync(~0u, threadIdx.x < 3) + 100; }

__global__ void mirror(int *out) { out[threadIdx.x] = __shfl_sync(~0u, threadIdx.x, 31) + 300; }

__global__ void greet(int n) { printf("%s\n", n ? "hello" : "goodbye"); }

int main() {
    int *out, values[2];
    cudaMalloc(&out, 33 * sizeof *out);
    vote<<<1, 32>>>(View{out});
    mirror<<<1, 32>>>(out + 1);
    greet<<<1, 1>>>(1);
    cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    printf("%d %d\n", values[0], values[1]);
}
