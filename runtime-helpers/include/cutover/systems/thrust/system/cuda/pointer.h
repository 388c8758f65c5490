/* Pointers and references that carry the system's tag. */
#pragma once
#pragma GCC system_header

#include <thrust/detail/pointer.h>
#include <thrust/detail/reference.h>
#include <thrust/system/cuda/detail/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class T> using reference = tagged_reference<T, tag>;
template <class T> using pointer = thrust::pointer<T, tag, reference<T>>;
/* Host code may read through it too. */
template <class T>
using universal_pointer = thrust::pointer<T, tag, typename std::add_lvalue_reference<T>::type>;

} // namespace cuda_cub
THRUST_NAMESPACE_END
