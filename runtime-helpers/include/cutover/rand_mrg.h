/* L'Ecuyer's MRG32k3a, with cuRAND's seeding, its subsequences of 2^76 numbers and its sequences of
 * 2^127. Each of its two recurrences has three words, from the oldest on. */
#ifndef CUTOVER_RAND_MRG_H
#define CUTOVER_RAND_MRG_H

#include <cutover/rand_distributions.h>

#define CTO_MRG_FIRST_MODULUS 4294967087u
#define CTO_MRG_SECOND_MODULUS 4294944443u
enum { CTO_MRG_NUMBERS, CTO_MRG_SUBSEQUENCES, CTO_MRG_SEQUENCES };

/* Gives a number from 1 to the first modulus. */
CTO_INLINE unsigned int cto_mrg_step(unsigned int *first, unsigned int *second) {
    const unsigned int x =
        (unsigned int)((1403580ull * first[1] + 810728ull * (CTO_MRG_FIRST_MODULUS - first[0])) %
                       CTO_MRG_FIRST_MODULUS);
    const unsigned int y =
        (unsigned int)((527612ull * second[2] + 1370589ull * (CTO_MRG_SECOND_MODULUS - second[0])) %
                       CTO_MRG_SECOND_MODULUS);
    for (int i = 0; i < 2; i++) {
        first[i] = first[i + 1];
        second[i] = second[i + 1];
    }
    first[2] = x;
    second[2] = y;
    return x > y ? x - y : x - y + CTO_MRG_FIRST_MODULUS;
}

CTO_INLINE unsigned int cto_mrg_reduce(unsigned long long x, int half) {
    return (unsigned int)(half ? x % CTO_MRG_SECOND_MODULUS : x % CTO_MRG_FIRST_MODULUS);
}

/* Multiplies three words, which lie `step` apart, by a matrix. */
CTO_INLINE void cto_mrg_apply(const unsigned int *matrix, unsigned int *words, int step, int half) {
    unsigned long long sums[3] = {0};
    for (int i = 0; i < 9; i++)
        sums[i / 3] +=
            cto_mrg_reduce((unsigned long long)matrix[i] * words[(size_t)(i % 3) * step], half);
    for (int i = 0; i < 3; i++)
        words[(size_t)i * step] = cto_mrg_reduce(sums[i], half);
}

/* Skips `count` numbers, subsequences or sequences. */
CTO_INLINE void cto_mrg_skip(unsigned int *first, unsigned int *second, unsigned long long count,
                             int unit) {
    /* The step of each recurrence, to the powers 1, 2^76 and 2^127. */
    static const unsigned int mrg_jumps[3][2][9] = {
        {{0u, 1u, 0u, 0u, 0u, 1u, 4294156359u, 1403580u, 0u},
         {0u, 1u, 0u, 0u, 0u, 1u, 4293573854u, 0u, 527612u}},
        {{82758667u, 1871391091u, 4127413238u, 3672831523u, 69195019u, 1871391091u, 3672091415u,
          3528743235u, 69195019u},
         {1511326704u, 3759209742u, 1610795712u, 4292754251u, 1511326704u, 3889917532u, 3859662829u,
          4292754251u, 3708466080u}},
        {{2427906178u, 3580155704u, 949770784u, 226153695u, 1230515664u, 3580155704u, 1988835001u,
          986791581u, 1230515664u},
         {1464411153u, 277697599u, 1610723613u, 32183930u, 1464411153u, 1022607788u, 2824425944u,
          32183930u, 2093834863u}},
    };
    for (int half = 0; half < 2; half++) {
        unsigned int power[9], factor[9];
        for (int i = 0; i < 9; i++)
            power[i] = mrg_jumps[unit][half][i];
        for (unsigned long long rest = count; rest; rest >>= 1) {
            if (rest & 1)
                cto_mrg_apply(power, half ? second : first, 1, half);
            for (int i = 0; i < 9; i++)
                factor[i] = power[i];
            for (int column = 0; rest > 1 && column < 3; column++)
                cto_mrg_apply(factor, power + column, 3, half);
        }
    }
}

CTO_INLINE void cto_mrg_seed(unsigned int *first, unsigned int *second, unsigned long long seed) {
    const unsigned int low = seed ? (unsigned int)seed ^ 0x55555555u : 1;
    const unsigned int high = seed ? (unsigned int)(seed >> 32) ^ 0xAAAAAAAAu : 1;
    for (int i = 0; i < 3; i++) {
        first[i] = cto_mrg_reduce(12345ull * (i == 1 ? high : low), 0);
        second[i] = cto_mrg_reduce(12345ull * (i == 1 ? low : high), 1);
    }
}

CTO_INLINE unsigned int cto_mrg_bits_from(unsigned int number) {
    return (unsigned int)fmin(number * 1.000000048662, 4294967295.0);
}

CTO_INLINE double cto_mrg_uniform_from(unsigned int number) {
    return number * 2.3283065498378288e-10;
}

#ifdef __cplusplus
extern "C++" {
struct ctorandStateMRG32k3a {
    unsigned int s1[3], s2[3];
    /* Normal numbers come in pairs, and the second waits here. */
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};
typedef struct ctorandStateMRG32k3a ctorandStateMRG32k3a_t;

CTO_INLINE void skipahead(unsigned long long n, ctorandStateMRG32k3a *state) {
    cto_mrg_skip(state->s1, state->s2, n, CTO_MRG_NUMBERS);
}

CTO_INLINE void skipahead_subsequence(unsigned long long n, ctorandStateMRG32k3a *state) {
    cto_mrg_skip(state->s1, state->s2, n, CTO_MRG_SUBSEQUENCES);
}

CTO_INLINE void skipahead_sequence(unsigned long long n, ctorandStateMRG32k3a *state) {
    cto_mrg_skip(state->s1, state->s2, n, CTO_MRG_SEQUENCES);
}

CTO_INLINE void ctorand_init(unsigned long long seed, unsigned long long subsequence,
                             unsigned long long offset, ctorandStateMRG32k3a *state) {
    cto_mrg_seed(state->s1, state->s2, seed);
    state->boxmuller_flag = state->boxmuller_flag_double = 0;
    state->boxmuller_extra = 0;
    state->boxmuller_extra_double = 0;
    skipahead_subsequence(subsequence, state);
    skipahead(offset, state);
}

CTO_INLINE unsigned int ctorand(ctorandStateMRG32k3a *state) {
    return cto_mrg_bits_from(cto_mrg_step(state->s1, state->s2));
}

CTO_INLINE double ctorand_uniform_double(ctorandStateMRG32k3a *state) {
    return cto_mrg_uniform_from(cto_mrg_step(state->s1, state->s2));
}

CTO_INLINE float ctorand_uniform(ctorandStateMRG32k3a *state) {
    return (float)ctorand_uniform_double(state);
}

CTO_INLINE float2 ctorand_normal2(ctorandStateMRG32k3a *state) {
    const float first = ctorand_uniform(state);
    return cto_box_muller(first, ctorand_uniform(state));
}

CTO_INLINE double2 ctorand_normal2_double(ctorandStateMRG32k3a *state) {
    const double first = ctorand_uniform_double(state);
    return cto_box_muller_double(first, ctorand_uniform_double(state));
}

CTO_DEFINE_DISTRIBUTIONS(ctorandStateMRG32k3a)
}
#endif

#endif
