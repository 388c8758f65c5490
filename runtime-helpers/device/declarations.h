/* What the declarations of a migrated file use: inlining, layout checks and aliasing types. */
#ifndef CUTOVER_DEVICE_DECLARATIONS_H
#define CUTOVER_DEVICE_DECLARATIONS_H

#include "device/base.h"
#if defined(CTO_INTEL) && defined(CTO_CPU)
#include "device/intel_cpu.h"
#endif

#define CTO_FORCE_INLINE static inline __attribute__((always_inline))

/* The host has its own definition of these structs, with this layout. Change both together. */
#define CTO_ASSERT_SIZE(type, size, alignment)                                 \
    _Static_assert(sizeof(type) == (size) && __alignof__(type) == (alignment), \
                   #type " must have the size and alignment that it has on the host")
#define CTO_ASSERT_OFFSET(type, field, offset)                  \
    _Static_assert(__builtin_offsetof(type, field) == (offset), \
                   #type "." #field " must lie where it does on the host")

/* A line of generated/NAME.checks.clh, which the host reads too. NVIDIA's compiler compares reals
 * only under __builtin_constant_p. */
#define CTO_ASSERT_SAME(name, value, in_kernels, on_host)                          \
    _Static_assert(__builtin_constant_p(in_kernels) ? (in_kernels) == (value) : 0, \
                   "host code has its own " #name "; change both, and run cutover refresh")

/* OpenCL has no -fno-strict-aliasing, so the runtime builds kernels with these types. */
typedef bool __attribute__((may_alias)) cto_aliased_bool;
typedef size_t __attribute__((may_alias)) cto_aliased_size_t;
typedef short __attribute__((may_alias)) cto_aliased_short;
typedef unsigned short __attribute__((may_alias)) cto_aliased_ushort;
typedef int __attribute__((may_alias)) cto_aliased_int;
typedef unsigned __attribute__((may_alias)) cto_aliased_uint;
typedef long __attribute__((may_alias)) cto_aliased_long;
typedef unsigned long __attribute__((may_alias)) cto_aliased_ulong;
typedef float __attribute__((may_alias)) cto_aliased_float;
#ifdef CTO_HAS_DOUBLE
typedef double __attribute__((may_alias)) cto_aliased_double;
#else
/* Without fp64 a double still has its place in a struct, but nothing can compute with it. */
#define CTO_STORED_DOUBLES(name, count)                             \
    typedef struct __attribute__((may_alias, aligned(8 * count))) { \
        ulong bits[count];                                          \
    } name;
CTO_STORED_DOUBLES(cto_aliased_double, 1)
CTO_STORED_DOUBLES(cto_stored_double2, 2)
#undef CTO_STORED_DOUBLES
#define double cto_aliased_double
#define double2 cto_stored_double2
#endif

/* Where Intel's GPUs emulate fp64, pow is very slow to build and to run. C++ calls it for pow(x, 2)
 * on a float too. These products are as accurate as CUDA's pow. */
#if defined(CTO_INTEL) && !defined(CTO_CPU) && defined(CTO_HAS_DOUBLE)
CTO_OVERLOAD __attribute__((always_inline)) double cto_pow(double x, double y) {
    return y == 2 ? x * x : y == 3 ? x * x * x : pow(x, y);
}
#define CTO_OTHER_POWERS(width) \
    CTO_OVERLOAD float##width cto_pow(float##width x, float##width y) { return pow(x, y); }
CTO_OTHER_POWERS()
CTO_OTHER_POWERS(2)
CTO_OTHER_POWERS(3)
CTO_OTHER_POWERS(4)
#undef CTO_OTHER_POWERS
#define pow(x, y) cto_pow(x, y)
#endif

#endif
