/* Threads for the blocks of a kernel that waits. There are as many as it takes to keep blocks
 * starting, whatever the number of processors, up to a limit. */
#ifndef CUTOVER_CORE_KERNELS_C_CREW_H
#define CUTOVER_CORE_KERNELS_C_CREW_H

#include "device/census.h"

#include <cutover/runtime_api.h>
#include <stdbool.h>
#include <stdint.h>

struct cto_crew {
    void (*work)(void *launch); /* runs blocks until none is left to start */
    void *launch;
    const uint64_t *started; /* how many blocks have */
    uint64_t block_count;
    unsigned first_size;
    unsigned patience; /* as in cto_is_deadlocked */
    struct cto_census census;
    bool has_idler;
};

/* At least as many as the occupancy calls report for the whole device. */
unsigned cto_crew_limit(void);

/* Returns when all the work is done. */
ctoError_t cto_crew_run(struct cto_crew *crew);

/* For a block between its rounds: lets others run, and says whether all of them wait in vain. */
bool cto_crew_pause(struct cto_crew *crew, unsigned *watch);

#endif
