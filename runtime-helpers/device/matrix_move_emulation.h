/* The instructions of matrix_moves.h, from what all the lanes have published.
 *
 * A matrix is 8 rows of 8 halves. Each quad of lanes holds one row, two halves a lane; transposed,
 * it holds a column. Lanes 8m to 8m + 7 give the addresses of the rows of matrix m.
 */
#ifndef CUTOVER_DEVICE_MATRIX_MOVE_EMULATION_H
#define CUTOVER_DEVICE_MATRIX_MOVE_EMULATION_H

#include "device/shared_addresses.h"

typedef ushort __attribute__((may_alias)) cto_matrix_element;

CTO_FUNCTION CTO_SHARED cto_matrix_element *cto_matrix_place(const CTO_SHARED uint *rows, uint lane,
                                                             const CTO_SHARED void *origin,
                                                             bool is_transposed, uint matrix,
                                                             uint element) {
    const uint line = lane / 4, along = lane % 4 * 2 + element;
    return (CTO_SHARED cto_matrix_element *)cto_shared_pointer(
               rows[8 * matrix + (is_transposed ? along : line)], origin) +
           (is_transposed ? line : along);
}

CTO_FUNCTION uint cto_load_pair(const CTO_SHARED uint *rows, uint lane,
                                const CTO_SHARED void *origin, bool is_transposed, uint matrix) {
    return *cto_matrix_place(rows, lane, origin, is_transposed, matrix, 0) |
           (uint)*cto_matrix_place(rows, lane, origin, is_transposed, matrix, 1) << 16;
}

CTO_FUNCTION void cto_store_pair(const CTO_SHARED uint *rows, uint lane,
                                 const CTO_SHARED void *origin, bool is_transposed, uint matrix,
                                 uint pair) {
    for (uint element = 0; element < 2; element++)
        *cto_matrix_place(rows, lane, origin, is_transposed, matrix, element) =
            (ushort)(pair >> 16 * element);
}

#define cto_load_x1(Words, rows, lane, origin, is_transposed) \
    cto_load_pair(rows, lane, origin, is_transposed, 0)
#define cto_load_x2(Words, rows, lane, origin, is_transposed)     \
    ((Words){cto_load_pair(rows, lane, origin, is_transposed, 0), \
             cto_load_pair(rows, lane, origin, is_transposed, 1)})
#define cto_load_x4(Words, rows, lane, origin, is_transposed)     \
    ((Words){cto_load_pair(rows, lane, origin, is_transposed, 0), \
             cto_load_pair(rows, lane, origin, is_transposed, 1), \
             cto_load_pair(rows, lane, origin, is_transposed, 2), \
             cto_load_pair(rows, lane, origin, is_transposed, 3)})

#define cto_store_x1(rows, lane, origin, is_transposed, words) \
    cto_store_pair(rows, lane, origin, is_transposed, 0, words)
#define cto_store_x2(rows, lane, origin, is_transposed, words)        \
    (cto_store_pair(rows, lane, origin, is_transposed, 0, (words).x), \
     cto_store_pair(rows, lane, origin, is_transposed, 1, (words).y))
#define cto_store_x4(rows, lane, origin, is_transposed, words)        \
    (cto_store_x2(rows, lane, origin, is_transposed, words),          \
     cto_store_pair(rows, lane, origin, is_transposed, 2, (words).z), \
     cto_store_pair(rows, lane, origin, is_transposed, 3, (words).w))

CTO_FUNCTION uint cto_transpose_lanes(const CTO_SHARED uint *pairs, uint lane) {
    const uint holder = lane % 4 * 8 + lane / 8, shift = lane / 4 % 2 * 16;
    return (pairs[holder] >> shift & 0xffff) | pairs[holder + 4] >> shift << 16;
}

#endif
