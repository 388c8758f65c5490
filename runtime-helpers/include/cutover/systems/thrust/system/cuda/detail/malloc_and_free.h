/* Device memory for thrust::malloc, and for the storage of algorithms. */
#pragma once
#pragma GCC system_header

#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/system/cuda/detail/execution_policy.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system/detail/bad_alloc.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

inline void *allocate_or_throw(calls::Allocate allocate, std::size_t bytes) {
    void *address = nullptr;
    const calls::Status status = allocate(&address, bytes);
    if (status == calls::Status())
        return address;
    calls::forget_error();
    throw system::detail::bad_alloc(cuda_category().message(status));
}

template <class Derived> void *malloc(execution_policy<Derived> &, std::size_t bytes) {
    return allocate_or_throw(calls::allocate, bytes);
}

template <class Derived, class Pointer> void free(execution_policy<Derived> &, Pointer address) {
    throw_on_error(calls::release((void *)thrust::raw_pointer_cast(address)), "device free failed");
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
