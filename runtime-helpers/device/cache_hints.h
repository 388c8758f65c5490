/* Loads and stores of global memory with a hint to the cache:
 *
 *   cto_ldcs(Type, address)    cto_stcs(Type, address, value)
 *
 * and likewise ldg, ldca, ldcg, ldlu, ldcv, stwb, stcg and stwt. Only NVIDIA's devices take the
 * hints. Elsewhere, those that threads use to see each other's writes are volatile, and the rest
 * are plain.
 */
#ifndef CUTOVER_DEVICE_CACHE_HINTS_H
#define CUTOVER_DEVICE_CACHE_HINTS_H

#include "device/base.h"

#ifdef CTO_NVIDIA

/* A value of any type, as the registers that one instruction moves. */
#define CTO_REGISTERS(Type) \
    union {                 \
        Type value;         \
        ushort h;           \
        uint r;             \
        uint r2[2];         \
        uint r4[4];         \
    }
#define CTO_FITS(Type, bytes) (sizeof(Type) == (bytes) && __alignof__(Type) == (bytes))

#define CTO_HINTED_LOAD(hint, order, qualifier, Type, address)                             \
    ({                                                                                     \
        const __global Type *cto_from = (address);                                         \
        CTO_REGISTERS(Type) cto_got;                                                       \
        if (CTO_FITS(Type, 16))                                                            \
            __asm__ order("ld.global." hint ".v4.b32 {%0, %1, %2, %3}, [%4];"              \
                          : "=r"(cto_got.r4[0]), "=r"(cto_got.r4[1]), "=r"(cto_got.r4[2]), \
                            "=r"(cto_got.r4[3])                                            \
                          : "l"((ulong)cto_from));                                         \
        else if (CTO_FITS(Type, 8))                                                        \
            __asm__ order("ld.global." hint ".v2.b32 {%0, %1}, [%2];"                      \
                          : "=r"(cto_got.r2[0]), "=r"(cto_got.r2[1])                       \
                          : "l"((ulong)cto_from));                                         \
        else if (CTO_FITS(Type, 4))                                                        \
            __asm__ order("ld.global." hint ".b32 %0, [%1];"                               \
                          : "=r"(cto_got.r)                                                \
                          : "l"((ulong)cto_from));                                         \
        else if (CTO_FITS(Type, 2))                                                        \
            __asm__ order("ld.global." hint ".b16 %0, [%1];"                               \
                          : "=h"(cto_got.h)                                                \
                          : "l"((ulong)cto_from));                                         \
        else                                                                               \
            cto_got.value = *(const qualifier __global Type *)cto_from;                    \
        cto_got.value;                                                                     \
    })

#define CTO_HINTED_STORE(hint, qualifier, Type, address, stored)                           \
    ({                                                                                     \
        __global Type *cto_to = (address);                                                 \
        CTO_REGISTERS(Type) cto_put;                                                       \
        cto_put.value = (stored);                                                          \
        if (CTO_FITS(Type, 16))                                                            \
            __asm__ volatile("st.global." hint ".v4.b32 [%0], {%1, %2, %3, %4};"           \
                             :                                                             \
                             : "l"((ulong)cto_to), "r"(cto_put.r4[0]), "r"(cto_put.r4[1]), \
                               "r"(cto_put.r4[2]), "r"(cto_put.r4[3])                      \
                             : "memory");                                                  \
        else if (CTO_FITS(Type, 8))                                                        \
            __asm__ volatile("st.global." hint ".v2.b32 [%0], {%1, %2};"                   \
                             :                                                             \
                             : "l"((ulong)cto_to), "r"(cto_put.r2[0]), "r"(cto_put.r2[1])  \
                             : "memory");                                                  \
        else if (CTO_FITS(Type, 4))                                                        \
            __asm__ volatile("st.global." hint ".b32 [%0], %1;"                            \
                             :                                                             \
                             : "l"((ulong)cto_to), "r"(cto_put.r)                          \
                             : "memory");                                                  \
        else if (CTO_FITS(Type, 2))                                                        \
            __asm__ volatile("st.global." hint ".b16 [%0], %1;"                            \
                             :                                                             \
                             : "l"((ulong)cto_to), "h"(cto_put.h)                          \
                             : "memory");                                                  \
        else                                                                               \
            *(qualifier __global Type *)cto_to = cto_put.value;                            \
        (void)0;                                                                           \
    })

#else

/* A plain access keeps the type of its address, which may alias any other. */
#define CTO_ACCESS(Type, address) (*(address))
#define CTO_ACCESSvolatile(Type, address) (*(volatile CTO_GLOBAL Type *)(address))
#define CTO_HINTED_LOAD(hint, order, qualifier, Type, address) CTO_ACCESS##qualifier(Type, address)
#define CTO_HINTED_STORE(hint, qualifier, Type, address, stored) \
    ((void)(CTO_ACCESS##qualifier(Type, address) = (stored)))

#endif

/* What __ldg reads does not change during the kernel, so that load alone may be moved freely. */
#define cto_ldg(Type, address) CTO_HINTED_LOAD("nc", , , Type, address)
#define cto_ldca(Type, address) CTO_HINTED_LOAD("ca", volatile, , Type, address)
#define cto_ldcs(Type, address) CTO_HINTED_LOAD("cs", volatile, , Type, address)
#define cto_ldlu(Type, address) CTO_HINTED_LOAD("lu", volatile, , Type, address)
#define cto_ldcg(Type, address) CTO_HINTED_LOAD("cg", volatile, volatile, Type, address)
#define cto_ldcv(Type, address) CTO_HINTED_LOAD("cv", volatile, volatile, Type, address)
#define cto_stwb(Type, address, value) CTO_HINTED_STORE("wb", , Type, address, value)
#define cto_stcs(Type, address, value) CTO_HINTED_STORE("cs", , Type, address, value)
#define cto_stcg(Type, address, value) CTO_HINTED_STORE("cg", volatile, Type, address, value)
#define cto_stwt(Type, address, value) CTO_HINTED_STORE("wt", volatile, Type, address, value)

#endif
