/* BLAS on vectors. blas_precisions.h explains the notation. */
#ifndef CUTOVER_BLAS_LEVEL1_H
#define CUTOVER_BLAS_LEVEL1_H

#include <cutover/blas_precisions.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

#define CTO_BLAS_AMAX(T, R, N) (ctoblasHandle_t handle, N n, const T *x, N incx, N *result)
CTO_DECLARE(CTO_BLAS_AMAX, CTO_TYPES_S, ctoblasIsamax, ctoblasIsamax_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_TYPES_D, ctoblasIdamax, ctoblasIdamax_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_TYPES_C, ctoblasIcamax, ctoblasIcamax_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_TYPES_Z, ctoblasIzamax, ctoblasIzamax_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_TYPES_S, ctoblasIsamin, ctoblasIsamin_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_TYPES_D, ctoblasIdamin, ctoblasIdamin_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_TYPES_C, ctoblasIcamin, ctoblasIcamin_64);
CTO_DECLARE(CTO_BLAS_AMAX, CTO_TYPES_Z, ctoblasIzamin, ctoblasIzamin_64);

#define CTO_BLAS_AMAX_EX(T, R, N) \
    (ctoblasHandle_t handle, N n, const T *x, ctoDataType xType, N incx, N *result)
CTO_DECLARE(CTO_BLAS_AMAX_EX, CTO_TYPES_ANY, ctoblasIamaxEx, ctoblasIamaxEx_64);
CTO_DECLARE(CTO_BLAS_AMAX_EX, CTO_TYPES_ANY, ctoblasIaminEx, ctoblasIaminEx_64);

#define CTO_BLAS_NORM(T, R, N) (ctoblasHandle_t handle, N n, const T *x, N incx, R *result)
CTO_DECLARE(CTO_BLAS_NORM, CTO_TYPES_S, ctoblasSasum, ctoblasSasum_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_TYPES_D, ctoblasDasum, ctoblasDasum_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_TYPES_C, ctoblasScasum, ctoblasScasum_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_TYPES_Z, ctoblasDzasum, ctoblasDzasum_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_TYPES_S, ctoblasSnrm2, ctoblasSnrm2_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_TYPES_D, ctoblasDnrm2, ctoblasDnrm2_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_TYPES_C, ctoblasScnrm2, ctoblasScnrm2_64);
CTO_DECLARE(CTO_BLAS_NORM, CTO_TYPES_Z, ctoblasDznrm2, ctoblasDznrm2_64);

#define CTO_BLAS_NORM_EX(T, R, N)                                                   \
    (ctoblasHandle_t handle, N n, const T *x, ctoDataType xType, N incx, T *result, \
     ctoDataType resultType, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_NORM_EX, CTO_TYPES_ANY, ctoblasAsumEx, ctoblasAsumEx_64);
CTO_DECLARE(CTO_BLAS_NORM_EX, CTO_TYPES_ANY, ctoblasNrm2Ex, ctoblasNrm2Ex_64);

#define CTO_BLAS_DOT(T, R, N) \
    (ctoblasHandle_t handle, N n, const T *x, N incx, const T *y, N incy, T *result)
CTO_DECLARE(CTO_BLAS_DOT, CTO_TYPES_S, ctoblasSdot, ctoblasSdot_64);
CTO_DECLARE(CTO_BLAS_DOT, CTO_TYPES_D, ctoblasDdot, ctoblasDdot_64);
CTO_DECLARE(CTO_BLAS_DOT, CTO_TYPES_C, ctoblasCdotu, ctoblasCdotu_64);
CTO_DECLARE(CTO_BLAS_DOT, CTO_TYPES_Z, ctoblasZdotu, ctoblasZdotu_64);
CTO_DECLARE(CTO_BLAS_DOT, CTO_TYPES_C, ctoblasCdotc, ctoblasCdotc_64);
CTO_DECLARE(CTO_BLAS_DOT, CTO_TYPES_Z, ctoblasZdotc, ctoblasZdotc_64);

#define CTO_BLAS_DOT_EX(T, R, N)                                                     \
    (ctoblasHandle_t handle, N n, const T *x, ctoDataType xType, N incx, const T *y, \
     ctoDataType yType, N incy, T *result, ctoDataType resultType, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_DOT_EX, CTO_TYPES_ANY, ctoblasDotEx, ctoblasDotEx_64);
CTO_DECLARE(CTO_BLAS_DOT_EX, CTO_TYPES_ANY, ctoblasDotcEx, ctoblasDotcEx_64);

#define CTO_BLAS_AXPY(T, R, N) \
    (ctoblasHandle_t handle, N n, const T *alpha, const T *x, N incx, T *y, N incy)
