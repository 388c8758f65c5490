// The kernels of old.cu, in C11. Each runs one block.
#include "cutover/device/c/kernels.h"
#include "cutover/device/block.h"
#include "cutover/device/declarations.h"
#include "cutover/device/warp_emulation.h"

typedef struct {
    int *data;
} View;
CTO_ASSERT_SIZE(View, 8, 8);

static void vote(View view, cto_index blockDim) {
    int published[CTO_MAX_THREADS];
    cto_clear_lanes(published, 4, blockDim);
    CTO_FOR_EACH_THREAD {
        published[cto_thread] = threadIdx.x < 3;
    }
    CTO_FOR_EACH_THREAD {
        uint received = cto_ballot_lanes(&published[cto_thread & -32],
                                         ~0u & cto_existing_lanes(cto_thread, blockDim));
        *view.data = received + 100;
    }
}

static void mirror(int *out, cto_index blockDim) {
    uint published[CTO_MAX_THREADS];
    cto_clear_lanes(published, 4, blockDim);
    CTO_FOR_EACH_THREAD {
        published[cto_thread] = threadIdx.x;
    }
    CTO_FOR_EACH_THREAD {
        uint received = (&published[cto_thread & -32])[cto_shfl_lane(cto_thread & 31, 31, 32)];
        out[threadIdx.x] = received + 300;
    }
}

static void greet(int n, cto_index blockDim) {
    CTO_FOR_EACH_THREAD {
        printf("%*.*s", 0, -1, n ? "hello" : "goodbye");
        printf("\n");
    }
}

static void cto_run_vote(const struct cto_block *cto_block) {
    vote(CTO_ARGUMENT(0, View), cto_block->blockDim);
}

static void cto_run_mirror(const struct cto_block *cto_block) {
    mirror(CTO_ARGUMENT(0, int *), cto_block->blockDim);
}

static void cto_run_greet(const struct cto_block *cto_block) {
    greet(CTO_ARGUMENT(0, int), cto_block->blockDim);
}

static const struct cto_kernel_entry cto_kernel_entries[] = {
    {"vote", cto_run_vote, 1, 0, 0, 0, 0},
    {"mirror", cto_run_mirror, 1, 0, 0, 0, 0},
    {"greet", cto_run_greet, 1, 0, 0, 0, 0},
    {0},
};

static const struct cto_variable_entry cto_variable_entries[] = {
    {0},
};

const struct cto_kernel_file cto_kernels_old_8670f686 = {
    1, cto_kernel_entries, cto_variable_entries, 0};
