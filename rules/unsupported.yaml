# What has no counterpart. A name or header is looked up here only when it has no rule and nothing
# declares it, and the longest pattern that matches wins. docs/contributing/host-code.md explains
# the keys that let code with such names build.
- Version: 1

- Rule: unknown-cuda
  Kind: Unsupported
  In: ["cuda_*", "cuda.h", "CUDA_*", "CUDART_*", "CUBLAS*", "__nv_*", "nvtx*", "CURAND_*",
       "cooperative_groups/*", "cub/*", "crt/*", "sm_[0-9]*.h"]

- Rule: unknown-runtime
  Kind: Unsupported
  In: ["cuda[A-Z]*"]
  Status: cudaErrorNotSupported

- Rule: unknown-cublas
  Kind: Unsupported
  In: ["cublas*"]
  Status: CUBLAS_STATUS_NOT_SUPPORTED

- Rule: unknown-curand
  Kind: Unsupported
  In: ["curand*"]
  Status: CURAND_STATUS_INTERNAL_ERROR

- Rule: driver-api
  Kind: Unsupported
  In: ["cu[A-Z]*", "CU[a-z]*", "CU_*", "CUDA_ERROR_*"]
  Library: the rest of the CUDA driver API
  Note: use the runtime API in its place
  Status: CUDA_ERROR_NOT_SUPPORTED
  Handles: [CUmodule, CUfunction, CUlibrary, CUkernel, CUlinkState, CUgraphicsResource]

- Rule: nvrtc
  Kind: Unsupported
  In: ["nvrtc*", "NVRTC_*", "nvJitLink*", "nvvm.h"]
  Library: NVRTC
  Note: put the kernels in a .cu file
  Headers: [nvrtc.h, nvJitLink.h, nvvm.h]
  Status: 11
  Handles: [nvrtcProgram]
  Defines: {nvrtcResult: int, NVRTC_SUCCESS: 0}

- Rule: graphics
  Kind: Unsupported
  In: ["cuda_gl_interop.h", "cuda_egl_interop.h", "cuda_vdpau_interop.h", "cuda_d3d*", "cudaGL*",
       "cudaEGL*", "cudaGraphics[A-Z]*", "cudaD3D*", "cudaVDPAU*", "cudaExternal*",
       "cuda*ExternalMemory*", "cuda*ExternalSemaphore*"]
  Library: graphics interoperation
  Note: copy through host memory in its place
  Headers: [cuda_egl_interop.h, cuda_vdpau_interop.h, cuda_gl_interop.h, cudaGL.h, cudaEGL.h]
  Status: cudaErrorNotSupported
  Handles: [cudaGraphicsResource_t, cudaExternalMemory_t, cudaExternalSemaphore_t]
  Defines: {cudaGraphicsResource: cto_opaque}

- Rule: cufft
  Kind: Unsupported
  In: ["cufft*", "CUFFT_*"]
  Library: the rest of cuFFT
  Note: Transforms over several devices, and callbacks, have no counterpart.
  Status: CUFFT_NOT_SUPPORTED

- Rule: cusparse
  Kind: Unsupported
  In: ["cusparse*", "CUSPARSE_*"]
  Library: the rest of cuSPARSE
  Headers: [cusparseLt.h]
  Status: CUSPARSE_STATUS_NOT_SUPPORTED
  Handles: ["cusparse*_t"]
  Options: ["CUSPARSE_*"]

- Rule: cusolver
  Kind: Unsupported
  In: ["cusolver*", "CUSOLVER_*"]
  Library: the rest of cuSOLVER
  Headers: [cusolverSp.h, cusolverSp_LOWLEVEL_PREVIEW.h, cusolverRf.h, cusolverMg.h]
  Status: 9
  Handles: ["cusolver*_t"]
  Options: ["CUSOLVER_*"]

- Rule: cudnn
  Kind: Unsupported
  In: ["cudnn*", "CUDNN_*"]
  Library: cuDNN
  Headers: [cudnn.h]
  Status: 3000
  Handles: [cudnnHandle_t, "cudnn*Descriptor_t", "cudnn*Algo_t", "cudnn*Mode_t", "cudnn*Type_t",
            "cudnn*Format_t"]
  Options: ["CUDNN_*"]
  Defines: {cudnnStatus_t: int, CUDNN_STATUS_SUCCESS: 0, CUDNN_STATUS_NOT_SUPPORTED: 3000}

