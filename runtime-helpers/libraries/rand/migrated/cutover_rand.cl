// Written by scripts/generate-kernels. Edit the CUDA source, not this file.
#include "cuda_library.clh"
#include "sobol.clh"
#include "draws.clh"

#ifdef CTO_EMBED_KERNELS /* The host file includes this one to embed its text. */
CTO_EMBED_KERNELS(1)
#else

// The kernels of cutover_rand.cu, in OpenCL C 1.2.
#include "device/indices.h"

CTO_TEMPLATE(store, KIND, FORM, if_IS_SINGLE)
static void store(const draw_work *work, ulong draw, const uint *words, __global void *output) {
    enum { Kind = KIND };
    enum { Form = FORM };
    #if if_IS_SINGLE // IS_SINGLE(Kind, Form)
    store_single(Kind, Form, work, draw, words, output);
    #else
    store_double(Kind, Form, work, draw, words, output);
    #endif
}
CTO_END_TEMPLATE
CTO_INSTANCE(store_0_0, store, 0, 0, true)
CTO_INSTANCE(store_0_1, store, 0, 1, true)
CTO_INSTANCE(store_0_2, store, 0, 2, false)
CTO_INSTANCE(store_0_3, store, 0, 3, false)
CTO_INSTANCE(store_0_4, store, 0, 4, false)
CTO_INSTANCE(store_1_0, store, 1, 0, true)
CTO_INSTANCE(store_1_1, store, 1, 1, true)
CTO_INSTANCE(store_1_2, store, 1, 2, false)
CTO_INSTANCE(store_1_3, store, 1, 3, false)
CTO_INSTANCE(store_1_4, store, 1, 4, false)
CTO_INSTANCE(store_2_0, store, 2, 0, false)
CTO_INSTANCE(store_2_1, store, 2, 1, false)
CTO_INSTANCE(store_2_2, store, 2, 2, false)
CTO_INSTANCE(store_2_3, store, 2, 3, false)
CTO_INSTANCE(store_2_4, store, 2, 4, false)

// A thread has a lane. XORWOW's are so few that they would leave a GPU idle, and a step costs far
// less than the number made from it. So several threads take every step of one, and share the rest.
CTO_TEMPLATE(draw_spread, KIND, FORM, if_shares)
static void draw_spread(__global uint *states, __global void *output, const draw_work *work) {
    enum { Kind = KIND };
    enum { Form = FORM };
    enum { shares = Kind == KIND_XORWOW ? XORWOW_SHARES : 1 };
    const uint turn = blockIdx.x * blockDim.x + threadIdx.x;
    const uint lane = (work->first_lane + turn) % work->lanes;
    uint state[LANE_WORDS];
    for (int i = 0; i < LANE_WORDS; i++)
        state[i] = states[lane * LANE_WORDS + i];
    #if if_shares // shares > 1
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    #endif
    for (ulong first = turn; first < work->draws; first += shares * work->lanes) {
        const uint left = min(work->draws - first, (ulong)shares * work->lanes);
        uint own[MOST_DRAW_WORDS] = {0}, words[MOST_DRAW_WORDS] = {0};
        #pragma unroll
        for (int share = 0; share < shares; share++) {
            if (share * work->lanes >= left)
                break;
            take_words_private(Kind, Form, work, first, lane, state, words);
            for (int i = 0; i < MOST_DRAW_WORDS; i++)
                own[i] = shares == 1 || share == threadIdx.y ? words[i] : own[i];
        }
        if (threadIdx.y * work->lanes < left)
            store_##KIND##_##FORM(work, first + threadIdx.y * work->lanes, own, output);
    }
    for (int i = 0; threadIdx.y == 0 && i < LANE_WORDS; i++)
        states[lane * LANE_WORDS + i] = state[i];
}
CTO_END_TEMPLATE
CTO_INSTANCE(draw_spread_0_0, draw_spread, 0, 0, true)
CTO_INSTANCE(draw_spread_0_1, draw_spread, 0, 1, true)
CTO_INSTANCE(draw_spread_0_2, draw_spread, 0, 2, true)
CTO_INSTANCE(draw_spread_0_3, draw_spread, 0, 3, true)
CTO_INSTANCE(draw_spread_0_4, draw_spread, 0, 4, true)
CTO_INSTANCE(draw_spread_1_0, draw_spread, 1, 0, false)
CTO_INSTANCE(draw_spread_1_1, draw_spread, 1, 1, false)
CTO_INSTANCE(draw_spread_1_2, draw_spread, 1, 2, false)
CTO_INSTANCE(draw_spread_1_3, draw_spread, 1, 3, false)
CTO_INSTANCE(draw_spread_1_4, draw_spread, 1, 4, false)
CTO_INSTANCE(draw_spread_2_0, draw_spread, 2, 0, false)
CTO_INSTANCE(draw_spread_2_1, draw_spread, 2, 1, false)
CTO_INSTANCE(draw_spread_2_2, draw_spread, 2, 2, false)
CTO_INSTANCE(draw_spread_2_3, draw_spread, 2, 3, false)
CTO_INSTANCE(draw_spread_2_4, draw_spread, 2, 4, false)

