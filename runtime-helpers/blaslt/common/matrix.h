// A matrix in device memory, and where each of its elements is. Rows and columns are always those
// of the operation: a transposed or row-major matrix is one whose `transposed` flag is set.
#ifndef CUTOVER_BLASLT_COMMON_MATRIX_H
#define CUTOVER_BLASLT_COMMON_MATRIX_H

#include "blaslt/common/dialect.h"

// The type of a real element, or of each part of a complex one. The values are ctoDataType's.
enum cto_element_type {
    CTO_F32 = 0,
    CTO_F64 = 1,
    CTO_F16 = 2,
    CTO_S8 = 3,
    CTO_U8 = 8,
    CTO_S32 = 10,
    CTO_BF16 = 14,
    CTO_E4M3 = 28,
    CTO_E5M2 = 29,
    // These are only stored.
    CTO_TF32 = 64, // a float, rounded to tf32
    CTO_CAST_S32,  // truncated, not rounded
    CTO_CAST_S8,   // likewise, and then cut to 8 bits
};

enum cto_order {
    CTO_ORDER_COLUMNS,
    CTO_ORDER_COL32,
    CTO_ORDER_COL4_4R2_8C,
    CTO_ORDER_COL32_2R_4R4,
    CTO_ORDER_PANELS, // groups of CTO_PANEL_WIDTH columns, each stored row by row, `ld` apart
};

enum { CTO_PANEL_WIDTH = 16 };

// What a kernel may be specialised for.
typedef struct {
    uint8_t type;       // enum cto_element_type
    uint8_t size;       // bytes from one element to the next
    uint8_t order;      // enum cto_order
    uint8_t transposed; // element (row, column) is stored at (column, row)
    uint8_t is_complex;
    uint8_t conjugated;
    uint8_t indirect; // the address is that of an array of pointers, one for each batch
} cto_format;

typedef struct {
    cto_address address;
    int64_t ld;               // in elements
    int64_t batch_stride;     // in elements
    int64_t imaginary_offset; // bytes from an element's real part to its imaginary part
    cto_format format;
} cto_matrix;

// The offset in elements of a stored row and column, neither of them negative.
static inline int64_t cto_order_offset(int order, int64_t ld, int32_t row, int32_t column) {
    if (order == CTO_ORDER_COLUMNS)
        return column * ld + row;
    if (order == CTO_ORDER_PANELS)
        return column / CTO_PANEL_WIDTH * ld + (int64_t)row * CTO_PANEL_WIDTH +
               column % CTO_PANEL_WIDTH;

    // The tiled orders shuffle the rows and columns of a tile 32 wide, and 1, 8 or 32 high.
    int32_t tile_row = row, within = column % 32;
    if (order == CTO_ORDER_COL4_4R2_8C) {
        tile_row = row / 8 * 8;
        within = row % 2 * 128 + within / 4 * 16 + row % 8 / 2 * 4 + within % 4;
    } else if (order == CTO_ORDER_COL32_2R_4R4) {
        tile_row = row / 32 * 32;
        within += (row % 8 / 2 * 8 + row % 32 / 8 * 2 + row % 2) * 32;
    }
    return column / 32 * ld + (int64_t)tile_row * 32 + within;
}

static inline cto_address cto_matrix_base(const cto_matrix *matrix, int32_t batch) {
    if (matrix->format.indirect)
        return CTO_AT(const cto_address, matrix->address + (int64_t)batch * sizeof(cto_address));
    return matrix->address + batch * matrix->batch_stride * matrix->format.size;
}

static inline cto_address cto_matrix_address(const cto_matrix *matrix, int32_t batch, int32_t row,
                                             int32_t column) {
    bool transposed = matrix->format.transposed;
    int64_t offset = cto_order_offset(matrix->format.order, matrix->ld, transposed ? column : row,
                                      transposed ? row : column);
    return cto_matrix_base(matrix, batch) + offset * matrix->format.size;
}

#endif