CTO_DECLARE(CTO_BLAS_AXPY, CTO_TYPES_S, ctoblasSaxpy, ctoblasSaxpy_64);
CTO_DECLARE(CTO_BLAS_AXPY, CTO_TYPES_D, ctoblasDaxpy, ctoblasDaxpy_64);
CTO_DECLARE(CTO_BLAS_AXPY, CTO_TYPES_C, ctoblasCaxpy, ctoblasCaxpy_64);
CTO_DECLARE(CTO_BLAS_AXPY, CTO_TYPES_Z, ctoblasZaxpy, ctoblasZaxpy_64);

#define CTO_BLAS_AXPY_EX(T, R, N)                                                    \
    (ctoblasHandle_t handle, N n, const T *alpha, ctoDataType alphaType, const T *x, \
     ctoDataType xType, N incx, T *y, ctoDataType yType, N incy, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_AXPY_EX, CTO_TYPES_ANY, ctoblasAxpyEx, ctoblasAxpyEx_64);

#define CTO_BLAS_SCAL(T, R, N) (ctoblasHandle_t handle, N n, const T *alpha, T *x, N incx)
CTO_DECLARE(CTO_BLAS_SCAL, CTO_TYPES_S, ctoblasSscal, ctoblasSscal_64);
CTO_DECLARE(CTO_BLAS_SCAL, CTO_TYPES_D, ctoblasDscal, ctoblasDscal_64);
CTO_DECLARE(CTO_BLAS_SCAL, CTO_TYPES_C, ctoblasCscal, ctoblasCscal_64);
CTO_DECLARE(CTO_BLAS_SCAL, CTO_TYPES_Z, ctoblasZscal, ctoblasZscal_64);

#define CTO_BLAS_REAL_SCAL(T, R, N) (ctoblasHandle_t handle, N n, const R *alpha, T *x, N incx)
CTO_DECLARE(CTO_BLAS_REAL_SCAL, CTO_TYPES_C, ctoblasCsscal, ctoblasCsscal_64);
CTO_DECLARE(CTO_BLAS_REAL_SCAL, CTO_TYPES_Z, ctoblasZdscal, ctoblasZdscal_64);

#define CTO_BLAS_SCAL_EX(T, R, N)                                                                 \
    (ctoblasHandle_t handle, N n, const T *alpha, ctoDataType alphaType, T *x, ctoDataType xType, \
     N incx, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_SCAL_EX, CTO_TYPES_ANY, ctoblasScalEx, ctoblasScalEx_64);

#define CTO_BLAS_COPY(T, R, N) (ctoblasHandle_t handle, N n, const T *x, N incx, T *y, N incy)
CTO_DECLARE(CTO_BLAS_COPY, CTO_TYPES_S, ctoblasScopy, ctoblasScopy_64);
CTO_DECLARE(CTO_BLAS_COPY, CTO_TYPES_D, ctoblasDcopy, ctoblasDcopy_64);
CTO_DECLARE(CTO_BLAS_COPY, CTO_TYPES_C, ctoblasCcopy, ctoblasCcopy_64);
CTO_DECLARE(CTO_BLAS_COPY, CTO_TYPES_Z, ctoblasZcopy, ctoblasZcopy_64);

#define CTO_BLAS_COPY_EX(T, R, N)                                                                 \
    (ctoblasHandle_t handle, N n, const T *x, ctoDataType xType, N incx, T *y, ctoDataType yType, \
     N incy)
CTO_DECLARE(CTO_BLAS_COPY_EX, CTO_TYPES_ANY, ctoblasCopyEx, ctoblasCopyEx_64);

#define CTO_BLAS_SWAP(T, R, N) (ctoblasHandle_t handle, N n, T * x, N incx, T * y, N incy)
CTO_DECLARE(CTO_BLAS_SWAP, CTO_TYPES_S, ctoblasSswap, ctoblasSswap_64);
CTO_DECLARE(CTO_BLAS_SWAP, CTO_TYPES_D, ctoblasDswap, ctoblasDswap_64);
CTO_DECLARE(CTO_BLAS_SWAP, CTO_TYPES_C, ctoblasCswap, ctoblasCswap_64);
CTO_DECLARE(CTO_BLAS_SWAP, CTO_TYPES_Z, ctoblasZswap, ctoblasZswap_64);

#define CTO_BLAS_SWAP_EX(T, R, N)                                                             \
    (ctoblasHandle_t handle, N n, T * x, ctoDataType xType, N incx, T * y, ctoDataType yType, \
     N incy)
