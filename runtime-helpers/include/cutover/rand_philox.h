/* Philox 4x32-10 of Salmon, Moraes, Dror and Shaw, as cuRAND uses it: the seed is the key, the
 * counter's upper half is the subsequence, and each value of the counter gives four numbers. */
#ifndef CUTOVER_RAND_PHILOX_H
#define CUTOVER_RAND_PHILOX_H

#include <cutover/rand_distributions.h>

CTO_INLINE uint4 cto_philox(uint4 counter, uint2 key) {
    for (int round = 0; round < 10; round++) {
        const unsigned long long first = 0xD2511F53ull * counter.x,
                                 second = 0xCD9E8D57ull * counter.z;
        counter = make_uint4((unsigned int)(second >> 32) ^ counter.y ^ key.x, (unsigned int)second,
                             (unsigned int)(first >> 32) ^ counter.w ^ key.y, (unsigned int)first);
        key.x += 0x9E3779B9u;
        key.y += 0xBB67AE85u;
    }
    return counter;
}

CTO_INLINE uint2 cto_halves_of(unsigned long long value) {
    return make_uint2((unsigned int)value, (unsigned int)(value >> 32));
}

#ifdef __cplusplus
extern "C++" {
struct ctorandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned int STATE; /* how many of the four outputs are used up */
    /* Normal numbers come in pairs, and the second waits here. */
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};
typedef struct ctorandStatePhilox4_32_10 ctorandStatePhilox4_32_10_t;

/* Adds to the two halves of the counter. */
CTO_INLINE void cto_philox_advance(ctorandStatePhilox4_32_10 *state, unsigned long long lower,
                                   unsigned long long upper) {
    const uint4 old = state->ctr;
    const unsigned long long sum = lower + (old.x | (unsigned long long)old.y << 32);
    const uint2 low = cto_halves_of(sum);
    const uint2 high =
        cto_halves_of(upper + (old.z | (unsigned long long)old.w << 32) + (sum < lower));
    state->ctr = make_uint4(low.x, low.y, high.x, high.y);
    state->output = cto_philox(state->ctr, state->key);
}

CTO_INLINE void skipahead(unsigned long long n, ctorandStatePhilox4_32_10 *state) {
    const unsigned int used = state->STATE + (unsigned int)(n % 4);
    state->STATE = used % 4;
    cto_philox_advance(state, n / 4 + used / 4, 0);
}

CTO_INLINE void skipahead_sequence(unsigned long long n, ctorandStatePhilox4_32_10 *state) {
    cto_philox_advance(state, 0, n);
}

CTO_INLINE void ctorand_init(unsigned long long seed, unsigned long long subsequence,
                             unsigned long long offset, ctorandStatePhilox4_32_10 *state) {
    state->ctr = make_uint4(0, 0, 0, 0);
    state->key = cto_halves_of(seed);
    state->STATE = (unsigned int)(offset % 4);
    state->boxmuller_flag = state->boxmuller_flag_double = 0;
    state->boxmuller_extra = 0;
    state->boxmuller_extra_double = 0;
    cto_philox_advance(state, offset / 4, subsequence);
}

CTO_INLINE unsigned int ctorand(ctorandStatePhilox4_32_10 *state) {
    const uint4 output = state->output;
    const unsigned int used = state->STATE;
    state->STATE = (used + 1) % 4;
    if (used == 3)
        cto_philox_advance(state, 1, 0);
    return used == 0 ? output.x : used == 1 ? output.y : used == 2 ? output.z : output.w;
}

CTO_INLINE uint4 ctorand4(ctorandStatePhilox4_32_10 *state) {
    const uint4 now = state->output;
    cto_philox_advance(state, 1, 0);
    const uint4 next = state->output;
    switch (state->STATE) {
    case 0: return now;
    case 1: return make_uint4(now.y, now.z, now.w, next.x);
    case 2: return make_uint4(now.z, now.w, next.x, next.y);
    default: return make_uint4(now.w, next.x, next.y, next.z);
    }
}

CTO_INLINE float ctorand_uniform(ctorandStatePhilox4_32_10 *state) {
    return cto_uniform_from(ctorand(state));
}

CTO_INLINE float4 ctorand_uniform4(ctorandStatePhilox4_32_10 *state) {
    const uint4 bits = ctorand4(state);
    return make_float4(cto_uniform_from(bits.x), cto_uniform_from(bits.y), cto_uniform_from(bits.z),
                       cto_uniform_from(bits.w));
}

/* It has only 32 random bits, as in cuRAND. */
CTO_INLINE double ctorand_uniform_double(ctorandStatePhilox4_32_10 *state) {
    return (ctorand(state) + 1.0) / 4294967296.0;
}

CTO_INLINE double2 ctorand_uniform2_double(ctorandStatePhilox4_32_10 *state) {
    const uint4 bits = ctorand4(state);
    return make_double2(cto_uniform_double_from(bits.x, bits.y),
                        cto_uniform_double_from(bits.z, bits.w));
}

CTO_INLINE float2 ctorand_normal2(ctorandStatePhilox4_32_10 *state) {
    const unsigned int first = ctorand(state);
    return cto_normal_pair_from(first, ctorand(state));
}

CTO_INLINE float4 ctorand_normal4(ctorandStatePhilox4_32_10 *state) {
    const uint4 bits = ctorand4(state);
    const float2 first = cto_normal_pair_from(bits.x, bits.y),
                 second = cto_normal_pair_from(bits.z, bits.w);
    return make_float4(first.x, first.y, second.x, second.y);
}

CTO_INLINE double2 ctorand_normal2_double(ctorandStatePhilox4_32_10 *state) {
    return cto_normal_double_pair_from(ctorand4(state));
}

CTO_DEFINE_DISTRIBUTIONS(ctorandStatePhilox4_32_10)
}
#endif

#endif
