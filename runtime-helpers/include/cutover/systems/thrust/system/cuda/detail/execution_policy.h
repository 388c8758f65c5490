/* The system's tag, and its policies: which stream a call uses, and whether it waits for it. */
#pragma once
#pragma GCC system_header

#include <thrust/detail/allocator_aware_execution_policy.h>
#include <thrust/detail/execution_policy.h>
#include <thrust/iterator/detail/any_system_tag.h>
#include <thrust/system/cuda/config.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

struct tag;
template <class Derived> struct execution_policy;
template <> struct execution_policy<tag> : thrust::execution_policy<tag> {};
struct tag : execution_policy<tag> {};

/* Thrust takes a policy that converts to a tag for one of that system. */
template <class Derived> struct execution_policy : thrust::execution_policy<Derived> {
    typedef tag tag_type;
    operator tag() const { return {}; }
};

template <class Derived> struct execute_on_stream_base : execution_policy<Derived> {
    calls::Stream chosen_stream = nullptr;

    Derived on(calls::Stream stream) const {
        Derived policy = static_cast<const Derived &>(*this);
        policy.chosen_stream = stream;
        return policy;
    }
};
template <class Derived> struct execute_on_stream_nosync_base : execute_on_stream_base<Derived> {};

struct execute_on_stream : execute_on_stream_base<execute_on_stream> {
    execute_on_stream(calls::Stream stream = nullptr) { chosen_stream = stream; }
};
struct execute_on_stream_nosync : execute_on_stream_nosync_base<execute_on_stream_nosync> {
    execute_on_stream_nosync(calls::Stream stream = nullptr) { chosen_stream = stream; }
};

struct par_t : execution_policy<par_t>,
               thrust::detail::allocator_aware_execution_policy<execute_on_stream_base> {
    __host__ __device__ constexpr par_t() {}
    execute_on_stream on(calls::Stream stream) const { return stream; }
};
struct par_nosync_t
    : execution_policy<par_nosync_t>,
      thrust::detail::allocator_aware_execution_policy<execute_on_stream_nosync_base> {
    __host__ __device__ constexpr par_nosync_t() {}
    execute_on_stream_nosync on(calls::Stream stream) const { return stream; }
};

THRUST_INLINE_CONSTANT par_t par;
THRUST_INLINE_CONSTANT par_nosync_t par_nosync;

/* A policy of the user's may overload get_stream. */
template <class Derived> calls::Stream get_stream(const execution_policy<Derived> &) {
    return nullptr;
}
template <class Derived> calls::Stream get_stream(const execute_on_stream_base<Derived> &policy) {
    return policy.chosen_stream;
}
template <class Derived> calls::Stream stream(execution_policy<Derived> &policy) {
    return get_stream(static_cast<Derived &>(policy));
}

template <class Derived> constexpr bool waits(const execution_policy<Derived> &) {
    return !std::is_same<Derived, par_nosync_t>::value &&
           !std::is_base_of<execute_on_stream_nosync_base<Derived>, Derived>::value;
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
