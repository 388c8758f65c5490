// Where the entries of a matrix are. Formats are converted by way of a list of keys, which can be
// sorted.
#pragma once
#include "elements.cuh"

typedef unsigned long long Key;

// The key and the number of each entry. Either list may be missing, and so may the columns.
__device__ inline void list_keys(Index threads, listing_work work) {
    const Index entry = this_thread();
    if (entry >= threads)
        return;
    if (work.keys) {
        const Place place =
            work.a.minors.at ? place_of(work.a, entry) : Place{major_of(work.a, entry), 0};
        work.keys[entry] = (Key)place.row << work.column_bits | place.column;
    }
    if (work.order)
        work.order[entry] = (unsigned)entry;
}

// Fills those of the matrix's arrays of indices that are there. Offsets need keys in the order of
// the rows.
__device__ inline void write_pattern(Index threads, listing_work work) {
    const sparse_matrix &a = work.a;
    const Index i = this_thread();
    if (i < a.count && a.majors.at)
        set_index(a.majors, i, (work.keys[i] >> work.column_bits) + a.base);
    if (i < a.count && a.minors.at)
        set_index(a.minors, i, (work.keys[i] & ((1ull << work.column_bits) - 1)) + a.base);
    if (i <= a.rows && a.offsets.at)
        set_index(
            a.offsets, i,
            search({(char *)work.keys, 0, sizeof(Key), 0}, 0, a.count, i << work.column_bits) +
                a.base);
}

// The values of a become those of x, in the given order.
__device__ inline void permute_values(Index threads, listing_work work) {
    if (this_thread() < threads)
        move(work.a.values, this_thread(), work.x.values, work.order[this_thread()]);
}

// Flags the first of each run of sorted keys. Once the flags are summed, it gathers those keys in
// x.
__device__ inline void keep_distinct(Index threads, listing_work work) {
    const Index i = this_thread();
    if (i >= threads)
        return;
    const bool is_first = i == 0 || work.keys[i] != work.keys[i - 1];
    if (work.is_counting)
        work.starts[i] = is_first;
    else if (is_first)
        ((Key *)work.x.values.at)[work.starts[i]] = work.keys[i];
}

// Each part of a real or complex number has `part_size` bytes. The sign of a zero does not count.
__device__ inline bool is_zero(sparse_array array, Index i, int part_size) {
    if (array.size == 1)
        return array.at[i] == 0;
    const unsigned short *halves = (const unsigned short *)(array.at + i * array.size);
    int bits = 0;
    for (int half = 0; half < array.size / 2; half++)
        bits |= halves[half] & ((2 * half + 2) & (part_size - 1) ? 0xffff : 0x7fff);
    return bits == 0;
}

// Counts the nonzeros in each row of x. Once the counts are summed, it fills the arrays of a that
// are there.
__device__ inline void compress_dense(Index threads, listing_work work) {
    const sparse_matrix &a = work.a;
    const Index row = this_thread();
    if (row >= threads)
        return;
    Index entry = work.is_counting ? 0 : work.starts[row];
    if (!work.is_counting && a.offsets.at)
        set_index(a.offsets, row, entry + a.base);
    const bool reads_row = row < work.x.rows && (work.is_counting || a.values.at);
    for (Index column = 0; reads_row && column < work.x.columns; column++) {
        const Index from = offset_of(work.x, row, column);
        if (is_zero(work.x.values, from, work.part_size))
            continue;
        if (!work.is_counting && entry < a.count) {
            if (a.majors.at)
                set_index(a.majors, entry, row + a.base);
            set_index(a.minors, entry, column + a.base);
            move(a.values, entry, work.x.values, from);
        }
        entry++;
    }
    if (work.is_counting)
        work.starts[row] = entry;
}

// Counts the products that each entry of a has with b. Once the counts are summed, it lists their
// keys.
__device__ inline void pair_entries(Index threads, pairing_work work) {
    const Index entry = this_thread();
    if (entry >= threads)
        return;
    const Index inner = minor_of(work.a, entry), first = start_of(work.b, inner),
                count = start_of(work.b, inner + 1) - first;
    if (!work.keys) {
        work.starts[entry] = count;
        return;
    }
    const Key row = (Key)major_of(work.a, entry) << work.column_bits;
    for (Index i = 0; i < count; i++)
        work.keys[work.starts[entry] + i] = row | minor_of(work.b, first + i);
}

// c = alpha a b + beta c, at the entries of c.
template <class T> __device__ void multiply_sparse(Index threads, pairing_work work) {
    const Index row = this_thread();
    if (row >= threads)
        return;
    const T alpha = scalar_of<T>(work.alpha), beta = scalar_of<T>(work.beta);
    for (Index entry = start_of(work.c, row); entry < start_of(work.c, row + 1); entry++)
        update(work.c.values, entry, beta, T(0));
    T *c = (T *)work.c.values.at;
    for (Index left = start_of(work.a, row); left < start_of(work.a, row + 1); left++) {
        const Index inner = minor_of(work.a, left), end = start_of(work.b, inner + 1);
        const T factor = alpha * load<T, true>(work.a.values, left);
        for (Index right = start_of(work.b, inner); right < end; right++) {
            const Index entry = find_entry(work.c, row, minor_of(work.b, right));
            if (entry >= 0)
                c[entry] = c[entry] + factor * load<T, true>(work.b.values, right);
        }
    }
}
