// Written by scripts/generate-kernels. Edit the CUDA source, not this file.
#include "patterns.clh"
#include "elements.clh"
#include "work.clh"
#include "products.clh"
#include "solves.clh"

#ifdef CTO_EMBED_KERNELS /* The host file includes this one to embed its text. */
CTO_EMBED_KERNELS(1)
#else

// The kernels of cutover_sparse.cu, in OpenCL C 1.2.

/* Stands in for a struct with pointers or bools, which no kernel may take. */
typedef struct {
    ulong words[41];
} product_work_bytes;

CTO_TEMPLATE(multiply_along_s, work_argument_type, work_type, function, warp_sums_type,
             multiply_along, with_multiply_across_float, with_int)
__kernel void multiply_along_s(long threads, work_argument_type work_argument) {
    work_type work = *(work_type *)&work_argument;

    #if with_multiply_across_float
    function(threads, work);
    #endif

    #if with_int
    __local int long_count;
    __local int long_rows[SPARSE_BLOCK] __attribute__((aligned(16)));
    __local warp_sums_type warp_sums[SPARSE_BLOCK / 32];

    multiply_along(threads, work, &long_count, long_rows, warp_sums);
    #endif
}
CTO_END_TEMPLATE
CTO_INSTANCE(multiply_along_s, multiply_along_s, product_work_bytes, product_work, _, float, multiply_along_float, false, true)
CTO_INSTANCE(multiply_along_d, multiply_along_s, product_work_bytes, product_work, _, double, multiply_along_double, false, true)
CTO_INSTANCE(multiply_along_c, multiply_along_s, product_work_bytes, product_work, _, Complex_float, multiply_along_Complex_float, false, true)
CTO_INSTANCE(multiply_along_z, multiply_along_s, product_work_bytes, product_work, _, Complex_double, multiply_along_Complex_double, false, true)
CTO_INSTANCE(multiply_across_s, multiply_along_s, product_work_bytes, product_work, multiply_across_float, _, _, true, false)
CTO_INSTANCE(multiply_across_d, multiply_along_s, product_work_bytes, product_work, multiply_across_double, _, _, true, false)
CTO_INSTANCE(multiply_across_c, multiply_along_s, product_work_bytes, product_work, multiply_across_Complex_float, _, _, true, false)
CTO_INSTANCE(multiply_across_z, multiply_along_s, product_work_bytes, product_work, multiply_across_Complex_double, _, _, true, false)
CTO_INSTANCE(scatter_products_s, multiply_along_s, product_work_bytes, product_work, scatter_products_float, _, _, true, false)
CTO_INSTANCE(scatter_products_d, multiply_along_s, product_work_bytes, product_work, scatter_products_double, _, _, true, false)
CTO_INSTANCE(scatter_products_c, multiply_along_s, product_work_bytes, product_work, scatter_products_Complex_float, _, _, true, false)
CTO_INSTANCE(scatter_products_z, multiply_along_s, product_work_bytes, product_work, scatter_products_Complex_double, _, _, true, false)
CTO_INSTANCE(scale_dense_s, multiply_along_s, product_work_bytes, product_work, scale_dense_float, _, _, true, false)
CTO_INSTANCE(scale_dense_d, multiply_along_s, product_work_bytes, product_work, scale_dense_double, _, _, true, false)
CTO_INSTANCE(scale_dense_c, multiply_along_s, product_work_bytes, product_work, scale_dense_Complex_float, _, _, true, false)
CTO_INSTANCE(scale_dense_z, multiply_along_s, product_work_bytes, product_work, scale_dense_Complex_double, _, _, true, false)
CTO_INSTANCE(sample_products_s, multiply_along_s, product_work_bytes, product_work, sample_products_float, _, _, true, false)
CTO_INSTANCE(sample_products_d, multiply_along_s, product_work_bytes, product_work, sample_products_double, _, _, true, false)
CTO_INSTANCE(sample_products_c, multiply_along_s, product_work_bytes, product_work, sample_products_Complex_float, _, _, true, false)
CTO_INSTANCE(sample_products_z, multiply_along_s, product_work_bytes, product_work, sample_products_Complex_double, _, _, true, false)
CTO_INSTANCE(rotate_entries_s, multiply_along_s, product_work_bytes, product_work, rotate_entries_float, _, _, true, false)
CTO_INSTANCE(rotate_entries_d, multiply_along_s, product_work_bytes, product_work, rotate_entries_double, _, _, true, false)
CTO_INSTANCE(rotate_entries_c, multiply_along_s, product_work_bytes, product_work, rotate_entries_Complex_float, _, _, true, false)
CTO_INSTANCE(rotate_entries_z, multiply_along_s, product_work_bytes, product_work, rotate_entries_Complex_double, _, _, true, false)
CTO_INSTANCE(sum_products_s, multiply_along_s, product_work_bytes, product_work, sum_products_float, _, _, true, false)
CTO_INSTANCE(sum_products_d, multiply_along_s, product_work_bytes, product_work, sum_products_double, _, _, true, false)
CTO_INSTANCE(sum_products_c, multiply_along_s, product_work_bytes, product_work, sum_products_Complex_float, _, _, true, false)
CTO_INSTANCE(sum_products_z, multiply_along_s, product_work_bytes, product_work, sum_products_Complex_double, _, _, true, false)
CTO_INSTANCE(multiply_sparse_s, multiply_along_s, pairing_work_bytes, pairing_work, multiply_sparse_float, _, _, true, false)
CTO_INSTANCE(multiply_sparse_d, multiply_along_s, pairing_work_bytes, pairing_work, multiply_sparse_double, _, _, true, false)
CTO_INSTANCE(multiply_sparse_c, multiply_along_s, pairing_work_bytes, pairing_work, multiply_sparse_Complex_float, _, _, true, false)
CTO_INSTANCE(multiply_sparse_z, multiply_along_s, pairing_work_bytes, pairing_work, multiply_sparse_Complex_double, _, _, true, false)
CTO_INSTANCE(sweep_levels_s, multiply_along_s, sweep_work_bytes, sweep_work, sweep_levels_float, _, _, true, false)
CTO_INSTANCE(sweep_levels_d, multiply_along_s, sweep_work_bytes, sweep_work, sweep_levels_double, _, _, true, false)
CTO_INSTANCE(sweep_levels_c, multiply_along_s, sweep_work_bytes, sweep_work, sweep_levels_Complex_float, _, _, true, false)
CTO_INSTANCE(sweep_levels_z, multiply_along_s, sweep_work_bytes, sweep_work, sweep_levels_Complex_double, _, _, true, false)
CTO_INSTANCE(solve_bands_s, multiply_along_s, bands_work_bytes, bands_work, solve_bands_float, _, _, true, false)
CTO_INSTANCE(solve_bands_d, multiply_along_s, bands_work_bytes, bands_work, solve_bands_double, _, _, true, false)
CTO_INSTANCE(solve_bands_c, multiply_along_s, bands_work_bytes, bands_work, solve_bands_Complex_float, _, _, true, false)
CTO_INSTANCE(solve_bands_z, multiply_along_s, bands_work_bytes, bands_work, solve_bands_Complex_double, _, _, true, false)

