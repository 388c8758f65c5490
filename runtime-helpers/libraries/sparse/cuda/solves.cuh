// Triangular solves and incomplete factors, level by level; and systems of three or five diagonals.
#pragma once
#include "elements.cuh"

// As in cuSPARSE, a row with no entry on the diagonal has a 1 there.
template <class T> __device__ void substitute(const sweep_work &work, Index row, Index column) {
    T sum = scalar_of<T>(work.alpha) * element_of<T, true>(work.x, row, column), pivot = 1;
    const Index end = start_of(work.a, row + 1);
    for (Index entry = start_of(work.a, row); entry < end; entry++) {
        const Index other = minor_of(work.a, entry);
        const T value = value_of<T, true>(work.a, entry);
        if (other == row)
            pivot = value;
        else if ((other > row) == (work.is_upper != 0))
            sum = sum - value * element_of<T, true>(work.y, other, column);
    }
    if (work.diagonal.at)
        pivot = conjugate_if(work.a.is_conjugate, load<T, true>(work.diagonal, row));
    ((T *)work.y.values.at)[offset_of(work.y, row, column)] = work.is_unit ? sum : sum / pivot;
}

template <class T> __device__ T pivot_of(const sparse_matrix &a, Index row) {
    const Index entry = find_entry(a, row, row);
    return entry < 0 ? T(0) : load<T, true>(a.values, entry);
}

template <class T> __device__ void factor_lu(const sweep_work &work, Index row) {
    const sparse_matrix &a = work.a;
    T *values = (T *)a.values.at;
    const Index end = start_of(a, row + 1);
    for (Index entry = start_of(a, row); entry < end && minor_of(a, entry) < row; entry++) {
        const Index other = minor_of(a, entry);
        values[entry] = values[entry] / pivot_of<T>(a, other);
        for (Index later = entry + 1; later < end; later++) {
            const Index above = find_entry(a, other, minor_of(a, later));
            if (above >= 0)
                values[later] = values[later] - values[entry] * values[above];
        }
    }
    if (magnitude(pivot_of<T>(a, row)) == 0)
        atomicMin(work.zero_pivot, (int)row);
}

template <class T> __device__ void factor_cholesky(const sweep_work &work, Index row) {
    const sparse_matrix &a = work.a;
    T *values = (T *)a.values.at;
    const Index first = start_of(a, row), end = start_of(a, row + 1);
    for (Index entry = first; entry < end && minor_of(a, entry) <= row; entry++) {
        const Index other = minor_of(a, entry);
        T sum = values[entry];
        for (Index earlier = first; earlier < entry; earlier++) {
            const Index above = find_entry(a, other, minor_of(a, earlier));
            if (above >= 0)
                sum = sum - values[earlier] * conjugate_if(true, values[above]);
        }
        values[entry] = other < row ? sum / pivot_of<T>(a, other) : T(sqrt(fabs(real_part(sum))));
        if (other == row && real_part(sum) <= 0)
            atomicMin(work.zero_pivot, (int)row);
    }
}

// A grid of more than one block takes a single level.
template <class T> __device__ void sweep_levels(Index threads, sweep_work work) {
    const Index columns = work.y.columns;
    for (int level = work.first_level; level < work.end_level; level++) {
        const Index end = work.starts[level + 1] * columns;
        for (Index i = work.starts[level] * columns + this_thread(); i < end;
             i += (Index)gridDim.x * blockDim.x) {
            const Index place = columns == 1 ? i : i / columns, row = work.rows[place];
            if (work.step == STEP_SUBSTITUTE)
                substitute<T>(work, row, i - place * columns);
            else if (work.step == STEP_FACTOR_LU)
                factor_lu<T>(work, row);
            else
                factor_cholesky<T>(work, row);
        }
        __syncthreads();
    }
}

// A row under elimination, from the current column on.
template <class T, int Reach> struct BandRow {
    T terms[2 * Reach + 1], side;

    __device__ void drop_first() {
        for (int i = 0; i < 2 * Reach; i++)
            terms[i] = terms[i + 1];
        terms[2 * Reach] = 0;
    }
};

// The row, from `Reach` columns before its diagonal on. What lies outside the matrix is 0.
template <class T, int Reach>
__device__ BandRow<T, Reach> band_row(const bands_work &work, Index system, Index row) {
    BandRow<T, Reach> result = {};
    if (row >= work.x.rows)
        return result;
    for (int i = -Reach; i <= Reach; i++) {
        const char *diagonal = i == -2   ? work.lowest
                               : i == -1 ? work.lower
                               : i == 0  ? work.middle
                               : i == 1  ? work.upper
                                         : work.uppermost;
        if (row + i >= 0 && row + i < work.x.rows)
            result.terms[i + Reach] =
                ((const T *)diagonal)[row * work.x.row_step + system * work.column_step];
    }
    result.side = element_of<T, true>(work.x, row, system);
    return result;
}

// Gaussian elimination with partial pivoting, which has Reach + 1 rows in hand at a time.
template <class T, int Reach> __device__ void solve_band(const bands_work &work, Index system) {
    T *x = (T *)work.x.values.at, *factors = (T *)work.factors + system;
    const Index size = work.x.rows, systems = work.x.columns;
    BandRow<T, Reach> rows[Reach + 1];
    for (int i = 0; i < Reach; i++) {
        rows[i] = band_row<T, Reach>(work, system, i);
        for (int missing = i; missing < Reach; missing++)
            rows[i].drop_first();
    }
    for (Index row = 0; row < size; row++) {
        rows[Reach] = band_row<T, Reach>(work, system, row + Reach);
        BandRow<T, Reach> pivot = rows[0];
        for (int i = 0; i < Reach; i++) {
            const bool is_larger = magnitude(rows[i + 1].terms[0]) > magnitude(pivot.terms[0]);
            rows[i] = is_larger ? pivot : rows[i + 1];
            pivot = is_larger ? rows[i + 1] : pivot;
        }
        for (int j = 1; j <= 2 * Reach; j++) {
            pivot.terms[j] = pivot.terms[j] / pivot.terms[0];
            factors[(row * 2 * Reach + j - 1) * systems] = pivot.terms[j];
        }
        x[offset_of(work.x, row, system)] = pivot.side = pivot.side / pivot.terms[0];
        for (int i = 0; i < Reach; i++) {
            for (int j = 1; j <= 2 * Reach; j++)
                rows[i].terms[j] = rows[i].terms[j] - rows[i].terms[0] * pivot.terms[j];
            rows[i].side = rows[i].side - rows[i].terms[0] * pivot.side;
            rows[i].drop_first();
        }
    }
    for (Index row = size - 1; row >= 0; row--) {
        T sum = x[offset_of(work.x, row, system)];
        for (int j = 1; j <= 2 * Reach && row + j < size; j++)
            sum = sum - factors[(row * 2 * Reach + j - 1) * systems] *
                            x[offset_of(work.x, row + j, system)];
        x[offset_of(work.x, row, system)] = sum;
    }
}

template <class T> __device__ void solve_bands(Index threads, bands_work work) {
    if (this_thread() < threads && work.lowest)
        solve_band<T, 2>(work, this_thread());
    else if (this_thread() < threads)
        solve_band<T, 1>(work, this_thread());
}
