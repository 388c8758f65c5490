/* The system's own allocators. */
#pragma once
#pragma GCC system_header

#include <thrust/memory.h>
#include <thrust/mr/allocator.h>
#include <thrust/system/cuda/memory_resource.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class T> using allocator = mr::stateless_resource_allocator<T, memory_resource>;
template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;

inline pointer<void> malloc(std::size_t bytes) { return memory_resource().do_allocate(bytes); }
template <class T> pointer<T> malloc(std::size_t count) {
    return pointer<T>(static_cast<T *>(cuda_cub::malloc(count * sizeof(T)).get()));
}
inline void free(pointer<void> address) {
    tag policy;
    cuda_cub::free(policy, address);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
