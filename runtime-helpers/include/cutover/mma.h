/* The names of warp matrix multiplication that host code uses to choose a kernel: the roles and
 * layouts of fragments, and their element types. Fragments themselves exist only in kernels. */
#ifndef CUTOVER_MMA_H
#define CUTOVER_MMA_H

#include <cutover/bf16.h>

#ifdef __cplusplus
namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

} // namespace wmma
} // namespace nvcuda
#endif

#endif
