/* How cuRAND turns random bits into numbers, for every generator. */
#ifndef CUTOVER_RAND_DISTRIBUTIONS_H
#define CUTOVER_RAND_DISTRIBUTIONS_H

#include <cutover/math.h>
#include <cutover/qualifiers.h>
#include <cutover/vector_types.h>

/* Uniform numbers lie in (0, 1]. */
CTO_INLINE float cto_uniform_from(unsigned int bits) {
    return ((float)bits + 0.5f) / 4294967296.0f;
}

CTO_INLINE double cto_uniform_double_from(unsigned int first, unsigned int second) {
    return ((double)(first ^ (unsigned long long)second << 21) + 0.5) / 9007199254740992.0;
}

/* This one lies in (0, 1). */
CTO_INLINE double cto_centre_of(unsigned int bits) { return (bits + 0.5) / 4294967296.0; }

/* Two normal numbers from two uniform ones. */
CTO_INLINE float2 cto_box_muller(float first, float second) {
    const float radius = sqrtf(-2.0f * logf(first)), angle = 6.2831855f * second;
    return make_float2(radius * sinf(angle), radius * cosf(angle));
}

CTO_INLINE double2 cto_box_muller_double(double first, double second) {
    const double radius = sqrt(-2.0 * log(first)), angle = 6.283185307179586 * second;
    return make_double2(radius * sin(angle), radius * cos(angle));
}

CTO_INLINE float2 cto_normal_pair_from(unsigned int first, unsigned int second) {
    return cto_box_muller(cto_uniform_from(first), cto_uniform_from(second));
}

CTO_INLINE double2 cto_normal_double_pair_from(uint4 bits) {
    return cto_box_muller_double(cto_uniform_double_from(bits.x, bits.y),
                                 cto_uniform_double_from(bits.z, bits.w));
}

/* The inverse of Poisson's distribution function. For a large mean it is the expansion of Cornish
 * and Fisher, to the term in 1 / mean. */
CTO_INLINE unsigned int cto_poisson_from(double uniform, double mean) {
    const double below_one = fmin(uniform, 1 - 1e-10);
    if (mean >= 64) {
        const double w = normcdfinv(below_one), square = w * w, root = sqrt(mean);
        return (unsigned int)(mean + root * w + (2 + square) / 6 - w * (2 + square) / (72 * root) +
                              (square * (7 + 3 * square) - 16) / (810 * mean));
    }
    unsigned int count = 0;
    double term = exp(-mean), sum = term;
    while (sum < below_one) {
        term *= mean / ++count;
        sum += term;
    }
    return count;
}

/* The draws that are alike for every state that can draw a pair of normal numbers, and keep one. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type. */
#define CTO_DEFINE_DISTRIBUTIONS(State)                                                       \
    CTO_INLINE float ctorand_normal(State *state) {                                           \
        state->boxmuller_flag = !state->boxmuller_flag;                                       \
        if (!state->boxmuller_flag)                                                           \
            return state->boxmuller_extra;                                                    \
        const float2 pair = ctorand_normal2(state);                                           \
        state->boxmuller_extra = pair.y;                                                      \
        return pair.x;                                                                        \
    }                                                                                         \
    CTO_INLINE double ctorand_normal_double(State *state) {                                   \
        state->boxmuller_flag_double = !state->boxmuller_flag_double;                         \
        if (!state->boxmuller_flag_double)                                                    \
            return state->boxmuller_extra_double;                                             \
        const double2 pair = ctorand_normal2_double(state);                                   \
        state->boxmuller_extra_double = pair.y;                                               \
        return pair.x;                                                                        \
    }                                                                                         \
    CTO_INLINE float ctorand_log_normal(State *state, float mean, float stddev) {             \
        return expf(mean + stddev * ctorand_normal(state));                                   \
    }                                                                                         \
    CTO_INLINE double ctorand_log_normal_double(State *state, double mean, double stddev) {   \
        return exp(mean + stddev * ctorand_normal_double(state));                             \
    }                                                                                         \
    CTO_INLINE float2 ctorand_log_normal2(State *state, float mean, float stddev) {           \
        const float2 pair = ctorand_normal2(state);                                           \
        return make_float2(expf(mean + stddev * pair.x), expf(mean + stddev * pair.y));       \
    }                                                                                         \
    CTO_INLINE double2 ctorand_log_normal2_double(State *state, double mean, double stddev) { \
        const double2 pair = ctorand_normal2_double(state);                                   \
        return make_double2(exp(mean + stddev * pair.x), exp(mean + stddev * pair.y));        \
    }                                                                                         \
    CTO_INLINE unsigned int ctorand_poisson(State *state, double mean) {                      \
        if (mean > 4000)                                                                      \
            return (unsigned int)(mean + sqrt(mean) * ctorand_normal_double(state) + 0.5);    \
        if (mean >= 64)                                                                       \
            return cto_poisson_from(cto_centre_of(ctorand(state)), mean);                     \
        unsigned int count = 0;                                                               \
        for (float left = expf((float)mean) * ctorand_uniform(state); left > 1; count++)      \
            left *= ctorand_uniform(state);                                                   \
        return count;                                                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
