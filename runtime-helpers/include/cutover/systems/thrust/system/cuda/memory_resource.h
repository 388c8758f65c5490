/* Where device_vector and universal_vector get their memory. */
#pragma once
#pragma GCC system_header

#include <thrust/mr/host_memory_resource.h>
#include <thrust/mr/memory_resource.h>
#include <thrust/system/cuda/detail/malloc_and_free.h>
#include <thrust/system/cuda/pointer.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <calls::Allocate take, calls::Release give_back, class Pointer>
struct cuda_memory_resource final : mr::memory_resource<Pointer> {
    Pointer do_allocate(std::size_t bytes, std::size_t = THRUST_MR_DEFAULT_ALIGNMENT) override {
        return Pointer(allocate_or_throw(take, bytes));
    }
    /* A global vector may outlive the runtime, so a failure is no exception. */
    void do_deallocate(Pointer address, std::size_t, std::size_t) override {
        (void)give_back(address.get());
    }
};

typedef cuda_memory_resource<calls::allocate, calls::release, pointer<void>> memory_resource;
typedef cuda_memory_resource<calls::allocate_managed, calls::release, universal_pointer<void>>
    universal_memory_resource;
typedef cuda_memory_resource<calls::allocate_pinned, calls::release_pinned, universal_pointer<void>>
    universal_host_pinned_memory_resource;

} // namespace cuda_cub
THRUST_NAMESPACE_END
