// Expressions and names that C would read differently from C++.
#include <limits.h>

#include "report.h"

enum Flags : unsigned { LOW = 1, HIGH = 0x80000000u };
enum class Small : unsigned char { ONE = 1, BIG = 200 };
constexpr unsigned one = 1;
constexpr float scale = 0.25f;
constexpr long long large = 1LL << 40;
struct Scaled { float scale; };
namespace other { __device__ int count(int value) { return value + 1; } }
__device__ int count(int value) { return value * 2; }
__device__ int count(float value) { return (int)value - 1; }

__global__ void arithmetic(int *in, int *out) {
    int t = threadIdx.x, negative = -t - 1;
    unsigned char byte = 250 + t;
    float zero = t / 8;
    ROW(0) = (negative < one) + 2 * (negative / one > 5) + 4 * ((LOW - 2) > 0) + 8 * (HIGH >> t);
    ROW(1) = (zero ? byte : -byte) + !zero + - -t + (int)Small::BIG + ~byte;
    ROW(2) = (int)((large + t) >> 38) + (t - 2147483647 - 1 == INT_MIN) + min(byte, (short)100);
    bool flag = t & 2;
    flag += t & 4;
    byte /= -2;
    ROW(3) = flag + byte + (char)(t * 20) + '\xf0' + max(t > 3, 0) + abs(negative);
    Scaled scaled = {scale * t};
    ROW(4) = (int)(scaled.scale * 8) + (int)(1e9 * (float)(0.1 * t)) % 1000;
}

__global__ void shifts(int *in, int *out) {
    int t = threadIdx.x;
    unsigned bits = in[t + 1] * 0x9e3779b9u;
    ROW(0) = ~0u >> (32 - t);
    ROW(1) = (1u << (t + 1)) - 1;
    ROW(2) = (bits << t | bits >> (32 - t)) + ((int)bits >> (32 - t)) + (bits << (32 - t));
}

template <int size> __device__ int scoped(int value) {
    __shared__ int cells[size];
    int count = ::count(value) + other::count(value) + ::count(1.5f * value);
    cells[value % size] = size;
    switch (value % 3) {
    case size % 2:
        int inner;
        inner = count;
        return inner;
    default:;
    }
    return -count + cells[value % size];
}

__global__ void scopes(int *in, int *out) {
    int t = threadIdx.x, min = ::min(t, 9), length = 0;
    for (int i = 0; i < 2; i++) {
        constexpr size_t size = THREADS;
        __shared__ int cells[size];
        cells[t] = i + min;
        if (t & 1)
            if (t & 2) length += cells[t];
            else length -= 5;
    }
    ROW(0) = length + scoped<THREADS>(t) + 3 * scoped<THREADS + 1>(t);
}

int main() {
    REPORT(arithmetic, 5);
    REPORT(shifts, 3);
    REPORT(scopes, 1);
}
