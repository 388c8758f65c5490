/* Thrust's own way copies the first item on the host. */
#pragma once
#pragma GCC system_header

#include <thrust/system/cuda/detail/util.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Input, class Output, class Operator>
Output adjacent_difference(execution_policy<Derived> &policy, Input first, Input last,
                           Output output, Operator subtract) {
    const Index count = last - first;
    cuda_cub::execute(policy, "adjacent_difference failed", [&](Queue &queue) {
        primitives::differences(queue, cuda_cub::raw(first), count, cuda_cub::raw(output), subtract,
                                -1);
    });
    return output + count;
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
