// Just enough CUDA for a C++ compiler to run the generated programs, sharing nothing with Cutover.
// Each thread is a coroutine that runs until it meets a barrier or a warp operation.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include <functional>
#include <vector>

#define __global__
#define __device__
#define __constant__
#define __shared__ static
#define LAUNCH(kernel, ...) simulate(BLOCKS, THREADS, [&] { kernel(__VA_ARGS__); })

static struct {
    unsigned x;
} threadIdx, blockIdx;

struct Thread {
    enum { READY, AT_BARRIER, AT_WARP, DONE } state = READY;
    ucontext_t context;
    unsigned mask;
    long long offered, received[32];
    char stack[1 << 16];
};

static std::vector<Thread> threads;
static ucontext_t scheduler;
static std::function<void()> body;

static Thread &suspend(decltype(Thread::state) state) {
    Thread &self = threads[threadIdx.x];
    self.state = state;
    swapcontext(&self.context, &scheduler);
    return self;
}

static const long long *meet(unsigned mask, long long value) {
    threads[threadIdx.x].mask = mask;
    threads[threadIdx.x].offered = value;
    return suspend(Thread::AT_WARP).received;
}

inline void __syncthreads() { suspend(Thread::AT_BARRIER); }
inline int __syncthreads_or(int vote) {
    threads[threadIdx.x].offered = vote;
    __syncthreads();
    bool any = false;
    for (const Thread &thread : threads)
        any |= thread.state != Thread::DONE && thread.offered;
    __syncthreads();
    return any;
}

inline void atomicAdd(unsigned *total, unsigned value) { *total += value; }
inline void __syncwarp(unsigned mask) { meet(mask, 0); }
inline int __ffs(unsigned bits) { return __builtin_ffs(bits); }
template <class T> T __shfl_sync(unsigned mask, T value, int lane) {
    return meet(mask, value)[lane];
}

template <class T> T __shfl_xor_sync(unsigned mask, T value, int bits, int) {
    return __shfl_sync(mask, value, threadIdx.x % 32 ^ bits);
}
template <class T> T __shfl_up_sync(unsigned mask, T value, unsigned step, int width) {
    unsigned lane = threadIdx.x % 32;
    return __shfl_sync(mask, value, lane % width >= step ? lane - step : lane);
}
template <class T> T __shfl_down_sync(unsigned mask, T value, unsigned step, int width) {
    unsigned lane = threadIdx.x % 32;
    return __shfl_sync(mask, value, lane % width + step < width ? lane + step : lane);
}

inline unsigned __ballot_sync(unsigned mask, int vote) {
    const long long *votes = meet(mask, vote);
    unsigned ballot = 0;
    for (int lane = 0; lane < 32; lane++)
        ballot |= unsigned(mask >> lane & 1 && votes[lane]) << lane;
    return ballot;
}

inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) == mask; }

static bool release_lanes(Thread *warp, unsigned mask) {
    for (int lane = 0; lane < 32; lane++)
        if (mask >> lane & 1 && (warp[lane].state != Thread::AT_WARP || warp[lane].mask != mask))
            return false;
    for (int lane = 0; lane < 32; lane++) {
        if (!(mask >> lane & 1))
            continue;
        for (int other = 0; other < 32; other++)
            warp[lane].received[other] = warp[other].offered;
        warp[lane].state = Thread::READY;
    }
    return true;
}

// Returns whether any thread can go on.
static bool release() {
    bool has_moved = false, waits_for_warp = false;
    for (size_t i = 0; i < threads.size(); i++) {
        waits_for_warp |= threads[i].state == Thread::AT_WARP;
        if (threads[i].state == Thread::AT_WARP)
            has_moved |= release_lanes(&threads[i / 32 * 32], threads[i].mask);
    }
    if (waits_for_warp && !has_moved) {
        fprintf(stderr, "the generated kernel deadlocks\n");
        exit(1);
    }
    for (Thread &thread : threads)
        if (!waits_for_warp && thread.state == Thread::AT_BARRIER) {
            thread.state = Thread::READY;
            has_moved = true;
        }
    return has_moved;
}

static void simulate(unsigned blocks, unsigned size, std::function<void()> kernel) {
    body = kernel;
    threads.resize(size);
    for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++) {
        for (Thread &thread : threads) {
            thread.state = Thread::READY;
            getcontext(&thread.context);
            thread.context.uc_stack = {thread.stack, 0, sizeof thread.stack};
            makecontext(&thread.context, [] { body(), suspend(Thread::DONE); }, 0);
        }
        do {
            for (threadIdx.x = 0; threadIdx.x < size; threadIdx.x++)
                if (threads[threadIdx.x].state == Thread::READY)
                    swapcontext(&scheduler, &threads[threadIdx.x].context);
        } while (release());
    }
}

enum { cudaMemcpyDeviceToHost };
template <class T> void cudaMalloc(T **pointer, size_t size) { *pointer = (T *)malloc(size); }
inline void cudaFree(void *pointer) { free(pointer); }
inline int cudaGetLastError() { return 0; }
inline int cudaMemcpy(void *to, const void *from, size_t size, int) {
    return !memcpy(to, from, size);
}
