// Threads that wait for each other at different places in the program.
#include "report.h"

__global__ void shuffle_across_branches(int *out) {
    const int t = threadIdx.x;
    int v = seed(t);
    if (t % 2)
        v = 1000 + __shfl_xor_sync(ALL, v * 2, 1);
    else
        v = 2000 + __shfl_xor_sync(ALL, v * 3, 1);
    out[t] = v;
}

__global__ void producer_and_consumer(int *out) {
    __shared__ int cells[32];
    const int lane = threadIdx.x % 32;
    if (threadIdx.x < 32) {
        for (int round = 0; round < 3; round++) {
            __syncthreads();
            out[round * 32 + lane] = cells[31 - lane];
            __syncthreads();
        }
    } else {
        for (int round = 0; round < 3; round++) {
            cells[lane] = seed(lane + round);
            __syncthreads();
            __syncthreads();
        }
    }
}

__global__ void divergent_switch(int *out) {
    const int t = threadIdx.x;
    int v = seed(t);
    switch (t / 32) {
    case 0: v += __shfl_up_sync(ALL, v, 1); break;
    case 1: v += __shfl_down_sync(ALL, v, 2);
    case 2: v *= __popc(__ballot_sync(ALL, v & 1)); break;
    default: return;
    }
    out[t] = v + __syncthreads_count(v > 300);
}

__global__ void backward_goto(int *out) {
    const int t = threadIdx.x;
    int v = seed(t), rounds = 0;
again:
    v = (v + __shfl_xor_sync(ALL, v, 1 << rounds % 5)) / 3;
    rounds++;
    if (__any_sync(ALL, v > t / 32))
        goto again;
    out[t] = 100 * rounds + v;
}

// Each warp waits for the one after it.
__global__ void relay(int *out) {
    __shared__ volatile int turn, value;
    const int warp = threadIdx.x / 32;
    if (threadIdx.x == 0) {
        turn = blockDim.x / 32 - 1;
        value = 1;
    }
    __syncthreads();
    if (threadIdx.x % 32 == 0) {
        while (turn != warp) {
        }
        out[warp] = value = value * 3 + warp;
        __threadfence_block();
        turn = warp - 1;
    }
}

__global__ void lock(int *out) {
    volatile int *total = out;
    for (bool done = false; !done;) {
        if (atomicCAS(&out[1], 0, 1) == 0) {
            *total = *total + seed(threadIdx.x);
            __threadfence();
            atomicExch(&out[1], 0);
            done = true;
        }
    }
}

int main() {
    REPORT(shuffle_across_branches, 1, 96);
    REPORT(producer_and_consumer, 1, 64);
    REPORT(divergent_switch, 1, 128);
    REPORT(backward_goto, 1, 96);
    REPORT(relay, 1, 160);
    REPORT(lock, 3, 40);
}
