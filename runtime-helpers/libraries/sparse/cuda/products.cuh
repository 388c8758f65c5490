// Products of a sparse matrix or vector with dense ones. Each row of the grid takes one of a batch.
#pragma once
#include "elements.cuh"

__device__ inline sparse_array in_batch(sparse_array array, Index batch) {
    array.at += batch * array.batch_bytes;
    return array;
}

__device__ inline product_work in_batch(product_work work) {
    const Index batch = work.first_batch + blockIdx.y;
    work.a.offsets = in_batch(work.a.offsets, batch);
    work.a.majors = in_batch(work.a.majors, batch);
    work.a.minors = in_batch(work.a.minors, batch);
    work.a.values = in_batch(work.a.values, batch);
    work.x.values = in_batch(work.x.values, batch);
    work.y.values = in_batch(work.y.values, batch);
    return work;
}

__device__ inline bool is_plain(const product_work &work) {
    return work.a.minors.size == 4 && work.a.values.storage == STORED_AS_COMPUTED &&
           work.x.values.storage == STORED_AS_COMPUTED;
}

// An alpha of 0 hides a NaN in the sum.
template <class T> __device__ T scaled(const product_work &work, T sum) {
    const T alpha = scalar_of<T>(work.alpha);
    return magnitude(alpha) == 0 ? alpha : alpha * sum;
}

template <class T>
__device__ void finish(const product_work &work, Index row, Index column, T sum) {
    update(work.y.values, offset_of(work.y, row, column), scalar_of<T>(work.beta),
           scaled(work, sum));
}

// The plain case loads several entries before it needs any.
template <class T>
__device__ T sum_of_row(const product_work &work, Index row, int lane, int lanes, Index column) {
    const sparse_matrix &a = work.a;
    const Index first = start_of(a, row) + lane, end = start_of(a, row + 1);
    T sum = 0;
    if (!is_plain(work) || work.x.row_step != 1) {
        for (Index entry = first; entry < end; entry += lanes)
            sum = sum + value_of<T>(a, entry) * element_of<T>(work.x, minor_of(a, entry), column);
        return sum;
    }
    const T *x = (const T *)work.x.values.at + column * work.x.column_step;
    for (unsigned entry = first; entry < (unsigned)end; entry += SPARSE_TILE * lanes) {
        T values[SPARSE_TILE];
        int inner[SPARSE_TILE];
#pragma unroll
        for (int i = 0; i < SPARSE_TILE; i++) {
            const bool is_there = entry + i * lanes < (unsigned)end;
            inner[i] = is_there ? ((const int *)a.minors.at)[entry + i * lanes] - a.base : -1;
            values[i] = is_there ? value_of<T, true>(a, entry + i * lanes) : T(0);
        }
#pragma unroll
        for (int i = 0; i < SPARSE_TILE; i++)
            sum = sum +
                  values[i] * conjugate_if(work.x.is_conjugate, inner[i] < 0 ? T(0) : x[inner[i]]);
    }
    return sum;
}

template <class T> __device__ T sum_of_lanes(T sum, int lanes) {
    for (int distance = lanes / 2; distance > 0; distance /= 2)
        sum = sum + from_lane(sum, distance);
    return sum;
}

