/* Runs the primitives for one call of an algorithm. */
#pragma once
#pragma GCC system_header

#include <cutover/primitives_sorts.h>
#include <thrust/detail/raw_reference_cast.h>
#include <thrust/iterator/iterator_traits.h>
#include <thrust/memory.h>
#include <thrust/system/cuda/detail/get_value.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

namespace primitives = ::cto::primitives;
using primitives::Index;
using primitives::Queue;
using primitives::ValueOf;

/* A plain pointer where the items lie in a row, so that kernels are small, and fewer. */
template <class Iterator>
using Raw = thrust::detail::try_unwrap_contiguous_iterator_return_t<Iterator>;
template <class Iterator> Raw<Iterator> raw(Iterator items) {
    return thrust::detail::try_unwrap_contiguous_iterator(items);
}

/* `work` is called twice: to learn how much storage it takes, and then with that. */
template <class Derived, class Work>
void execute(execution_policy<Derived> &policy, const char *failure, Work work) {
    Queue sizing(nullptr, cuda_cub::stream(policy));
    work(sizing);
    const std::ptrdiff_t bytes = sizing.bytes_needed();
    thrust::pointer<char, Derived> storage;
    if (bytes && !(storage = thrust::get_temporary_buffer<char>(policy, bytes).first))
        throw system::detail::bad_alloc(failure);
    Queue queue(bytes ? (void *)storage.get() : &sizing, sizing.stream);
    work(queue);
    if (cuda_cub::waits(policy))
        queue.wait();
    if (bytes)
        thrust::return_temporary_buffer(policy, storage, bytes);
    throw_on_error(queue.status, failure);
}

/* Thrust forbids a compaction in place, but CUDA's system mostly gets it right, and programs do it.
 * So such an input is read from a copy. */
template <class Input, class Output>
Input apart_from(Queue &queue, Input input, Index count, Output output) {
    if constexpr (std::is_pointer<Input>::value && std::is_pointer<Output>::value) {
        if ((const void *)input == (const void *)output) {
            ValueOf<Input> *const copy = queue.take<ValueOf<Input>>(count);
            queue.copy_bytes((void *)copy, input, count * sizeof *copy);
            return copy;
        }
    }
    return input;
}

} // namespace cuda_cub
THRUST_NAMESPACE_END

/* CUDA's system brings these along, and programs count on it. */
#include <thrust/execution_policy.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/swap.h>
#include <thrust/system_error.h>
#include <thrust/zip_function.h>
