/* How Thrust gives up inside a kernel. */
#pragma once
#pragma GCC system_header

#include <thrust/system/cuda/config.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

#ifdef __CUDA__
__device__ inline void terminate_with_message(const char *) { __trap(); }
#endif

} // namespace cuda_cub
THRUST_NAMESPACE_END
