// Warp operations and barriers under every kind of structured control flow.
#include "report.h"

__device__ int warp_sum(int v) {
    for (int distance = 16; distance; distance /= 2)
        v += __shfl_xor_sync(ALL, v, distance);
    return v;
}

__global__ void in_operators(int *out) {
    const int t = threadIdx.x, warp = t / 32;
    int v = seed(t), order = 0;
    bool both = warp != 1 && __any_sync(ALL, v > 90);
    bool either = warp == 2 || __all_sync(ALL, v < 96);
    int chosen = warp == 0 ? __shfl_sync(ALL, v, 7) : -v;
    int last = (v += 3, __shfl_down_sync(ALL, v, 1));
    int parts[3] = {++order, warp_sum(order), ++order};
    out[t] = both + 2 * either + 4 * chosen + 1000 * last + 100000 * (parts[0] + parts[1] + parts[2]);
}

__global__ void in_loop_headers(int *out) {
    const int t = threadIdx.x, warp = t / 32;
    int total = 0, v = seed(t);
    for (int i = __shfl_sync(ALL, v, 3) % 4; __any_sync(ALL, i * 9 < v); i += 1 + __shfl_sync(ALL, v, i) % 2) {
        if ((i + t) % 3 == 0)
            continue;
        total += i;
    }
    do {
        v /= 2;
        if (v & 1)
            continue;
        total += 100;
    } while (__ballot_sync(ALL, v > warp));
    out[t] = total;
}

__global__ void leaving_loops(int *out) {
    const int t = threadIdx.x, warp = t / 32;
    int v = seed(t), i;
    for (i = 0; i < 9; i++) {
        if (i == 1)
            continue;
        if ((i + warp) % 4 == 0)
            continue;
        for (int j = 0; j < 5; j++) {
            if (j > warp + 1)
                break;
            v = (v + __shfl_xor_sync(ALL, v, j + 1)) % 1009;
            if (warp == 3 && i == 3 && j == 2)
                goto done;
        }
        if (i == 5 + warp)
            break;
        for (int j = 0; j < 4; j++)
            if (warp == 4 && j + i == 8)
                return;
    }
    v += 5000;
done:
    out[t] = warp_sum(v) * 10 + i;
}

__device__ int first_above(int v, int limit) {
    for (int lane = 0; lane < 32; lane++)
        if (__shfl_sync(ALL, v, lane) > limit)
            return lane;
    return -1;
}

__global__ void returning_functions(int *out) {
    const int t = threadIdx.x;
    out[t] = first_above(seed(t), 80 + t / 32 * 5) * 100 + first_above(t, 40);
}

__global__ void uniform_switch(int *out) {
    __shared__ int cells[64];
    const int t = threadIdx.x;
    int v = seed(t);
    for (int round = 0; round < 5; round++) {
        switch (round + blockIdx.x) {
        case 0: v = warp_sum(v); break;
        case 2: v += t;
        default:
            cells[t] = v;
            __syncthreads();
            v = cells[63 - t] % 1000;
            __syncthreads();
            break;
        case 3: continue;
        }
        v++;
    }
    out[blockIdx.x * 64 + t] = v;
}

// Each value looks uniform where it is assigned, and is not.
__global__ void seemingly_uniform(int *out) {
    const int t = threadIdx.x;
    int flag = 0, count = 0, through_pointer = 1, stepped = 0, late = 0;
    if (t % 3 == 0)
        flag = 1;
    for (int i = 0; i < t % 5; i++)
        count++;
    int *pointer = t & 1 ? &through_pointer : &late;
    out[1024 + t] = stepped++;
    __syncwarp();
    *pointer += 2;
    for (int i = 0; i < 4; i++) {
        __syncwarp();
        if (i == t % 4)
            continue;
        late += 10;
    }
    out[t] = flag + 10 * count + 100 * through_pointer + 1000 * stepped + 10000 * late;
}

// Nothing after the return may run, even once.
__global__ void all_gone(int *out) {
    out[threadIdx.x] = 1;
    if (threadIdx.x < 1000)
        return;
    const int steps = 64 / blockIdx.y;
    for (unsigned i = 1; i != steps * 2u; i += 2)
        out[threadIdx.x] += warp_sum(i);
}

struct alignas(32) Wide {
    int parts[3];
};

__global__ void private_memory(int *out) {
    const int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    int table[600] = {1, 2, t};
    Wide wide = {{t, 2 * t, 3 * t}};
    int *cursor = &table[t % 500];
    out += t;
    for (int i = 3; i < 600; i++)
        table[i] = table[i - 3] + i;
    wide.parts[t % 3] = warp_sum(*cursor);
    __syncthreads();
    *out = cursor[__shfl_sync(ALL, t, 9) % 100] + wide.parts[1] + int(size_t(&wide) % 32);
}

__global__ void shrinking_masks(int *out) {
    const int t = threadIdx.x;
    int v = seed(t), total = 0;
    for (unsigned mask = __ballot_sync(ALL, v > 10); v > 10;) {
        total += __popc(mask) + __reduce_max_sync(mask, v) + __popc(__match_any_sync(mask, v % 3));
        v -= 23;
        mask = __ballot_sync(mask, v > 10);
    }
    out[t] = total;
}

// The last warp of this reduction trusts its lanes to run in step.
__global__ void volatile_tail(int *out) {
    __shared__ int cells[128];
    const int t = threadIdx.x;
    cells[t] = seed(t + blockIdx.x);
    __syncthreads();
    if (t < 64)
        cells[t] += cells[t + 64];
    __syncthreads();
    if (t < 32) {
        volatile int *shared = cells;
        for (int distance = 32; distance; distance /= 2)
            shared[t] += shared[t + distance];
    }
    if (t == 0)
        out[blockIdx.x] = cells[0];
}

__global__ void volatile_scan(int *out) {
    __shared__ volatile int cells[2][64];
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    cells[warp][lane] = 0;
    cells[warp][32 + lane] = seed(threadIdx.x);
    for (int distance = 1; distance < 32; distance *= 2)
        cells[warp][32 + lane] += cells[warp][32 + lane - distance];
    out[threadIdx.x] = cells[warp][63 - lane];
}

int main() {
    REPORT(in_operators, 1, 96);
    REPORT(in_loop_headers, 1, 96);
    REPORT(leaving_loops, 1, 192);
    REPORT(returning_functions, 1, 160);
    REPORT(uniform_switch, 2, 64);
    REPORT(seemingly_uniform, 1, 96);
    REPORT(all_gone, 1, 64);
    REPORT(private_memory, 1, dim3(8, 4, 8));
    REPORT(shrinking_masks, 1, 1024);
    REPORT(volatile_tail, 18, 128);
    REPORT(volatile_scan, 1, 64);
}
