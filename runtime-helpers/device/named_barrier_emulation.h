/* The barriers of named_barriers.h, in shared memory. Each is a word, with the threads that have
 * arrived in its low half and the number of its round in the high one. A warp counts as 32 threads,
 * however many of its lanes have left. */
#ifndef CUTOVER_DEVICE_NAMED_BARRIER_EMULATION_H
#define CUTOVER_DEVICE_NAMED_BARRIER_EMULATION_H

#include "device/base.h"

#ifndef __OPENCL_C_VERSION__
#include "device/c/atomics.h"
#endif

CTO_FUNCTION void cto_clear_named_barriers(CTO_SHARED uint *barriers) {
    for (int name = 0; name < 16; name++)
        barriers[name] = 0;
}

/* Returns a ticket for the present round, which is never 0. */
CTO_FUNCTION uint cto_arrive_by_name(CTO_SHARED uint *barriers, uint name, uint threads, uint lane,
                                     uint present) {
    const uint weight = present >> lane == 1 ? 33 - popcount(present) : 1;
    const uint before = atomic_add(&barriers[name], weight);
    if ((before & 0xffff) + weight == threads)
        atomic_add(&barriers[name], 0x10000 - threads);
    return before | 0xffff;
}

#define cto_round_goes_on(ticket, barrier) ((ticket) && ((barrier) | 0xffff) == (ticket))

#endif
