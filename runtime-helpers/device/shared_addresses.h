/* The 32-bit addresses by which PTX reaches shared memory.
 *
 * On NVIDIA they are the hardware's. Elsewhere one keeps the low 30 bits of its pointer, so sums
 * and alignments work on it, and the rest is taken from `origin`, any other pointer into the
 * block's shared memory. The top two bits are chosen so that no address near the origin wraps.
 */
#ifndef CUTOVER_DEVICE_SHARED_ADDRESSES_H
#define CUTOVER_DEVICE_SHARED_ADDRESSES_H

#include "device/base.h"

#ifdef CTO_NVIDIA

#define cto_shared_address(pointer, origin) ((uint)(size_t)(pointer))
#define cto_shared_pointer(address, origin) ((__local void *)(size_t)(uint)(address))

#else

/* GCC follows a pointer through integers, and would take the result to point into the origin. */
CTO_FUNCTION size_t cto_forget_source(size_t address) {
#ifndef __OPENCL_C_VERSION__
    __asm__("" : "+r"(address));
#endif
    return address;
}

#define cto_shared_address(pointer, origin)       \
    ((uint)cto_forget_source((size_t)(pointer)) - \
     (((uint)(size_t)(origin) - 0x10000000) & 0xc0000000))

CTO_FUNCTION CTO_SHARED void *cto_shared_pointer(uint address, const CTO_SHARED void *origin) {
    const int distance = (int)((address - (uint)(size_t)origin) << 2) >> 2;
    return (CTO_SHARED void *)cto_forget_source((size_t)origin + (size_t)distance);
}

#endif
#endif
