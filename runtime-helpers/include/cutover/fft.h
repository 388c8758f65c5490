/* cuFFT: transforms of 1 to 3 dimensions and any length, in both precisions. It is a library of its
 * own, libcutover-fft. A plan serves one thread at a time, and needs no work area. */
#ifndef CUTOVER_FFT_H
#define CUTOVER_FFT_H

#include <cutover/complex.h>
#include <cutover/library_types.h>
#include <cutover/runtime_api.h>

#define CTOFFT_VER_MAJOR 12
#define CTOFFT_VER_MINOR 0
#define CTOFFT_VER_PATCH 0
#define CTOFFT_VERSION 12000

#define CTOFFT_FORWARD (-1)
#define CTOFFT_INVERSE 1

typedef enum ctofftResult_t {
    CTOFFT_SUCCESS = 0,
    CTOFFT_INVALID_PLAN = 1,
    CTOFFT_ALLOC_FAILED = 2,
    CTOFFT_INVALID_TYPE = 3,
    CTOFFT_INVALID_VALUE = 4,
    CTOFFT_INTERNAL_ERROR = 5,
    CTOFFT_EXEC_FAILED = 6,
    CTOFFT_SETUP_FAILED = 7,
    CTOFFT_INVALID_SIZE = 8,
    CTOFFT_UNALIGNED_DATA = 9,
    CTOFFT_INCOMPLETE_PARAMETER_LIST = 10,
    CTOFFT_INVALID_DEVICE = 11,
    CTOFFT_PARSE_ERROR = 12,
    CTOFFT_NO_WORKSPACE = 13,
    CTOFFT_NOT_IMPLEMENTED = 14,
    CTOFFT_LICENSE_ERROR = 15,
    CTOFFT_NOT_SUPPORTED = 16,
    CTOFFT_MISSING_DEPENDENCY = 17,
    CTOFFT_NVRTC_FAILURE = 18,
    CTOFFT_NVJITLINK_FAILURE = 19,
    CTOFFT_NVSHMEM_FAILURE = 20
} ctofftResult;

typedef enum ctofftType_t {
    CTOFFT_R2C = 0x2a,
    CTOFFT_C2R = 0x2c,
    CTOFFT_C2C = 0x29,
    CTOFFT_D2Z = 0x6a,
    CTOFFT_Z2D = 0x6c,
    CTOFFT_Z2Z = 0x69
} ctofftType;

typedef int ctofftHandle;
typedef float ctofftReal;
typedef double ctofftDoubleReal;
typedef ctoComplex ctofftComplex;
typedef ctoDoubleComplex ctofftDoubleComplex;

#ifdef __cplusplus
extern "C" {
#endif

ctofftResult ctofftCreate(ctofftHandle *plan);
ctofftResult ctofftDestroy(ctofftHandle plan);
ctofftResult ctofftSetStream(ctofftHandle plan, ctoStream_t stream);
ctofftResult ctofftSetAutoAllocation(ctofftHandle plan, int allocates);
ctofftResult ctofftSetWorkArea(ctofftHandle plan, void *area);
ctofftResult ctofftGetSize(ctofftHandle plan, size_t *work_size);
ctofftResult ctofftGetVersion(int *version);
ctofftResult ctofftGetProperty(libraryPropertyType type, int *value);

#define CTO_FFT_LAYOUTS(Integer)                                                                \
    int rank, Integer *n, Integer *input_embed, Integer input_stride, Integer input_distance,   \
        Integer *output_embed, Integer output_stride, Integer output_distance, ctofftType type, \
        Integer batch
#define CTO_FFT_TYPED_LAYOUTS                                                        \
    int rank, long long *n, long long *input_embed, long long input_stride,          \
        long long input_distance, ctoDataType input_type, long long *output_embed,   \
        long long output_stride, long long output_distance, ctoDataType output_type, \
        long long batch, size_t *work_size, ctoDataType execution_type

ctofftResult ctofftPlan1d(ctofftHandle *plan, int nx, ctofftType type, int batch);
ctofftResult ctofftPlan2d(ctofftHandle *plan, int nx, int ny, ctofftType type);
ctofftResult ctofftPlan3d(ctofftHandle *plan, int nx, int ny, int nz, ctofftType type);
ctofftResult ctofftPlanMany(ctofftHandle *plan, CTO_FFT_LAYOUTS(int));

ctofftResult ctofftMakePlan1d(ctofftHandle plan, int nx, ctofftType type, int batch,
                              size_t *work_size);
ctofftResult ctofftMakePlan2d(ctofftHandle plan, int nx, int ny, ctofftType type,
                              size_t *work_size);
ctofftResult ctofftMakePlan3d(ctofftHandle plan, int nx, int ny, int nz, ctofftType type,
                              size_t *work_size);
ctofftResult ctofftMakePlanMany(ctofftHandle plan, CTO_FFT_LAYOUTS(int), size_t *work_size);
ctofftResult ctofftMakePlanMany64(ctofftHandle plan, CTO_FFT_LAYOUTS(long long), size_t *work_size);
ctofftResult ctofftXtMakePlanMany(ctofftHandle plan, CTO_FFT_TYPED_LAYOUTS);

ctofftResult ctofftEstimate1d(int nx, ctofftType type, int batch, size_t *work_size);
ctofftResult ctofftEstimate2d(int nx, int ny, ctofftType type, size_t *work_size);
ctofftResult ctofftEstimate3d(int nx, int ny, int nz, ctofftType type, size_t *work_size);
ctofftResult ctofftEstimateMany(CTO_FFT_LAYOUTS(int), size_t *work_size);

ctofftResult ctofftGetSize1d(ctofftHandle plan, int nx, ctofftType type, int batch,
                             size_t *work_size);
ctofftResult ctofftGetSize2d(ctofftHandle plan, int nx, int ny, ctofftType type, size_t *work_size);
ctofftResult ctofftGetSize3d(ctofftHandle plan, int nx, int ny, int nz, ctofftType type,
                             size_t *work_size);
ctofftResult ctofftGetSizeMany(ctofftHandle plan, CTO_FFT_LAYOUTS(int), size_t *work_size);
ctofftResult ctofftGetSizeMany64(ctofftHandle plan, CTO_FFT_LAYOUTS(long long), size_t *work_size);
ctofftResult ctofftXtGetSizeMany(ctofftHandle plan, CTO_FFT_TYPED_LAYOUTS);

ctofftResult ctofftExecC2C(ctofftHandle plan, ctofftComplex *input, ctofftComplex *output,
                           int direction);
ctofftResult ctofftExecR2C(ctofftHandle plan, ctofftReal *input, ctofftComplex *output);
ctofftResult ctofftExecC2R(ctofftHandle plan, ctofftComplex *input, ctofftReal *output);
ctofftResult ctofftExecZ2Z(ctofftHandle plan, ctofftDoubleComplex *input,
                           ctofftDoubleComplex *output, int direction);
ctofftResult ctofftExecD2Z(ctofftHandle plan, ctofftDoubleReal *input, ctofftDoubleComplex *output);
ctofftResult ctofftExecZ2D(ctofftHandle plan, ctofftDoubleComplex *input, ctofftDoubleReal *output);
ctofftResult ctofftXtExec(ctofftHandle plan, void *input, void *output, int direction);

#ifdef __cplusplus
}
#endif

#endif
