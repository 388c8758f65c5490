/* PTX's asynchronous copies, fences and hints. Only NVIDIA's devices take the hints, and elsewhere
 * a copy is done at once. A `form` is the instruction's modifiers, as a string. */
#ifndef CUTOVER_DEVICE_PTX_MEMORY_H
#define CUTOVER_DEVICE_PTX_MEMORY_H

#include "device/pipeline.h"
#include "device/threads.h"

#if CTO_PTX_LEVEL >= 80

#define cto_cp_async(form, to, from, size)                             \
    ({                                                                 \
        __asm__ volatile("cp.async." form " [%0], [%1], " #size ";"    \
                         :                                             \
                         : "r"((uint)(size_t)(to)), "l"((ulong)(from)) \
                         : "memory");                                  \
    })
#define cto_cp_async_part(form, to, from, size, source_size)                             \
    ({                                                                                   \
        __asm__ volatile("cp.async." form " [%0], [%1], " #size ", %2;"                  \
                         :                                                               \
                         : "r"((uint)(size_t)(to)), "l"((ulong)(from)), "r"(source_size) \
                         : "memory");                                                    \
    })

#else

CTO_FUNCTION void cto_copy_and_clear(CTO_SHARED char *to, const CTO_GLOBAL char *from, uint size,
                                     uint source_size) {
    if (source_size >= size)
        __builtin_memcpy(to, from, size);
    else
        for (uint i = 0; i < size; i++)
            to[i] = i < source_size ? from[i] : 0;
}

#define cto_cp_async(form, to, from, size) cto_copy_async(to, from, size)
#define cto_cp_async_part(form, to, from, size, source_size)                                     \
    cto_copy_and_clear((CTO_SHARED char *)(size_t)(to), (const CTO_GLOBAL char *)(size_t)(from), \
                       size, source_size)

#endif

#if CTO_PTX_LEVEL >= 70
#define cto_fence_acq_rel(scope) ({ __asm__ volatile("fence.acq_rel." #scope ";" : : : "memory"); })
#else
#define cto_fence_acq_rel(scope) cto_fence_system()
#endif

#ifdef CTO_NVIDIA
#define cto_hint(instruction) ({ __asm__ volatile(instruction : : : "memory"); })
#define cto_prefetch(form, address) \
    ({ __asm__ volatile("prefetch." form " [%0];" : : "l"((ulong)(address))); })
#define cto_hint_with(instruction, constant) \
    ({ __asm__ volatile(instruction " %0;" : : "n"(constant) : "memory"); })
#define cto_cache_policy(form, fraction)                       \
    ({                                                         \
        ulong cto_policy;                                      \
        __asm__("createpolicy.fractional." form ".b64 %0, %1;" \
                : "=l"(cto_policy)                             \
                : "f"(fraction));                              \
        cto_policy;                                            \
    })
#define cto_keep_order() cto_hint("")
#else
#define cto_hint(instruction) ((void)0)
#define cto_hint_with(instruction, constant) ((void)0)
#define cto_cache_policy(form, fraction) 0ul
#define cto_prefetch(form, address) ((void)(address))
#define cto_keep_order() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

#endif