// A thread has a run of lanes, so that it writes whole lines of a CPU's cache.
CTO_TEMPLATE(draw_runs, KIND, FORM)
static void draw_runs(__global uint *states, __global void *output, const draw_work *work) {
    enum { Kind = KIND };
    enum { Form = FORM };
    const uint turn = blockIdx.x * LANE_RUN;
    for (ulong first = turn; first < work->draws; first += work->lanes)
        for (uint i = 0; i < LANE_RUN && first + i < work->draws; i++) {
            uint lane = work->first_lane + turn + i, words[MOST_DRAW_WORDS];
            lane -= lane < work->lanes ? 0 : work->lanes;
            take_words_global(Kind, Form, work, first + i, lane, states + lane * LANE_WORDS, words);
            store_##KIND##_##FORM(work, first + i, words, output);
        }
}
CTO_END_TEMPLATE
CTO_INSTANCE(draw_runs_0_0, draw_runs, 0, 0)
CTO_INSTANCE(draw_runs_0_1, draw_runs, 0, 1)
CTO_INSTANCE(draw_runs_0_2, draw_runs, 0, 2)
CTO_INSTANCE(draw_runs_0_3, draw_runs, 0, 3)
CTO_INSTANCE(draw_runs_0_4, draw_runs, 0, 4)
CTO_INSTANCE(draw_runs_1_0, draw_runs, 1, 0)
CTO_INSTANCE(draw_runs_1_1, draw_runs, 1, 1)
CTO_INSTANCE(draw_runs_1_2, draw_runs, 1, 2)
CTO_INSTANCE(draw_runs_1_3, draw_runs, 1, 3)
CTO_INSTANCE(draw_runs_1_4, draw_runs, 1, 4)
CTO_INSTANCE(draw_runs_2_0, draw_runs, 2, 0)
CTO_INSTANCE(draw_runs_2_1, draw_runs, 2, 1)
CTO_INSTANCE(draw_runs_2_2, draw_runs, 2, 2)
CTO_INSTANCE(draw_runs_2_3, draw_runs, 2, 3)
CTO_INSTANCE(draw_runs_2_4, draw_runs, 2, 4)

// Its `draws` are those that came before.
CTO_TEMPLATE(seed, KIND)
static void seed(__global uint *states, __global void *unused, const draw_work *work) {
    enum { Kind = KIND };
    seed_lanes(Kind, states, (blockIdx.x * blockDim.x + threadIdx.x) * LANE_RUN, work->lanes,
               work->seed, work->draws);
}
CTO_END_TEMPLATE
CTO_INSTANCE(seed_0, seed, 0)
CTO_INSTANCE(seed_1, seed, 1)
CTO_INSTANCE(seed_2, seed, 2)

CTO_TEMPLATE(seed_2, seed)
__kernel void seed_2(__global uint *states, __global void *output, draw_work work) {
    seed(states, output, &work);
}
CTO_END_TEMPLATE
CTO_INSTANCE(seed_XORWOW, seed_2, seed_0)
CTO_INSTANCE(seed_PHILOX, seed_2, seed_1)
CTO_INSTANCE(seed_MRG, seed_2, seed_2)

