/* cuBLAS's first interface, which has no handle. It takes modes as letters and scalars by value,
 * returns results, and keeps a failure for ctoblasGetError. Each routine is the _64 form of its
 * namesake in blas.h, on one shared handle.
 *
 * The two interfaces use the same names. C++ gets both as overloads, and C the one whose header it
 * includes first. */
#ifndef CUTOVER_BLAS_LEGACY_H
#define CUTOVER_BLAS_LEGACY_H

#if defined(__cplusplus)
#define CTO_LEGACY_INLINE extern "C++" inline
#elif !defined(CUTOVER_BLAS_H)
#define CTO_LEGACY_INLINE static inline
#include <cutover/blas_precisions.h>
#pragma push_macro("CTO_DECLARE")
#undef CTO_DECLARE
#define CTO_DECLARE(parameters, types, name, name_64) \
    CTO_PROTOTYPE(name_64, parameters, types, int64_t)
#include <cutover/blas_level1.h>
#include <cutover/blas_level2.h>
#include <cutover/blas_level3.h>
#pragma pop_macro("CTO_DECLARE")
#endif

#include <cutover/blas.h>
#include <cutover/runtime.h>

typedef ctoblasStatus_t ctoblasStatus;

#ifdef __cplusplus
extern "C" {
#endif

ctoblasStatus_t ctoblasInit(void);
ctoblasStatus_t ctoblasShutdown(void);
/* Gives this thread's last failure, and forgets it. */
ctoblasStatus_t ctoblasGetError(void);
ctoblasStatus_t ctoblasAlloc(int n, int elemSize, void **devicePtr);
ctoblasStatus_t ctoblasFree(void *devicePtr);
ctoblasStatus_t ctoblasSetKernelStream(ctoStream_t stream);

/* For the routines below. A letter that names no mode gives a value that is refused. */
ctoblasHandle_t ctoblasLegacyHandle(void);
void ctoblasLegacyNote(ctoblasStatus_t status);
ctoblasOperation_t ctoblasLegacyOperation(char letter);
ctoblasFillMode_t ctoblasLegacyFill(char letter);
ctoblasDiagType_t ctoblasLegacyDiagonal(char letter);
ctoblasSideMode_t ctoblasLegacySide(char letter);

#ifdef __cplusplus
}
#endif

#ifdef CTO_LEGACY_INLINE
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */

