/* BLAS on vectors. blas_precisions.h explains the notation. */
#ifndef CUTOVER_BLAS_LEVEL1_H
#define CUTOVER_BLAS_LEVEL1_H

#include <cutover/blas_precisions.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

#define CTO_BLAS_AMAX(T, R, N) (ctoblasHandle_t handle, N n, const T *x, N incx, N *result)
CTO_DECLARE(CTO_BLAS_AMAX, CTO_S_TYPES, ctoblasIsamax, ctoblasIsamax_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_D_TYPES, ctoblasIdamax, ctoblasIdamax_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_C_TYPES, ctoblasIcamax, ctoblasIcamax_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_Z_TYPES, ctoblasIzamax, ctoblasIzamax_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_S_TYPES, ctoblasIsamin, ctoblasIsamin_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_D_TYPES, ctoblasIdamin, ctoblasIdamin_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_C_TYPES, ctoblasIcamin, ctoblasIcamin_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_Z_TYPES, ctoblasIzamin, ctoblasIzamin_64);

#define CTO_BLAS_AMAX_EX(T, R, N) \
    (ctoblasHandle_t handle, N n, const T *x, ctoDataType xType, N incx, N *result)
CTO_DECLARE(CTO_BLAS_AMAX_EX, CTO_ANY_TYPES, ctoblasIamaxEx, ctoblasIamaxEx_64);
CTO_DECLARE(CTO_BLAS_AMAX_EX, CTO_ANY_TYPES, ctoblasIaminEx, ctoblasIaminEx_64);

#define CTO_BLAS_NORM(T, R, N) (ctoblasHandle_t handle, N n, const T *x, N incx, R *result)
CTO_DECLARE(CTO_BLAS_NORM, CTO_S_TYPES, ctoblasSasum, ctoblasSasum_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_D_TYPES, ctoblasDasum, ctoblasDasum_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_C_TYPES, ctoblasScasum, ctoblasScasum_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_Z_TYPES, ctoblasDzasum, ctoblasDzasum_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_S_TYPES, ctoblasSnrm2, ctoblasSnrm2_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_D_TYPES, ctoblasDnrm2, ctoblasDnrm2_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_C_TYPES, ctoblasScnrm2, ctoblasScnrm2_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_Z_TYPES, ctoblasDznrm2, ctoblasDznrm2_64);

#define CTO_BLAS_NORM_EX(T, R, N)                                                   \
    (ctoblasHandle_t handle, N n, const T *x, ctoDataType xType, N incx, T *result, \
     ctoDataType resultType, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_NORM_EX, CTO_ANY_TYPES, ctoblasAsumEx, ctoblasAsumEx_64);
CTO_DECLARE(CTO_BLAS_NORM_EX, CTO_ANY_TYPES, ctoblasNrm2Ex, ctoblasNrm2Ex_64);

#define CTO_BLAS_DOT(T, R, N) \
    (ctoblasHandle_t handle, N n, const T *x, N incx, const T *y, N incy, T *result)
CTO_DECLARE(CTO_BLAS_DOT, CTO_S_TYPES, ctoblasSdot, ctoblasSdot_64);
CTO_DECLARE(CTO_BLAS_DOT, CTO_D_TYPES, ctoblasDdot, ctoblasDdot_64);
CTO_DECLARE(CTO_BLAS_DOT, CTO_C_TYPES, ctoblasCdotu, ctoblasCdotu_64);
CTO_DECLARE(CTO_BLAS_DOT, CTO_Z_TYPES, ctoblasZdotu, ctoblasZdotu_64);
CTO_DECLARE(CTO_BLAS_DOT, CTO_C_TYPES, ctoblasCdotc, ctoblasCdotc_64);
CTO_DECLARE(CTO_BLAS_DOT, CTO_Z_TYPES, ctoblasZdotc, ctoblasZdotc_64);

#define CTO_BLAS_DOT_EX(T, R, N)                                                     \
    (ctoblasHandle_t handle, N n, const T *x, ctoDataType xType, N incx, const T *y, \
     ctoDataType yType, N incy, T *result, ctoDataType resultType, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_DOT_EX, CTO_ANY_TYPES, ctoblasDotEx, ctoblasDotEx_64);
