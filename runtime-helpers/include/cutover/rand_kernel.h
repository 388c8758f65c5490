/* cuRAND's default generator, for kernels and host code: Marsaglia's xorwow, with cuRAND's seeding
 * and its subsequences of 2^67 numbers. Kernels get these functions lowered like their own. */
#ifndef CUTOVER_RAND_KERNEL_H
#define CUTOVER_RAND_KERNEL_H

#include <cutover/rand.h>
#include <cutover/rand_distributions.h>
#include <cutover/rand_mrg.h>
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

/* Takes the steps of the polynomial. */
CTO_INLINE void cto_xorwow_apply(unsigned int *v, const unsigned int *polynomial) {
    unsigned int sum[CTO_XORWOW_WORDS] = {0};
    for (int word = 0; word < CTO_XORWOW_WORDS; word++) {
        const unsigned int terms = polynomial[word];
        for (int bit = 0; bit < 32; bit++) {
            const unsigned int is_set = 0 - (terms >> bit & 1);
            for (int i = 0; i < CTO_XORWOW_WORDS; i++)
                sum[i] ^= v[i] & is_set;
            cto_xorwow_step(v);
        }
    }
    for (int i = 0; i < CTO_XORWOW_WORDS; i++)
        v[i] = sum[i];
}

/* Takes `count` times the steps of the polynomial, which it uses up. */
CTO_INLINE void cto_xorwow_jump(unsigned int *v, unsigned int *polynomial,
                                unsigned long long count) {
    for (; count; count >>= 1) {
        if (count & 1)
            cto_xorwow_apply(v, polynomial);
        if (count > 1)
            cto_xorwow_square(polynomial);
    }
}

CTO_INLINE void cto_xorwow_skip(unsigned int *v, unsigned int *counter, unsigned long long n) {
    unsigned int one_step[CTO_XORWOW_WORDS] = {2};
    cto_xorwow_jump(v, one_step, n);
    *counter += (unsigned int)n * CTO_XORWOW_STEP;
}

