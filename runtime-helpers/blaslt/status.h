// Statuses that cuBLASLt and classic cuBLAS have in common.
#ifndef CUTOVER_BLASLT_STATUS_H
#define CUTOVER_BLASLT_STATUS_H

#include <cutover/blasLt.h>

// Returns from the enclosing function if `call` gives any status but success.
#define CTO_BLAS_TRY(call)                                 \
    do {                                                   \
        ctoblasStatus_t cto_blas_try_status = (call);      \
        if (cto_blas_try_status != CTOBLAS_STATUS_SUCCESS) \
            return cto_blas_try_status;                    \
    } while (0)

// The status with which a math library reports an error of the runtime.
ctoblasStatus_t cto_blas_status(ctoError_t error);

#endif
