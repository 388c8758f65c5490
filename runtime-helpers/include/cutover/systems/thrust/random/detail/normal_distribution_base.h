/* Thrust draws normal numbers in one way under nvcc, and in another elsewhere. The host code of a
 * former CUDA file must keep the first, which its kernels have too. */
/* It has no guard, since the search path may have this folder twice. */
#pragma GCC system_header

#include <thrust/detail/config.h>
#include <thrust/random/uniform_real_distribution.h>

#pragma push_macro("THRUST_DEVICE_COMPILER")
#ifdef CUTOVER_RUNTIME_H
#undef THRUST_DEVICE_COMPILER
#define THRUST_DEVICE_COMPILER THRUST_DEVICE_COMPILER_NVCC
#endif
#include_next <thrust/random/detail/normal_distribution_base.h>
#pragma pop_macro("THRUST_DEVICE_COMPILER")
