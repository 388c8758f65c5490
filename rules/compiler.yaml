# The macros that nvcc and its headers define, and that code tests.
- Version: 1

# A unit that names one of these opens with <cutover/implicit.h>, which defines them.
- Rule: compiler-macros
  Kind: Macro
  In: __CUDACC_*
  Out: __CTOCC_*
  Names: [_, VER__, VER_MAJOR__, VER_MINOR__, VER_BUILD__, EXTENDED_LAMBDA__, RELAXED_CONSTEXPR__,
          DEVICE_ATOMIC_BUILTINS__, RDC__]

- Rule: compiler-macros
  Kind: Macro
  In: __NVCC__
  Out: __CTOCC_NVCC__

- Rule: compiler-macros
  Kind: Macro
  In: __CUDA_*__
  Out: __CTOCC_*__
  Names: [ARCH_LIST, API_VER_MAJOR, API_VER_MINOR]

- Rule: lambda-traits
  Kind: Macro
  In: __nv_is_extended_device_lambda_closure_type
  Out: CTO_IS_DEVICE_LAMBDA

- Rule: lambda-traits
  Kind: Macro
  In: __nv_is_extended_host_device_lambda_closure_type
  Out: CTO_IS_HOST_DEVICE_LAMBDA

- Rule: lambda-traits
  Kind: Macro
  In: __nv_is_extended_device_lambda_with_preserved_return_type
  Out: CTO_IS_DEVICE_LAMBDA_WITH_RESULT

- Rule: implicit-header-guards
  Kind: Macro
  In: __*_H__
  Out: CUTOVER_RUNTIME_H
  Names: [CHANNEL_DESCRIPTOR, DEVICE_TYPES, DRIVER_FUNCTIONS, HOST_CONFIG, HOST_DEFINES,
          SURFACE_TYPES, TEXTURE_TYPES, VECTOR_FUNCTIONS]

- Rule: unknown-compiler-macros
  Kind: Unsupported
  In: ["__CUDACC_*", "__NVCC_*"]
  Macros: ["cuda[A-Z]*", "CUDART_*", "curand*:CURAND_VER*", "curand*:CURAND_*_H_",
           "cub/*:_LIBCUDACXX_*", "cuda/*:_LIBCUDACXX_*",
           "cub/*:NV_IF_*TARGET", "cuda/*:NV_IF_*TARGET", "nv/*:NV_IF_*TARGET",
           "cooperative_groups*:_CG_*", "cooperative_groups*:_COOPERATIVE_GROUPS_H_",
           "__CUDA_*_H__", "__CUDA_*_HPP__", "__CUDA_*_EXIST__",
           "__CUDA_AND_AT_LEAST_*", "__CUDART_API_VERSION",
           "__SM_[0-9]*_H__", "__DEVICE_*FUNCTIONS_H__",
           "__DEVICE_LAUNCH_PARAMETERS_H__", "__MATH_FUNCTIONS_H__", "__MATH_CONSTANTS_H__",
           "__COMMON_FUNCTIONS_H__",
           "CUDA_IPC_HANDLE_SIZE", "CUDA_DOUBLE_MATH_FUNCTIONS"]
