#ifdef CTO_EMBED_TWIN /* The host file includes this one to embed its text. */
CTO_EMBED_TWIN(1)
#else

// Generated: kernels of old.cl, for devices without warps.
#include "device/block.h"
#include "device/declarations.h"
#include "device/warp_emulation.h"

typedef struct {
    __global int *data;
} __attribute__((may_alias)) View;
CTO_ASSERT_SIZE(View, 8, 8);

/* Stands in for a struct with pointers or bools, which no kernel may take. */
typedef struct {
    ulong words[1];
} View_bytes;

CTO_STORED_POINTERS
__kernel void vote(View_bytes view_argument, uint4 cto_block_size) {
    View view = *(View *)&view_argument;

    cto_index blockDim = CTO_BLOCK_DIM;
    __local int published[CTO_MAX_THREADS] __attribute__((aligned(16)));
    cto_clear_lanes(published, 4, blockDim);
    CTO_FOR_EACH_THREAD {
        published[cto_thread] = threadIdx.x < 3;
    }
    cto_meet();
    CTO_FOR_EACH_THREAD {
        uint received = cto_ballot_lanes(&published[cto_thread & -32],
                                         ~0u & cto_existing_lanes(cto_thread, blockDim));
        *view.data = received + 100;
    }
    cto_meet();
}

__kernel void mirror(__global int *out, uint4 cto_block_size) {
    cto_index blockDim = CTO_BLOCK_DIM;
    __local uint published[CTO_MAX_THREADS] __attribute__((aligned(16)));
    cto_clear_lanes(published, 4, blockDim);
    CTO_FOR_EACH_THREAD {
        published[cto_thread] = threadIdx.x;
    }
    cto_meet();
    CTO_FOR_EACH_THREAD {
        uint received = (&published[cto_thread & -32])[cto_shfl_lane(cto_thread & 31, 31, 32)];
        out[threadIdx.x] = received + 300;
    }
    cto_meet();
}

#endif

/* Digests as generated: 1ed777ac7c9a3c0a 05892f4b2e365965 */