CTO_DECLARE(CTO_BLAS_SWAP_EX, CTO_TYPES_ANY, ctoblasSwapEx, ctoblasSwapEx_64);

#define CTO_BLAS_ROT(T, R, N) \
    (ctoblasHandle_t handle, N n, T * x, N incx, T * y, N incy, const R *c, const T *s)
CTO_DECLARE(CTO_BLAS_ROT, CTO_TYPES_S, ctoblasSrot, ctoblasSrot_64);
CTO_DECLARE(CTO_BLAS_ROT, CTO_TYPES_D, ctoblasDrot, ctoblasDrot_64);
CTO_DECLARE(CTO_BLAS_ROT, CTO_TYPES_C, ctoblasCrot, ctoblasCrot_64);
CTO_DECLARE(CTO_BLAS_ROT, CTO_TYPES_Z, ctoblasZrot, ctoblasZrot_64);

#define CTO_BLAS_REAL_ROT(T, R, N) \
    (ctoblasHandle_t handle, N n, T * x, N incx, T * y, N incy, const R *c, const R *s)
CTO_DECLARE(CTO_BLAS_REAL_ROT, CTO_TYPES_C, ctoblasCsrot, ctoblasCsrot_64);
CTO_DECLARE(CTO_BLAS_REAL_ROT, CTO_TYPES_Z, ctoblasZdrot, ctoblasZdrot_64);

#define CTO_BLAS_ROT_EX(T, R, N)                                                              \
    (ctoblasHandle_t handle, N n, T * x, ctoDataType xType, N incx, T * y, ctoDataType yType, \
     N incy, const T *c, const T *s, ctoDataType csType, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_ROT_EX, CTO_TYPES_ANY, ctoblasRotEx, ctoblasRotEx_64);

#define CTO_BLAS_ROTM(T, R, N) \
    (ctoblasHandle_t handle, N n, T * x, N incx, T * y, N incy, const T *param)
CTO_DECLARE(CTO_BLAS_ROTM, CTO_TYPES_S, ctoblasSrotm, ctoblasSrotm_64);
CTO_DECLARE(CTO_BLAS_ROTM, CTO_TYPES_D, ctoblasDrotm, ctoblasDrotm_64);

#define CTO_BLAS_ROTM_EX(T, R, N)                                                             \
    (ctoblasHandle_t handle, N n, T * x, ctoDataType xType, N incx, T * y, ctoDataType yType, \
     N incy, const T *param, ctoDataType paramType, ctoDataType executionType)
CTO_DECLARE(CTO_BLAS_ROTM_EX, CTO_TYPES_ANY, ctoblasRotmEx, ctoblasRotmEx_64);

#define CTO_BLAS_ROTG(T, R, N) (ctoblasHandle_t handle, T * a, T * b, R * c, T * s)
CTO_DECLARE_NARROW(CTO_BLAS_ROTG, CTO_TYPES_S, ctoblasSrotg);
CTO_DECLARE_NARROW(CTO_BLAS_ROTG, CTO_TYPES_D, ctoblasDrotg);
CTO_DECLARE_NARROW(CTO_BLAS_ROTG, CTO_TYPES_C, ctoblasCrotg);
CTO_DECLARE_NARROW(CTO_BLAS_ROTG, CTO_TYPES_Z, ctoblasZrotg);

#define CTO_BLAS_ROTMG(T, R, N) \
    (ctoblasHandle_t handle, T * d1, T * d2, T * x1, const T *y1, T *param)
CTO_DECLARE_NARROW(CTO_BLAS_ROTMG, CTO_TYPES_S, ctoblasSrotmg);
CTO_DECLARE_NARROW(CTO_BLAS_ROTMG, CTO_TYPES_D, ctoblasDrotmg);

#define CTO_BLAS_ROTG_EX(T, R, N)                                                                \
    (ctoblasHandle_t handle, T * a, T * b, ctoDataType abType, T * c, T * s, ctoDataType csType, \
     ctoDataType executionType)
CTO_DECLARE_NARROW(CTO_BLAS_ROTG_EX, CTO_TYPES_ANY, ctoblasRotgEx);

#define CTO_BLAS_ROTMG_EX(T, R, N)                                                           \
    (ctoblasHandle_t handle, T * d1, ctoDataType d1Type, T * d2, ctoDataType d2Type, T * x1, \
     ctoDataType x1Type, const T *y1, ctoDataType y1Type, T *param, ctoDataType paramType,   \
     ctoDataType executionType)
CTO_DECLARE_NARROW(CTO_BLAS_ROTMG_EX, CTO_TYPES_ANY, ctoblasRotmgEx);

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
