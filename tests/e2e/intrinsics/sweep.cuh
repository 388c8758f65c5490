// Evaluates expressions over edge cases and random numbers, and prints a hash of each one's results.
//
// The including file defines EXPRESSIONS(X), a list of X(expression). An expression may use the
// floats a, b, c, the doubles x, y, z, the words u, v, w and the long longs p, q, and whatever the
// file declares in MORE_OPERANDS. All NaNs hash alike, since their bits are not promised.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

#ifndef MORE_OPERANDS
#define MORE_OPERANDS
#endif

struct Operands {
    double x, y, z;
    long long p, q;
    float a, b, c;
    unsigned u, v, w;
};

constexpr int kEdges = 32, kCases = 4 * kEdges * kEdges;

template <class T> __device__ unsigned long long bits(T value) { return value; }
__device__ unsigned long long bits(float value) { return isnan(value) ? 1 : __float_as_uint(value); }
__device__ unsigned long long bits(double value) { return isnan(value) ? 1 : __double_as_longlong(value); }

__global__ void evaluate(const Operands *operands, unsigned long long *results)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const Operands o = operands[i];
    const double x = o.x, y = o.y, z = o.z;
    const long long p = o.p, q = o.q;
    const float a = o.a, b = o.b, c = o.c;
    const unsigned u = o.u, v = o.v, w = o.w;
    MORE_OPERANDS
    int row = 0;
#define EVALUATE(...) results[row++ * kCases + i] = bits(__VA_ARGS__);
    EXPRESSIONS(EVALUATE)
}

static uint64_t random_bits()
{
    static uint64_t state = 1;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return state ^ state >> 29;
}

// The first quarter of the cases pair up the edges, the second takes any bits, and the rest are of
// like size, so that sums cancel and round.
template <class Real> static Real real(int i, int edge)
{
    using Limits = std::numeric_limits<Real>;
    const Real edges[kEdges / 2] = {0, Limits::denorm_min(), Limits::min(), 0x1p-25, 0.5, 1, 1 + Limits::epsilon(), 2.5,
                                    3, 257, 65520, 0x1p31, 0x1p63, Limits::max(), Limits::infinity(), Limits::quiet_NaN()};
    const uint64_t random = random_bits();
    Real any;
    memcpy(&any, &random, sizeof any);
    if (i < kCases / 4) return edge % 2 ? -edges[edge / 2] : edges[edge / 2];
    return i < kCases / 2 ? any : std::ldexp(Real(int64_t(random)), int(random % 16) - 70);
}

static uint64_t integer(int i, int edge)
{
    const uint64_t edges[kEdges / 2] = {0, 1, 7, 31, 32, 33, 127, 255, 2049, 0x7fff, 0x800000, 0x1000001,
                                        0x7fffffff, 0x80808080, 0x20000000000001, INT64_MAX};
    const uint64_t random = random_bits();
    if (i < kCases / 4) return edge % 2 ? ~edges[edge / 2] : edges[edge / 2];
    return i < kCases / 2 ? random : random >> random % 64;
}

int main()
{
#define NAME(...) #__VA_ARGS__,
    const std::vector<const char *> names{EXPRESSIONS(NAME)};
    std::vector<Operands> operands(kCases);
    for (int i = 0; i < kCases; i++) {
        const int first = i % kEdges, second = i / kEdges % kEdges, third = (first * 5 + second * 3 + 1) % kEdges;
        operands[i] = {real<double>(i, first), real<double>(i, second), real<double>(i, third),
                       (long long)integer(i, first), (long long)integer(i, second),
                       real<float>(i, first), real<float>(i, second), real<float>(i, third),
                       unsigned(integer(i, first)), unsigned(integer(i, second)), unsigned(integer(i, third))};
    }
    std::vector<unsigned long long> results(names.size() * kCases);
    Operands *device_operands;
    unsigned long long *device_results;
    cudaMalloc(&device_operands, kCases * sizeof(Operands));
    cudaMalloc(&device_results, results.size() * sizeof results[0]);
    cudaMemcpy(device_operands, operands.data(), kCases * sizeof(Operands), cudaMemcpyHostToDevice);
    evaluate<<<kCases / 64, 64>>>(device_operands, device_results);
    cudaMemcpy(results.data(), device_results, results.size() * sizeof results[0], cudaMemcpyDeviceToHost);
    for (size_t row = 0; row < names.size(); row++) {
        printf("%s", names[row]);
        for (int quarter = 0; quarter < 4; quarter++) {
            unsigned long long hash = 0;
            for (int i = 0; i < kCases / 4; i++)
                hash = (hash * 131 + results[row * kCases + quarter * kCases / 4 + i] % 1000000007) % 1000000007;
            printf(" %llu", hash);
        }
        printf("\n");
    }
    cudaFree(device_operands);
    cudaFree(device_results);
    return cudaGetLastError();
}
