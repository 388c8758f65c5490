// Pointers whose space is known only at run time, and addresses that pass through integers.
#include <stdint.h>

#include "report.h"

struct Cell { short tag; int values[3]; float2 point; };
__device__ const int fixed[4] = {11, 22, 33, 44};

__global__ void accesses(int *in, int *out) {
    __shared__ Cell cells[THREADS];
    int t = threadIdx.x;
    Cell mine, *choices[] = {&mine, &cells[t], (Cell *)in + t};
    Cell *cell = choices[t % 3];
    *cell = Cell{(short)t, {1, 2, 3}, {0.5f, 1.5f}};
    cell->values[t % 3] *= 2.5;
    cell->tag <<= 2;
    cell->point.y += cell->point.x;
    ROW(0) = cell->values[1]++;
    ROW(1) = --cell->values[1] + cell->tag;
    Cell copy = *cell;
    ROW(2) = copy.values[0] + copy.values[2] + (int)(copy.point.y * 4);
    ROW(3) = (cell == &mine) + 2 * (cell == cells + t) + 4 * (int)(&cell->values[2] - cell->values);
}

__global__ void intrinsics(int *in, int *out) {
    __shared__ int counter[2];
    int t = threadIdx.x;
    if (t < 2) counter[t] = 0;
    __syncthreads();
    int *target = t & 1 ? counter : in;
    atomicAdd(target + 1, t);
    __syncthreads();
    int value, copies[2] = {t, 0};
    memcpy(&value, target + 1, sizeof value);
    memcpy(t & 2 ? copies + 1 : &ROW(1), t & 4 ? target + 1 : copies, sizeof value);
    ROW(0) = value + copies[1];
}

__device__ int *align_up(void *pointer) { return (int *)(((uintptr_t)pointer + 15) & ~(uintptr_t)15); }
__device__ __noinline__ int read_at(uintptr_t address) { return *(const int *)address; }

__global__ void integers(int *in, int *out) {
    extern __shared__ char pool[];
    int t = threadIdx.x, mine[2] = {5, t};
    int *tile = align_up(pool + 3);
    tile[t] = 7 * t;
    __syncthreads();
    ROW(0) = tile[THREADS - 1 - t] + *align_up(in + 4 * t + 1);
    uintptr_t addresses[] = {(uintptr_t)(tile + t), (uintptr_t)(in + t), (uintptr_t)(mine + 1)};
    ROW(1) = read_at(addresses[t % 3]);
    ROW(2) = (int)((uintptr_t)(tile + t) % 16);
}

__global__ void tables(int *in, int *out) {
    static constexpr int primes[] = {2, 3, 5, 7};
    static const char *const names[] = {"zero", "one"};
    int t = threadIdx.x;
    const int *choice = t % 3 == 0 ? primes : t % 3 == 1 ? fixed : in;
    const char *word = t & 1 ? "odd" : names[t >> 1 & 1];
    ROW(0) = choice[t & 3] + word[1];
}

__global__ void redirected(int *in, int *out) {
    __shared__ int tile[THREADS];
    tile[threadIdx.x] = -(int)threadIdx.x;
    if (threadIdx.x & 1) in = tile;
    for (int *from = in, *to = out, *own = tile, i = 0; i < 1; i++)
        to[threadIdx.x] = from[threadIdx.x] + own[threadIdx.x];
}

int main() {
    REPORT(accesses, 4);
    REPORT(intrinsics, 2);
    REPORT(integers, 3);
    REPORT(tables, 1);
    REPORT(redirected, 1);
}
