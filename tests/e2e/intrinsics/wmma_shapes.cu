// Every shape and type of wmma, on operands that fill their fractions, compared bit for bit.
#include <cstdio>
#include <cstring>
#include <mma.h>
#include <vector>

using namespace nvcuda;

constexpr int kLeading = 48, kCells = kLeading * kLeading;

template <int M, int N, int K, class T, class Stored, class Sum, class LayoutA, class LayoutB>
__global__ void product(const Stored *A, const Stored *B, Sum *C, wmma::layout_t layout, int *counts)
{
    wmma::fragment<wmma::matrix_a, M, N, K, T, LayoutA> a;
    wmma::fragment<wmma::matrix_b, M, N, K, T, LayoutB> b;
    wmma::fragment<wmma::accumulator, M, N, K, Sum> c;
    wmma::load_matrix_sync(a, A, kLeading);
    wmma::load_matrix_sync(b, B, kLeading);
    wmma::load_matrix_sync(c, C, kLeading, layout);
    wmma::mma_sync(c, a, b, c);
    wmma::store_matrix_sync(C, c, kLeading, layout);
    *counts = a.num_elements * 10000 + b.num_elements * 100 + c.num_elements;
}

template <class T> T *upload()
{
    static unsigned state = 7;
    std::vector<T> values(kCells);
    for (T &value : values) {
        state = state * 1664525u + 1013904223u;
        if constexpr (std::is_integral<T>::value) value = T(state >> 12);
        else value = T(std::ldexp(int(state) / 3.0, int(state >> 9 & 7) - 33));
    }
    T *device;
    cudaMalloc(&device, kCells * sizeof(T));
    cudaMemcpy(device, values.data(), kCells * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

template <int M, int N, int K, class T, class Stored, class Sum, class LayoutA, class LayoutB>
void run(const char *name, wmma::layout_t layout)
{
    Stored *a = upload<Stored>(), *b = upload<Stored>();
    Sum *c = upload<Sum>();
    int counts, *device_counts = upload<int>();
    product<M, N, K, T, Stored, Sum, LayoutA, LayoutB><<<1, 32>>>(a, b, c, layout, device_counts);
    std::vector<unsigned char> bytes(kCells * sizeof(Sum));
    cudaMemcpy(bytes.data(), c, bytes.size(), cudaMemcpyDeviceToHost);
    cudaMemcpy(&counts, device_counts, sizeof counts, cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (unsigned char byte : bytes) hash = hash * 31u + byte;
    Sum corner;
    memcpy(&corner, bytes.data(), sizeof corner);
    printf("%s %dx%dx%d %d %u %.6e\n", name, M, N, K, counts, hash, double(float(corner)));
    cudaFree(a); cudaFree(b); cudaFree(c); cudaFree(device_counts);
}

int main()
{
    using Row = wmma::row_major;
    using Column = wmma::col_major;
    run<16, 16, 16, half, half, float, Row, Column>("half", wmma::mem_row_major);
    run<32, 8, 16, half, half, half, Column, Row>("half_sums", wmma::mem_col_major);
    run<8, 32, 16, __nv_bfloat16, __nv_bfloat16, float, Row, Row>("bfloat16", wmma::mem_row_major);
    run<16, 16, 8, wmma::precision::tf32, float, float, Column, Row>("tf32", wmma::mem_col_major);
    run<8, 32, 16, signed char, signed char, int, Column, Column>("signed", wmma::mem_col_major);
    run<32, 8, 16, unsigned char, unsigned char, int, Row, Row>("unsigned", wmma::mem_row_major);
    run<8, 8, 4, double, double, double, Row, Column>("double", wmma::mem_row_major);
    return cudaGetLastError();
}
