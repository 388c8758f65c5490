/* Thrust picks kernels by whether a type is trivial, so the migrator and the host compiler must get
 * the same answers. Its branches for gcc misread a version like 12.2; clang's suit both. */
/* It has no guard, since the search path may have this folder twice. */
#pragma GCC system_header

#include <thrust/detail/config.h>

#pragma push_macro("THRUST_HOST_COMPILER")
#undef THRUST_HOST_COMPILER
#define THRUST_HOST_COMPILER THRUST_HOST_COMPILER_CLANG
#include_next <thrust/detail/type_traits.h>
#pragma pop_macro("THRUST_HOST_COMPILER")