// y = alpha a x + beta y, where the lanes of a row share out its entries. A row that is too long
// for them is left to the whole block.
template <class T> __device__ void multiply_along(Index threads, product_work given) {
    __shared__ int long_rows[SPARSE_BLOCK], long_count;
    __shared__ T warp_sums[SPARSE_BLOCK / 32];
    const product_work work = in_batch(given);
    const int lanes = 1 << work.lane_bits, lane = threadIdx.x & (lanes - 1);
    const Index first_row = (Index)blockIdx.x * SPARSE_BLOCK >> work.lane_bits,
                row = this_thread() >> work.lane_bits;
    if (threadIdx.x == 0)
        long_count = 0;
    __syncthreads();
    const bool has_row = this_thread() < threads;
    const bool is_long = has_row && start_of(work.a, row + 1) - start_of(work.a, row) >
                                        SPARSE_MOST_OF_A_LANE * lanes;
    if (is_long && lane == 0)
        long_rows[atomicAdd(&long_count, 1)] = row - first_row;
    for (Index column = 0; column < work.y.columns; column++) {
        const T sum = sum_of_lanes(
            has_row && !is_long ? sum_of_row<T>(work, row, lane, lanes, column) : T(0), lanes);
        if (has_row && !is_long && lane == 0)
            finish(work, row, column, sum);
    }
    __syncthreads();
    for (int i = 0; i < long_count; i++)
        for (Index column = 0; column < work.y.columns; column++) {
            T sum = sum_of_lanes(
                sum_of_row<T>(work, first_row + long_rows[i], threadIdx.x, SPARSE_BLOCK, column),
                32);
            if (threadIdx.x % 32 == 0)
                warp_sums[threadIdx.x / 32] = sum;
            __syncthreads();
            if (threadIdx.x == 0) {
                for (int warp = 1; warp < SPARSE_BLOCK / 32; warp++)
                    sum = sum + warp_sums[warp];
                finish(work, first_row + long_rows[i], column, sum);
            }
            __syncthreads();
        }
}

template <class T>
__device__ void multiply_tile(const product_work &work, Index row, Index column, int lanes) {
    T sums[SPARSE_TILE] = {};
    const Index end = start_of(work.a, row + 1);
    for (Index entry = start_of(work.a, row); entry < end; entry++) {
        const T value = value_of<T, true>(work.a, entry);
        const Index inner = minor_of<true>(work.a, entry);
#pragma unroll
        for (int i = 0; i < SPARSE_TILE; i++)
            sums[i] =
                sums[i] + value * element_of<T, true>(work.x, inner,
                                                      min(column + i * lanes, work.y.columns - 1));
    }
#pragma unroll
    for (int i = 0; i < SPARSE_TILE; i++)
        if (column + i * lanes < work.y.columns)
            finish(work, row, column + i * lanes, sums[i]);
}

// The same, where the lanes share out the columns of y.
template <class T> __device__ void multiply_across(Index threads, product_work given) {
    if (this_thread() >= threads)
        return;
    const product_work work = in_batch(given);
    const int lanes = 1 << work.lane_bits;
    const Index row = this_thread() >> work.lane_bits;
    const bool has_tiles = is_plain(work) && work.y.columns > 1;
    for (Index column = threadIdx.x & (lanes - 1); column < work.y.columns;
         column += has_tiles ? SPARSE_TILE * lanes : lanes)
        if (has_tiles)
            multiply_tile<T>(work, row, column, lanes);
        else
            finish(work, row, column, sum_of_row<T>(work, row, 0, 1, column));
}

template <class T, bool Plain> __device__ void scatter_run(const product_work &work, Index column) {
    const sparse_matrix &a = work.a;
    const Index first = this_thread() * SPARSE_RUN;
    Index rows[SPARSE_RUN], major = a.offsets.at ? major_of(a, first) : 0;
    T terms[SPARSE_RUN], sum = 0;
#pragma unroll
    for (int i = 0; i < SPARSE_RUN; i++) {
        const Index entry = min(first + i, a.count - 1), minor = minor_of<Plain>(a, entry);
        if (!a.offsets.at)
            major = index_at<Plain>(a.majors, entry) - a.base;
        else if (entry >= start_of(a, major + 1))
            major = entry < start_of(a, major + 2) ? major + 1 : major_of(a, entry);
        rows[i] = a.is_transposed ? minor : major;
        terms[i] = value_of<T, Plain>(a, entry) *
                   element_of<T, Plain>(work.x, a.is_transposed ? major : minor, column);
    }
#pragma unroll
    for (int i = 0; i < SPARSE_RUN; i++) {
        sum = first + i < a.count ? sum + terms[i] : sum;
        if (i + 1 == SPARSE_RUN || rows[i + 1] != rows[i]) {
            add_atomically((T *)work.y.values.at + offset_of(work.y, rows[i], column),
                           scaled(work, sum));
            sum = 0;
        }
    }
}

