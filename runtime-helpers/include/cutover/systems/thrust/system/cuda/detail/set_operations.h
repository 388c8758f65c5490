/* The four operations on sorted ranges. Thrust derives their forms with keys. */
#pragma once
#pragma GCC system_header

#include <thrust/system/cuda/detail/merge.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Ranges, class Output>
Output combine_sets(execution_policy<Derived> &policy, Ranges sides, int parts, Output output) {
    Index count = 0;
    cuda_cub::execute(policy, "set operation failed", [&](Queue &queue) {
        Index *const found = queue.take<Index>(1);
        primitives::combine_sets(queue, sides, parts, cuda_cub::raw(output), found);
        queue.fetch(count, found);
    });
    return output + count;
}

#define CTO_SET_OPERATION(name, parts)                                                          \
    template <class Derived, class Left, class Right, class Output, class Less>                 \
    Output name(execution_policy<Derived> &policy, Left left, Left left_end, Right right,       \
                Right right_end, Output output, Less less) {                                    \
        return cuda_cub::combine_sets(                                                          \
            policy, cuda_cub::sides_of(left, left_end, right, right_end, less), parts, output); \
    }
CTO_SET_OPERATION(set_difference, primitives::UNMATCHED_LEFT)
CTO_SET_OPERATION(set_intersection, primitives::MATCHED_LEFT)
CTO_SET_OPERATION(set_symmetric_difference,
                  primitives::UNMATCHED_LEFT | primitives::UNMATCHED_RIGHT)
CTO_SET_OPERATION(set_union, primitives::UNMATCHED_LEFT | primitives::MATCHED_LEFT |
                                 primitives::UNMATCHED_RIGHT)
#undef CTO_SET_OPERATION

} // namespace cuda_cub
THRUST_NAMESPACE_END
