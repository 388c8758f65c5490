// The PTX of compute capability 9.0: barriers in shared memory, the tensor copy engine (TMA), and
// the bookkeeping around wgmma.
//
// The driver compiles for sm_90, and refuses the instructions that need sm_90a. Those stand behind
// SM_90A, a PTX comment, until cto_retarget_to_sm_90a changes the target and uncovers them.
#ifndef CUTOVER_BLASLT_TILED_HOPPER_H
#define CUTOVER_BLASLT_TILED_HOPPER_H

#include "blaslt/opencl/tiled/ptx.h"

#define SM_90A "//sm_90a "

#define BARRIER_BYTES 8
#define TENSOR_MAP_BYTES 128

// Far longer than any tile takes. A wait this long is a fault, and must not hang the GPU.
#define WAIT_LIMIT_NANOSECONDS "4000000000"

INLINE void barrier_initialize(uint barrier, uint arrivals) {
    __asm__ volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(barrier), "r"(arrivals)
                     : "memory");
}

INLINE void barrier_arrive(uint barrier) {
    __asm__ volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(barrier) : "memory");
}

// Arrives, and keeps the phase open until copies have delivered `bytes`.
INLINE void barrier_expect(uint barrier, uint bytes) {
    __asm__ volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier),
                     "r"(bytes)
                     : "memory");
}

// Arrives once this thread's earlier calls of copy_async have delivered.
INLINE void barrier_arrive_after_copies(uint barrier) {
    __asm__ volatile("cp.async.mbarrier.arrive.noinc.shared::cta.b64 [%0];" ::"r"(barrier)
                     : "memory");
}

INLINE void wait_for_all_copies(void) { __asm__ volatile("cp.async.wait_all;" ::: "memory"); }

// Waits for the end of the phase of this parity. On a new barrier, parity 1 passes at once.
INLINE void barrier_wait(uint barrier, uint parity) {
    __asm__ volatile("{\n"
                     "  .reg .pred p;\n"
                     "  .reg .u64 start, waited;\n"
                     "  mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1;\n"
                     "  @p bra DONE;\n"
                     "  mov.u64 start, %%globaltimer;\n"
                     "AGAIN:\n"
                     "  mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1;\n"
                     "  @p bra DONE;\n"
                     "  mov.u64 waited, %%globaltimer;\n"
                     "  sub.u64 waited, waited, start;\n"
                     "  setp.lt.s64 p, waited, " WAIT_LIMIT_NANOSECONDS ";\n"
                     "  @p bra AGAIN;\n"
                     "  trap;\n"
                     "DONE:\n"
                     "}" ::"r"(barrier),
                     "r"(parity)
                     : "memory");
}

// Shows this thread's writes to shared memory to the copy engine and the tensor cores.
INLINE void publish_shared_memory(void) {
    __asm__ volatile("fence.mbarrier_init.release.cluster; fence.proxy.async.shared::cta;" ::
                         : "memory");
}

// The same for the writes of other threads that this one has waited for.
INLINE void show_to_tensor_cores(void) {
    __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

INLINE void acquire_tensor_map(ulong map) {
    __asm__ volatile(SM_90A "fence.proxy.tensormap::generic.acquire.gpu [%0], 128;\n" ::"l"(map)
                     : "memory");
}

// Copies the box that starts at (x, y, z), with zeros for what lies outside the tensor.
INLINE void copy_box(uint target, ulong map, int x, int y, int z, uint barrier) {
    __asm__ volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
                     " [%0], [%1, {%2, %3, %4}], [%5];" ::"r"(target),
                     "l"(map), "r"(x), "r"(y), "r"(z), "r"(barrier)
                     : "memory");
}

// A whole warpgroup gives up registers, or waits to get them.
#define SHRINK_REGISTERS(count) \
    __asm__ volatile(SM_90A "setmaxnreg.dec.sync.aligned.u32 %0;\n" ::"n"(count))
#define GROW_REGISTERS(count) \
    __asm__ volatile(SM_90A "setmaxnreg.inc.sync.aligned.u32 %0;\n" ::"n"(count))

INLINE void begin_products(void) {
    __asm__ volatile(SM_90A "wgmma.fence.sync.aligned;\n" ::: "memory");
}

INLINE void commit_products(void) {
    __asm__ volatile(SM_90A "wgmma.commit_group.sync.aligned;\n" ::: "memory");
}

#define WAIT_FOR_PRODUCTS(groups_left) \
    __asm__ volatile(SM_90A "wgmma.wait_group.sync.aligned " #groups_left ";\n" ::: "memory")

#endif
