/* The kernels of the library, and what each is given. Both the C code and the CUDA code read this.
 *
 * A kernel takes its number of threads and one struct. A typed one exists in four precisions. */
#ifndef CUTOVER_LIBRARIES_SPARSE_CUDA_WORK_H
#define CUTOVER_LIBRARIES_SPARSE_CUDA_WORK_H

// clang-format off
#define SPARSE_KERNELS(typed, plain)                                      \
    typed(multiply_along, product)   typed(multiply_across, product)      \
    typed(scatter_products, product) typed(scale_dense, product)          \
    typed(sample_products, product)  typed(rotate_entries, product)       \
    typed(sum_products, product)     typed(multiply_sparse, pairing)      \
    typed(sweep_levels, sweep)       typed(solve_bands, bands)            \
    plain(move_entries, product)     plain(move_dense, product)           \
    plain(compress_dense, listing)   plain(list_keys, listing)            \
    plain(write_pattern, listing)    plain(permute_values, listing)       \
    plain(pair_entries, pairing)     plain(keep_distinct, listing)
// clang-format on

enum {
    SPARSE_BLOCK = 256,
    SPARSE_MOST_OF_A_LANE = 48, /* the entries of a row that a thread of multiply_along takes */
    SPARSE_RUN = 4,             /* the entries that a thread of scatter_products takes */
    SPARSE_TILE = 4             /* the entries or columns that a thread loads at a time */
};

/* How numbers are stored, beside the precision in which a kernel computes. */
enum {
    STORED_AS_COMPUTED,
    STORED_AS_REAL,
    STORED_AS_FLOAT,
    STORED_AS_HALF,
    STORED_AS_BFLOAT,
    STORED_AS_BYTE
};

/* Of indices or numbers. */
typedef struct sparse_array {
    char *at;
    long long batch_bytes;
    int size; /* of an element */
    int storage;
} sparse_array;

/* A matrix whose entries are grouped in lines by `offsets`, or else name their lines in `majors`.
 * The lines are its rows, unless it is transposed. */
typedef struct sparse_matrix {
    sparse_array offsets, majors, minors, values;
    long long rows, columns, count;
    int base, is_transposed, is_conjugate;
} sparse_matrix;

typedef struct dense_matrix {
    sparse_array values;
    long long rows, columns, row_step, column_step;
    int is_conjugate;
} dense_matrix;

/* In device memory, or else in `bits`. */
typedef struct sparse_scalar {
    const char *at;
    unsigned long long bits[2];
} sparse_scalar;

typedef struct product_work {
    sparse_matrix a;
    dense_matrix x, y;
    sparse_scalar alpha, beta;
    long long first_batch;
    int lane_bits; /* a row has 2^lane_bits threads */
} product_work;

/* A key is an entry's row, followed by `column_bits` bits of its column. */
typedef struct listing_work {
    sparse_matrix a;
    dense_matrix x;
    unsigned long long *keys;
    unsigned *order;
    long long *starts;
    int column_bits, is_counting, part_size;
} listing_work;

typedef struct pairing_work {
    sparse_matrix a, b, c;
    sparse_scalar alpha, beta;
    unsigned long long *keys;
    long long *starts;
    int column_bits;
} pairing_work;

enum { STEP_SUBSTITUTE, STEP_FACTOR_LU, STEP_FACTOR_CHOLESKY };

/* Level i has the rows from rows[starts[i]] on, which depend only on those of earlier levels. */
typedef struct sweep_work {
    sparse_matrix a;
    dense_matrix x, y;
    sparse_array diagonal; /* if there is one, it replaces the matrix's */
    sparse_scalar alpha;
    const int *rows, *starts;
    int *zero_pivot;
    int first_level, end_level, step, is_upper, is_unit;
} sweep_work;

/* Each column of x is a system, and the same column of a diagonal has its coefficients. */
typedef struct bands_work {
    dense_matrix x;
    char *lowest, *lower, *middle, *upper, *uppermost, *factors;
    long long column_step; /* of the diagonals, whose row step is that of x */
} bands_work;

#endif
