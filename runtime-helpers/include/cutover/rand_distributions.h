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

/* By the method of Box and Muller. */
CTO_INLINE float2 cto_normal_pair_from(unsigned int first, unsigned int second) {
    const float radius = sqrtf(-2.0f * logf(cto_uniform_from(first)));
    const float angle = 6.2831855f * cto_uniform_from(second);
    return make_float2(radius * sinf(angle), radius * cosf(angle));
}

CTO_INLINE double2 cto_normal_double_pair_from(uint4 bits) {
    const double radius = sqrt(-2.0 * log(cto_uniform_double_from(bits.x, bits.y)));
    const double angle = 6.283185307179586 * cto_uniform_double_from(bits.z, bits.w);
    return make_double2(radius * sin(angle), radius * cos(angle));
}

/* The draws of one normal number, for a state that can draw a pair and keep its second half. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type. */
#define CTO_DEFINE_SINGLE_NORMALS(State)                                                    \
    CTO_INLINE float ctorand_normal(State *state) {                                         \
        state->boxmuller_flag = !state->boxmuller_flag;                                     \
        if (!state->boxmuller_flag)                                                         \
            return state->boxmuller_extra;                                                  \
        const float2 pair = ctorand_normal2(state);                                         \
        state->boxmuller_extra = pair.y;                                                    \
        return pair.x;                                                                      \
    }                                                                                       \
    CTO_INLINE double ctorand_normal_double(State *state) {                                 \
        state->boxmuller_flag_double = !state->boxmuller_flag_double;                       \
        if (!state->boxmuller_flag_double)                                                  \
            return state->boxmuller_extra_double;                                           \
        const double2 pair = ctorand_normal2_double(state);                                 \
        state->boxmuller_extra_double = pair.y;                                             \
        return pair.x;                                                                      \
    }                                                                                       \
    CTO_INLINE float ctorand_log_normal(State *state, float mean, float stddev) {           \
        return expf(mean + stddev * ctorand_normal(state));                                 \
    }                                                                                       \
    CTO_INLINE double ctorand_log_normal_double(State *state, double mean, double stddev) { \
        return exp(mean + stddev * ctorand_normal_double(state));                           \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
