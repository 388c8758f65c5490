/* The types and constants of cutover/sparse.h. */
#ifndef CUTOVER_SPARSE_TYPES_H
#define CUTOVER_SPARSE_TYPES_H

#define CTOSPARSE_VER_MAJOR 12
#define CTOSPARSE_VER_MINOR 6
#define CTOSPARSE_VER_PATCH 3
#define CTOSPARSE_VERSION 12603

typedef enum {
    CTOSPARSE_STATUS_SUCCESS = 0,
    CTOSPARSE_STATUS_NOT_INITIALIZED = 1,
    CTOSPARSE_STATUS_ALLOC_FAILED = 2,
    CTOSPARSE_STATUS_INVALID_VALUE = 3,
    CTOSPARSE_STATUS_ARCH_MISMATCH = 4,
    CTOSPARSE_STATUS_MAPPING_ERROR = 5,
    CTOSPARSE_STATUS_EXECUTION_FAILED = 6,
    CTOSPARSE_STATUS_INTERNAL_ERROR = 7,
    CTOSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED = 8,
    CTOSPARSE_STATUS_ZERO_PIVOT = 9,
    CTOSPARSE_STATUS_NOT_SUPPORTED = 10,
    CTOSPARSE_STATUS_INSUFFICIENT_RESOURCES = 11
} ctosparseStatus_t;

typedef enum {
    CTOSPARSE_POINTER_MODE_HOST = 0,
    CTOSPARSE_POINTER_MODE_DEVICE = 1
} ctosparsePointerMode_t;

typedef enum { CTOSPARSE_ACTION_SYMBOLIC = 0, CTOSPARSE_ACTION_NUMERIC = 1 } ctosparseAction_t;

typedef enum {
    CTOSPARSE_MATRIX_TYPE_GENERAL = 0,
    CTOSPARSE_MATRIX_TYPE_SYMMETRIC = 1,
    CTOSPARSE_MATRIX_TYPE_HERMITIAN = 2,
    CTOSPARSE_MATRIX_TYPE_TRIANGULAR = 3
} ctosparseMatrixType_t;

typedef enum { CTOSPARSE_FILL_MODE_LOWER = 0, CTOSPARSE_FILL_MODE_UPPER = 1 } ctosparseFillMode_t;

typedef enum { CTOSPARSE_DIAG_TYPE_NON_UNIT = 0, CTOSPARSE_DIAG_TYPE_UNIT = 1 } ctosparseDiagType_t;

typedef enum { CTOSPARSE_INDEX_BASE_ZERO = 0, CTOSPARSE_INDEX_BASE_ONE = 1 } ctosparseIndexBase_t;

typedef enum {
    CTOSPARSE_OPERATION_NON_TRANSPOSE = 0,
    CTOSPARSE_OPERATION_TRANSPOSE = 1,
    CTOSPARSE_OPERATION_CONJUGATE_TRANSPOSE = 2
} ctosparseOperation_t;

typedef enum { CTOSPARSE_DIRECTION_ROW = 0, CTOSPARSE_DIRECTION_COLUMN = 1 } ctosparseDirection_t;

typedef enum {
    CTOSPARSE_SOLVE_POLICY_NO_LEVEL = 0,
    CTOSPARSE_SOLVE_POLICY_USE_LEVEL = 1
} ctosparseSolvePolicy_t;

typedef enum {
    CTOSPARSE_FORMAT_CSR = 1,
    CTOSPARSE_FORMAT_CSC = 2,
    CTOSPARSE_FORMAT_COO = 3,
    CTOSPARSE_FORMAT_BLOCKED_ELL = 5,
    CTOSPARSE_FORMAT_BSR = 6,
    CTOSPARSE_FORMAT_SLICED_ELLPACK = 7
} ctosparseFormat_t;

typedef enum { CTOSPARSE_ORDER_COL = 1, CTOSPARSE_ORDER_ROW = 2 } ctosparseOrder_t;

typedef enum {
    CTOSPARSE_INDEX_16U = 1,
    CTOSPARSE_INDEX_32I = 2,
    CTOSPARSE_INDEX_64I = 3
} ctosparseIndexType_t;

typedef enum {
    CTOSPARSE_SPMAT_FILL_MODE = 0,
    CTOSPARSE_SPMAT_DIAG_TYPE = 1
} ctosparseSpMatAttribute_t;

