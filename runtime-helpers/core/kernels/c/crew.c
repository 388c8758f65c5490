/* The thread that launches looks on, and doubles the crew whenever no block has started for a
 * while. */
#include "core/kernels/c/crew.h"

#include "core/device.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdlib.h>
#include <time.h>

enum {
    LEAST_LIMIT = 1024,
    BLOCKS_PER_PROCESSOR = 32,
    STACK_BYTES = 8 << 20,
    TICK_NANOSECONDS = 1000000,
    TICKS_WITHOUT_IDLER = 50, /* a loop that does more than wait may be waiting too */
    BUSY_ROUNDS_PER_YIELD = 256,
    ROUNDS_BEFORE_SLEEP = 1000,
};

struct roster {
    struct cto_crew *crew;
    pthread_t *threads;
    unsigned count, limit;
    sem_t all_started;
};

unsigned cto_crew_limit(void) {
    const struct cto_device *device;
    const unsigned reported =
        cto_device_get(&device) == ctoSuccess ? device->compute_units * BLOCKS_PER_PROCESSOR : 0;
    return reported > LEAST_LIMIT ? reported : LEAST_LIMIT;
}

static void *serve(void *data) {
    struct roster *roster = data;
    roster->crew->work(roster->crew->launch);
    sem_post(&roster->all_started);
    return NULL;
}

static void hire(struct roster *roster, unsigned wanted) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (roster->count < wanted && roster->count < roster->limit) {
        if (pthread_create(&roster->threads[roster->count], &attributes, serve, roster) == 0)
            roster->count++;
        else
            roster->limit = roster->count;
    }
    pthread_attr_destroy(&attributes);
}

/* False if a thread has run out of blocks meanwhile. */
static bool wait_a_tick(struct roster *roster) {
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    end.tv_nsec += TICK_NANOSECONDS;
    end.tv_sec += end.tv_nsec / 1000000000;
    end.tv_nsec %= 1000000000;
    return sem_timedwait(&roster->all_started, &end) != 0;
}

ctoError_t cto_crew_run(struct cto_crew *crew) {
    const unsigned most = cto_crew_limit();
    struct roster roster = {.crew = crew,
                            .limit = crew->block_count < most ? (unsigned)crew->block_count : most};
    if (!(roster.threads = calloc(roster.limit, sizeof *roster.threads)))
        return ctoErrorMemoryAllocation;
    sem_init(&roster.all_started, 0, 0);
    hire(&roster, crew->first_size);
    uint64_t seen = 0;
    for (unsigned ticks = 0; roster.count < roster.limit && wait_a_tick(&roster);) {
        const uint64_t started = __atomic_load_n(crew->started, __ATOMIC_RELAXED);
        const bool has_idler = __atomic_exchange_n(&crew->has_idler, false, __ATOMIC_RELAXED);
        ticks = started == seen ? ticks + 1 : 0;
        seen = started;
        if (ticks >= (has_idler ? 1 : TICKS_WITHOUT_IDLER) && started >= roster.count)
            hire(&roster, 2 * roster.count);
    }
    if (roster.count == roster.limit && roster.count < crew->block_count)
        __atomic_store_n(&crew->census.workers, roster.count, __ATOMIC_RELAXED);
    for (unsigned i = 0; i < roster.count; i++)
        pthread_join(roster.threads[i], NULL);
    sem_destroy(&roster.all_started);
    free(roster.threads);
    return roster.count ? ctoSuccess : ctoErrorLaunchOutOfResources;
}

bool cto_crew_pause(struct cto_crew *crew, unsigned *watch) {
    static _Thread_local unsigned busy_rounds;
    const bool is_deadlocked = cto_is_deadlocked(&crew->census, watch, crew->patience);
    const unsigned idle_rounds = watch[CTO_WATCH_ROUNDS];
    if (idle_rounds >= CTO_SETTLING_ROUNDS)
        __atomic_store_n(&crew->has_idler, true, __ATOMIC_RELAXED);
    if (idle_rounds > ROUNDS_BEFORE_SLEEP)
        nanosleep(&(struct timespec){.tv_nsec = TICK_NANOSECONDS}, NULL);
    else if (idle_rounds || ++busy_rounds % BUSY_ROUNDS_PER_YIELD == 0)
        sched_yield();
    return is_deadlocked;
}
