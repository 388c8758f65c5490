// The kernels of draws.h, under names that C can spell. scripts/generate-kernels migrates them.
#include <curand_kernel.h>

#include "sobol.h"

template <int Kind, int Form>
__device__ void store(const draw_work &work, unsigned long long draw, const unsigned *words,
                      void *output) {
    if constexpr (IS_SINGLE(Kind, Form))
        store_single(Kind, Form, &work, draw, words, output);
    else
        store_double(Kind, Form, &work, draw, words, output);
}

// A thread has a lane. XORWOW's are so few that they would leave a GPU idle, and a step costs far
// less than the number made from it. So several threads take every step of one, and share the rest.
template <int Kind, int Form>
__device__ void draw_spread(unsigned *states, void *output, const draw_work &work) {
    constexpr int shares = Kind == KIND_XORWOW ? XORWOW_SHARES : 1;
    const unsigned turn = blockIdx.x * blockDim.x + threadIdx.x,
                   lane = (work.first_lane + turn) % work.lanes;
    unsigned state[LANE_WORDS];
    for (int i = 0; i < LANE_WORDS; i++)
        state[i] = states[lane * LANE_WORDS + i];
    if constexpr (shares > 1)
        __syncthreads();
    for (unsigned long long first = turn; first < work.draws; first += shares * work.lanes) {
        const unsigned left = min(work.draws - first, (unsigned long long)shares * work.lanes);
        unsigned own[MOST_DRAW_WORDS] = {}, words[MOST_DRAW_WORDS] = {};
#pragma unroll
        for (int share = 0; share < shares; share++) {
            if (share * work.lanes >= left)
                break;
            take_words(Kind, Form, &work, first, lane, state, words);
            for (int i = 0; i < MOST_DRAW_WORDS; i++)
                own[i] = shares == 1 || share == threadIdx.y ? words[i] : own[i];
        }
        if (threadIdx.y * work.lanes < left)
            store<Kind, Form>(work, first + threadIdx.y * work.lanes, own, output);
    }
    for (int i = 0; threadIdx.y == 0 && i < LANE_WORDS; i++)
        states[lane * LANE_WORDS + i] = state[i];
}

// A thread has a run of lanes, so that it writes whole lines of a CPU's cache.
template <int Kind, int Form>
__device__ void draw_runs(unsigned *states, void *output, const draw_work &work) {
    const unsigned turn = blockIdx.x * LANE_RUN;
    for (unsigned long long first = turn; first < work.draws; first += work.lanes)
        for (unsigned i = 0; i < LANE_RUN && first + i < work.draws; i++) {
            unsigned lane = work.first_lane + turn + i, words[MOST_DRAW_WORDS];
            lane -= lane < work.lanes ? 0 : work.lanes;
            take_words(Kind, Form, &work, first + i, lane, states + lane * LANE_WORDS, words);
            store<Kind, Form>(work, first + i, words, output);
        }
}

// Its `draws` are those that came before.
template <int Kind> __device__ void seed(unsigned *states, void *, const draw_work &work) {
    seed_lanes(Kind, states, (blockIdx.x * blockDim.x + threadIdx.x) * LANE_RUN, work.lanes,
               work.seed, work.draws);
}

#define KERNEL(name, ...)                                                  \
    __global__ void name(unsigned *states, void *output, draw_work work) { \
        __VA_ARGS__(states, output, work);                                 \
    }
#define SEEDING(kind) KERNEL(seed_##kind, seed<KIND_##kind>)
#define DRAWING(kind, form)                                               \
    KERNEL(spread_##kind##_##form, draw_spread<KIND_##kind, FORM_##form>) \
    KERNEL(runs_##kind##_##form, draw_runs<KIND_##kind, FORM_##form>)

RAND_KERNELS(SEEDING, DRAWING)

__global__ void draw_sobol(unsigned *directions, void *output, draw_work work) {
    const unsigned long long step = (unsigned long long)gridDim.x * blockDim.x;
    for (unsigned long long place = blockIdx.x * blockDim.x + threadIdx.x; place < work.count;
         place += step)
        store_sobol(&work, (const unsigned long long *)directions, output, place);
}
