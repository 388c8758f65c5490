// Variables whose initializers need more than a table, and parameters that threads change.
#include "report.h"

struct Scale {
    int factor, offset;
    __host__ __device__ constexpr Scale(int both) : factor(both), offset(2 * both) {}
};
constexpr __device__ Scale scales[] = {1, 2, 3, 4, 5, 6};
__device__ char flag = 1;
__device__ float weights[8] = {1, 2, 3, 4, 5, 6, 7, 8};
__constant__ int2 corners[2] = {{1, 2}, {3, 4}};
__constant__ const char *greeting = "hello";
__device__ volatile int beacon = 9;

__global__ void initialized(int *in, int *out) {
    int t = threadIdx.x;
    float4 four = ((float4 *)weights)[t & 1];
    ROW(0) = scales[t % 6].factor * 100 + scales[t % 5].offset;
    ROW(1) = four.x + 10 * four.w + flag + corners[t & 1].y + greeting[t % 5] + beacon;
}

struct Counter {
    mutable int reads;
    int cells[4];
    __device__ int read(int i) const { return cells[i] + ++reads; }
    __device__ int peek(int i) const { return cells[i]; }
};

__global__ void changes(const Counter counter, int2 pair, bool *flags, int *out) {
    pair.x += threadIdx.x;
    flags[threadIdx.x] = threadIdx.x & 1;
    ROW(0) = counter.read(threadIdx.x & 3) + pair.x + flags[threadIdx.x];
}

__global__ void reads(Counter counter, int *out) { ROW(1) = counter.peek(threadIdx.x & 3); }

int main() {
    REPORT(initialized, 2);
    report("parameters", 2, [](int *in, int *out) {
        Counter counter = {5, {10, 20, 30, 40}};
        changes<<<1, THREADS>>>(counter, {1000, 0}, (bool *)in, out);
        reads<<<1, THREADS>>>(counter, out);
    });
}