CTO_TEMPLATE(spread_XORWOW_UNIFORM, draw)
__kernel void spread_XORWOW_UNIFORM(__global uint *states, __global void *output, draw_work work) {
    draw(states, output, &work);
}
CTO_END_TEMPLATE
CTO_INSTANCE(spread_XORWOW_UNIFORM, spread_XORWOW_UNIFORM, draw_spread_0_0)
CTO_INSTANCE(runs_XORWOW_UNIFORM, spread_XORWOW_UNIFORM, draw_runs_0_0)
CTO_INSTANCE(spread_XORWOW_NORMAL, spread_XORWOW_UNIFORM, draw_spread_0_1)
CTO_INSTANCE(runs_XORWOW_NORMAL, spread_XORWOW_UNIFORM, draw_runs_0_1)
CTO_INSTANCE(spread_XORWOW_UNIFORM_DOUBLE, spread_XORWOW_UNIFORM, draw_spread_0_2)
CTO_INSTANCE(runs_XORWOW_UNIFORM_DOUBLE, spread_XORWOW_UNIFORM, draw_runs_0_2)
CTO_INSTANCE(spread_XORWOW_NORMAL_DOUBLE, spread_XORWOW_UNIFORM, draw_spread_0_3)
CTO_INSTANCE(runs_XORWOW_NORMAL_DOUBLE, spread_XORWOW_UNIFORM, draw_runs_0_3)
CTO_INSTANCE(spread_XORWOW_POISSON, spread_XORWOW_UNIFORM, draw_spread_0_4)
CTO_INSTANCE(runs_XORWOW_POISSON, spread_XORWOW_UNIFORM, draw_runs_0_4)
CTO_INSTANCE(spread_PHILOX_UNIFORM, spread_XORWOW_UNIFORM, draw_spread_1_0)
CTO_INSTANCE(runs_PHILOX_UNIFORM, spread_XORWOW_UNIFORM, draw_runs_1_0)
CTO_INSTANCE(spread_PHILOX_NORMAL, spread_XORWOW_UNIFORM, draw_spread_1_1)
CTO_INSTANCE(runs_PHILOX_NORMAL, spread_XORWOW_UNIFORM, draw_runs_1_1)
CTO_INSTANCE(spread_PHILOX_UNIFORM_DOUBLE, spread_XORWOW_UNIFORM, draw_spread_1_2)
CTO_INSTANCE(runs_PHILOX_UNIFORM_DOUBLE, spread_XORWOW_UNIFORM, draw_runs_1_2)
CTO_INSTANCE(spread_PHILOX_NORMAL_DOUBLE, spread_XORWOW_UNIFORM, draw_spread_1_3)
CTO_INSTANCE(runs_PHILOX_NORMAL_DOUBLE, spread_XORWOW_UNIFORM, draw_runs_1_3)
CTO_INSTANCE(spread_PHILOX_POISSON, spread_XORWOW_UNIFORM, draw_spread_1_4)
CTO_INSTANCE(runs_PHILOX_POISSON, spread_XORWOW_UNIFORM, draw_runs_1_4)
CTO_INSTANCE(spread_MRG_UNIFORM, spread_XORWOW_UNIFORM, draw_spread_2_0)
CTO_INSTANCE(runs_MRG_UNIFORM, spread_XORWOW_UNIFORM, draw_runs_2_0)
CTO_INSTANCE(spread_MRG_NORMAL, spread_XORWOW_UNIFORM, draw_spread_2_1)
CTO_INSTANCE(runs_MRG_NORMAL, spread_XORWOW_UNIFORM, draw_runs_2_1)
CTO_INSTANCE(spread_MRG_UNIFORM_DOUBLE, spread_XORWOW_UNIFORM, draw_spread_2_2)
CTO_INSTANCE(runs_MRG_UNIFORM_DOUBLE, spread_XORWOW_UNIFORM, draw_runs_2_2)
CTO_INSTANCE(spread_MRG_NORMAL_DOUBLE, spread_XORWOW_UNIFORM, draw_spread_2_3)
CTO_INSTANCE(runs_MRG_NORMAL_DOUBLE, spread_XORWOW_UNIFORM, draw_runs_2_3)
CTO_INSTANCE(spread_MRG_POISSON, spread_XORWOW_UNIFORM, draw_spread_2_4)
CTO_INSTANCE(runs_MRG_POISSON, spread_XORWOW_UNIFORM, draw_runs_2_4)

__kernel void draw_sobol(__global uint *directions, __global void *output, draw_work work) {
    const ulong step = (ulong)gridDim.x * blockDim.x;
    for (ulong place = blockIdx.x * blockDim.x + threadIdx.x; place < work.count; place += step)
        store_sobol(&work, (__global const ulong *)directions, output, place);
}

#endif
#include "generated/cutover_rand.checks.clh"