CTO_DECLARE(CTO_BLAS_DOT_EX, CTO_ANY_TYPES, ctoblasDotcEx, ctoblasDotcEx_64);

#define CTO_BLAS_AXPY(T, R, N) \
    (ctoblasHandle_t handle, N n, const T *alpha, const T *x, N incx, T *y, N incy)
CTO_DECLARE(CTO_BLAS_AXPY, CTO_S_TYPES, ctoblasSaxpy, ctoblasSaxpy_64);
CTO_DECLARE(CTO_BLAS_AXPY, CTO_D_TYPES, ctoblasDaxpy, ctoblasDaxpy_64);
CTO_DECLARE(CTO_BLAS_AXPY, CTO_C_TYPES, ctoblasCaxpy, ctoblasCaxpy_64);
CTO_DECLARE(CTO_BLAS_AXPY, CTO_Z_TYPES, ctoblasZaxpy, ctoblasZaxpy_64);

#define CTO_BLAS_AXPY_EX(T, R, N)                                                    \
    (ctoblasHandle_t handle, N n, const T *alpha, ctoDataType alphaType, const T *x, \
     ctoDataType xType, N incx, T *y, ctoDataType yType, N incy, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_AXPY_EX, CTO_ANY_TYPES, ctoblasAxpyEx, ctoblasAxpyEx_64);

#define CTO_BLAS_SCAL(T, R, N) (ctoblasHandle_t handle, N n, const T *alpha, T *x, N incx)
CTO_DECLARE(CTO_BLAS_SCAL, CTO_S_TYPES, ctoblasSscal, ctoblasSscal_64);
CTO_DECLARE(CTO_BLAS_SCAL, CTO_D_TYPES, ctoblasDscal, ctoblasDscal_64);
CTO_DECLARE(CTO_BLAS_SCAL, CTO_C_TYPES, ctoblasCscal, ctoblasCscal_64);
CTO_DECLARE(CTO_BLAS_SCAL, CTO_Z_TYPES, ctoblasZscal, ctoblasZscal_64);

#define CTO_BLAS_REAL_SCAL(T, R, N) (ctoblasHandle_t handle, N n, const R *alpha, T *x, N incx)
CTO_DECLARE(CTO_BLAS_REAL_SCAL, CTO_C_TYPES, ctoblasCsscal, ctoblasCsscal_64);
CTO_DECLARE(CTO_BLAS_REAL_SCAL, CTO_Z_TYPES, ctoblasZdscal, ctoblasZdscal_64);

#define CTO_BLAS_SCAL_EX(T, R, N)                                                                 \
    (ctoblasHandle_t handle, N n, const T *alpha, ctoDataType alphaType, T *x, ctoDataType xType, \
     N incx, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_SCAL_EX, CTO_ANY_TYPES, ctoblasScalEx, ctoblasScalEx_64);

#define CTO_BLAS_COPY(T, R, N) (ctoblasHandle_t handle, N n, const T *x, N incx, T *y, N incy)
CTO_DECLARE(CTO_BLAS_COPY, CTO_S_TYPES, ctoblasScopy, ctoblasScopy_64);
CTO_DECLARE(CTO_BLAS_COPY, CTO_D_TYPES, ctoblasDcopy, ctoblasDcopy_64);
CTO_DECLARE(CTO_BLAS_COPY, CTO_C_TYPES, ctoblasCcopy, ctoblasCcopy_64);
CTO_DECLARE(CTO_BLAS_COPY, CTO_Z_TYPES, ctoblasZcopy, ctoblasZcopy_64);

#define CTO_BLAS_COPY_EX(T, R, N)                                                                 \
    (ctoblasHandle_t handle, N n, const T *x, ctoDataType xType, N incx, T *y, ctoDataType yType, \
     N incy)
CTO_DECLARE(CTO_BLAS_COPY_EX, CTO_ANY_TYPES, ctoblasCopyEx, ctoblasCopyEx_64);

#define CTO_BLAS_SWAP(T, R, N) (ctoblasHandle_t handle, N n, T * x, N incx, T * y, N incy)
CTO_DECLARE(CTO_BLAS_SWAP, CTO_S_TYPES, ctoblasSswap, ctoblasSswap_64);
CTO_DECLARE(CTO_BLAS_SWAP, CTO_D_TYPES, ctoblasDswap, ctoblasDswap_64);
CTO_DECLARE(CTO_BLAS_SWAP, CTO_C_TYPES, ctoblasCswap, ctoblasCswap_64);
CTO_DECLARE(CTO_BLAS_SWAP, CTO_Z_TYPES, ctoblasZswap, ctoblasZswap_64);

