// cuda::pipeline. One thread's is its queue of batches of copies. A block's is a ring of stages,
// each with a barrier that producers arrive at and one that consumers do.
#pragma once

#include <device/barrier.h>

namespace cuda {

enum class pipeline_role { producer, consumer };

struct pipeline_stage {
    barrier<thread_scope_block> produced, consumed;
};

template <thread_scope Scope, unsigned char Stages> struct pipeline_shared_state {
    pipeline_stage stages[Stages];
    unsigned int members;
};

template <thread_scope Scope> struct pipeline {
    static_assert(Scope == thread_scope_block,
                  "blocks cannot wait for each other; end the kernel there and launch another");

    pipeline_stage *stages;
    unsigned int *members;
    unsigned int stage_count;
    unsigned int committed, released; // Batches, counted around twice the ring for their parity.
    bool is_member;

    CTO_DEVICE pipeline(pipeline_stage *ring, unsigned int count, unsigned int *users)
        : stages(ring), members(users), stage_count(count), committed(0), released(0),
          is_member(true) {}
    CTO_DEVICE pipeline(pipeline &&other)
        : stages(other.stages), members(other.members), stage_count(other.stage_count),
          committed(other.committed), released(other.released), is_member(other.is_member) {
        other.is_member = false;
    }
    CTO_DEVICE ~pipeline() {
        if (is_member)
            quit();
    }

    CTO_DEVICE pipeline_stage &head() { return stages[committed % stage_count]; }
    CTO_DEVICE pipeline_stage &tail() { return stages[released % stage_count]; }

    // A new barrier counts as having left a phase of parity 1, so the first round does not wait.
    CTO_DEVICE void producer_acquire() { head().consumed.wait_parity(committed < stage_count); }
    CTO_DEVICE void producer_commit() {
        head().produced.await_copies();
        head().produced.arrive();
        committed = (committed + 1) % (2 * stage_count);
    }
    CTO_DEVICE void consumer_wait() { tail().produced.wait_parity(released >= stage_count); }
    CTO_DEVICE void consumer_release() {
        tail().consumed.arrive();
        released = (released + 1) % (2 * stage_count);
    }

    CTO_DEVICE bool quit() {
        is_member = false;
        return atomicSub(members, 1u) == 1;
    }
};

template <> struct pipeline<thread_scope_thread> {
    unsigned int committed; // Batches that have not been waited for.

    CTO_DEVICE void producer_acquire() {}
    CTO_DEVICE void producer_commit() {
        __pipeline_commit();
        committed++;
    }
    CTO_DEVICE void consumer_wait() {
        if (committed != 0)
            __pipeline_wait_prior(--committed);
    }
    CTO_DEVICE void consumer_release() {}
    CTO_DEVICE bool quit() { return true; }
};

} // namespace cuda

namespace cutover {

template <class Group, cuda::thread_scope Scope, unsigned char Stages>
CTO_DEVICE cuda::pipeline<Scope> start_pipeline(const Group &group,
                                                cuda::pipeline_shared_state<Scope, Stages> *state,
                                                unsigned int producers, unsigned int consumers) {
    if (group.thread_rank() == 0) {
        for (unsigned int stage = 0; stage < Stages; stage++) {
            init(&state->stages[stage].produced, producers);
            init(&state->stages[stage].consumed, consumers);
        }
        state->members = group.size();
    }
    group.sync();
    return cuda::pipeline<Scope>(state->stages, Stages, &state->members);
}

} // namespace cutover

namespace cuda {

CTO_DEVICE_INLINE pipeline<thread_scope_thread> make_pipeline() {
    return pipeline<thread_scope_thread>{0};
}

template <class Group, thread_scope Scope, unsigned char Stages>
CTO_DEVICE pipeline<Scope> make_pipeline(const Group &group,
                                         pipeline_shared_state<Scope, Stages> *state) {
    return cutover::start_pipeline(group, state, group.size(), group.size());
}

template <class Group, thread_scope Scope, unsigned char Stages>
CTO_DEVICE pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, size_t producers) {
    return cutover::start_pipeline(group, state, producers, group.size() - producers);
}

template <class Group, thread_scope Scope, unsigned char Stages>
CTO_DEVICE pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, pipeline_role role) {
    if (group.thread_rank() == 0)
        state->members = 0;
    group.sync();
    if (role == pipeline_role::producer)
        atomicAdd(&state->members, 1u);
    group.sync();
    // Only the first thread's count is used, and it reads that before it writes over it.
    return make_pipeline(group, state, size_t(group.thread_rank() == 0 ? state->members : 0));
}

template <unsigned char BatchesLeft>
CTO_DEVICE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &queue) {
    __pipeline_wait_prior(BatchesLeft);
    queue.committed = min(queue.committed, (unsigned int)BatchesLeft);
}

template <thread_scope Scope>
CTO_DEVICE void pipeline_producer_commit(pipeline<thread_scope_thread> &,
                                         barrier<Scope> &completes_at) {
    completes_at.await_copies();
}

template <class Group, class To, class From, class Size, thread_scope Scope>
CTO_DEVICE async_contract_fulfillment memcpy_async(const Group &group, To *destination,
                                                   const From *source, Size size,
                                                   pipeline<Scope> &) {
    cutover::start_copy(group.thread_rank(), group.size(), destination, source, size);
    return async_contract_fulfillment::async;
}

template <class To, class From, class Size, thread_scope Scope>
CTO_DEVICE async_contract_fulfillment memcpy_async(To *destination, const From *source, Size size,
                                                   pipeline<Scope> &) {
    cutover::start_copy(0, 1, destination, source, size);
    return async_contract_fulfillment::async;
}

} // namespace cuda
