/* What clang reads before a kernel file. It has the runtime's headers as a device without warps
 * sees them. Where those would lose the meaning of an operation, its macro is defined anew, as a
 * declaration or as the name of its Intrinsic rule. */
#pragma clang system_header

/* A driver defines this, and clang does not. */
#define __OPENCL_VERSION__ 120

#define __kernel __kernel __attribute__((annotate("__kernel")))
#define kernel __kernel
#define __constant __constant const
#define constant __constant

enum { CTO_STACK_BYTES = 4096, __cto_system };
#define CTO_STACK_BYTES CTO_STACK_BYTES

#include "device/atomics.h"
#include "device/barrier.h"
#include "device/cache_hints.h"
#include "device/conversions.h"
#include "device/declarations.h"
#include "device/float16.h"
#include "device/grid.h"
#include "device/markers.h"
#include "device/matrix_moves.h"
#include "device/mma.h"
#include "device/named_barriers.h"
#include "device/pointers.h"
#include "device/ptx_mbarrier.h"
#include "device/ptx_memory.h"
#include "device/wide_loads.h"

/* `words` fill in the rule's @1 and @2, with a bar between them. */
ulong __cto_rule(__constant char *name, __constant char *words, ...);
#define CTO_READ(Type, ...) (*(Type *)__cto_rule(__VA_ARGS__))
#define CTO_DO(...) ((void)__cto_rule(__VA_ARGS__))
#define CTO_ALL_LANES 0xffffffffu

/* Markers */

#undef CTO_LAUNCH_BOUNDS
#undef CTO_LIBRARY
#undef cto_system
#define CTO_TEXT(word) #word
#define CTO_LAUNCH_BOUNDS(threads, blocks) __attribute__((annotate("threads " CTO_TEXT(threads))))
#define CTO_LIBRARY static __attribute__((annotate("library")))
#define cto_system(address) (__cto_system, (address))

/* Pointers lose their spaces, so a tag is no more than a cast. */

#undef CTO_NO_ADDRESS
#define CTO_NO_ADDRESS 0
#define cto_tag(pointer) ((ulong)(pointer))
#define cto_to_local cto_tag
#define cto_to_private cto_tag
#define cto_to_constant cto_tag

#undef cto_shared_address
#define cto_shared_address(pointer, origin) \
    CTO_READ(uint, "ptx:shared_address", "", pointer, origin)
#define cto_shared_pointer(address, origin) \
    CTO_READ(__local void *, "ptx:shared_pointer", "", (uint)(address), origin)

/* Warps */

#undef cto_syncwarp
#undef cto_elect_sync
#undef cto_activemask
#undef cto_ballot_sync
#undef cto_any_sync
#undef cto_all_sync
#undef cto_match_any_sync
#undef cto_shfl_sync
#undef cto_shfl_up_sync
#undef cto_shfl_down_sync
#undef cto_shfl_xor_sync
#undef cto_raw_shfl_idx
#undef cto_raw_shfl_up
#undef cto_raw_shfl_down
#undef cto_raw_shfl_bfly
#undef cto_reduce_add_sync
#undef cto_reduce_min_sync
#undef cto_reduce_max_sync
#undef cto_reduce_and_sync
#undef cto_reduce_or_sync
#undef cto_reduce_xor_sync
#undef cto_movmatrix

#define CTO_DECLARE __attribute__((overloadable))
#define CTO_DECLARE_SHUFFLES(Type)                            \
    CTO_DECLARE Type cto_shfl_sync(uint, Type, int, int);     \
    CTO_DECLARE Type cto_shfl_xor_sync(uint, Type, int, int); \
    CTO_DECLARE Type cto_shfl_up_sync(uint, Type, uint, int); \
    CTO_DECLARE Type cto_shfl_down_sync(uint, Type, uint, int);
CTO_DECLARE_SHUFFLES(int)
CTO_DECLARE_SHUFFLES(uint)
CTO_DECLARE_SHUFFLES(long)
CTO_DECLARE_SHUFFLES(ulong)
CTO_DECLARE_SHUFFLES(float)
CTO_DECLARE_SHUFFLES(double)
CTO_DECLARE uint cto_match_any_sync(uint, int), cto_match_any_sync(uint, uint),
    cto_match_any_sync(uint, long), cto_match_any_sync(uint, ulong);
