/* From merge, Thrust derives merge_by_key. */
#pragma once
#pragma GCC system_header

#include <thrust/system/cuda/detail/util.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Left, class Right, class Less>
primitives::Sides<Raw<Left>, Raw<Right>, Less> sides_of(Left left, Left left_end, Right right,
                                                        Right right_end, Less less) {
    return {cuda_cub::raw(left), cuda_cub::raw(right), left_end - left, right_end - right, less};
}

template <class Derived, class Left, class Right, class Output, class Less>
Output merge(execution_policy<Derived> &policy, Left left, Left left_end, Right right,
             Right right_end, Output output, Less less) {
    const auto sides = cuda_cub::sides_of(left, left_end, right, right_end, less);
    cuda_cub::execute(policy, "merge failed", [&](Queue &queue) {
        primitives::merge(queue, sides, cuda_cub::raw(output));
    });
    return output + (sides.left_count + sides.right_count);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
