/* Copies on the device, and to and from the host. Items cross as bytes, in their own type. */
#pragma once
#pragma GCC system_header

#include <memory>
#include <thrust/distance.h>
#include <thrust/system/cuda/detail/util.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Input, class Size, class Output>
Output copy_n(execution_policy<Derived> &policy, Input first, Size count, Output output) {
    if (count > 0)
        cuda_cub::execute(policy, "copy failed", [&](Queue &queue) {
            primitives::copy(queue, cuda_cub::raw(first), count, cuda_cub::raw(output));
        });
    return output + count;
}

/* Room on the host for items, which it neither builds nor destroys. */
template <class T> struct HostArray {
    const Index count;
    T *const items = std::allocator<T>().allocate(count);

    explicit HostArray(Index size) : count(size) {}
    HostArray(const HostArray &) = delete;
    ~HostArray() { std::allocator<T>().deallocate(items, count); }
};

/* Whether the iterator is over an array of T that bytes may be written to. */
template <class T, class Iterator>
using TakesBytes = std::integral_constant<bool, std::is_same<Raw<Iterator>, T *>::value &&
                                                    std::is_trivially_copyable<T>::value>;

template <class Device, class Input, class Output>
void upload(execution_policy<Device> &policy, Input first, Index count, Output output) {
    typedef ValueOf<Input> T;
    if constexpr (!is_contiguous_iterator<Input>::value) {
        const HostArray<T> host(count);
        for (Index i = 0; i < count; i++, ++first)
            ::new ((void *)(host.items + i)) T(*first);
        cuda_cub::upload(policy, host.items, count, output);
    } else {
        cuda_cub::execute(policy, "copy to the device failed", [&](Queue &queue) {
            if constexpr (TakesBytes<T, Output>::value) {
                queue.copy_bytes(cuda_cub::raw(output), cuda_cub::raw(first), count * sizeof(T));
            } else {
                T *const staged = queue.take<T>(count);
                queue.copy_bytes((void *)staged, cuda_cub::raw(first), count * sizeof(T));
                primitives::copy(queue, staged, count, cuda_cub::raw(output));
            }
            queue.wait();
        });
    }
}

template <class Device, class Input>
void download(execution_policy<Device> &policy, Input first, Index count, ValueOf<Input> *output) {
    cuda_cub::execute(policy, "copy to the host failed", [&](Queue &queue) {
        const primitives::Staged<Raw<Input>> staged(queue, cuda_cub::raw(first), count);
        queue.copy_bytes((void *)output, staged.array, count * sizeof *output);
        queue.wait();
    });
}

template <class Device, bool is_to_device, class Input, class Size, class Output>
Output copy_n(cross_system<Device, is_to_device> &systems, Input first, Size count, Output output) {
    auto &policy = const_cast<execution_policy<Device> &>(*systems.device);
    if (count <= 0)
        return output;
    if constexpr (is_to_device) {
        cuda_cub::upload(policy, first, count, output);
        return output + count;
    } else if constexpr (TakesBytes<ValueOf<Input>, Output>::value) {
        cuda_cub::download(policy, first, count, cuda_cub::raw(output));
        return output + count;
    } else {
        const HostArray<ValueOf<Input>> host(count);
        cuda_cub::download(policy, first, count, host.items);
        for (Index i = 0; i < host.count; i++, ++output)
            *output = host.items[i];
        return output;
    }
}

template <class Derived, class Input, class Output>
Output copy(execution_policy<Derived> &policy, Input first, Input last, Output output) {
    return cuda_cub::copy_n(policy, first, last - first, output);
}

template <class Device, bool is_to_device, class Input, class Output>
Output copy(cross_system<Device, is_to_device> &systems, Input first, Input last, Output output) {
    return cuda_cub::copy_n(systems, first, thrust::distance(first, last), output);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
