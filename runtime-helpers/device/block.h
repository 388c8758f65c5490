/* What the block form of a kernel runs on. docs/contributing/block-form.md describes that form.
 *
 * By default one work-item, or one call in C, runs all the threads of a block, one after another.
 * With CTO_THREAD_PER_ITEM the same kernel text runs with a work-item for each thread: a thread
 * loop then has one round, a kept value one slot, and cto_meet is a barrier.
 */
#ifndef CUTOVER_DEVICE_BLOCK_H
#define CUTOVER_DEVICE_BLOCK_H

#include "device/base.h"

/* A multiple of 32, and at least the block's size. */
#ifndef CTO_MAX_THREADS
#define CTO_MAX_THREADS 1024
#endif

#ifdef __OPENCL_C_VERSION__
typedef struct cto_index {
    uint x, y, z;
} cto_index;

#define CTO_BLOCK_DIM {cto_block_size.x, cto_block_size.y, cto_block_size.z}
#define CTO_BLOCK_IDX {get_group_id(0), get_group_id(1), get_group_id(2)}
#define CTO_GRID_DIM {get_num_groups(0), get_num_groups(1), get_num_groups(2)}
#else
#include "device/c/entry.h"
#endif

CTO_FUNCTION int cto_threads_of(cto_index size) { return (int)(size.x * size.y * size.z); }

CTO_FUNCTION uint cto_existing_lanes(int thread, cto_index size) {
    int count = cto_threads_of(size) - (thread & -32);
    return count >= 32 ? 0xffffffff : (1u << count) - 1;
}

/* A loop over the block's threads. The form BELOW takes only those with threadIdx.x below `end`,
 * and the form FLAT has no threadIdx. */
#define CTO_FOR_EACH_THREAD CTO_FOR_EACH_THREAD_BELOW(blockDim.x)

#ifdef CTO_THREAD_PER_ITEM

#define CTO_SLOTS 1

CTO_FUNCTION int cto_own_thread(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
           get_local_id(0);
}

#define CTO_FOR_EACH_THREAD_BELOW(end)                                                  \
    for (int cto_slot = 0, cto_thread = cto_own_thread(); cto_slot < 1; cto_slot = 1)   \
        for (cto_index threadIdx = {get_local_id(0), get_local_id(1), get_local_id(2)}; \
             cto_slot < 1 && (long)threadIdx.x < (end); cto_slot++)

#define CTO_FOR_EACH_THREAD_FLAT CTO_FOR_EACH_THREAD

#define cto_meet() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

CTO_FUNCTION void cto_clear_lanes(__local void *lanes, int bytes, cto_index size) {
    int count = cto_threads_of(size);
    for (int word = cto_own_thread(); word < ((count + 31) & -32) * bytes / 4; word += count)
        ((__local uint *)lanes)[word] = 0;
    cto_meet();
}

CTO_FUNCTION void cto_find_running(const int *waits, __local uint *masks, cto_index size) {
    int thread = cto_own_thread();
    if (thread % 32 == 0)
        masks[thread / 32] = 0;
    cto_meet();
    if (!waits[0])
        atomic_or(&masks[thread / 32], 1u << thread % 32);
    cto_meet();
}

CTO_FUNCTION bool cto_any_running(const int *waits, __local uint *flag, cto_index size) {
    if (cto_own_thread() == 0)
        *flag = 0;
    cto_meet();
    if (!waits[0])
        *flag = 1;
    cto_meet();
    bool is_any = *flag;
    cto_meet();
    return is_any;
}

#else

/* Arrays of exactly 4 KB would all compete for the same sets of the cache. */
#define CTO_SLOTS (CTO_MAX_THREADS + 16)
#define cto_slot cto_thread

/* No thread's round depends on another's, but for atomics, which no compiler vectorises. */
#if defined(__GNUC__) && !defined(__clang__)
#define CTO_INDEPENDENT _Pragma("GCC ivdep")
#elif defined(CTO_MANY_LOOPS)
/* The runtime defines that for a kernel that would otherwise take too long to build. */
#define CTO_INDEPENDENT _Pragma("clang loop vectorize(disable) interleave(disable) unroll(disable)")
#else
#define CTO_INDEPENDENT
#endif

#ifdef CTO_MANY_LOOPS
/* One loop, and one that has a single round and that the compiler drops at once. */
#define CTO_FOR_EACH_THREAD_BELOW(end)                                             \
    CTO_FOR_EACH_THREAD_FLAT                                                       \
    for (cto_index threadIdx = cto_index_of(cto_thread, blockDim), cto_once = {1}; \
         cto_once.x && (long)threadIdx.x < (end); cto_once.x = 0)

CTO_FUNCTION cto_index cto_index_of(uint thread, cto_index size) {
    return (cto_index){thread % size.x, thread / size.x % size.y, thread / size.x / size.y};
}
#else
/* The inner loop counts with signed integers, which cannot wrap, so that it can be vectorised. */
#define CTO_FOR_EACH_THREAD_BELOW(end)                                             \
    for (cto_index threadIdx = {0, 0, 0}; threadIdx.z < blockDim.z; threadIdx.z++) \
        for (threadIdx.y = 0; threadIdx.y < blockDim.y; threadIdx.y++)             \
            CTO_INDEPENDENT                                                        \
    for (int cto_x = 0, cto_end = cto_row_length(end, blockDim),                   \
             cto_thread = cto_row_start(threadIdx, blockDim);                      \
         threadIdx.x = (uint)cto_x, (void)cto_thread, cto_x < cto_end; cto_x++, cto_thread++)
