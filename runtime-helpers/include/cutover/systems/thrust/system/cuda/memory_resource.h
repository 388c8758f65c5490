/* Where device_vector and universal_vector get their memory. */
#pragma once
#pragma GCC system_header

#include <thrust/mr/host_memory_resource.h>
#include <thrust/mr/memory_resource.h>
#include <thrust/system/cuda/detail/malloc_and_free.h>
#include <thrust/system/cuda/pointer.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <calls::Memory kind, class Pointer>
struct runtime_resource final : mr::memory_resource<Pointer> {
    Pointer do_allocate(std::size_t bytes, std::size_t = THRUST_MR_DEFAULT_ALIGNMENT) override {
        return Pointer(allocate_or_throw(kind, bytes));
    }
    /* A global vector may outlive the runtime, so a failure is no exception. */
    void do_deallocate(Pointer address, std::size_t, std::size_t) override {
        (void)calls::release(kind, address.get());
    }
};

typedef runtime_resource<calls::DEVICE, pointer<void>> memory_resource;
typedef runtime_resource<calls::MANAGED, universal_pointer<void>> universal_memory_resource;
typedef runtime_resource<calls::PINNED, universal_pointer<void>>
    universal_host_pinned_memory_resource;

} // namespace cuda_cub
THRUST_NAMESPACE_END
