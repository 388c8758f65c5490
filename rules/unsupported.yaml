# What has no counterpart. A name or header is looked up here only when it has no rule and nothing
# declares it, and the longest pattern that matches wins.
- Version: 1

- Rule: unknown-cuda
  Kind: Unsupported
  In: ["cuda[A-Z_]*", "cuda.h", "cublas*", "CUDA_*", "CUDART_*", "CUBLAS*", "__nv_*", "nvtx*",
       "curand*", "CURAND_*", "cooperative_groups/*", "cub/*", "crt/*", "sm_[0-9]*.h"]

- Rule: driver-api
  Kind: Unsupported
  In: ["cu[A-Z]*", "CU[a-z]*", "CU_*", "CUDA_SUCCESS", "CUDA_ERROR_*", "cudaTypedefs.h"]
  Library: the CUDA driver API
  Note: use the runtime API in its place

- Rule: nvrtc
  Kind: Unsupported
  In: ["nvrtc*", "NVRTC_*", "nvJitLink*", "nvvm.h"]
  Library: NVRTC
  Note: put the kernels in a .cu file

- Rule: graphics
  Kind: Unsupported
  In: ["cuda_gl_interop.h", "cuda_egl_interop.h", "cuda_vdpau_interop.h", "cuda_d3d*", "cudaGL*",
       "cudaEGL*", "cudaGraphics[A-Z]*", "cudaD3D*", "cudaVDPAU*", "cudaExternal*",
       "cuda*ExternalMemory*", "cuda*ExternalSemaphore*"]
  Library: graphics interoperation
  Note: copy through host memory in its place

- Rule: cufft
  Kind: Unsupported
  In: ["cufft*", "CUFFT_*"]
  Library: cuFFT

- Rule: cusparse
  Kind: Unsupported
  In: ["cusparse*", "CUSPARSE_*"]
  Library: cuSPARSE

- Rule: cusolver
  Kind: Unsupported
  In: ["cusolver*", "CUSOLVER_*"]
  Library: cuSOLVER

- Rule: cudnn
  Kind: Unsupported
  In: ["cudnn*", "CUDNN_*"]
  Library: cuDNN

- Rule: cutensor
  Kind: Unsupported
  In: ["cutensor*", "CUTENSOR_*"]
  Library: cuTENSOR

- Rule: cublas-xt
  Kind: Unsupported
  In: ["cublasXt*"]
  Library: cuBLASXt's routines other than GEMM
  Note: use cuBLAS on one device

- Rule: nccl
  Kind: Unsupported
  In: ["nccl*", "NCCL_*"]
  Library: NCCL

- Rule: nvml
  Kind: Unsupported
  In: ["nvml*", "NVML_*"]
  Library: NVML

- Rule: npp
  Kind: Unsupported
  In: ["npp*", "Npp*", "NPP_*"]
  Library: NPP

- Rule: nvjpeg
  Kind: Unsupported
  In: ["nvjpeg*", "NVJPEG_*"]
  Library: nvJPEG

- Rule: thrust
  Kind: Unsupported
  In: ["thrust", "thrust/*"]
  Library: Thrust
  Note: use kernels, or the C++ standard library on the host

- Rule: libcudacxx
  Kind: Unsupported
  In: ["cuda/*", "nv/target"]
  Library: libcu++

- Rule: cutlass
  Kind: Unsupported
  In: ["cutlass/*", "cute/*"]
  Library: CUTLASS
  Note: use cuBLASLt

- Rule: cudss
  Kind: Unsupported
  In: ["cudss*", "CUDSS_*"]
  Library: cuDSS

- Rule: cufile
  Kind: Unsupported
  In: ["cufile*"]
  Library: cuFile

- Rule: cudla
  Kind: Unsupported
  In: ["cudla*"]
  Library: cuDLA

- Rule: cupti
  Kind: Unsupported
  In: ["cupti*", "CUPTI_*"]
  Library: CUPTI

- Rule: nvshmem
  Kind: Unsupported
  In: ["nvshmem*", "NVSHMEM_*"]
  Library: NVSHMEM

- Rule: nvcomp
  Kind: Unsupported
  In: ["nvcomp*"]
  Library: nvCOMP

- Rule: optix
  Kind: Unsupported
  In: ["optix*", "OPTIX_*"]
  Library: OptiX

- Rule: tensorrt
  Kind: Unsupported
  In: ["NvInfer*"]
  Library: TensorRT
