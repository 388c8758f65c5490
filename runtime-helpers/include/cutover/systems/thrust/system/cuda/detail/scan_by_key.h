/* Scans of each run of equal keys. */
#pragma once
#pragma GCC system_header

#include <thrust/system/cuda/detail/util.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class T, bool is_exclusive, class Derived, class Keys, class Input, class Output,
          class Equal, class Operator, class First>
Output scan_by_key_as(execution_policy<Derived> &policy, Keys keys, Index count, Input input,
                      Output output, Equal are_equal, Operator combine, First initial) {
    cuda_cub::execute(policy, "scan_by_key failed", [&](Queue &queue) {
        primitives::scan_runs<T, is_exclusive>(queue, cuda_cub::raw(keys), cuda_cub::raw(input),
                                               count, cuda_cub::raw(output), are_equal, combine,
                                               initial);
    });
    return output + count;
}

template <class Derived, class Keys, class Input, class Output, class Equal, class Operator>
Output inclusive_scan_by_key(execution_policy<Derived> &policy, Keys first, Keys last, Input input,
                             Output output, Equal are_equal, Operator combine) {
    return cuda_cub::scan_by_key_as<ValueOf<Input>, false>(
        policy, first, last - first, input, output, are_equal, combine, primitives::Nothing());
}

template <class Derived, class Keys, class Input, class Output, class T, class Equal,
          class Operator>
Output exclusive_scan_by_key(execution_policy<Derived> &policy, Keys first, Keys last, Input input,
                             Output output, T initial, Equal are_equal, Operator combine) {
    return cuda_cub::scan_by_key_as<T, true>(policy, first, last - first, input, output, are_equal,
                                             combine, initial);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
