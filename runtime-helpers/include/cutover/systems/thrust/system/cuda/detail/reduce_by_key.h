/* The first key and the total of each run of equal keys, in the type of the values. */
#pragma once
#pragma GCC system_header

#include <thrust/pair.h>
#include <thrust/system/cuda/detail/util.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Keys, class Input, class KeysOut, class Output, class Equal,
          class Operator>
pair<KeysOut, Output> reduce_by_key(execution_policy<Derived> &policy, Keys first, Keys last,
                                    Input input, KeysOut keys_out, Output output, Equal are_equal,
                                    Operator combine) {
    const Index count = last - first;
    Index runs = 0;
    if (count > 0)
        cuda_cub::execute(policy, "reduce_by_key failed", [&](Queue &queue) {
            Index *const found = queue.take<Index>(1);
            const auto keys =
                cuda_cub::apart_from(queue, cuda_cub::raw(first), count, cuda_cub::raw(keys_out));
            const auto values =
                cuda_cub::apart_from(queue, cuda_cub::raw(input), count, cuda_cub::raw(output));
            primitives::reduce_runs<ValueOf<Input>>(queue, keys, values, count,
                                                    cuda_cub::raw(keys_out), cuda_cub::raw(output),
                                                    found, are_equal, combine);
            queue.fetch(runs, found);
        });
    return {keys_out + runs, output + runs};
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
