/* What a device_reference does: host code copies, and a kernel follows the pointer. Its policy
 * may be null, so the copies are on the default stream. */
#pragma once
#pragma GCC system_header

#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/iterator/iterator_traits.h>
#include <thrust/system/cuda/detail/cross_system.h>
#include <thrust/system/cuda/error.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class T> __host__ __device__ T read_value(const T *address) {
#ifdef __CUDA_ARCH__
    return *address;
#else
    alignas(T) unsigned char bytes[sizeof(T)];
    throw_on_error(calls::copy_and_wait(bytes, address, sizeof(T), nullptr), "copy failed");
    return *reinterpret_cast<T *>(bytes);
#endif
}

template <class T, class Value>
__host__ __device__ void write_value(T *address, const Value &value) {
#ifdef __CUDA_ARCH__
    *address = value;
#else
    const T converted = static_cast<T>(value);
    throw_on_error(
        calls::copy_and_wait((void *)address, __builtin_addressof(converted), sizeof(T), nullptr),
        "copy failed");
#endif
}

template <class Derived, class Pointer>
__host__ __device__ typename iterator_value<Pointer>::type get_value(execution_policy<Derived> &,
                                                                     Pointer from) {
    return cuda_cub::read_value(thrust::raw_pointer_cast(from));
}

template <class Derived, class To, class From>
__host__ __device__ void assign_value(execution_policy<Derived> &, To to, From from) {
    cuda_cub::write_value(thrust::raw_pointer_cast(to),
                          cuda_cub::read_value(thrust::raw_pointer_cast(from)));
}

/* Here Thrust names the system of the destination first. */
template <class Device, bool is_to_host, class To, class From>
__host__ __device__ void assign_value(cross_system<Device, is_to_host> &, To to, From from) {
    if constexpr (is_to_host)
        *thrust::raw_pointer_cast(to) = cuda_cub::read_value(thrust::raw_pointer_cast(from));
    else
        cuda_cub::write_value(thrust::raw_pointer_cast(to), *thrust::raw_pointer_cast(from));
}

template <class Derived, class Left, class Right>
__host__ __device__ void iter_swap(execution_policy<Derived> &policy, Left left, Right right) {
    const typename iterator_value<Left>::type kept = cuda_cub::get_value(policy, left);
    cuda_cub::assign_value(policy, left, right);
    cuda_cub::write_value(thrust::raw_pointer_cast(right), kept);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
