/* What the declarations of a migrated file use: inlining, layout checks and aliasing types. */
#ifndef CUTOVER_DEVICE_DECLARATIONS_H
#define CUTOVER_DEVICE_DECLARATIONS_H

#include "device/base.h"

#define CTO_FORCE_INLINE static inline __attribute__((always_inline))

/* The host has its own definition of these structs, with this layout. Change both together. */
#define CTO_ASSERT_SIZE(type, size, alignment)                                 \
    _Static_assert(sizeof(type) == (size) && __alignof__(type) == (alignment), \
                   #type " must have the size and alignment that it has on the host")
#define CTO_ASSERT_OFFSET(type, field, offset)                  \
    _Static_assert(__builtin_offsetof(type, field) == (offset), \
                   #type "." #field " must lie where it does on the host")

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
#endif

#endif
