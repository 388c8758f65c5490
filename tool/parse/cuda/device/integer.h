// Bit operations, and multiplications and averages of integers.
#pragma once

CTO_DEVICE int __popc(unsigned int);
CTO_DEVICE int __popcll(unsigned long long);
CTO_DEVICE int __clz(int);
CTO_DEVICE int __clzll(long long);
CTO_DEVICE int __ffs(int);
CTO_DEVICE int __ffsll(long long);
CTO_DEVICE unsigned int __brev(unsigned int);
CTO_DEVICE unsigned long long __brevll(unsigned long long);
CTO_DEVICE unsigned int __byte_perm(unsigned int low, unsigned int high, unsigned int selectors);
CTO_RECENT CTO_DEVICE unsigned int __funnelshift_l(unsigned int low, unsigned int high,
                                                   unsigned int shift);
CTO_RECENT CTO_DEVICE unsigned int __funnelshift_lc(unsigned int low, unsigned int high,
                                                    unsigned int shift);
CTO_RECENT CTO_DEVICE unsigned int __funnelshift_r(unsigned int low, unsigned int high,
                                                   unsigned int shift);
CTO_RECENT CTO_DEVICE unsigned int __funnelshift_rc(unsigned int low, unsigned int high,
                                                    unsigned int shift);

// The position of the offset-th set bit, counting from `base`, downwards if offset is negative.
CTO_DEVICE_INLINE unsigned int __fns(unsigned int mask, unsigned int base, int offset) {
    if (offset == 0)
        return mask >> base & 1 ? base : 0xffffffffu;
    int step = offset > 0 ? 1 : -1;
    for (unsigned int position = base; position < 32; position += step) {
        if (mask >> position & 1)
            offset -= step;
        if (offset == 0)
            return position;
    }
    return 0xffffffffu;
}

CTO_DEVICE int __mulhi(int, int);
CTO_DEVICE unsigned int __umulhi(unsigned int, unsigned int);
CTO_DEVICE long long __mul64hi(long long, long long);
CTO_DEVICE unsigned long long __umul64hi(unsigned long long, unsigned long long);
CTO_DEVICE int __mul24(int, int);
CTO_DEVICE unsigned int __umul24(unsigned int, unsigned int);
CTO_DEVICE unsigned int __sad(int a, int b, unsigned int sum);
CTO_DEVICE unsigned int __usad(unsigned int a, unsigned int b, unsigned int sum);
CTO_DEVICE int __hadd(int, int);
CTO_DEVICE int __rhadd(int, int);
CTO_DEVICE unsigned int __uhadd(unsigned int, unsigned int);
CTO_DEVICE unsigned int __urhadd(unsigned int, unsigned int);

// Dot products of four bytes, and of two shorts with the low or high two bytes.
CTO_RECENT CTO_DEVICE int __dp4a(int a, int b, int sum);
CTO_RECENT CTO_DEVICE unsigned int __dp4a(unsigned int a, unsigned int b, unsigned int sum);

CTO_RECENT CTO_DEVICE_INLINE int __dp2a_lo(int a, int b, int sum) {
    return (int)((unsigned int)sum + (short)a * (signed char)b + (a >> 16) * (signed char)(b >> 8));
}

CTO_RECENT CTO_DEVICE_INLINE unsigned int __dp2a_lo(unsigned int a, unsigned int b,
                                                    unsigned int sum) {
    return sum + (a & 0xffff) * (b & 0xff) + (a >> 16) * (b >> 8 & 0xff);
}

#define CTO_DOT_PRODUCTS(Word, Bytes, Shorts)                                                  \
    CTO_DEVICE_INLINE Word __pack_word(Bytes v) {                                              \
        return (v.x & 0xffu) | (v.y & 0xffu) << 8 | (v.z & 0xffu) << 16 | (v.w & 0xffu) << 24; \
    }                                                                                          \
    CTO_DEVICE_INLINE Word __pack_word(Shorts v) {                                             \
        return (v.x & 0xffffu) | (v.y & 0xffffu) << 16;                                        \
    }                                                                                          \
    CTO_RECENT CTO_DEVICE_INLINE Word __dp2a_hi(Word a, Word b, Word sum) {                    \
        return __dp2a_lo(a, b >> 16, sum);                                                     \
    }                                                                                          \
    CTO_RECENT CTO_DEVICE_INLINE Word __dp4a(Bytes a, Bytes b, Word sum) {                     \
        return __dp4a(__pack_word(a), __pack_word(b), sum);                                    \
    }                                                                                          \
    CTO_RECENT CTO_DEVICE_INLINE Word __dp2a_lo(Shorts a, Bytes b, Word sum) {                 \
        return __dp2a_lo(__pack_word(a), __pack_word(b), sum);                                 \
    }                                                                                          \
    CTO_RECENT CTO_DEVICE_INLINE Word __dp2a_hi(Shorts a, Bytes b, Word sum) {                 \
        return __dp2a_hi(__pack_word(a), __pack_word(b), sum);                                 \
    }
CTO_DOT_PRODUCTS(int, char4, short2)
CTO_DOT_PRODUCTS(unsigned int, uchar4, ushort2)
#undef CTO_DOT_PRODUCTS
