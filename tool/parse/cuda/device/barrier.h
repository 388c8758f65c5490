// cuda::barrier for the threads of a block, and the copies that complete at one.
//
// In NVIDIA's shared memory, a barrier with no completion step is the hardware's own, and aligned
// copies to shared memory run beside the thread. Any other is two counters, its waiters poll, and a
// copy is done by the time that the call returns.
#pragma once

#include <device/copies.h>

// The hardware's barriers: see runtime-helpers/device/barrier.h. The C target has these bodies.
CTO_DEVICE_INLINE bool cto_barrier_is_native(const void *) { return false; }
CTO_DEVICE_INLINE void cto_barrier_init(void *, unsigned int) {}
CTO_DEVICE_INLINE unsigned long long cto_barrier_arrive(void *, unsigned int) { return 0; }
CTO_DEVICE_INLINE void cto_barrier_drop(void *) {}
CTO_DEVICE_INLINE void cto_barrier_await_copies(void *) {}
CTO_DEVICE_INLINE bool cto_barrier_has_passed(const void *, unsigned long long) { return true; }
CTO_DEVICE_INLINE bool cto_barrier_has_left(const void *, unsigned int) { return true; }

namespace cutover {

struct NoCompletion {
    CTO_DEVICE void operator()() {}
};

struct alignas(8) BarrierCounters {
    static constexpr unsigned int phase_bit = 0x80000000u;

    unsigned int expected;
    unsigned int pending; // Arrivals that the phase still needs, under the phase's parity.

    // Returns the parity of the phase that was arrived at.
    template <class Completion>
    CTO_DEVICE unsigned int count_arrivals(unsigned int count, Completion &completion) {
        __threadfence_block();
        unsigned int old = atomicSub(&pending, count);
        if ((old & ~phase_bit) == count) {
            __threadfence_block();
            completion();
            __threadfence_block();
            atomicAdd(&pending, phase_bit + expected);
        }
        return old / phase_bit;
    }

    CTO_DEVICE bool has_left(unsigned int parity) const {
        bool has_turned = *(const volatile unsigned int *)&pending / phase_bit != parity;
        __threadfence_block();
        return has_turned;
    }
};

template <class Completion> struct BarrierState : BarrierCounters {
    Completion completion;

    CTO_DEVICE bool is_native() const { return false; }
    CTO_DEVICE void keep(Completion step) { memcpy(&completion, &step, sizeof step); }
    CTO_DEVICE unsigned int count(unsigned int arrivals) {
        return count_arrivals(arrivals, completion);
    }
};

template <> struct BarrierState<NoCompletion> : BarrierCounters {
    CTO_DEVICE bool is_native() const { return cto_barrier_is_native(this); }
    CTO_DEVICE void keep(NoCompletion) {}
    CTO_DEVICE unsigned int count(unsigned int arrivals) {
        NoCompletion nothing;
        return count_arrivals(arrivals, nothing);
    }
};

} // namespace cutover

namespace cuda {

template <thread_scope Scope, class Completion = cutover::NoCompletion> struct barrier {
    static_assert(Scope == thread_scope_block || Scope == thread_scope_thread,
                  "blocks cannot wait for each other; end the kernel there and launch another");
    typedef unsigned long long arrival_token;

    cutover::BarrierState<Completion> state;

    barrier() = default;
    barrier(const barrier &) = delete;
    CTO_DEVICE barrier(ptrdiff_t expected, Completion completion = Completion()) {
        start(expected, completion);
    }

    CTO_DEVICE static constexpr ptrdiff_t max() { return (1 << 20) - 1; }

    CTO_DEVICE void start(unsigned int expected, Completion completion) {
        state.keep(completion);
        if (state.is_native())
            cto_barrier_init(&state, expected);
        else
            state.expected = state.pending = expected;
    }

    CTO_DEVICE arrival_token arrive(ptrdiff_t count = 1) {
        return state.is_native() ? cto_barrier_arrive(&state, count) : state.count(count);
    }
    CTO_DEVICE void wait(arrival_token token) const {
        while (!(state.is_native() ? cto_barrier_has_passed(&state, token) : state.has_left(token)))
            continue;
    }
    CTO_DEVICE void wait_parity(bool parity) const {
        while (!(state.is_native() ? cto_barrier_has_left(&state, parity) : state.has_left(parity)))
            continue;
    }
    CTO_DEVICE void arrive_and_wait() { wait(arrive()); }

    CTO_DEVICE void arrive_and_drop() {
        if (state.is_native()) {
            cto_barrier_drop(&state);
        } else {
            atomicSub(&state.expected, 1u);
            state.count(1);
        }
    }

    // The phase will not end before this thread's copies so far have.
    CTO_DEVICE void await_copies() {
        if (state.is_native())
            cto_barrier_await_copies(&state);
        else
            cto_finish_copies();
    }
};

template <thread_scope Scope, class Completion>
CTO_DEVICE void init(barrier<Scope, Completion> *target, ptrdiff_t expected,
                     Completion completion = Completion()) {
    target->start(expected, completion);
}

template <class Group, class To, class From, class Size, thread_scope Scope, class Completion>
CTO_DEVICE async_contract_fulfillment memcpy_async(const Group &group, To *destination,
                                                   const From *source, Size size,
                                                   barrier<Scope, Completion> &completes_at) {
    cutover::start_copy(group.thread_rank(), group.size(), destination, source, size);
    completes_at.await_copies();
    return async_contract_fulfillment::async;
}

template <class To, class From, class Size, thread_scope Scope, class Completion>
CTO_DEVICE async_contract_fulfillment memcpy_async(To *destination, const From *source, Size size,
                                                   barrier<Scope, Completion> &completes_at) {
    cutover::start_copy(0, 1, destination, source, size);
    completes_at.await_copies();
    return async_contract_fulfillment::async;
}

} // namespace cuda
