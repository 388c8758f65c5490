/* The types and constants of cutover/solver.h. */
#ifndef CUTOVER_SOLVER_TYPES_H
#define CUTOVER_SOLVER_TYPES_H

#define CTOSOLVER_VER_MAJOR 12
#define CTOSOLVER_VER_MINOR 0
#define CTOSOLVER_VER_PATCH 0
#define CTOSOLVER_VERSION 12000

typedef enum {
    CTOSOLVER_STATUS_SUCCESS = 0,
    CTOSOLVER_STATUS_NOT_INITIALIZED = 1,
    CTOSOLVER_STATUS_ALLOC_FAILED = 2,
    CTOSOLVER_STATUS_INVALID_VALUE = 3,
    CTOSOLVER_STATUS_ARCH_MISMATCH = 4,
    CTOSOLVER_STATUS_MAPPING_ERROR = 5,
    CTOSOLVER_STATUS_EXECUTION_FAILED = 6,
    CTOSOLVER_STATUS_INTERNAL_ERROR = 7,
    CTOSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED = 8,
    CTOSOLVER_STATUS_NOT_SUPPORTED = 9,
    CTOSOLVER_STATUS_ZERO_PIVOT = 10,
    CTOSOLVER_STATUS_INVALID_LICENSE = 11,
    CTOSOLVER_STATUS_INVALID_WORKSPACE = 31
} ctosolverStatus_t;

typedef enum {
    CTOSOLVER_EIG_TYPE_1 = 1,
    CTOSOLVER_EIG_TYPE_2 = 2,
    CTOSOLVER_EIG_TYPE_3 = 3
} ctosolverEigType_t;

typedef enum { CTOSOLVER_EIG_MODE_NOVECTOR = 0, CTOSOLVER_EIG_MODE_VECTOR = 1 } ctosolverEigMode_t;

typedef enum {
    CTOSOLVER_EIG_RANGE_ALL = 1001,
    CTOSOLVER_EIG_RANGE_I = 1002,
    CTOSOLVER_EIG_RANGE_V = 1003
} ctosolverEigRange_t;

typedef enum { CTOSOLVER_ALG_0 = 0, CTOSOLVER_ALG_1 = 1, CTOSOLVER_ALG_2 = 2 } ctosolverAlgMode_t;

typedef enum { CTOSOLVERDN_GETRF = 0, CTOSOLVERDN_POTRF = 1 } ctosolverDnFunction_t;

typedef struct ctosolverDnContext *ctosolverDnHandle_t;
typedef struct ctosolverDnParams *ctosolverDnParams_t;
typedef struct syevjInfo *syevjInfo_t;
typedef struct gesvdjInfo *gesvdjInfo_t;

#endif
