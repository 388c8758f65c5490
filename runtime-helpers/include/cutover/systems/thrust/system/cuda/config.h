/* Cutover's device system for Thrust. This folder comes before Thrust's own in the search for
 * headers, so it takes the place of the CUDA system, under the same names. Thrust derives every
 * algorithm that is not here from those that are. */
#pragma once
#pragma GCC system_header

#include <cutover/thrust_calls.h>
#include <thrust/detail/config.h>

#if THRUST_MAJOR_VERSION != 1 || THRUST_MINOR_VERSION != 17
#error "Cutover needs Thrust 1.17, which is Debian 12's libthrust-dev"
#endif

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {
namespace calls = ::cto::thrust_calls;
}
namespace cuda {
using namespace cuda_cub;
}
namespace system {
namespace cuda {
using namespace cuda_cub;
namespace detail {
using namespace cuda_cub;
}
} // namespace cuda
} // namespace system
THRUST_NAMESPACE_END
