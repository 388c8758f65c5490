/* cto_whole(vector) gives its argument back, and keeps the load of it in one instruction.
 *
 * Where a loaded int4 is next read as eight halves, NVIDIA's compiler makes it a load of eight
 * 16-bit numbers, which takes two instructions. It cannot see through the empty assembly. */
#ifndef CUTOVER_DEVICE_WIDE_LOADS_H
#define CUTOVER_DEVICE_WIDE_LOADS_H

#include "device/base.h"

#ifdef CTO_NVIDIA
#define CTO_DEFINE_WHOLE(type)                               \
    CTO_OVERLOAD type cto_whole(type vector) {               \
        const uint4 bits = as_uint4(vector);                 \
        uint x = bits.x, y = bits.y, z = bits.z, w = bits.w; \
        __asm__("" : "+r"(x), "+r"(y), "+r"(z), "+r"(w));    \
        return as_##type((uint4)(x, y, z, w));               \
    }
CTO_DEFINE_WHOLE(int4)
CTO_DEFINE_WHOLE(uint4)
CTO_DEFINE_WHOLE(float4)
CTO_DEFINE_WHOLE(long2)
CTO_DEFINE_WHOLE(ulong2)
CTO_DEFINE_WHOLE(double2)
#undef CTO_DEFINE_WHOLE
#else
#define cto_whole(vector) (vector)
#endif

#endif