- Rule: cutensor
  Kind: Unsupported
  In: ["cutensor*", "CUTENSOR_*"]
  Library: cuTENSOR
  Headers: [cutensor.h]
  Status: 15
  Handles: ["cutensor*_t"]
  Options: ["CUTENSOR_*"]
  Defines: {cutensorStatus_t: int, CUTENSOR_STATUS_SUCCESS: 0}

- Rule: cublas-xt
  Kind: Unsupported
  In: ["cublasXt*"]
  Library: cuBLASXt's routines other than GEMM
  Note: use cuBLAS on one device
  Status: CUBLAS_STATUS_NOT_SUPPORTED

- Rule: nccl
  Kind: Unsupported
  In: ["nccl*", "NCCL_*"]
  Library: the rest of NCCL
  Status: ncclInvalidUsage

- Rule: nvml
  Kind: Unsupported
  In: ["nvml*", "NVML_*"]
  Library: the rest of NVML
  Status: NVML_ERROR_NOT_SUPPORTED

- Rule: npp
  Kind: Unsupported
  In: ["npp*", "Npp*", "NPP_*"]
  Library: NPP
  Headers: [npp.h, nppi.h, npps.h, nppcore.h, nppdefs.h]
  Status: -9999
  Defines: {NppStatus: int, NPP_SUCCESS: 0, NPP_NO_ERROR: 0, Npp8u: unsigned char,
            Npp16u: unsigned short, Npp16s: short, Npp32u: unsigned int, Npp32s: int,
            Npp32f: float, Npp64f: double}

- Rule: nvjpeg
  Kind: Unsupported
  In: ["nvjpeg*", "NVJPEG_*"]
  Library: nvJPEG
  Headers: [nvjpeg.h]
  Status: 9
  Handles: [nvjpegHandle_t, "nvjpeg*State_t"]
  Defines: {nvjpegStatus_t: int, NVJPEG_STATUS_SUCCESS: 0}

- Rule: thrust
  Kind: Unsupported
  In: ["thrust", "thrust/*"]
  Library: a Thrust that is not installed
  Note: install Thrust 1.17, which is Debian's libthrust-dev, and use what it has
  Package: libthrust-dev
  Headers: ["thrust/*"]

- Rule: thrust-futures
  Kind: Unsupported
  In: ["thrust/async/*", thrust/event.h, thrust/future.h, thrust/system/cuda/future.h,
       "thrust/system/cuda/detail/async/*", "thrust/system/cuda/detail/core/*",
       "thrust/system/cuda/detail/internal/*", "thrust/system/cuda/experimental/*"]
  Library: the rest of Thrust's CUDA system
  Note: use thrust::cuda::par_nosync.on(stream) for work that must not wait

- Rule: libcudacxx
  Kind: Unsupported
  In: ["cuda/*", "nv/target"]
  Library: libcu++
  Headers: ["cuda/std/*"]

- Rule: cutlass
  Kind: Unsupported
  In: ["cutlass/*", "cute/*"]
  Library: CUTLASS
  Note: use cuBLASLt
  Headers: ["cutlass/*", "cute/*"]

- Rule: cudss
  Kind: Unsupported
  In: ["cudss*", "CUDSS_*"]
  Library: cuDSS
  Headers: [cudss.h]
  Status: 4
  Handles: ["cudss*_t"]
  Options: ["CUDSS_*"]
  Defines: {cudssStatus_t: int, CUDSS_STATUS_SUCCESS: 0}

- Rule: cufile
  Kind: Unsupported
  In: ["cufile*"]
  Library: cuFile
  Headers: [cufile.h]

- Rule: cudla
  Kind: Unsupported
  In: ["cudla*"]
  Library: cuDLA
  Headers: [cudla.h]

- Rule: cupti
  Kind: Unsupported
  In: ["cupti*", "CUPTI_*"]
  Library: CUPTI
  Headers: [cupti.h]

- Rule: nvshmem
  Kind: Unsupported
  In: ["nvshmem*", "NVSHMEM_*"]
  Library: NVSHMEM
  Headers: [nvshmem.h, nvshmemx.h]

- Rule: nvcomp
  Kind: Unsupported
  In: ["nvcomp*"]
  Library: nvCOMP
  Headers: [nvcomp.h]

- Rule: optix
  Kind: Unsupported
  In: ["optix*", "OPTIX_*"]
  Library: OptiX

- Rule: tensorrt
  Kind: Unsupported
  In: ["NvInfer*"]
  Library: TensorRT
  Headers: [NvInfer.h]
