/* Scans. They accumulate in the type of the first value, or without one in the input's. */
#pragma once
#pragma GCC system_header

#include <thrust/system/cuda/detail/util.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class T, bool is_exclusive, class Derived, class Input, class Output, class Operator,
          class First>
Output scan_as(execution_policy<Derived> &policy, Input first, Input last, Output output,
               Operator combine, First initial) {
    cuda_cub::execute(policy, "scan failed", [&](Queue &queue) {
        primitives::scan_prefixes<T, is_exclusive>(queue, cuda_cub::raw(first), last - first,
                                                   cuda_cub::raw(output), combine, initial);
    });
    return output + (last - first);
}

template <class Derived, class Input, class Output, class Operator>
Output inclusive_scan(execution_policy<Derived> &policy, Input first, Input last, Output output,
                      Operator combine) {
    return cuda_cub::scan_as<ValueOf<Input>, false>(policy, first, last, output, combine,
                                                    primitives::Nothing());
}

template <class Derived, class Input, class Output, class T, class Operator>
Output exclusive_scan(execution_policy<Derived> &policy, Input first, Input last, Output output,
                      T initial, Operator combine) {
    return cuda_cub::scan_as<T, true>(policy, first, last, output, combine, initial);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