#define CTO_BLAS_SWAP_EX(T, R, N)                                                             \
    (ctoblasHandle_t handle, N n, T * x, ctoDataType xType, N incx, T * y, ctoDataType yType, \
     N incy)
CTO_DECLARE(CTO_BLAS_SWAP_EX, CTO_ANY_TYPES, ctoblasSwapEx, ctoblasSwapEx_64);

#define CTO_BLAS_ROT(T, R, N) \
    (ctoblasHandle_t handle, N n, T * x, N incx, T * y, N incy, const R *c, const T *s)
CTO_DECLARE(CTO_BLAS_ROT, CTO_S_TYPES, ctoblasSrot, ctoblasSrot_64);
CTO_DECLARE(CTO_BLAS_ROT, CTO_D_TYPES, ctoblasDrot, ctoblasDrot_64);
CTO_DECLARE(CTO_BLAS_ROT, CTO_C_TYPES, ctoblasCrot, ctoblasCrot_64);
CTO_DECLARE(CTO_BLAS_ROT, CTO_Z_TYPES, ctoblasZrot, ctoblasZrot_64);

#define CTO_BLAS_REAL_ROT(T, R, N) \
    (ctoblasHandle_t handle, N n, T * x, N incx, T * y, N incy, const R *c, const R *s)
CTO_DECLARE(CTO_BLAS_REAL_ROT, CTO_C_TYPES, ctoblasCsrot, ctoblasCsrot_64);
CTO_DECLARE(CTO_BLAS_REAL_ROT, CTO_Z_TYPES, ctoblasZdrot, ctoblasZdrot_64);

#define CTO_BLAS_ROT_EX(T, R, N)                                                              \
    (ctoblasHandle_t handle, N n, T * x, ctoDataType xType, N incx, T * y, ctoDataType yType, \
     N incy, const T *c, const T *s, ctoDataType csType, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_ROT_EX, CTO_ANY_TYPES, ctoblasRotEx, ctoblasRotEx_64);

#define CTO_BLAS_ROTM(T, R, N) \
    (ctoblasHandle_t handle, N n, T * x, N incx, T * y, N incy, const T *param)
CTO_DECLARE(CTO_BLAS_ROTM, CTO_S_TYPES, ctoblasSrotm, ctoblasSrotm_64);
CTO_DECLARE(CTO_BLAS_ROTM, CTO_D_TYPES, ctoblasDrotm, ctoblasDrotm_64);

#define CTO_BLAS_ROTM_EX(T, R, N)                                                             \
    (ctoblasHandle_t handle, N n, T * x, ctoDataType xType, N incx, T * y, ctoDataType yType, \
     N incy, const T *param, ctoDataType paramType, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_ROTM_EX, CTO_ANY_TYPES, ctoblasRotmEx, ctoblasRotmEx_64);

#define CTO_BLAS_ROTG(T, R, N) (ctoblasHandle_t handle, T * a, T * b, R * c, T * s)
CTO_DECLARE_NARROW(CTO_BLAS_ROTG, CTO_S_TYPES, ctoblasSrotg);
CTO_DECLARE_NARROW(CTO_BLAS_ROTG, CTO_D_TYPES, ctoblasDrotg);
CTO_DECLARE_NARROW(CTO_BLAS_ROTG, CTO_C_TYPES, ctoblasCrotg);
CTO_DECLARE_NARROW(CTO_BLAS_ROTG, CTO_Z_TYPES, ctoblasZrotg);

#define CTO_BLAS_ROTMG(T, R, N) \
    (ctoblasHandle_t handle, T * d1, T * d2, T * x1, const T *y1, T *param)
CTO_DECLARE_NARROW(CTO_BLAS_ROTMG, CTO_S_TYPES, ctoblasSrotmg);
CTO_DECLARE_NARROW(CTO_BLAS_ROTMG, CTO_D_TYPES, ctoblasDrotmg);

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
