// What every generated program starts with. A thread touches only its own cells and records, so
// the kernels have no races.
#include <stdint.h>
#include <stdio.h>

#define BLOCKS 2
#define THREADS 64
#ifndef LAUNCH
#define LAUNCH(kernel, ...) kernel<<<BLOCKS, THREADS>>>(__VA_ARGS__)
#endif

struct Record {
    signed char small;
    unsigned long long wide;
    int cells[4];
    unsigned short half;
    bool flag;
    int narrow : 5;
    unsigned odd : 11;
};
struct View {
    int *cells;
    Record *record;
};
struct Owned {
    int cells[4];
    Record record;
    unsigned hash;
};
enum Level : unsigned { LOW = 3, HIGH = 0x80000001u };
constexpr unsigned short LIMIT = 40000;
constexpr long long FAR = -(1LL << 35);
__constant__ int table[4] = {7, -2, 65536, 90};

template <class T> __device__ T *pick(bool first, T *a, T *b) { return first ? a : b; }
__device__ inline bool same(const int *a, const int *b) { return a == b; }
__device__ inline void aim(int **pointer, int *target) { *pointer = target; }
__device__ inline void mix(unsigned &hash, unsigned long long value) {
    hash = hash * 31u + (unsigned)value + (unsigned)(value >> 32) * 7u;
}

// Shows when and in what order a scope is left.
struct Guard {
    unsigned &hash;
    int mark;
    __device__ Guard(unsigned &hash, int mark) : hash(hash), mark(mark) { mix(hash, mark); }
    __device__ ~Guard() { hash = hash * 3u + mark; }
};

__device__ inline Record turned(Record record, int cell) {
    record.cells[cell] ^= record.small;
    record.odd += 77;
    return record;
}

__device__ inline void prepare(Owned &owned, int seed) {
    owned = {{seed, -seed, 3 * seed, 1},
             {(signed char)seed, 99991ull * seed, {5, seed, 6, 7}, 9, seed % 3 == 0, -3, 2000},
             0};
}

__device__ inline void digest(unsigned &hash, const Owned &owned) {
    for (int i = 0; i < 4; i++)
        mix(hash, owned.cells[i] * 5LL + owned.record.cells[i]);
    mix(hash, owned.record.wide + owned.record.small + owned.record.half + owned.record.flag);
    mix(hash, owned.record.narrow * 4096 + owned.record.odd);
}

static void report(const char *name, const Owned *device) {
    static Owned host[BLOCKS * THREADS];
    int status = cudaGetLastError();
    status |= cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (const Owned &owned : host)
        hash = hash * 31u + owned.hash;
    printf("%s %d %u\n", name, status, hash);
}