#define CTO_LEGACY(name, parameters, ...)                                 \
    CTO_LEGACY_INLINE void name parameters {                              \
        ctoblasLegacyNote(name##_64(ctoblasLegacyHandle(), __VA_ARGS__)); \
    }
#define CTO_LEGACY_GIVING(Result, Stored, name, parameters, ...)                   \
    CTO_LEGACY_INLINE Result name parameters {                                     \
        static Stored zero;                                                        \
        Stored result = zero;                                                      \
        ctoblasLegacyNote(name##_64(ctoblasLegacyHandle(), __VA_ARGS__, &result)); \
        return (Result)result;                                                     \
    }

/* A family takes a name, the type T of its elements, and the type R of their real parts. */
#define CTO_LEGACY_SD(family, s, d) \
    CTO_LEGACY_##family(s, float, float) CTO_LEGACY_##family(d, double, double)
#define CTO_LEGACY_CZ(family, c, z) \
    CTO_LEGACY_##family(c, ctoComplex, float) CTO_LEGACY_##family(z, ctoDoubleComplex, double)
#define CTO_LEGACY_SDCZ(family, s, d, c, z) CTO_LEGACY_SD(family, s, d) CTO_LEGACY_CZ(family, c, z)

#define CTO_LEGACY_SEARCH(name, T, R) \
    CTO_LEGACY_GIVING(int, int64_t, name, (int n, const T *x, int incx), n, x, incx)
#define CTO_LEGACY_NORM(name, T, R) \
    CTO_LEGACY_GIVING(R, R, name, (int n, const T *x, int incx), n, x, incx)
#define CTO_LEGACY_DOT(name, T, R)                                                                 \
    CTO_LEGACY_GIVING(T, T, name, (int n, const T *x, int incx, const T *y, int incy), n, x, incx, \
                      y, incy)
#define CTO_LEGACY_AXPY(name, T, R)                                                              \
    CTO_LEGACY(name, (int n, T alpha, const T *x, int incx, T *y, int incy), n, &alpha, x, incx, \
               y, incy)
#define CTO_LEGACY_SCAL(name, T, R) \
    CTO_LEGACY(name, (int n, T alpha, T *x, int incx), n, &alpha, x, incx)
#define CTO_LEGACY_REAL_SCAL(name, T, R) \
    CTO_LEGACY(name, (int n, R alpha, T *x, int incx), n, &alpha, x, incx)
#define CTO_LEGACY_COPY(name, T, R) \
    CTO_LEGACY(name, (int n, const T *x, int incx, T *y, int incy), n, x, incx, y, incy)
#define CTO_LEGACY_SWAP(name, T, R) \
    CTO_LEGACY(name, (int n, T *x, int incx, T *y, int incy), n, x, incx, y, incy)
#define CTO_LEGACY_ROT(name, T, R) \
    CTO_LEGACY(name, (int n, T *x, int incx, T *y, int incy, R c, T s), n, x, incx, y, incy, &c, &s)
#define CTO_LEGACY_REAL_ROT(name, T, R) \
    CTO_LEGACY(name, (int n, T *x, int incx, T *y, int incy, R c, R s), n, x, incx, y, incy, &c, &s)
#define CTO_LEGACY_ROTM(name, T, R)                                                                \
    CTO_LEGACY(name, (int n, T *x, int incx, T *y, int incy, const T *param), n, x, incx, y, incy, \
               param)
#define CTO_LEGACY_GEMV(name, T, R)                                                           \
    CTO_LEGACY(name,                                                                          \
               (char trans, int m, int n, T alpha, const T *A, int lda, const T *x, int incx, \
                T beta, T *y, int incy),                                                      \
               ctoblasLegacyOperation(trans), m, n, &alpha, A, lda, x, incx, &beta, y, incy)
#define CTO_LEGACY_GBMV(name, T, R)                                                            \
    CTO_LEGACY(name,                                                                           \
               (char trans, int m, int n, int kl, int ku, T alpha, const T *A, int lda,        \
                const T *x, int incx, T beta, T *y, int incy),                                 \
               ctoblasLegacyOperation(trans), m, n, kl, ku, &alpha, A, lda, x, incx, &beta, y, \
               incy)
#define CTO_LEGACY_HEMV(name, T, R)                                                           \
    CTO_LEGACY(name,                                                                          \
               (char uplo, int n, T alpha, const T *A, int lda, const T *x, int incx, T beta, \
                T *y, int incy),                                                              \
               ctoblasLegacyFill(uplo), n, &alpha, A, lda, x, incx, &beta, y, incy)
#define CTO_LEGACY_HBMV(name, T, R)                                                          \
    CTO_LEGACY(name,                                                                         \
               (char uplo, int n, int k, T alpha, const T *A, int lda, const T *x, int incx, \
                T beta, T *y, int incy),                                                     \
               ctoblasLegacyFill(uplo), n, k, &alpha, A, lda, x, incx, &beta, y, incy)
#define CTO_LEGACY_HPMV(name, T, R)                                                             \
    CTO_LEGACY(                                                                                 \
        name,                                                                                   \
        (char uplo, int n, T alpha, const T *AP, const T *x, int incx, T beta, T *y, int incy), \
        ctoblasLegacyFill(uplo), n, &alpha, AP, x, incx, &beta, y, incy)
#define CTO_LEGACY_TRMV(name, T, R)                                                            \
    CTO_LEGACY(name,                                                                           \
               (char uplo, char trans, char diag, int n, const T *A, int lda, T *x, int incx), \
               ctoblasLegacyFill(uplo), ctoblasLegacyOperation(trans),                         \
               ctoblasLegacyDiagonal(diag), n, A, lda, x, incx)
#define CTO_LEGACY_TBMV(name, T, R)                                                                \
    CTO_LEGACY(                                                                                    \
        name,                                                                                      \
        (char uplo, char trans, char diag, int n, int k, const T *A, int lda, T *x, int incx),     \
        ctoblasLegacyFill(uplo), ctoblasLegacyOperation(trans), ctoblasLegacyDiagonal(diag), n, k, \
        A, lda, x, incx)
#define CTO_LEGACY_TPMV(name, T, R)                                                          \
    CTO_LEGACY(name, (char uplo, char trans, char diag, int n, const T *AP, T *x, int incx), \
               ctoblasLegacyFill(uplo), ctoblasLegacyOperation(trans),                       \
               ctoblasLegacyDiagonal(diag), n, AP, x, incx)
#define CTO_LEGACY_GER(name, T, R)                                                                 \
    CTO_LEGACY(name,                                                                               \
               (int m, int n, T alpha, const T *x, int incx, const T *y, int incy, T *A, int lda), \
               m, n, &alpha, x, incx, y, incy, A, lda)
#define CTO_LEGACY_HER(name, T, R)                                                     \
    CTO_LEGACY(name, (char uplo, int n, R alpha, const T *x, int incx, T *A, int lda), \
               ctoblasLegacyFill(uplo), n, &alpha, x, incx, A, lda)
#define CTO_LEGACY_HPR(name, T, R)                                             \
    CTO_LEGACY(name, (char uplo, int n, R alpha, const T *x, int incx, T *AP), \
               ctoblasLegacyFill(uplo), n, &alpha, x, incx, AP)
#define CTO_LEGACY_HER2(name, T, R)                                                             \
    CTO_LEGACY(                                                                                 \
        name,                                                                                   \
        (char uplo, int n, T alpha, const T *x, int incx, const T *y, int incy, T *A, int lda), \
        ctoblasLegacyFill(uplo), n, &alpha, x, incx, y, incy, A, lda)
#define CTO_LEGACY_HPR2(name, T, R)                                                            \
    CTO_LEGACY(name,                                                                           \
               (char uplo, int n, T alpha, const T *x, int incx, const T *y, int incy, T *AP), \
               ctoblasLegacyFill(uplo), n, &alpha, x, incx, y, incy, AP)
#define CTO_LEGACY_GEMM(name, T, R)                                                               \
    CTO_LEGACY(name,                                                                              \
               (char trans, char transb, int m, int n, int k, T alpha, const T *A, int lda,       \
                const T *B, int ldb, T beta, T *C, int ldc),                                      \
               ctoblasLegacyOperation(trans), ctoblasLegacyOperation(transb), m, n, k, &alpha, A, \
               lda, B, ldb, &beta, C, ldc)
#define CTO_LEGACY_SYMM(name, T, R)                                                            \
    CTO_LEGACY(name,                                                                           \
               (char side, char uplo, int m, int n, T alpha, const T *A, int lda, const T *B,  \
                int ldb, T beta, T *C, int ldc),                                               \
               ctoblasLegacySide(side), ctoblasLegacyFill(uplo), m, n, &alpha, A, lda, B, ldb, \
               &beta, C, ldc)
#define CTO_LEGACY_SYRK(name, T, R)                                                              \
    CTO_LEGACY(name,                                                                             \
               (char uplo, char trans, int n, int k, T alpha, const T *A, int lda, T beta, T *C, \
                int ldc),                                                                        \
               ctoblasLegacyFill(uplo), ctoblasLegacyOperation(trans), n, k, &alpha, A, lda,     \
               &beta, C, ldc)
#define CTO_LEGACY_HERK(name, T, R)                                                              \
    CTO_LEGACY(name,                                                                             \
               (char uplo, char trans, int n, int k, R alpha, const T *A, int lda, R beta, T *C, \
                int ldc),                                                                        \
               ctoblasLegacyFill(uplo), ctoblasLegacyOperation(trans), n, k, &alpha, A, lda,     \
               &beta, C, ldc)
#define CTO_LEGACY_SYR2K(name, T, R)                                                            \
    CTO_LEGACY(name,                                                                            \
               (char uplo, char trans, int n, int k, T alpha, const T *A, int lda, const T *B,  \
                int ldb, T beta, T *C, int ldc),                                                \
               ctoblasLegacyFill(uplo), ctoblasLegacyOperation(trans), n, k, &alpha, A, lda, B, \
               ldb, &beta, C, ldc)
#define CTO_LEGACY_HER2K(name, T, R)                                                            \
    CTO_LEGACY(name,                                                                            \
               (char uplo, char trans, int n, int k, T alpha, const T *A, int lda, const T *B,  \
                int ldb, R beta, T *C, int ldc),                                                \
               ctoblasLegacyFill(uplo), ctoblasLegacyOperation(trans), n, k, &alpha, A, lda, B, \
               ldb, &beta, C, ldc)
#define CTO_LEGACY_TRSM(name, T, R)                                                             \
    CTO_LEGACY(name,                                                                            \
               (char side, char uplo, char trans, char diag, int m, int n, T alpha, const T *A, \
                int lda, T *B, int ldb),                                                        \
               ctoblasLegacySide(side), ctoblasLegacyFill(uplo), ctoblasLegacyOperation(trans), \
               ctoblasLegacyDiagonal(diag), m, n, &alpha, A, lda, B, ldb)
#define CTO_LEGACY_TRMM(name, T, R)                                                             \
    CTO_LEGACY(name,                                                                            \
               (char side, char uplo, char trans, char diag, int m, int n, T alpha, const T *A, \
                int lda, T *B, int ldb),                                                        \
               ctoblasLegacySide(side), ctoblasLegacyFill(uplo), ctoblasLegacyOperation(trans), \
               ctoblasLegacyDiagonal(diag), m, n, &alpha, A, lda, B, ldb, B, ldb)

CTO_LEGACY_SDCZ(SEARCH, ctoblasIsamax, ctoblasIdamax, ctoblasIcamax, ctoblasIzamax)
CTO_LEGACY_SDCZ(SEARCH, ctoblasIsamin, ctoblasIdamin, ctoblasIcamin, ctoblasIzamin)
CTO_LEGACY_SDCZ(NORM, ctoblasSasum, ctoblasDasum, ctoblasScasum, ctoblasDzasum)
CTO_LEGACY_SDCZ(NORM, ctoblasSnrm2, ctoblasDnrm2, ctoblasScnrm2, ctoblasDznrm2)
CTO_LEGACY_SDCZ(DOT, ctoblasSdot, ctoblasDdot, ctoblasCdotu, ctoblasZdotu)
CTO_LEGACY_CZ(DOT, ctoblasCdotc, ctoblasZdotc)
CTO_LEGACY_SDCZ(AXPY, ctoblasSaxpy, ctoblasDaxpy, ctoblasCaxpy, ctoblasZaxpy)
CTO_LEGACY_SDCZ(SCAL, ctoblasSscal, ctoblasDscal, ctoblasCscal, ctoblasZscal)
CTO_LEGACY_CZ(REAL_SCAL, ctoblasCsscal, ctoblasZdscal)
CTO_LEGACY_SDCZ(COPY, ctoblasScopy, ctoblasDcopy, ctoblasCcopy, ctoblasZcopy)
CTO_LEGACY_SDCZ(SWAP, ctoblasSswap, ctoblasDswap, ctoblasCswap, ctoblasZswap)
CTO_LEGACY_SDCZ(ROT, ctoblasSrot, ctoblasDrot, ctoblasCrot, ctoblasZrot)
CTO_LEGACY_CZ(REAL_ROT, ctoblasCsrot, ctoblasZdrot)
CTO_LEGACY_SD(ROTM, ctoblasSrotm, ctoblasDrotm)
CTO_LEGACY_SDCZ(GEMV, ctoblasSgemv, ctoblasDgemv, ctoblasCgemv, ctoblasZgemv)
CTO_LEGACY_SDCZ(GBMV, ctoblasSgbmv, ctoblasDgbmv, ctoblasCgbmv, ctoblasZgbmv)
CTO_LEGACY_SDCZ(HEMV, ctoblasSsymv, ctoblasDsymv, ctoblasChemv, ctoblasZhemv)
CTO_LEGACY_SDCZ(HBMV, ctoblasSsbmv, ctoblasDsbmv, ctoblasChbmv, ctoblasZhbmv)
CTO_LEGACY_SDCZ(HPMV, ctoblasSspmv, ctoblasDspmv, ctoblasChpmv, ctoblasZhpmv)
CTO_LEGACY_SDCZ(TRMV, ctoblasStrmv, ctoblasDtrmv, ctoblasCtrmv, ctoblasZtrmv)
CTO_LEGACY_SDCZ(TRMV, ctoblasStrsv, ctoblasDtrsv, ctoblasCtrsv, ctoblasZtrsv)
CTO_LEGACY_SDCZ(TBMV, ctoblasStbmv, ctoblasDtbmv, ctoblasCtbmv, ctoblasZtbmv)
CTO_LEGACY_SDCZ(TBMV, ctoblasStbsv, ctoblasDtbsv, ctoblasCtbsv, ctoblasZtbsv)
CTO_LEGACY_SDCZ(TPMV, ctoblasStpmv, ctoblasDtpmv, ctoblasCtpmv, ctoblasZtpmv)
CTO_LEGACY_SDCZ(TPMV, ctoblasStpsv, ctoblasDtpsv, ctoblasCtpsv, ctoblasZtpsv)
CTO_LEGACY_SDCZ(GER, ctoblasSger, ctoblasDger, ctoblasCgeru, ctoblasZgeru)
CTO_LEGACY_CZ(GER, ctoblasCgerc, ctoblasZgerc)
CTO_LEGACY_SDCZ(HER, ctoblasSsyr, ctoblasDsyr, ctoblasCher, ctoblasZher)
CTO_LEGACY_SDCZ(HPR, ctoblasSspr, ctoblasDspr, ctoblasChpr, ctoblasZhpr)
CTO_LEGACY_SDCZ(HER2, ctoblasSsyr2, ctoblasDsyr2, ctoblasCher2, ctoblasZher2)
CTO_LEGACY_SDCZ(HPR2, ctoblasSspr2, ctoblasDspr2, ctoblasChpr2, ctoblasZhpr2)
CTO_LEGACY_SDCZ(GEMM, ctoblasSgemm, ctoblasDgemm, ctoblasCgemm, ctoblasZgemm)
CTO_LEGACY_SDCZ(SYMM, ctoblasSsymm, ctoblasDsymm, ctoblasCsymm, ctoblasZsymm)
CTO_LEGACY_CZ(SYMM, ctoblasChemm, ctoblasZhemm)
CTO_LEGACY_SDCZ(SYRK, ctoblasSsyrk, ctoblasDsyrk, ctoblasCsyrk, ctoblasZsyrk)
CTO_LEGACY_CZ(HERK, ctoblasCherk, ctoblasZherk)
CTO_LEGACY_SDCZ(SYR2K, ctoblasSsyr2k, ctoblasDsyr2k, ctoblasCsyr2k, ctoblasZsyr2k)
CTO_LEGACY_CZ(HER2K, ctoblasCher2k, ctoblasZher2k)
CTO_LEGACY_SDCZ(TRSM, ctoblasStrsm, ctoblasDtrsm, ctoblasCtrsm, ctoblasZtrsm)
CTO_LEGACY_SDCZ(TRMM, ctoblasStrmm, ctoblasDtrmm, ctoblasCtrmm, ctoblasZtrmm)

/* NOLINTEND(bugprone-macro-parentheses) */
#endif

#endif
