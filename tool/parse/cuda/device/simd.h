// Operations on the two shorts or the four bytes of a word, such as __vadd2 and __vmaxu4.
//
// Most are given by what they do to one pair of elements, a and b, widened to int.
#pragma once

// `result` is cut to the element's width. `top` is the largest unsigned element.
#define CTO_SIMD_FORM(name, Element, result)                                     \
    CTO_DEVICE_INLINE unsigned int name(unsigned int left, unsigned int right) { \
        const int width = 8 * sizeof(Element), top = (1 << width) - 1;           \
        unsigned int packed = 0;                                                 \
        for (int shift = 0; shift < 32; shift += width) {                        \
            int a = (Element)(left >> shift), b = (Element)(right >> shift);     \
            packed |= (unsigned int)((result) & top) << shift;                   \
        }                                                                        \
        return packed;                                                           \
    }
#define CTO_UNSIGNED_SIMD(name, result)            \
    CTO_SIMD_FORM(name##2, unsigned short, result) \
    CTO_SIMD_FORM(name##4, unsigned char, result)
#define CTO_SIGNED_SIMD(name, result)     \
    CTO_SIMD_FORM(name##2, short, result) \
    CTO_SIMD_FORM(name##4, signed char, result)
#define CTO_SIMD(name, result)       \
    CTO_SIGNED_SIMD(name##s, result) \
    CTO_UNSIGNED_SIMD(name##u, result)

// Sums and differences take the whole word at once. `SIGNS` is the top bit of each element, which
// is kept out of the arithmetic so that no carry leaves its element. __fill spreads it over the
// element.
#define CTO_WORD_SIMD(count, SIGNS, place, ones)                                           \
    CTO_DEVICE_INLINE unsigned int __fill##count(unsigned int word) {                      \
        return ((word & SIGNS) >> place) * ones;                                           \
    }                                                                                      \
    CTO_DEVICE_INLINE unsigned int __saturate##count(unsigned int result, unsigned int a,  \
                                                     unsigned int overflows) {             \
        return result ^ ((result ^ __fill##count(a) ^ ~SIGNS) & __fill##count(overflows)); \
    }                                                                                      \
    CTO_DEVICE_INLINE unsigned int __vadd##count(unsigned int a, unsigned int b) {         \
        return ((a & ~SIGNS) + (b & ~SIGNS)) ^ ((a ^ b) & SIGNS);                          \
    }                                                                                      \
    CTO_DEVICE_INLINE unsigned int __vsub##count(unsigned int a, unsigned int b) {         \
        return ((a | SIGNS) - (b & ~SIGNS)) ^ (~(a ^ b) & SIGNS);                          \
    }                                                                                      \
    CTO_DEVICE_INLINE unsigned int __vhaddu##count(unsigned int a, unsigned int b) {       \
        return (a & b) + ((a ^ b) >> 1 & ~SIGNS);                                          \
    }                                                                                      \
    CTO_DEVICE_INLINE unsigned int __vaddus##count(unsigned int a, unsigned int b) {       \
        return __vadd##count(a, b) | __fill##count(__vhaddu##count(a, b));                 \
    }                                                                                      \
    CTO_DEVICE_INLINE unsigned int __vsubus##count(unsigned int a, unsigned int b) {       \
        return ~__vaddus##count(~a, b);                                                    \
    }                                                                                      \
    CTO_DEVICE_INLINE unsigned int __vaddss##count(unsigned int a, unsigned int b) {       \
        const unsigned int sum = __vadd##count(a, b);                                      \
        return __saturate##count(sum, a, ~(a ^ b) & (a ^ sum));                            \
    }                                                                                      \
    CTO_DEVICE_INLINE unsigned int __vsubss##count(unsigned int a, unsigned int b) {       \
        const unsigned int difference = __vsub##count(a, b);                               \
        return __saturate##count(difference, a, (a ^ b) & (a ^ difference));               \
    }
CTO_WORD_SIMD(2, 0x80008000u, 15, 0xffff)
CTO_WORD_SIMD(4, 0x80808080u, 7, 0xff)

CTO_SIMD(__vavg, (a + b + (a + b >= 0)) >> 1)
CTO_SIMD(__vabsdiff, abs(a - b))
CTO_SIMD(__vmax, max(a, b))
CTO_SIMD(__vmin, min(a, b))

// Where a comparison holds, __vcmp sets all of the element's bits and __vset the lowest.
#define CTO_SIMD_COMPARISON(FORMS, name, condition) \
    FORMS(__vcmp##name, -(condition))               \
    FORMS(__vset##name, condition)
CTO_SIMD_COMPARISON(CTO_UNSIGNED_SIMD, eq, a == b)
CTO_SIMD_COMPARISON(CTO_UNSIGNED_SIMD, ne, a != b)
CTO_SIMD_COMPARISON(CTO_SIMD, lt, a < b)
CTO_SIMD_COMPARISON(CTO_SIMD, le, a <= b)
CTO_SIMD_COMPARISON(CTO_SIMD, gt, a > b)
CTO_SIMD_COMPARISON(CTO_SIMD, ge, a >= b)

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

#undef CTO_WORD_SIMD
#undef CTO_SIMD_FORM
#undef CTO_UNSIGNED_SIMD
#undef CTO_SIGNED_SIMD
#undef CTO_SIMD
#undef CTO_SIMD_COMPARISON
#undef CTO_DERIVED_SIMD
#undef CTO_EXTREMES_OF_THREE
#undef CTO_RELU_EXTREMES
#undef CTO_WINNER
#undef CTO_PAIR_WINNER
#undef CTO_WRAPPING_SUM
#undef CTO_EXTREMES
