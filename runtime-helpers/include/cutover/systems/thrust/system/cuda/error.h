/* The runtime's statuses as Thrust's error codes and exceptions. */
#pragma once
#pragma GCC system_header

#include <thrust/system/cuda/config.h>
#include <thrust/system/error_code.h>
#include <thrust/system/system_error.h>

THRUST_NAMESPACE_BEGIN
namespace system {

inline const error_category &cuda_category() {
    struct Category : error_category {
        const char *name() const override { return "cuda"; }
        std::string message(int status) const override {
            return std::string(cuda_cub::calls::name_of(status)) + ": " +
                   cuda_cub::calls::text_of(status);
        }
    };
    static const Category category = Category();
    return category;
}

} // namespace system

using system::cuda_category;

namespace cuda_cub {

inline void throw_on_error(calls::Status status, const char *what = "") {
    if (status == calls::Status())
        return;
    calls::forget_error();
    throw system::system_error(status, cuda_category(), what);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
