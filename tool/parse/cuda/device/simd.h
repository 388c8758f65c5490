// Operations on the two shorts or the four bytes of a word, such as __vadd2 and __vmaxu4.
//
// Each is given by what it does to one pair of elements, a and b, widened to int.
#pragma once

CTO_DEVICE_INLINE int __clamp_int(int value, int low, int high) {
    return min(max(value, low), high);
}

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

CTO_UNSIGNED_SIMD(__vadd, a + b)
CTO_UNSIGNED_SIMD(__vsub, a - b)
CTO_UNSIGNED_SIMD(__vaddus, min(a + b, top))
CTO_UNSIGNED_SIMD(__vsubus, max(a - b, 0))
CTO_SIGNED_SIMD(__vaddss, __clamp_int(a + b, ~(top / 2), top / 2))
CTO_SIGNED_SIMD(__vsubss, __clamp_int(a - b, ~(top / 2), top / 2))
CTO_UNSIGNED_SIMD(__vhaddu, (a + b) >> 1)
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

#undef CTO_SIMD_FORM
#undef CTO_UNSIGNED_SIMD
#undef CTO_SIGNED_SIMD
#undef CTO_SIMD
#undef CTO_SIMD_COMPARISON
#undef CTO_DERIVED_SIMD