/* Most threads start here, so the low half of `n` goes by a table, in digits of base 4. */
CTO_INLINE void cto_xorwow_skip_sequences(unsigned int *v, unsigned long long n) {
    /* Row 3 * place + digit - 1 is x^(2^67 * 4^place * digit). */
    static const unsigned int xorwow_jumps[48][CTO_XORWOW_WORDS] = {
        {0x26294934u, 0x77bbc248u, 0x1a87dad0u, 0x930052d4u, 0x947e6dd2u},
        {0x5f39c379u, 0x95e20ba6u, 0x20e9ff72u, 0x1244ce5eu, 0xe8fd228fu},
        {0xd34e34c8u, 0x63486aa2u, 0x7ff96712u, 0xb90b6c6fu, 0x02756bc3u},
        {0xa7474d19u, 0x37c549e0u, 0x140877d2u, 0x24c43924u, 0xcd52ebecu},
        {0xe0360ec5u, 0xb1c96c24u, 0xdbb91766u, 0x666ff5dcu, 0xf19a7e52u},
        {0xc7d2569fu, 0xcea9dca7u, 0x343a9caau, 0x9c4f3af0u, 0xaf3023c5u},
        {0xfcc8f692u, 0x35aa698au, 0x04ebbf85u, 0x448304b0u, 0x082f3fd5u},
        {0x48c289bdu, 0xe851cf98u, 0x845ad581u, 0xfd70752au, 0x2c3e63f6u},
        {0x1e21ea90u, 0x66483ba4u, 0x367e8d5au, 0x354ec274u, 0xc46eebcfu},
        {0xe502f5b3u, 0x77859d31u, 0x97e1cbb3u, 0xea09047au, 0x61d5f37eu},
        {0xb89326d0u, 0x5a8655a9u, 0xfb6e98f5u, 0x02102162u, 0x7e6fcf6fu},
        {0xb67196a6u, 0x52d14ef3u, 0xf4b8b94du, 0x8dd71586u, 0x8c7c93b9u},
        {0xb3a15db4u, 0xc6df3330u, 0x1a8be751u, 0xf1e4b221u, 0x6bb61c05u},
        {0x133de1d0u, 0x361e4422u, 0xc6131fcfu, 0xd9719f45u, 0x9658a164u},
        {0x1cc3f658u, 0x7367a8cdu, 0x2de525a8u, 0x3d325bb2u, 0x11840690u},
        {0x19e2bee8u, 0xf8974218u, 0x4e65536au, 0xa2570336u, 0xe9b88082u},
        {0x7863644bu, 0x2a21ce84u, 0x112e86f1u, 0xed01ce0eu, 0xba143e84u},
        {0xb6413ee8u, 0x465624d8u, 0xbef4cb2bu, 0x5e4f8afau, 0x7bca03cdu},
        {0x0e2cae2eu, 0xd1011279u, 0x58923768u, 0x2bf650bau, 0xc985bcdau},
        {0x213a286au, 0x6596b510u, 0x6fc10eaeu, 0x38a13547u, 0x11c7749eu},
        {0xcbac929eu, 0x0575f836u, 0x676f5c22u, 0xfd7e35afu, 0x6c6d186bu},
        {0x146281e7u, 0xa45b4452u, 0xafa8c695u, 0x74a0ac94u, 0x4b250e0au},
        {0x2306bc52u, 0x790f3b4cu, 0x2fe473b9u, 0xbc81d7c0u, 0x093efe98u},
        {0xdb2cf4c2u, 0xb49a5412u, 0x5c88dea9u, 0xd999bf6cu, 0xffe7924eu},
        {0x89658c8bu, 0xf3914315u, 0xa73fe84bu, 0x3c5fadb6u, 0xadba8dd6u},
        {0x09e49814u, 0x09caf5edu, 0x6b2460d9u, 0x1b9981c1u, 0x2d1fefc3u},
        {0x1b72a881u, 0xb619f896u, 0x603a2235u, 0x8d2ca625u, 0x559de460u},
        {0x82161afcu, 0x9bb13c55u, 0xfd20d7fbu, 0x306d90b9u, 0x92bf386fu},
        {0x96d32350u, 0x0e081864u, 0x69faa798u, 0xe7faecf5u, 0xf1f951beu},
        {0x6cbc8b00u, 0x73322d91u, 0xdb17aeefu, 0xc7105b26u, 0x6f38b0f6u},
        {0x3e9058c1u, 0x71da9705u, 0xe2cb1f2bu, 0x73456536u, 0xbd6501b6u},
        {0x990ffc6eu, 0xbfdd1b5du, 0xc83e520bu, 0xe972936au, 0xac79abb9u},
        {0xdcb155ecu, 0x4b5b5d45u, 0x2222715au, 0xbe2235fau, 0xe4bff931u},
        {0xb1321eb5u, 0xb06d01a2u, 0x51532012u, 0x8fb59962u, 0x141d3b0bu},
        {0x3257dfe1u, 0xd8a3d601u, 0x3a58c735u, 0x845f36e4u, 0x0112c611u},
        {0x469fe933u, 0xc29c7777u, 0x81817897u, 0x91617dc6u, 0x09dc30abu},
        {0xa0ffe9a4u, 0xf57be00eu, 0xe706880cu, 0x191211efu, 0xee5664fbu},
        {0x9a3385b8u, 0xc540c30au, 0xb241d1e0u, 0x00626569u, 0x6b355fe9u},
        {0xc8139887u, 0x7b216bcfu, 0xa60fba6au, 0x6e216202u, 0x8b0ce5f8u},
        {0xe129d45du, 0xac3e698bu, 0xd61f79fdu, 0x7a72a28bu, 0x7f4942beu},
        {0x612501bbu, 0xae7b767du, 0xaa66c165u, 0x09bfaf8eu, 0x3e55c16du},
        {0x81756d99u, 0x1e3ceb25u, 0x861dbffau, 0xe5c81156u, 0x01e71d79u},
        {0x874e26a7u, 0x33bc5a47u, 0xad95cba5u, 0x67651c39u, 0xf1f07dcau},
        {0xb5ed0732u, 0x30e7a573u, 0x5c056714u, 0x2304f8fau, 0xebc584e1u},
        {0x1785b389u, 0x73f1fd00u, 0x369ceae0u, 0xdc47f6ddu, 0x906d9421u},
        {0x4b324c2eu, 0x2bdcc5a0u, 0x53eb4240u, 0xcac4fbc1u, 0x13e529e7u},
        {0xe1683e38u, 0xa2339994u, 0x7308a647u, 0xc7c3f0b1u, 0x4a3dcd33u},
        {0x4551732fu, 0x37b313bfu, 0x126ac783u, 0xde52f9d4u, 0xfe5c05fcu},
    };
    for (unsigned int low = (unsigned int)n, row = 0; low; low >>= 2, row += 3)
        if (low & 3)
            cto_xorwow_apply(v, xorwow_jumps[row + (low & 3) - 1]);
    unsigned int high_step[CTO_XORWOW_WORDS] = {0x5fe4b704u, 0xd77445c3u, 0xb80eeb3cu, 0x6720fc6du,
                                                0x7da33f71u}; /* x^(2^99) */
    cto_xorwow_jump(v, high_step, n >> 32);
}

CTO_INLINE void cto_xorwow_seed(unsigned int *v, unsigned int *counter, unsigned long long seed) {
    const unsigned int low = 1099087573u * ((unsigned int)seed ^ 0xaad26b49u);
    const unsigned int high = 2591861531u * ((unsigned int)(seed >> 32) ^ 0xf7dcefddu);
    *counter = 6615241u + low + high;
    v[0] = 123456789u + low;
    v[1] = 362436069u ^ low;
    v[2] = 521288629u + high;
    v[3] = 88675123u ^ high;
    v[4] = 5783321u + low;
}

CTO_INLINE unsigned int cto_xorwow_next(unsigned int *v, unsigned int *counter) {
    cto_xorwow_step(v);
    *counter += CTO_XORWOW_STEP;
    return v[4] + *counter;
}

CTO_INLINE void skipahead(unsigned long long n, ctorandState *state) {
    cto_xorwow_skip(state->v, &state->d, n);
}

CTO_INLINE void skipahead_sequence(unsigned long long n, ctorandState *state) {
    cto_xorwow_skip_sequences(state->v, n);
}

CTO_INLINE void ctorand_init(unsigned long long seed, unsigned long long subsequence,
                             unsigned long long offset, ctorandState *state) {
    cto_xorwow_seed(state->v, &state->d, seed);
    state->boxmuller_flag = state->boxmuller_flag_double = 0;
    state->boxmuller_extra = 0;
    state->boxmuller_extra_double = 0;
    skipahead_sequence(subsequence, state);
    skipahead(offset, state);
}

CTO_INLINE unsigned int ctorand(ctorandState *state) {
    return cto_xorwow_next(state->v, &state->d);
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

CTO_DEFINE_DISTRIBUTIONS(ctorandState)

#endif
