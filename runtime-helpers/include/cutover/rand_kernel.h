/* cuRAND's default generator, for kernels and host code: Marsaglia's xorwow, with cuRAND's seeding
 * and its subsequences of 2^67 numbers. Kernels get these functions lowered like their own. */
#ifndef CUTOVER_RAND_KERNEL_H
#define CUTOVER_RAND_KERNEL_H

#include <cutover/rand.h>
#include <cutover/rand_distributions.h>
#include <cutover/rand_philox.h>

enum { CTO_XORWOW_WORDS = 5, CTO_XORWOW_STEP = 362437 };

struct ctorandStateXORWOW {
    unsigned int d, v[CTO_XORWOW_WORDS];
    /* Normal numbers come in pairs, and the second waits here. */
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};
typedef struct ctorandStateXORWOW ctorandStateXORWOW;
typedef struct ctorandStateXORWOW ctorandStateXORWOW_t;
typedef struct ctorandStateXORWOW ctorandState;
typedef struct ctorandStateXORWOW ctorandState_t;

CTO_INLINE void cto_xorwow_step(unsigned int *v) {
    const unsigned int oldest = v[0] ^ v[0] >> 2, newest = v[4];
    for (int i = 0; i < CTO_XORWOW_WORDS - 1; i++)
        v[i] = v[i + 1];
    v[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
}

/* The step is linear over bits, so n steps are the polynomial x^n of the step, modulo the step's
 * characteristic polynomial. A polynomial here is 160 bits, lowest first. */
CTO_INLINE void cto_xorwow_square(unsigned int *polynomial) {
    const unsigned int modulus[CTO_XORWOW_WORDS] = {0x00060001u, 0x08610030u, 0x00062121u,
                                                    0x0f3c0035u, 0x00000f0eu};
    unsigned int square[CTO_XORWOW_WORDS] = {0};
    for (int bit = 32 * CTO_XORWOW_WORDS - 1; bit >= 0; bit--) {
        const unsigned int overflows = 0 - (square[CTO_XORWOW_WORDS - 1] >> 31);
        const unsigned int is_set = 0 - (polynomial[bit / 32] >> bit % 32 & 1);
        for (int i = CTO_XORWOW_WORDS - 1; i >= 0; i--)
            square[i] = (square[i] << 1 | (i ? square[i - 1] >> 31 : 0)) ^
                        (modulus[i] & overflows) ^ (polynomial[i] & is_set);
    }
    for (int i = 0; i < CTO_XORWOW_WORDS; i++)
        polynomial[i] = square[i];
}

/* Takes `count` times the steps of the polynomial, which it uses up. */
CTO_INLINE void cto_xorwow_jump(unsigned int *v, unsigned int *polynomial,
                                unsigned long long count) {
    for (; count; count >>= 1) {
        unsigned int sum[CTO_XORWOW_WORDS] = {0};
        for (int bit = 0; (count & 1) && bit < 32 * CTO_XORWOW_WORDS; bit++) {
            for (int i = 0; i < CTO_XORWOW_WORDS; i++)
                sum[i] ^= v[i] & (0 - (polynomial[bit / 32] >> bit % 32 & 1));
            cto_xorwow_step(v);
        }
        for (int i = 0; (count & 1) && i < CTO_XORWOW_WORDS; i++)
            v[i] = sum[i];
        if (count > 1)
            cto_xorwow_square(polynomial);
    }
}

CTO_INLINE void skipahead(unsigned long long n, ctorandState *state) {
    unsigned int one_step[CTO_XORWOW_WORDS] = {2};
    cto_xorwow_jump(state->v, one_step, n);
    state->d += (unsigned int)n * CTO_XORWOW_STEP;
}

CTO_INLINE void skipahead_sequence(unsigned long long n, ctorandState *state) {
    unsigned int subsequence[CTO_XORWOW_WORDS] = {0x26294934u, 0x77bbc248u, 0x1a87dad0u,
                                                  0x930052d4u, 0x947e6dd2u}; /* x^(2^67) */
    cto_xorwow_jump(state->v, subsequence, n);
}

CTO_INLINE void ctorand_init(unsigned long long seed, unsigned long long subsequence,
                             unsigned long long offset, ctorandState *state) {
    const unsigned int low = 1099087573u * ((unsigned int)seed ^ 0xaad26b49u);
    const unsigned int high = 2591861531u * ((unsigned int)(seed >> 32) ^ 0xf7dcefddu);
    const ctorandState first = {
        6615241u + low + high,
        {123456789u + low, 362436069u ^ low, 521288629u + high, 88675123u ^ high, 5783321u + low},
        0,
        0,
        0,
        0};
    *state = first;
    skipahead_sequence(subsequence, state);
    skipahead(offset, state);
}

CTO_INLINE unsigned int ctorand(ctorandState *state) {
    cto_xorwow_step(state->v);
    state->d += CTO_XORWOW_STEP;
    return state->v[4] + state->d;
}

CTO_INLINE float ctorand_uniform(ctorandState *state) { return cto_uniform_from(ctorand(state)); }

CTO_INLINE double ctorand_uniform_double(ctorandState *state) {
    const unsigned int first = ctorand(state);
    return cto_uniform_double_from(first, ctorand(state));
}

CTO_INLINE float2 ctorand_normal2(ctorandState *state) {
    const unsigned int first = ctorand(state);
    return cto_normal_pair_from(first, ctorand(state));
}

CTO_INLINE double2 ctorand_normal2_double(ctorandState *state) {
    const unsigned int x = ctorand(state), y = ctorand(state), z = ctorand(state);
    return cto_normal_double_pair_from(make_uint4(x, y, z, ctorand(state)));
}

CTO_DEFINE_SINGLE_NORMALS(ctorandState)

#endif