// y += alpha a x, for entries in any order. Neighbours in one row share an atomic addition.
template <class T> __device__ void scatter_products(Index threads, product_work given) {
    const product_work work = in_batch(given);
    for (Index column = 0; this_thread() < threads && column < work.y.columns; column++)
        if (is_plain(work))
            scatter_run<T, true>(work, column);
        else
            scatter_run<T, false>(work, column);
}

// The element of y that this thread takes, so that neighbours are near in memory.
__device__ inline Place own_element(const dense_matrix &y) {
    const Index i = this_thread();
    return y.columns == 1               ? Place{i, 0}
           : y.row_step < y.column_step ? Place{i % y.rows, i / y.rows}
                                        : Place{i / y.columns, i % y.columns};
}

// y *= beta
template <class T> __device__ void scale_dense(Index threads, product_work given) {
    if (this_thread() >= threads)
        return;
    const product_work work = in_batch(given);
    const Place place = own_element(work.y);
    update(work.y.values, offset_of(work.y, place.row, place.column), scalar_of<T>(work.beta),
           T(0));
}

// y = x, or 0 where there is no x.
__device__ inline void move_dense(Index threads, product_work given) {
    if (this_thread() >= threads)
        return;
    const product_work work = in_batch(given);
    const Place place = own_element(work.y);
    const Index to = offset_of(work.y, place.row, place.column);
    if (work.x.values.at)
        move(work.y.values, to, work.x.values, offset_of(work.x, place.row, place.column));
    else
        for (int byte = 0; byte < work.y.values.size; byte++)
            work.y.values.at[to * work.y.values.size + byte] = 0;
}

// The entries of a come from x if there is one, and else go to y.
__device__ inline void move_entries(Index threads, product_work work) {
    const Index entry = this_thread();
    if (entry >= threads)
        return;
    const Place place = place_of(work.a, entry);
    if (work.x.values.at)
        move(work.a.values, entry, work.x.values, offset_of(work.x, place.row, place.column));
    else
        move(work.y.values, offset_of(work.y, place.row, place.column), work.a.values, entry);
}

// a = alpha x y + beta a, at the entries of a.
template <class T> __device__ void sample_products(Index threads, product_work given) {
    if (this_thread() >= threads)
        return;
    const product_work work = in_batch(given);
    const Place place = place_of(work.a, this_thread());
    T sum = 0;
    for (Index i = 0; i < work.x.columns; i++)
        sum = sum + element_of<T>(work.x, place.row, i) * element_of<T>(work.y, i, place.column);
    update(work.a.values, this_thread(), scalar_of<T>(work.beta), scaled(work, sum));
}

// Rotates the sparse vector a and the dense x by the cosine alpha and the sine beta. With no x, y
// += alpha a.
template <class T> __device__ void rotate_entries(Index threads, product_work work) {
    const Index entry = this_thread();
    if (entry >= threads)
        return;
    const Index i = minor_of(work.a, entry);
    const T value = load<T>(work.a.values, entry), alpha = scalar_of<T>(work.alpha),
            beta = scalar_of<T>(work.beta);
    if (work.x.values.at) {
        const T other = load<T>(work.x.values, i);
        store(work.a.values, entry, alpha * value + beta * other);
        store(work.x.values, i, alpha * other - beta * value);
    } else {
        update(work.y.values, i, T(1), alpha * value);
    }
}

// Each element of y gets a share of the sum of the sparse vector's entries, times those of x if
// there is one.
template <class T> __device__ void sum_products(Index threads, product_work work) {
    if (this_thread() >= threads)
        return;
    T sum = 0;
    for (Index entry = this_thread(); entry < work.a.count; entry += threads) {
        const T value = value_of<T>(work.a, entry);
        sum = sum +
              (work.x.values.at ? value * load<T>(work.x.values, minor_of(work.a, entry)) : value);
    }
    store(work.y.values, this_thread(), sum);
}
