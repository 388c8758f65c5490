/* The parts of libcu++ that are the C++ library under another name: cuda::std is std. Kernels can
 * use what its headers define, as they can of std itself. */
#ifndef CUTOVER_STD_H
#define CUTOVER_STD_H

/* The version of CUB and libcu++ that CUDA 13.0 has. */
#define CTO_CCCL_VERSION 3000001
#define CTO_CCCL_MAJOR_VERSION 3
#define CTO_CCCL_MINOR_VERSION 0
#define CTO_CCCL_PATCH_VERSION 1

#ifdef __cplusplus
#include <cutover/qualifiers.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

namespace cuda {

namespace std {
using namespace ::std;
}

enum thread_scope {
    thread_scope_system,
    thread_scope_device,
    thread_scope_block,
    thread_scope_thread = 10
};

/* As with std::plus, void stands for whatever type the operands have. */
#define CTO_CHOOSING_FUNCTOR(name, choice)                                                      \
    template <class T = void> struct name {                                                     \
        CTO_HOST_DEVICE constexpr T operator()(const T &a, const T &b) const { return choice; } \
    };                                                                                          \
    template <> struct name<void> {                                                             \
        template <class A, class B>                                                             \
        CTO_HOST_DEVICE constexpr typename ::std::common_type<A, B>::type                       \
        operator()(const A &a, const B &b) const {                                              \
            return choice;                                                                      \
        }                                                                                       \
    };
CTO_CHOOSING_FUNCTOR(minimum, (a < b ? a : b))
CTO_CHOOSING_FUNCTOR(maximum, (a < b ? b : a))
#undef CTO_CHOOSING_FUNCTOR

/* Lets host code know the result of a __device__ lambda. */
template <class Result, class Function> struct function_with_result {
    mutable Function function;

    template <class... Arguments>
    CTO_HOST_DEVICE Result operator()(Arguments &&...arguments) const {
        return function(static_cast<Arguments &&>(arguments)...);
    }
};
template <class Result, class Function>
CTO_HOST_DEVICE function_with_result<Result, Function> proclaim_return_type(Function function) {
    return {function};
}

} // namespace cuda
#endif

#endif
