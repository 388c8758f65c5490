/* From reduce, Thrust derives transform_reduce, count, find, inner_product and their kin. */
#pragma once
#pragma GCC system_header

#include <thrust/system/cuda/detail/util.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Value, class Derived, class Input, class T, class Operator>
T reduce_as(execution_policy<Derived> &policy, Input input, Index count, T first,
            Operator combine) {
    T result = first;
    if (count > 0)
        cuda_cub::execute(policy, "reduce failed", [&](Queue &queue) {
            T *const output = queue.take<T>(1);
            primitives::reduce<Value>(queue, input, count, output, combine, first);
            queue.fetch(result, output);
        });
    return result;
}

template <class Derived, class Input, class T, class Operator>
T reduce(execution_policy<Derived> &policy, Input first, Input last, T initial, Operator combine) {
    typedef typename primitives::Accumulator<Operator, T, ValueOf<Input>>::type Value;
    return cuda_cub::reduce_as<Value>(policy, cuda_cub::raw(first), last - first, initial, combine);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END

/* CUDA's system brings these along, and programs count on it. */
#include <thrust/copy.h>
