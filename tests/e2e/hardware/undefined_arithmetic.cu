// Shifts, divisions and casts whose result C++ leaves undefined, in the forms that programs write.
#include <cfloat>
#include <climits>
#include <cstdio>
#define BITS 32
#define MASK ((1u << BITS) - 1)
#define ROTATE(x, n) (((x) << (n)) | ((x) >> (32 - (n))))
struct Reader { unsigned buffer; unsigned narrow : 20; };
typedef unsigned long long Word;

__device__ unsigned take(Reader &reader, int count) {
    const unsigned bits = reader.buffer >> (32 - count);
    reader.buffer <<= count;
    return bits;
}
__device__ int next(int *counts) { return *counts += 16; }

__global__ void shifts(Word *out, const int *counts, unsigned x, long long wide) {
    const int n = counts[threadIdx.x];
    out += 16 * threadIdx.x;
    *out++ = x << n;
    *out++ = x >> n;
    *out++ = (unsigned)((int)x >> n);
    *out++ = (Word)wide << n;
    *out++ = wide >> n;
    *out++ = (Word)wide >> n;
    *out++ = ROTATE(x, n);
    Reader reader = {x, 0xabcde};
    *out++ = take(reader, n);
    *out++ = reader.buffer;
    reader.narrow >>= n;
    *out++ = reader.narrow;
    unsigned char bytes[2] = {0x81, 0x42};
    int at = 0, count = n;
    bytes[at++] <<= next(&count);
    *out++ = bytes[0] + 256 * at + 512 * count;
    unsigned sum = 0;
    for (int i = n; i < n + 3; i++) sum += x >> i;
    *out++ = sum;
    *out++ = x & MASK;
}

template <class T> __global__ void divide(T *values, int *guarded) {
    const T a = values[0], b = values[1];
    values[2] = a / b;
    T rest = a;
    rest %= b;
    values[3] = rest;
    *guarded = b == 0 ? 1 : 2;
}

template <class T> void try_division(T a, T b) {
    T host[4] = {a, b}, *values;
    int *guarded, branch = 0;
    cudaMalloc(&values, sizeof host); cudaMalloc(&guarded, sizeof branch);
    cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);
    divide<<<1, 1>>>(values, guarded);
    const int status = cudaMemcpy(&branch, guarded, sizeof branch, cudaMemcpyDeviceToHost);
    printf("status %d branch %d\n", status, branch);
}

__global__ void casts(int *out, float factor) {
    out[0] = out[1] = INT_MAX / 2;
    out[0] *= factor;
    out[1] *= -factor;
    unsigned level = 5;
    level -= factor * 3;
    out[2] = level;
    int best = 1e10;
    out[3] = best;
    out[4] = (int)-FLT_MAX;
    out[5] = (unsigned)(2.0 * 1e12) / 2;
}

int main() {
    const int counts[] = {0, 5, 31, 32, 33, 63, 64, 200, -1}, lanes = sizeof counts / sizeof *counts;
    Word host[16 * lanes], *out;
    int *on_device, results[6];
    cudaMalloc(&out, sizeof host); cudaMalloc(&on_device, sizeof counts);
    cudaMemcpy(on_device, counts, sizeof counts, cudaMemcpyHostToDevice);
    shifts<<<1, lanes>>>(out, on_device, 0xdeadbeef, -0x123456789abcdef);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int lane = 0; lane < lanes; lane++)
        for (int i = 0; i < 13; i++) printf("x%llx%c", host[16 * lane + i], i < 12 ? ' ' : '\n');
    try_division(7, 0); try_division(7u, 0u); try_division(1LL << 40, 0LL); try_division(7ULL, 0ULL);
    try_division(INT_MIN, -1); try_division(LLONG_MIN, -1LL);
    casts<<<1, 1>>>(on_device, 3.5f);
    cudaMemcpy(results, on_device, sizeof results, cudaMemcpyDeviceToHost);
    for (int result : results) printf("%d\n", result);
}