CTO_DECLARE int cto_reduce_add_sync(uint, int), cto_reduce_min_sync(uint, int),
    cto_reduce_max_sync(uint, int);
CTO_DECLARE uint cto_reduce_add_sync(uint, uint), cto_reduce_min_sync(uint, uint),
    cto_reduce_max_sync(uint, uint);
uint cto_reduce_and_sync(uint, uint), cto_reduce_or_sync(uint, uint),
    cto_reduce_xor_sync(uint, uint);
uint cto_raw_shfl_idx(uint, uint, uint, uint), cto_raw_shfl_up(uint, uint, uint, uint),
    cto_raw_shfl_down(uint, uint, uint, uint), cto_raw_shfl_bfly(uint, uint, uint, uint);
uint cto_activemask(void), cto_elect_sync(uint), cto_ballot_sync(uint, int), cto_movmatrix(uint);
int cto_any_sync(uint, int), cto_all_sync(uint, int);
void cto_syncwarp(uint);
long cto_clock(void);

#undef cto_mma
#undef cto_mma_sync
#define cto_mma(format, operands, sums) \
    CTO_READ(__typeof__(sums), "cto_mma_" #format, "", CTO_ALL_LANES, operands, sums)
#define cto_mma_sync(form, Sums, words, factors, sums) \
    CTO_READ(__typeof__(sums), "ptx:mma", form, CTO_ALL_LANES, factors, sums)

/* Barriers */

#undef cto_is_cooperative
#define cto_is_cooperative(grid) CTO_READ(bool, "cto_is_cooperative", "")

#undef cto_named_barrier
#undef cto_round_goes_on
#define cto_named_barrier(action, name, threads) \
    CTO_READ(uint, "ptx:named_barrier." #action, "", CTO_ALL_LANES, (uint)(name), (uint)(threads))
#define cto_round_goes_on(ticket, barrier) \
    CTO_READ(bool, "ptx:named_barrier.holds", "", ticket, barrier)
#define cto_clear_named_barriers(barriers) CTO_DO("ptx:named_barrier.clear", "")

#undef cto_barrier_is_native
#define cto_barrier_is_native(address) false
#define cto_barrier_init(address, expected) ((void)0)
#define cto_barrier_arrive(address, count) 0ul
#define cto_barrier_drop(address) ((void)0)
#define cto_barrier_await_copies(address) ((void)0)
#define cto_barrier_has_passed(address, token) true
#define cto_barrier_has_left(address, parity) true

#undef cto_mbarrier_init
#undef cto_mbarrier_change
#undef cto_mbarrier_test
#define cto_mbarrier_init(barrier, count) CTO_DO("ptx:mbarrier.start", "", barrier, (uint)(count))
#define cto_mbarrier_change(form, barrier, amount, ...) \
    CTO_READ(ulong, "ptx:mbarrier.change", form "|" #__VA_ARGS__, barrier, (uint)(amount))
#define cto_mbarrier_test(form, kind, barrier, phase, bits) \
    CTO_READ(uint, "ptx:mbarrier.test", "test_wait|" #kind, barrier, phase, bits)

/* Memory */

#undef cto_cp_async_part
#undef cto_bulk_load
#undef cto_bulk_store
#undef cto_keep_order
#define cto_cp_async_part(form, to, from, size, source_size) \
    CTO_DO("ptx:copy.part", form "|" CTO_TEXT(size), to, from, (uint)(source_size))
#define cto_bulk_load(to, from, size, barrier) \
    CTO_DO("ptx:copy.bulk_load", "", to, from, (uint)(size), barrier)
#define cto_bulk_store(to, from, size) CTO_DO("ptx:copy.bulk_store", "", to, from, (uint)(size))
#define cto_keep_order() CTO_DO("ptx:empty", "")

#undef CTO_HINTED_LOAD
#undef CTO_HINTED_STORE
#undef cto_ldg
#define CTO_HINTED_LOAD(hint, order, qualifier, Type, address) \
    CTO_READ(Type, "__ld" hint, "", address)
#define CTO_HINTED_STORE(hint, qualifier, Type, address, stored) \
    CTO_DO("__st" hint, "", address, stored)
#define cto_ldg(Type, address) CTO_READ(Type, "__ldg", "", address)

#include "builtins.h"
