/* From copy_if, Thrust derives remove, partition and unique. */
#pragma once
#pragma GCC system_header

#include <thrust/system/cuda/detail/util.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Input, class Stencil, class Output, class Predicate>
Output copy_if(execution_policy<Derived> &policy, Input first, Input last, Stencil stencil,
               Output output, Predicate is_kept) {
    const Index count = last - first;
    const Raw<Output> to = cuda_cub::raw(output);
    Index kept = 0;
    if (count > 0)
        cuda_cub::execute(policy, "copy_if failed", [&](Queue &queue) {
            const primitives::Mapped<Raw<Stencil>, Predicate, bool> flags = {cuda_cub::raw(stencil),
                                                                             is_kept};
            const primitives::KeepChosen<Raw<Input>, Raw<Output>> mover = {
                cuda_cub::apart_from(queue, cuda_cub::raw(first), count, to), to};
            Index *const found = queue.take<Index>(1);
            primitives::select(queue, flags, count, mover, found);
            queue.fetch(kept, found);
        });
    return output + kept;
}

template <class Derived, class Input, class Output, class Predicate>
Output copy_if(execution_policy<Derived> &policy, Input first, Input last, Output output,
               Predicate is_kept) {
    return cuda_cub::copy_if(policy, first, last, first, output, is_kept);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
