/* The policy of a copy between the host and the device. */
#pragma once
#pragma GCC system_header

#include <thrust/system/cpp/detail/execution_policy.h>
#include <thrust/system/cuda/detail/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Device, bool is_to_device>
struct cross_system : thrust::execution_policy<cross_system<Device, is_to_device>> {
    /* A device_reference gives null. */
    const execution_policy<Device> *device;

    __host__ __device__ explicit cross_system(const execution_policy<Device> &side)
        : device(&side) {}
};

template <class Host, class Device>
__host__ __device__ cross_system<Device, true> select_system(const cpp::execution_policy<Host> &,
                                                             const execution_policy<Device> &to) {
    return cross_system<Device, true>(to);
}

template <class Device, class Host>
__host__ __device__ cross_system<Device, false> select_system(const execution_policy<Device> &from,
                                                              const cpp::execution_policy<Host> &) {
    return cross_system<Device, false>(from);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
