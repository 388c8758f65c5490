/* What may stand before __kernel. The runtime reads these from the text, and includes this file
 * before every migrated one. docs/contributing/kernel-files.md gives their meaning. */
#ifndef CUTOVER_DEVICE_MARKERS_H
#define CUTOVER_DEVICE_MARKERS_H

/* The runtime finds this hint in the PTX, and knows it by its third number. None may be zero. */
#define CTO_HINT_OF_BOUNDS 65535
#ifdef CTO_NVIDIA
#define CTO_LAUNCH_BOUNDS(threads, blocks) \
    __attribute__((work_group_size_hint(threads, (blocks) + 1, CTO_HINT_OF_BOUNDS)))
#else
#define CTO_LAUNCH_BOUNDS(threads, blocks)
#endif
#define CTO_SUITS_SUB_GROUPS
#define CTO_SYSTEM_ATOMICS(regions)
#define CTO_THREAD_BYTES(bytes)
#define CTO_UNROLLS_FAR

/* Around the address of an atomic operation that the host must see as atomic too. */
#define cto_system(address) (address)

/* A function of CUDA's or C++'s libraries. `cutover refresh` trusts its own synchronization. */
#define CTO_LIBRARY static
#define CTO_LIBRARY_OVERLOAD CTO_LIBRARY __attribute__((overloadable))

/* The runtime puts this in the place of __asm__, where the device is not NVIDIA's. */
#define CTO_PTX _Pragma("GCC error \"inline PTX needs an NVIDIA GPU\"") __asm__

/* For the frames of a recursive function. The runtime defines it where the program asks for more.
 */
#ifndef CTO_STACK_BYTES
#define CTO_STACK_BYTES 4096
#endif

#endif
