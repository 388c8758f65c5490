/* The first of the least or greatest items. Thrust's own way reads an item on the host. */
#pragma once
#pragma GCC system_header

#include <thrust/pair.h>
#include <thrust/system/cuda/detail/reduce.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

using primitives::Better;

template <class Derived, class Input, class Less>
Input find_extreme(execution_policy<Derived> &policy, Input first, Input last,
                   Better<Less> better) {
    typedef primitives::Candidate<ValueOf<Input>> Best;
    const primitives::Candidates<Raw<Input>> candidates = {cuda_cub::raw(first)};
    const Best none = {ValueOf<Input>(), -1};
    if (first == last)
        return last;
    return first + cuda_cub::reduce_as<Best>(policy, candidates, last - first, none, better).index;
}

template <class Derived, class Input, class Less>
Input min_element(execution_policy<Derived> &policy, Input first, Input last, Less less) {
    return cuda_cub::find_extreme(policy, first, last, Better<Less>{less, false});
}

template <class Derived, class Input, class Less>
Input max_element(execution_policy<Derived> &policy, Input first, Input last, Less less) {
    return cuda_cub::find_extreme(policy, first, last, Better<Less>{less, true});
}

template <class Derived, class Input, class Less>
pair<Input, Input> minmax_element(execution_policy<Derived> &policy, Input first, Input last,
                                  Less less) {
    return {cuda_cub::min_element(policy, first, last, less),
            cuda_cub::max_element(policy, first, last, less)};
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