#endif

#define CTO_FOR_EACH_THREAD_FLAT \
    CTO_INDEPENDENT              \
    for (int cto_thread = 0, cto_end = cto_threads_of(blockDim); cto_thread < cto_end; cto_thread++)

CTO_FUNCTION int cto_row_length(long end, cto_index size) {
    return end >= size.x ? (int)size.x : end > 0 ? (int)end : 0;
}

CTO_FUNCTION int cto_row_start(cto_index thread, cto_index size) {
    return (int)((thread.z * size.y + thread.y) * size.x);
}

#define cto_meet() ((void)0)

CTO_FUNCTION void cto_clear_lanes(CTO_SHARED void *lanes, int bytes, cto_index size) {
    for (int i = 0; i < ((cto_threads_of(size) + 31) & -32) * bytes; i++)
        ((CTO_SHARED char *)lanes)[i] = 0;
}

CTO_FUNCTION void cto_find_running(const int *waits, CTO_SHARED uint *masks, cto_index size) {
    for (int first = 0; first < cto_threads_of(size); first += 32) {
        uint mask = 0;
        for (int lane = 0; lane < 32; lane++)
            mask |= (uint)!waits[first + lane] << lane;
        masks[first / 32] = mask & cto_existing_lanes(first, size);
    }
}

#ifdef __OPENCL_C_VERSION__
#define cto_any_running(waits, flag, size) cto_any_running(waits, size)
#endif

CTO_FUNCTION bool(cto_any_running)(const int *waits, cto_index size) {
    for (int thread = 0; thread < cto_threads_of(size); thread++)
        if (!waits[thread])
            return true;
    return false;
}

#endif

/* Threads that run in turns. A stop's two low bits are its kind, the next is set in a loop that
 * only waits, and the rest grows through the program. A thread that has exited counts as being at
 * the barrier. */
enum { CTO_STOP_YIELD, CTO_STOP_CONVERGE, CTO_STOP_WARP, CTO_STOP_BARRIER, CTO_STOP_EXIT = -1 };
enum { CTO_STOP_IDLE = 4 };

CTO_FUNCTION int cto_stop_kind(int stop) { return stop & 3; }

/* CTO_STOP_EXIT if all threads have exited, else CTO_STOP_BARRIER if all are at a barrier. */
CTO_FUNCTION int cto_block_stop(const CTO_SHARED int *stops, cto_index size) {
    int common = CTO_STOP_EXIT;
    for (int thread = 0; thread < cto_threads_of(size); thread++)
        common &= stops[thread];
    return common == CTO_STOP_EXIT ? common : cto_stop_kind(common);
}

/* The lanes that wait for the same lanes as `thread`, or, with no mask, at the same stop. */
CTO_FUNCTION uint cto_arrived_lanes(const CTO_SHARED int *stops, const CTO_SHARED uint *masks,
                                    int thread, cto_index size) {
    const bool has_mask = cto_stop_kind(stops[thread]) == CTO_STOP_WARP;
    uint lanes = 0;
    for (int other = thread & -32; other <= (thread | 31) && other < cto_threads_of(size); other++)
        if (has_mask ? cto_stop_kind(stops[other]) == CTO_STOP_WARP && masks[other] == masks[thread]
                     : stops[other] == stops[thread])
            lanes |= 1u << other % 32;
    return lanes;
}

/* At a stop with no mask, lanes that are ahead let the others catch up, so a warp comes together
 * again after a branch. They do not wait for a lane that may be waiting for them. */
CTO_FUNCTION bool cto_has_caught_up(const CTO_SHARED int *stops, const CTO_SHARED uint *masks,
                                    int thread, cto_index size) {
    bool is_behind = false;
    for (int other = thread & -32; other <= (thread | 31) && other < cto_threads_of(size);
         other++) {
        const int kind = cto_stop_kind(stops[other]);
        if (stops[other] >= stops[thread])
            continue;
        if (kind == CTO_STOP_YIELD)
            return true;
        is_behind |= kind == CTO_STOP_CONVERGE ||
                     (kind == CTO_STOP_WARP && !(masks[other] >> thread % 32 & 1));
    }
    return !is_behind;
}

CTO_FUNCTION bool cto_may_resume(const CTO_SHARED int *stops, const CTO_SHARED uint *masks,
                                 int block_stop, int thread, cto_index size) {
    const int stop = stops[thread], kind = cto_stop_kind(stop);
    if (kind == CTO_STOP_BARRIER)
        return stop != CTO_STOP_EXIT && block_stop == CTO_STOP_BARRIER;
    if (kind != CTO_STOP_WARP)
        return kind == CTO_STOP_YIELD || cto_has_caught_up(stops, masks, thread, size);
    for (int other = thread & -32; other <= (thread | 31) && other < cto_threads_of(size);
         other++) {
        const int other_kind = cto_stop_kind(stops[other]);
        if (masks[thread] >> other % 32 & 1 && other_kind != CTO_STOP_BARRIER &&
            (other_kind != kind || masks[other] != masks[thread]))
            return false;
    }
    return true;
}

#endif
