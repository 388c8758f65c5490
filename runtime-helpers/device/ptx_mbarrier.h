/* PTX's mbarrier, and the bulk copies that report to one. `form` is the instruction, as a string.
 *
 * Outside NVIDIA a copy is done at once, and a barrier's 64 bits hold, from the top: the parity of
 * its phase, and three counts: the arrivals that a phase expects, the bytes that this one still
 * awaits, and the arrivals that it still awaits.
 */
#ifndef CUTOVER_DEVICE_PTX_MBARRIER_H
#define CUTOVER_DEVICE_PTX_MBARRIER_H

#include "device/base.h"

#ifdef CTO_NVIDIA

#define CTO_ADDRESS(pointer) "r"((uint)(size_t)(pointer))

#define cto_mbarrier_init(barrier, count)                     \
    ({                                                        \
        __asm__ volatile("mbarrier.init.shared.b64 [%0], %1;" \
                         :                                    \
                         : CTO_ADDRESS(barrier), "r"(count)   \
                         : "memory");                         \
    })
#define cto_mbarrier_change(form, barrier, amount, arrivals, drops, bytes)                       \
    ({                                                                                           \
        ulong cto_token = 0;                                                                     \
        __asm__ volatile(form : "+l"(cto_token) : CTO_ADDRESS(barrier), "r"(amount) : "memory"); \
        cto_token;                                                                               \
    })
#define cto_mbarrier_test(form, kind, barrier, phase, bits)                                       \
    ({                                                                                            \
        uint cto_is_over;                                                                         \
        __asm__ volatile("{ .reg .pred over; " form " over, [%1], %2; selp.u32 %0, 1, 0, over; }" \
                         : "=r"(cto_is_over)                                                      \
                         : CTO_ADDRESS(barrier), CTO_PHASE_##kind(phase)                          \
                         : "memory");                                                             \
        cto_is_over;                                                                              \
    })
#define CTO_PHASE_by_parity "r"
#define CTO_PHASE_by_token "l"

#define cto_bulk_load(to, from, size, barrier)                                                  \
    ({                                                                                          \
        __asm__ volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "   \
                         "[%0], [%1], %2, [%3];"                                                \
                         :                                                                      \
                         : CTO_ADDRESS(to), "l"((ulong)(from)), "r"(size), CTO_ADDRESS(barrier) \
                         : "memory");                                                           \
    })
#define cto_bulk_store(to, from, size)                                                 \
    ({                                                                                 \
        __asm__ volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" \
                         :                                                             \
                         : "l"((ulong)(to)), CTO_ADDRESS(from), "r"(size)              \
                         : "memory");                                                  \
    })

#else

#ifdef __OPENCL_C_VERSION__
#include "device/atomics.h"
#define cto_exchange_barrier atom_cmpxchg
#else
#include "device/c/atomics.h"
#define cto_exchange_barrier atomic_cmpxchg
#endif

enum { CTO_MBARRIER_FIELD = 21, CTO_MBARRIER_MASK = (1 << CTO_MBARRIER_FIELD) - 1 };

#define CTO_BARRIER_AT(pointer) ((volatile CTO_SHARED ulong *)(size_t)(pointer))

/* Returns the bits as they were, which serve as the phase's token. */
CTO_FUNCTION ulong cto_count_at_barrier(volatile CTO_SHARED ulong *barrier, uint arrivals,
                                        uint drops, uint bytes) {
    for (;;) {
        const ulong old = *barrier;
        const ulong expected = ((old >> 2 * CTO_MBARRIER_FIELD) - drops) & CTO_MBARRIER_MASK;
        const ulong awaited = ((old >> CTO_MBARRIER_FIELD) + bytes) & CTO_MBARRIER_MASK;
        const ulong pending = (old - arrivals) & CTO_MBARRIER_MASK;
        const ulong is_over = !pending && !awaited;
        const ulong next = (old >> 63 ^ is_over) << 63 | expected << 2 * CTO_MBARRIER_FIELD |
                           awaited << CTO_MBARRIER_FIELD | (is_over ? expected : pending);
        if (cto_exchange_barrier(barrier, old, next) == old)
            return old;
    }
}

#define cto_mbarrier_init(barrier, count) \
    ((void)(*CTO_BARRIER_AT(barrier) = (count) * (1 + (1ul << 2 * CTO_MBARRIER_FIELD))))

/* The last three are expressions of `cto_amount`. */
#define cto_mbarrier_change(form, barrier, amount, arrivals, drops, bytes)     \
    __extension__({                                                            \
        __attribute__((unused)) const uint cto_amount = (amount);              \
        cto_count_at_barrier(CTO_BARRIER_AT(barrier), arrivals, drops, bytes); \
    })
#define cto_mbarrier_test(form, kind, barrier, phase, bits) \
    ((bits) >> 63 != CTO_PHASE_##kind(phase))
#define CTO_PHASE_by_parity(phase) ((phase) & 1)
#define CTO_PHASE_by_token(phase) ((phase) >> 63)

#define cto_bulk_store(to, from, size) ((void)__builtin_memcpy(to, from, size))
#define cto_bulk_load(to, from, size, barrier) \
    (cto_bulk_store(to, from, size),           \
     (void)cto_count_at_barrier(CTO_BARRIER_AT(barrier), 0, 0, -(size)))

#endif
#endif