typedef enum {
    CTOSPARSE_CSR2CSC_ALG_DEFAULT = 1,
    CTOSPARSE_CSR2CSC_ALG1 = 1
} ctosparseCsr2CscAlg_t;

typedef enum { CTOSPARSE_SPARSETODENSE_ALG_DEFAULT = 0 } ctosparseSparseToDenseAlg_t;

typedef enum { CTOSPARSE_DENSETOSPARSE_ALG_DEFAULT = 0 } ctosparseDenseToSparseAlg_t;

typedef enum {
    CTOSPARSE_SPMV_ALG_DEFAULT = 0,
    CTOSPARSE_SPMV_COO_ALG1 = 1,
    CTOSPARSE_SPMV_CSR_ALG1 = 2,
    CTOSPARSE_SPMV_CSR_ALG2 = 3,
    CTOSPARSE_SPMV_COO_ALG2 = 4,
    CTOSPARSE_SPMV_SELL_ALG1 = 5,
    CTOSPARSE_SPMV_BSR_ALG1 = 6
} ctosparseSpMVAlg_t;

typedef enum {
    CTOSPARSE_SPMM_ALG_DEFAULT = 0,
    CTOSPARSE_SPMM_COO_ALG1 = 1,
    CTOSPARSE_SPMM_COO_ALG2 = 2,
    CTOSPARSE_SPMM_COO_ALG3 = 3,
    CTOSPARSE_SPMM_CSR_ALG1 = 4,
    CTOSPARSE_SPMM_COO_ALG4 = 5,
    CTOSPARSE_SPMM_CSR_ALG2 = 6,
    CTOSPARSE_SPMM_CSR_ALG3 = 12,
    CTOSPARSE_SPMM_BLOCKED_ELL_ALG1 = 13,
    CTOSPARSE_SPMM_BSR_ALG1 = 14
} ctosparseSpMMAlg_t;

typedef enum { CTOSPARSE_SDDMM_ALG_DEFAULT = 0 } ctosparseSDDMMAlg_t;

typedef enum {
    CTOSPARSE_SPGEMM_DEFAULT = 0,
    CTOSPARSE_SPGEMM_CSR_ALG_DETERMINITIC = 1,
    CTOSPARSE_SPGEMM_CSR_ALG_NONDETERMINITIC = 2,
    CTOSPARSE_SPGEMM_ALG1 = 3,
    CTOSPARSE_SPGEMM_ALG2 = 4,
    CTOSPARSE_SPGEMM_ALG3 = 5
} ctosparseSpGEMMAlg_t;

typedef enum { CTOSPARSE_SPSV_ALG_DEFAULT = 0 } ctosparseSpSVAlg_t;

typedef enum {
    CTOSPARSE_SPSV_UPDATE_GENERAL = 0,
    CTOSPARSE_SPSV_UPDATE_DIAGONAL = 1
} ctosparseSpSVUpdate_t;

typedef enum { CTOSPARSE_SPSM_ALG_DEFAULT = 0 } ctosparseSpSMAlg_t;

typedef enum {
    CTOSPARSE_SPSM_UPDATE_GENERAL = 0,
    CTOSPARSE_SPSM_UPDATE_DIAGONAL = 1
} ctosparseSpSMUpdate_t;

typedef struct ctosparseContext *ctosparseHandle_t;
typedef struct ctosparseSpMatDescr *ctosparseSpMatDescr_t;
typedef const struct ctosparseSpMatDescr *ctosparseConstSpMatDescr_t;
typedef struct ctosparseSpVecDescr *ctosparseSpVecDescr_t;
typedef const struct ctosparseSpVecDescr *ctosparseConstSpVecDescr_t;
typedef struct ctosparseDnMatDescr *ctosparseDnMatDescr_t;
typedef const struct ctosparseDnMatDescr *ctosparseConstDnMatDescr_t;
typedef struct ctosparseDnVecDescr *ctosparseDnVecDescr_t;
typedef const struct ctosparseDnVecDescr *ctosparseConstDnVecDescr_t;
typedef struct ctosparseMatDescr *ctosparseMatDescr_t;
typedef struct ctosparseSpGEMMDescr *ctosparseSpGEMMDescr_t;
typedef struct ctosparseSpSVDescr *ctosparseSpSVDescr_t;
typedef struct ctosparseSpSMDescr *ctosparseSpSMDescr_t;
typedef struct csrilu02Info *csrilu02Info_t;
typedef struct csric02Info *csric02Info_t;

#endif