/* Stands in for a struct with pointers or bools, which no kernel may take. */
typedef struct {
    ulong words[60];
} pairing_work_bytes;

typedef struct {
    ulong words[45];
} sweep_work_bytes;

typedef struct {
    ulong words[15];
} bands_work_bytes;

CTO_TEMPLATE(any, work_argument_type, work_type, function)
__kernel void any(long threads, work_argument_type work_argument) {
    work_type work = *(work_type *)&work_argument;

    function(threads, work);
}
CTO_END_TEMPLATE
CTO_INSTANCE(move_entries_any, any, product_work_bytes, product_work, move_entries)
CTO_INSTANCE(move_dense_any, any, product_work_bytes, product_work, move_dense)
CTO_INSTANCE(compress_dense_any, any, listing_work_bytes, listing_work, compress_dense)
CTO_INSTANCE(list_keys_any, any, listing_work_bytes, listing_work, list_keys)
CTO_INSTANCE(write_pattern_any, any, listing_work_bytes, listing_work, write_pattern)
CTO_INSTANCE(permute_values_any, any, listing_work_bytes, listing_work, permute_values)
CTO_INSTANCE(pair_entries_any, any, pairing_work_bytes, pairing_work, pair_entries)
CTO_INSTANCE(keep_distinct_any, any, listing_work_bytes, listing_work, keep_distinct)

/* Stands in for a struct with pointers or bools, which no kernel may take. */
typedef struct {
    ulong words[30];
} listing_work_bytes;

#endif
#include "generated/cutover_sparse.checks.clh"
