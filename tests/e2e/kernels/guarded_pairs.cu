// Guarded loads that cross over. gcc 12 vectorises them without the crossing, unless it is told not
// to. The program checks itself.
#include <cstdio>

constexpr int kThreads = 64;

__global__ void swap_pairs(const int *__restrict__ in, const int *__restrict__ wanted, int *__restrict__ out)
{
    const int t = threadIdx.x;
    int first = 0, second = 0;
    if (wanted[2 * t]) first = in[2 * t + 1];
    if (wanted[2 * t + 1]) second = in[2 * t];
    out[2 * t] = first;
    out[2 * t + 1] = second;
}

int main()
{
    int values[3][2 * kThreads] = {}, *device, wrong = 0;
    for (int i = 0; i < 2 * kThreads; i++) values[0][i] = i, values[1][i] = i % 5;
    cudaMalloc(&device, sizeof values);
    cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
    swap_pairs<<<1, kThreads>>>(device, device + 2 * kThreads, device + 4 * kThreads);
    cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 2 * kThreads; i++) wrong += values[2][i] != (i % 5 ? i ^ 1 : 0);
    printf("wrong %d\n", wrong);
    cudaFree(device);
    return cudaGetLastError();
}
