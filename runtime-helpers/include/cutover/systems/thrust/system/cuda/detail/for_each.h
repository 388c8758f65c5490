/* From for_each, Thrust derives transform, fill, gather, scatter, the searches and their kin. */
#pragma once
#pragma GCC system_header

#include <thrust/system/cuda/detail/util.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Iterator, class Function> struct VisitItem {
    Iterator items;
    Function function;

    __device__ void operator()(Index index) { function(thrust::raw_reference_cast(items[index])); }
};

template <class Derived, class Iterator, class Size, class Function>
Iterator for_each_n(execution_policy<Derived> &policy, Iterator first, Size count,
                    Function function) {
    const VisitItem<Raw<Iterator>, Function> visit = {cuda_cub::raw(first), function};
    if (count > 0)
        cuda_cub::execute(policy, "for_each failed",
                          [&](Queue &queue) { primitives::for_each(queue, count, visit); });
    return first + count;
}

template <class Derived, class Iterator, class Function>
Iterator for_each(execution_policy<Derived> &policy, Iterator first, Iterator last,
                  Function function) {
    return cuda_cub::for_each_n(policy, first, last - first, function);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
