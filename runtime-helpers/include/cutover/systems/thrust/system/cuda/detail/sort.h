/* Numbers in their own order take the radix sort, and the rest the merge sort. */
#pragma once
#pragma GCC system_header

#include <thrust/functional.h>
#include <thrust/system/cuda/detail/util.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Less, class Key, template <class> class Order>
using IsOrder = std::integral_constant<bool, std::is_same<Less, Order<Key>>::value ||
                                                 std::is_same<Less, Order<void>>::value>;

template <class Derived, class Keys, class Values, class Less>
void stable_sort_by_key(execution_policy<Derived> &policy, Keys first, Keys last, Values values,
                        Less less) {
    typedef ValueOf<Keys> Key;
    constexpr bool ascends =
        IsOrder<Less, Key, thrust::less>::value || IsOrder<Less, Key, std::less>::value;
    constexpr bool descends =
        IsOrder<Less, Key, thrust::greater>::value || IsOrder<Less, Key, std::greater>::value;
    const Index count = last - first;
    if (count < 2)
        return;
    cuda_cub::execute(policy, "sort failed", [&](Queue &queue) {
        const primitives::Staged<Raw<Keys>> keys(queue, cuda_cub::raw(first), count);
        const primitives::Staged<Raw<Values>> beside(queue, cuda_cub::raw(values), count);
        if constexpr (std::is_arithmetic<Key>::value && sizeof(Key) <= 8 && (ascends || descends))
            primitives::radix_sort(queue, keys.array, beside.array, count, descends);
        else
            primitives::merge_sort(queue, keys.array, beside.array, count, less);
        keys.finish(queue, cuda_cub::raw(first), count);
        beside.finish(queue, cuda_cub::raw(values), count);
    });
}

template <class Derived, class Keys, class Less>
void stable_sort(execution_policy<Derived> &policy, Keys first, Keys last, Less less) {
    primitives::Nothing none;
    cuda_cub::stable_sort_by_key(policy, first, last, &none, less);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END

/* CUDA's system brings these along, and programs count on it. */
#include <thrust/extrema.h>
#include <thrust/sequence.h>
#include <thrust/transform_reduce.h>
