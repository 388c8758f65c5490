// Operations on the two shorts or the four bytes of a word, such as __vadd2 and __vmaxu4.
//
// All the elements are worked on at once. Their top bits are left out of a sum, so that no carry
// reaches the next element, and the carries out of those bits tell overflows and order.
#pragma once

#define CTO_BINARY(name) CTO_DEVICE_INLINE unsigned int name(unsigned int a, unsigned int b)

// Where a comparison holds, __vcmp sets all of the element's bits and __vset the lowest.
#define CTO_COMPARISON(name, n, tops, last, top_bits)                       \
    CTO_BINARY(__vset##name##n) { return ((top_bits) & (tops)) >> (last); } \
    CTO_BINARY(__vcmp##name##n) { return __fill_elements##n(top_bits); }

// `bias` makes signed elements compare as unsigned ones.
#define CTO_ORDERED(sign, n, tops, last, bias)                                      \
    CTO_COMPARISON(lt##sign, n, tops, last, __borrows##n(a ^ (bias), b ^ (bias)))   \
    CTO_COMPARISON(gt##sign, n, tops, last, __borrows##n(b ^ (bias), a ^ (bias)))   \
    CTO_COMPARISON(ge##sign, n, tops, last, ~__borrows##n(a ^ (bias), b ^ (bias)))  \
    CTO_COMPARISON(le##sign, n, tops, last, ~__borrows##n(b ^ (bias), a ^ (bias)))  \
    CTO_BINARY(__vmax##sign##n) { return a ^ ((a ^ b) & __vcmplt##sign##n(a, b)); } \
    CTO_BINARY(__vmin##sign##n) { return b ^ ((a ^ b) & __vcmplt##sign##n(a, b)); } \
    CTO_BINARY(__vabsdiff##sign##n) {                                               \
        return __vsub##n(__vmax##sign##n(a, b), __vmin##sign##n(a, b));             \
    }

// There are `n` elements. `tops` has the top bit of each, which is its bit number `last`.
#define CTO_SIMD(n, tops, last)                                                                   \
    CTO_DEVICE_INLINE unsigned int __fill_elements##n(unsigned int top_bits) {                    \
        return ((top_bits & (tops)) >> (last)) * ((2u << (last)) - 1);                            \
    }                                                                                             \
    CTO_BINARY(__vadd##n) { return ((a & ~(tops)) + (b & ~(tops))) ^ ((a ^ b) & (tops)); }        \
    CTO_BINARY(__vsub##n) { return ((a | (tops)) - (b & ~(tops))) ^ ((a ^ ~b) & (tops)); }        \
    CTO_BINARY(__borrows##n) { return (~a & b) | (~(a ^ b) & __vsub##n(a, b)); }                  \
    CTO_BINARY(__differences##n) { return (((a ^ b) & ~(tops)) + ~(tops)) | (a ^ b); }            \
    CTO_DEVICE_INLINE unsigned int __saturate_elements##n(                                        \
        unsigned int wrapped, unsigned int overflows, unsigned int signs) {                       \
        const unsigned int limits = ~(tops) + ((signs & (tops)) >> (last));                       \
        return wrapped ^ ((wrapped ^ limits) & __fill_elements##n(overflows));                    \
    }                                                                                             \
    CTO_BINARY(__vaddus##n) { return __vadd##n(a, b) | __fill_elements##n(__borrows##n(~a, b)); } \
    CTO_BINARY(__vsubus##n) { return __vsub##n(a, b) & ~__fill_elements##n(__borrows##n(a, b)); } \
    CTO_BINARY(__vaddss##n) {                                                                     \
        const unsigned int sum = __vadd##n(a, b);                                                 \
        return __saturate_elements##n(sum, ~(a ^ b) & (a ^ sum), a);                              \
    }                                                                                             \
    CTO_BINARY(__vsubss##n) {                                                                     \
        const unsigned int difference = __vsub##n(a, b);                                          \
        return __saturate_elements##n(difference, (a ^ b) & (a ^ difference), a);                 \
    }                                                                                             \
    CTO_BINARY(__vhaddu##n) { return (a & b) + ((a ^ b) >> 1 & ~(tops)); }                        \
    CTO_BINARY(__vavgu##n) { return (a | b) - ((a ^ b) >> 1 & ~(tops)); }                         \
    /* It rounds away from zero. */                                                               \
    CTO_BINARY(__vavgs##n) {                                                                      \
        const unsigned int lower = __vhaddu##n(a ^ (tops), b ^ (tops)) ^ (tops);                  \
        return lower + ((a ^ b) & (~lower & (tops)) >> (last));                                   \
    }                                                                                             \
    CTO_COMPARISON(eq, n, tops, last, ~__differences##n(a, b))                                    \
    CTO_COMPARISON(ne, n, tops, last, __differences##n(a, b))                                     \
    CTO_ORDERED(u, n, tops, last, 0u)                                                             \
    CTO_ORDERED(s, n, tops, last, tops)
CTO_SIMD(2, 0x80008000u, 15)
CTO_SIMD(4, 0x80808080u, 7)

CTO_DEVICE_INLINE unsigned int __sum_elements2(unsigned int word) {
    return (word & 0xffff) + (word >> 16);
}
CTO_DEVICE_INLINE unsigned int __sum_elements4(unsigned int word) {
    return __dp4a(word, 0x01010101u, 0u);
}

#define CTO_DERIVED_SIMD(count)                                                                  \
    CTO_DEVICE_INLINE unsigned int __vneg##count(unsigned int a) { return __vsub##count(0, a); } \
    CTO_DEVICE_INLINE unsigned int __vnegss##count(unsigned int a) {                             \
        return __vsubss##count(0, a);                                                            \
    }                                                                                            \
    CTO_DEVICE_INLINE unsigned int __vabs##count(unsigned int a) {                               \
        return __vabsdiffs##count(a, 0);                                                         \
    }                                                                                            \
    CTO_DEVICE_INLINE unsigned int __vabsss##count(unsigned int a) {                             \
        return __vmaxs##count(a, __vnegss##count(a));                                            \
    }                                                                                            \
    CTO_DEVICE_INLINE unsigned int __vsads##count(unsigned int a, unsigned int b) {              \
        return __sum_elements##count(__vabsdiffs##count(a, b));                                  \
    }                                                                                            \
    CTO_DEVICE_INLINE unsigned int __vsadu##count(unsigned int a, unsigned int b) {              \
        return __sum_elements##count(__vabsdiffu##count(a, b));                                  \
    }
CTO_DERIVED_SIMD(2)
CTO_DERIVED_SIMD(4)

// The extremes of dynamic programming, on whole words and on pairs of shorts. A _relu form is never
// below zero, and a __vib form also says whether its first operand won.

#define CTO_EXTREMES_OF_THREE(extreme, suffix, Word, choose, add)             \
    CTO_DEVICE_INLINE Word __vi##extreme##3##suffix(Word a, Word b, Word c) { \
        return choose(choose(a, b), c);                                       \
    }                                                                         \
    CTO_DEVICE_INLINE Word __viadd##extreme##suffix(Word a, Word b, Word c) { \
        return choose((Word)add(a, b), c);                                    \
    }
#define CTO_RELU_EXTREMES(extreme, suffix, Word, choose, greater)                    \
    CTO_DEVICE_INLINE Word __vi##extreme##suffix##_relu(Word a, Word b) {            \
        return greater(choose(a, b), 0);                                             \
    }                                                                                \
    CTO_DEVICE_INLINE Word __vi##extreme##3##suffix##_relu(Word a, Word b, Word c) { \
        return greater(__vi##extreme##3##suffix(a, b, c), 0);                        \
    }                                                                                \
    CTO_DEVICE_INLINE Word __viadd##extreme##suffix##_relu(Word a, Word b, Word c) { \
        return greater(__viadd##extreme##suffix(a, b, c), 0);                        \
    }
#define CTO_WINNER(extreme, suffix, Word)                                        \
    CTO_DEVICE_INLINE Word __vib##extreme##suffix(Word a, Word b, bool *first) { \
        *first = extreme(a, b) == a;                                             \
        return extreme(a, b);                                                    \
    }
#define CTO_PAIR_WINNER(extreme, suffix, choose)                                          \
    CTO_DEVICE_INLINE unsigned int __vib##extreme##suffix(unsigned int a, unsigned int b, \
                                                          bool *high, bool *low) {        \
        unsigned int chosen = choose(a, b);                                               \
        *high = (chosen ^ a) >> 16 == 0;                                                  \
        *low = (chosen ^ a) << 16 == 0;                                                   \
        return chosen;                                                                    \
    }
#define CTO_WRAPPING_SUM(a, b) ((unsigned int)(a) + (b))
#define CTO_EXTREMES(extreme)                                                       \
    CTO_EXTREMES_OF_THREE(extreme, _s32, int, extreme, CTO_WRAPPING_SUM)            \
    CTO_EXTREMES_OF_THREE(extreme, _u32, unsigned int, extreme, CTO_WRAPPING_SUM)   \
    CTO_EXTREMES_OF_THREE(extreme, _s16x2, unsigned int, __v##extreme##s2, __vadd2) \
    CTO_EXTREMES_OF_THREE(extreme, _u16x2, unsigned int, __v##extreme##u2, __vadd2) \
    CTO_RELU_EXTREMES(extreme, _s32, int, extreme, max)                             \
    CTO_RELU_EXTREMES(extreme, _s16x2, unsigned int, __v##extreme##s2, __vmaxs2)    \
    CTO_WINNER(extreme, _s32, int)                                                  \
    CTO_WINNER(extreme, _u32, unsigned int)                                         \
    CTO_PAIR_WINNER(extreme, _s16x2, __v##extreme##s2)                              \
    CTO_PAIR_WINNER(extreme, _u16x2, __v##extreme##u2)
CTO_EXTREMES(min)
CTO_EXTREMES(max)

#undef CTO_BINARY
#undef CTO_COMPARISON
#undef CTO_ORDERED
#undef CTO_SIMD
#undef CTO_DERIVED_SIMD
#undef CTO_EXTREMES_OF_THREE
#undef CTO_RELU_EXTREMES
#undef CTO_WINNER
#undef CTO_PAIR_WINNER
#undef CTO_WRAPPING_SUM
#undef CTO_EXTREMES
