// Reading and writing the indices and numbers that work.h describes. `Plain` promises 32-bit
// indices, and numbers that are stored as they are computed.
#pragma once
#include "work.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

typedef long long Index;

template <class R> struct Complex {
    R re, im;
    __device__ Complex(R real = 0, R imaginary = 0) : re(real), im(imaginary) {}
    __device__ Complex operator+(Complex b) const { return {re + b.re, im + b.im}; }
    __device__ Complex operator-(Complex b) const { return {re - b.re, im - b.im}; }
    __device__ Complex operator*(Complex b) const {
        return {re * b.re - im * b.im, re * b.im + im * b.re};
    }
    // Scaled, so that the divisor's square stays in range.
    __device__ Complex operator/(Complex b) const {
        const R scale = fabs(b.re) + fabs(b.im), c = b.re / scale, d = b.im / scale,
                norm = c * b.re + d * b.im;
        return {(re * c + im * d) / norm, (im * c - re * d) / norm};
    }
};

template <class R> __device__ R real_part(R a) { return a; }
template <class R> __device__ R real_part(Complex<R> a) { return a.re; }
template <class R> __device__ R magnitude(R a) { return fabs(a); }
template <class R> __device__ R magnitude(Complex<R> a) { return fabs(a.re) + fabs(a.im); }
template <class R> __device__ R conjugate_if(int, R a) { return a; }
template <class R> __device__ Complex<R> conjugate_if(int is_conjugate, Complex<R> a) {
    return {a.re, is_conjugate ? -a.im : a.im};
}

template <class R> __device__ R from_lane(R a, int distance) {
    return __shfl_xor_sync(~0u, a, distance);
}
template <class R> __device__ Complex<R> from_lane(Complex<R> a, int distance) {
    const R re = from_lane(a.re, distance);
    return {re, from_lane(a.im, distance)};
}

template <class R> __device__ void add_atomically(R *to, R a) { atomicAdd(to, a); }
template <class R> __device__ void add_atomically(Complex<R> *to, Complex<R> a) {
    atomicAdd(&to->re, a.re);
    atomicAdd(&to->im, a.im);
}

template <class T> __device__ T scalar_of(sparse_scalar scalar) {
    if (scalar.at)
        return *(const T *)scalar.at;
    T value;
    memcpy(&value, scalar.bits, sizeof value);
    return value;
}

__device__ inline float widened(sparse_array array, Index i, float) {
    return array.storage == STORED_AS_HALF ? __half2float(((const __half *)array.at)[i])
           : array.storage == STORED_AS_BFLOAT
               ? __bfloat162float(((const __nv_bfloat16 *)array.at)[i])
               : ((const signed char *)array.at)[i];
}
__device__ inline double widened(sparse_array array, Index i, double) {
    return ((const float *)array.at)[i];
}
template <class R> __device__ Complex<R> widened(sparse_array array, Index i, Complex<R>) {
    return ((const R *)array.at)[i];
}

template <class T, bool Plain = false> __device__ T load(sparse_array array, Index i) {
    return Plain || array.storage == STORED_AS_COMPUTED ? ((const T *)array.at)[i]
                                                        : widened(array, i, T());
}

template <class T> __device__ void store(sparse_array array, Index i, T value) {
    ((T *)array.at)[i] = value;
}
__device__ inline void store(sparse_array array, Index i, float value) {
    if (array.storage == STORED_AS_HALF)
        ((__half *)array.at)[i] = __float2half(value);
    else if (array.storage == STORED_AS_BFLOAT)
        ((__nv_bfloat16 *)array.at)[i] = __float2bfloat16(value);
    else
        ((float *)array.at)[i] = value;
}

// Adds to beta times the element, which is not read if beta is 0.
template <class T> __device__ void update(sparse_array array, Index i, T beta, T term) {
    store(array, i, magnitude(beta) == 0 ? term : term + beta * load<T>(array, i));
}

// For any type, by its size.
__device__ inline void move(sparse_array to, Index i, sparse_array from, Index j) {
    if (to.size < 4)
        for (int byte = 0; byte < to.size; byte++)
            to.at[i * to.size + byte] = from.at[j * to.size + byte];
    else
        for (int word = 0; word < to.size / 4; word++)
            ((int *)to.at)[i * (to.size / 4) + word] =
                ((const int *)from.at)[j * (to.size / 4) + word];
}

template <bool Plain = false> __device__ Index index_at(sparse_array array, Index i) {
    return Plain || array.size == 4 ? ((const int *)array.at)[i] : ((const Index *)array.at)[i];
}

__device__ inline void set_index(sparse_array array, Index i, Index value) {
    if (array.size == 4)
        ((int *)array.at)[i] = (int)value;
    else
        ((Index *)array.at)[i] = value;
}

// The first place from `low` to `high` of a sorted array whose index is at least `value`.
__device__ inline Index search(sparse_array array, Index low, Index high, Index value) {
    while (low < high) {
        const Index middle = (low + high) >> 1;
        if (index_at(array, middle) < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

__device__ inline Index start_of(const sparse_matrix &a, Index line) {
    return index_at(a.offsets, line) - a.base;
}
template <bool Plain = false> __device__ Index minor_of(const sparse_matrix &a, Index entry) {
    return index_at<Plain>(a.minors, entry) - a.base;
}
template <class T, bool Plain = false> __device__ T value_of(const sparse_matrix &a, Index entry) {
    return conjugate_if(a.is_conjugate, load<T, Plain>(a.values, entry));
}

// A sparse vector is one row, and has neither offsets nor majors.
__device__ inline Index major_of(const sparse_matrix &a, Index entry) {
    if (a.offsets.at)
        return search(a.offsets, 1, a.is_transposed ? a.columns : a.rows, entry + a.base + 1) - 1;
    return a.majors.at ? index_at(a.majors, entry) - a.base : 0;
}

struct Place {
    Index row, column;
};

__device__ inline Place place_of(const sparse_matrix &a, Index entry) {
    const Index major = major_of(a, entry), minor = minor_of(a, entry);
    return a.is_transposed ? Place{minor, major} : Place{major, minor};
}

// The entry of a sorted row that is in the column, or -1.
__device__ inline Index find_entry(const sparse_matrix &a, Index row, Index column) {
    const Index end = start_of(a, row + 1),
                entry = search(a.minors, start_of(a, row), end, column + a.base);
    return entry < end && minor_of(a, entry) == column ? entry : -1;
}

__device__ inline Index offset_of(const dense_matrix &x, Index row, Index column) {
    return row * x.row_step + column * x.column_step;
}
template <class T, bool Plain = false>
__device__ T element_of(const dense_matrix &x, Index row, Index column) {
    return conjugate_if(x.is_conjugate, load<T, Plain>(x.values, offset_of(x, row, column)));
}

__device__ inline Index this_thread() { return (Index)blockIdx.x * blockDim.x + threadIdx.x; }
