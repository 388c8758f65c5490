// A matmul's snapshot, and the one way to run it. cuBLASLt, classic cuBLAS and inner product each
// check their own arguments, fill a snapshot and submit it. A snapshot refers to no descriptor and
// no host scalar, and nothing changes it once it is submitted.
//
//     struct cto_matmul matmul = {.m = m, .n = n, .k = k, .batch_count = 1};
//     matmul.a = cto_matrix_make(a, type, lda, transa);          // and b, epilogue.c, epilogue.d
//     cto_matmul_set_types(&matmul, compute_type, scale_type);
//     cto_matmul_set_factors(&matmul, scale_type, pointer_mode, alpha, beta);
//     cto_matmul_submit(&matmul, NULL, stream);
#ifndef CUTOVER_BLASLT_MATMUL_H
#define CUTOVER_BLASLT_MATMUL_H

#include "blaslt/common/terms.h"

#include <cutover/blasLt.h>

// Which sums go to `epilogue.bias`.
enum cto_gradient {
    CTO_GRADIENT_NONE,
    CTO_GRADIENT_OF_D, // of each row of D
    CTO_GRADIENT_OF_A, // of each row of A, without alpha
    CTO_GRADIENT_OF_B, // of each column of B, without alpha
};

// The narrowest type that fp32 inputs may be rounded to. A path may always keep more.
enum cto_narrowing { CTO_NARROW_NEVER, CTO_NARROW_TO_TF32, CTO_NARROW_TO_F16, CTO_NARROW_TO_BF16 };

struct cto_matmul {
    int32_t m, n, k, batch_count;
    cto_matrix a; // m by k
    cto_matrix b; // k by n
    cto_epilogue epilogue;
    int arithmetic; // one of the CTO_ARITHMETIC_ macros
    enum cto_narrowing narrowing;
    enum cto_gradient gradient;
    enum cto_wanted wanted;
    bool is_pedantic;       // fp32 is multiplied as fp32, not as thirds
    bool fast_accumulation; // sums of 8-bit floats may keep less than fp32
};

// A column-major matrix, as `operation` shows it. For batches, the caller then sets batch_stride or
// format.indirect. A type that no kernel reads gives a format of size 0, which set_types refuses.
cto_matrix cto_matrix_make(const void *data, ctoDataType type, int64_t ld,
                           ctoblasOperation_t operation);

// Checks the types of A, B, C and D against these two, and sets the arithmetic and narrowing.
ctoblasStatus_t cto_matmul_set_types(struct cto_matmul *matmul, ctoblasComputeType_t compute_type,
                                     ctoDataType scale_type);

// Copies host scalars, or notes device ones, and sets the steps that follow from them. It comes
// after set_types. The modes HOST and DEVICE have the values of ctoblasPointerMode_t's.
ctoblasStatus_t cto_matmul_set_factors(struct cto_matmul *matmul, ctoDataType scale_type,
                                       ctoblasLtPointerMode_t mode, const void *alpha,
                                       const void *beta);

// A host scalar of the given format, in the arithmetic's own type.
cto_factor cto_factor_copy(int arithmetic, cto_format format, const char *scalar);

cto_factor cto_factor_one(int arithmetic);

// Whether the factor is known on the host to be zero.
bool cto_factor_is_zero(const cto_factor *factor, int arithmetic);

// Checks the memory of all but A and B, which must lie within allocations. D must not be empty.
ctoblasStatus_t cto_matmul_check_epilogue(const struct cto_matmul *matmul);

// Refuses the factor of the null matrix `name`, if it is on the device and is not zero. To see it,
// this waits for the stream, unless that is being captured. It comes after check_epilogue.
ctoblasStatus_t cto_matmul_check_idle_factor(const struct cto_matmul *matmul, const char *name,
                                             const cto_factor *factor, ctoStream_t stream);

// The same for a null C, where D is of integers. Any other D shows the fault as NaN, with no wait.
ctoblasStatus_t cto_matmul_check_null_addend(const struct cto_matmul *matmul, ctoStream_t stream);

// Refuses an input that starts where D does, unless its elements coincide with D's.
ctoblasStatus_t cto_matmul_check_in_place(const struct cto_matmul *matmul, const char *name,
                                          const cto_matrix *input);

struct cto_matmul_path;

// Checks that all memory lies within its allocations, plans, and queues the work. An empty D is a
// success. `preferred` may be NULL; CUTOVER_GEMM overrides it, and it is passed over if it refuses.
ctoblasStatus_t cto_matmul_submit(const struct cto_matmul *matmul,
                                  const struct cto_matmul_path *preferred, ctoStream_t stream);

#endif
