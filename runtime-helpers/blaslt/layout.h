// Turns layouts into the matrices that kernels take, and checks a matrix against its allocation.
#ifndef CUTOVER_BLASLT_LAYOUT_H
#define CUTOVER_BLASLT_LAYOUT_H

#include "blaslt/matmul.h"

// A matrix with its sizes, which count the operation's rows and columns.
struct cto_operand {
    const char *name; // for messages
    cto_matrix matrix;
    int32_t rows, columns, batch_count;
    bool is_packed;
};

// Has a size of 0 for a type that no kernel reads.
cto_format cto_format_of(ctoDataType type);

// The type that an arithmetic takes its sums in, and its size.
ctoDataType cto_sum_type(int arithmetic);
size_t cto_sum_size(int arithmetic);

// A dense array of sums, one for each element of D.
cto_matrix cto_dense_sums(const void *sums, const struct cto_matmul *matmul);

// Checks a layout by itself, and gives op(matrix).
ctoblasStatus_t cto_operand_from_layout(struct cto_operand *operand, const char *name,
                                        const void *data, ctoblasLtMatrixLayout_t layout,
                                        int32_t operation);

// The same for a matmul's C, which may also have a leading dimension of 0, to repeat one column.
ctoblasStatus_t cto_addend_from_layout(struct cto_operand *operand, const void *data,
                                       ctoblasLtMatrixLayout_t layout, int32_t operation);

ctoblasStatus_t cto_operand_check_shape(const struct cto_operand *operand, int32_t rows,
                                        int32_t columns, int32_t batch_count);

// Rearranges a matrix with `k` stored rows as this device's kernels read packed weights.
ctoblasStatus_t cto_matrix_pack(cto_matrix *matrix, int32_t k);

// Bytes from the start of one batch's matrix to the end of its last element; -1 on overflow.
int64_t cto_matrix_span(const cto_matrix *matrix, int32_t rows, int32_t columns);

// Refuses a matrix that is null, is misaligned or leaves its allocation, unless it is empty.
ctoblasStatus_t cto_matrix_check(const char *name, const cto_matrix *matrix, int32_t rows,
                                 int32_t columns, int32_t batch_count);

#endif
