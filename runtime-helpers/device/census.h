/* How a CPU finds that its blocks wait in vain: each of its workers is held by an idle block, so
 * nothing else can start. Kernels and the host both include this file.
 *
 * A block that falls idle begins a new count, since it may just have ended another's wait. A block
 * that stays idle through a count adds itself to it. No clock is read, so a slow block is never
 * taken for an idle one. */
#ifndef CUTOVER_DEVICE_CENSUS_H
#define CUTOVER_DEVICE_CENSUS_H

struct cto_census {
    unsigned workers; /* 0 where that is not known */
    unsigned tally;   /* the count's number in the upper half, and its blocks in the lower */
};

/* The memory that a kernel polls, as CTO_WAITS has it. */
struct cto_polls {
    unsigned only_read, also_written;
};

/* The words of a block's watch. */
enum { CTO_WATCH_MOVED, CTO_WATCH_ROUNDS, CTO_WATCH_COUNT, CTO_WATCH_VERDICT, CTO_WATCH_WORDS };

/* In idle rounds: when a block begins a count, and the least after which it joins one. */
enum { CTO_SETTLING_ROUNDS = 16, CTO_LEAST_PATIENCE = 64 };

#ifdef __OPENCL_C_VERSION__
#define CTO_CENSUS volatile __global struct cto_census *
#define cto_swap_tally atomic_cmpxchg
#define cto_read_census(word) (word)
#else
#define CTO_CENSUS struct cto_census *
#define cto_swap_tally __sync_val_compare_and_swap
#define cto_read_census(word) __atomic_load_n(&(word), __ATOMIC_ACQUIRE)
#endif

/* Takes note of one round of a block. With no `patience`, the block is never counted. */
static inline __attribute__((unused)) int cto_is_deadlocked(CTO_CENSUS census, unsigned *watch,
                                                            unsigned patience) {
    const unsigned rounds = watch[CTO_WATCH_MOVED] ? 0 : watch[CTO_WATCH_ROUNDS] + 1;
    watch[CTO_WATCH_MOVED] = 0;
    watch[CTO_WATCH_ROUNDS] = rounds;
    if (rounds < CTO_SETTLING_ROUNDS)
        return 0;
    const unsigned tally = cto_read_census(census->tally);
    if (rounds == CTO_SETTLING_ROUNDS) {
        watch[CTO_WATCH_ROUNDS] -=
            cto_swap_tally(&census->tally, tally, (tally | 0xffff) + 1) != tally;
        watch[CTO_WATCH_COUNT] = ~0U;
    } else if (watch[CTO_WATCH_COUNT] != tally >> 16) {
        watch[CTO_WATCH_COUNT] = tally >> 16;
        watch[CTO_WATCH_ROUNDS] = CTO_SETTLING_ROUNDS;
    } else if (patience && rounds == CTO_SETTLING_ROUNDS + patience) {
        watch[CTO_WATCH_ROUNDS] -= cto_swap_tally(&census->tally, tally, tally + 1) != tally;
    } else {
        return tally & 0xffff && (tally & 0xffff) == cto_read_census(census->workers);
    }
    return 0;
}

#endif
