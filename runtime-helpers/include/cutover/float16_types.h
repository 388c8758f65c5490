/* The scalar and paired types of a 16-bit format, and every conversion to and from them.
 *
 * A part of float16_format.h, which explains the macros. Conversions to the format round once, to
 * nearest even unless their name gives a mode. Conversions to integers saturate.
 */

CTO_INLINE float CTO_NAMED(__, 2float)(CTO_FLOAT16 value);

struct CTO_ALIGNED(2) CTO_FLOAT16 {
    unsigned short __x;

#ifdef __cplusplus
    CTO_FLOAT16() = default;
    CTO_HOST_DEVICE constexpr CTO_FLOAT16(const CTO_FLOAT16_RAW &raw) : __x(raw.x) {}
    CTO_HOST_DEVICE operator CTO_FLOAT16_RAW() const { return CTO_FLOAT16_RAW{__x}; }
    CTO_HOST_DEVICE operator CTO_FLOAT16_RAW() const volatile { return CTO_FLOAT16_RAW{__x}; }

    /* Volatile shared memory is read and written by way of the raw type. */
    CTO_HOST_DEVICE void operator=(const CTO_FLOAT16_RAW &raw) volatile { __x = raw.x; }
    CTO_HOST_DEVICE CTO_FLOAT16 &operator=(const CTO_FLOAT16_RAW &raw) {
        __x = raw.x;
        return *this;
    }

#ifdef CTO_FLOAT16_CONVERSIONS
    CTO_HOST_DEVICE explicit inline CTO_FLOAT16(CTO_FLOAT16_OTHER value);
    CTO_HOST_DEVICE CTO_FLOAT16(float value) : __x(CTO_NARROW(value)) {}
    CTO_HOST_DEVICE CTO_FLOAT16(double value) : __x(CTO_NARROW(cto_odd_from_double(value))) {}
    CTO_HOST_DEVICE operator float() const { return CTO_NAMED(__, 2float)(*this); }
    CTO_HOST_DEVICE constexpr operator bool() const { return (__x & 0x7fff) != 0; }

#define CTO_INTEGER_MEMBERS(Integer, signedness, name)         \
    CTO_HOST_DEVICE CTO_FLOAT16(Integer value)                 \
        : __x(CTO_NARROW(cto_odd_from_##signedness(value))) {} \
    CTO_HOST_DEVICE operator Integer() const { return cto_saturate_##name(CTO_WIDEN(__x)); }
    CTO_INTEGER_MEMBERS(short, signed, short)
    CTO_INTEGER_MEMBERS(int, signed, int)
    CTO_INTEGER_MEMBERS(long, signed, ll)
    CTO_INTEGER_MEMBERS(long long, signed, ll)
    CTO_INTEGER_MEMBERS(unsigned short, unsigned, ushort)
    CTO_INTEGER_MEMBERS(unsigned int, unsigned, uint)
    CTO_INTEGER_MEMBERS(unsigned long, unsigned, ull)
    CTO_INTEGER_MEMBERS(unsigned long long, unsigned, ull)
#undef CTO_INTEGER_MEMBERS

    CTO_HOST_DEVICE operator signed char() const { return cto_saturate_char(CTO_WIDEN(__x)); }
    CTO_HOST_DEVICE operator unsigned char() const { return cto_saturate_uchar(CTO_WIDEN(__x)); }
    CTO_HOST_DEVICE operator char() const {
        return (char)cto_saturate_between(CTO_WIDEN(__x), CHAR_MIN, CHAR_MAX);
    }
#endif
#endif
};

struct CTO_ALIGNED(4) CTO_FLOAT16_PAIR {
    CTO_FLOAT16 x, y;

#ifdef __cplusplus
    CTO_FLOAT16_PAIR() = default;
    CTO_HOST_DEVICE constexpr CTO_FLOAT16_PAIR(CTO_FLOAT16 low, CTO_FLOAT16 high)
        : x(low), y(high) {}
    CTO_HOST_DEVICE CTO_FLOAT16_PAIR(const CTO_FLOAT16_PAIR_RAW &raw) {
        x.__x = raw.x;
        y.__x = raw.y;
    }
    CTO_HOST_DEVICE operator CTO_FLOAT16_PAIR_RAW() const {
        return CTO_FLOAT16_PAIR_RAW{x.__x, y.__x};
    }
#endif
};

/* Bits. */

CTO_INLINE CTO_FLOAT16 CTO_NAMED(__ushort_as_, )(unsigned short bits) {
    CTO_FLOAT16 value;
    value.__x = bits;
    return value;
}

#define CTO_FROM_BITS CTO_NAMED(__ushort_as_, )

CTO_INLINE CTO_FLOAT16 CTO_NAMED(__short_as_, )(short bits) {
    return CTO_FROM_BITS((unsigned short)bits);
}
CTO_INLINE unsigned short CTO_NAMED(__, _as_ushort)(CTO_FLOAT16 value) { return value.__x; }
CTO_INLINE short CTO_NAMED(__, _as_short)(CTO_FLOAT16 value) { return (short)value.__x; }

/* A pair that is read and written as one word stays in one register. */
union CTO_NAMED(cto_, 2_word) {
    unsigned int bits;
    CTO_FLOAT16_PAIR pair;
};

CTO_INLINE CTO_FLOAT16_PAIR CTO_NAMED(__, 2_from_bits)(unsigned int bits) {
    union CTO_NAMED(cto_, 2_word) word = {bits};
    return word.pair;
}

CTO_INLINE unsigned int CTO_NAMED(__, 2_to_bits)(CTO_FLOAT16_PAIR pair) {
    union CTO_NAMED(cto_, 2_word) word;
    word.pair = pair;
    return word.bits;
}

/* Scalars: __float2half_rz, __int2half_rn, __half2uint_rd and so on. */

CTO_INLINE float CTO_NAMED(__, 2float)(CTO_FLOAT16 value) { return CTO_WIDEN(value.__x); }
CTO_INLINE CTO_FLOAT16 CTO_NAMED(__float2, )(float value) {
    return CTO_FROM_BITS(CTO_NARROW(value));
}

CTO_INLINE CTO_FLOAT16 CTO_NAMED(__double2, )(double value) {
    return CTO_FROM_BITS(CTO_NARROW(cto_odd_from_double(value)));
}

#define CTO_FROM_ROUNDED(name, Type, as_float, suffix, mode)                  \
    CTO_INLINE CTO_FLOAT16 CTO_NAMED(__##name##2, suffix)(Type value) {       \
        return CTO_FROM_BITS(CTO_NAMED(cto_, _round)(as_float(value), mode)); \
    }
#define CTO_FROM(name, Type, as_float)                               \
    CTO_INLINE CTO_FLOAT16 CTO_NAMED(__##name##2, _rn)(Type value) { \
        return CTO_FROM_BITS(CTO_NARROW(as_float(value)));           \
    }                                                                \
    CTO_FROM_ROUNDED(name, Type, as_float, _rz, ctoRoundZero)        \
    CTO_FROM_ROUNDED(name, Type, as_float, _ru, ctoRoundPosInf)      \
    CTO_FROM_ROUNDED(name, Type, as_float, _rd, ctoRoundMinInf)
#define CTO_TO_ROUNDED(name, Type, suffix, to_whole)                    \
    CTO_INLINE Type CTO_NAMED(__, 2##name##suffix)(CTO_FLOAT16 value) { \
        return cto_saturate_##name(to_whole(CTO_WIDEN(value.__x)));     \
    }
#define CTO_INTEGER_CONVERSIONS(name, Type, as_float) \
    CTO_FROM(name, Type, as_float)                    \
    CTO_TO_ROUNDED(name, Type, _rn, rintf)            \
    CTO_TO_ROUNDED(name, Type, _rz, truncf)           \
    CTO_TO_ROUNDED(name, Type, _ru, ceilf)            \
    CTO_TO_ROUNDED(name, Type, _rd, floorf)

CTO_FROM(float, float, )
CTO_INTEGER_CONVERSIONS(short, short, (float))
CTO_INTEGER_CONVERSIONS(ushort, unsigned short, (float))
CTO_INTEGER_CONVERSIONS(int, int, cto_odd_from_signed)
CTO_INTEGER_CONVERSIONS(uint, unsigned int, cto_odd_from_unsigned)
CTO_INTEGER_CONVERSIONS(ll, long long, cto_odd_from_signed)
CTO_INTEGER_CONVERSIONS(ull, unsigned long long, cto_odd_from_unsigned)
CTO_TO_ROUNDED(char, signed char, _rz, truncf)
CTO_TO_ROUNDED(uchar, unsigned char, _rz, truncf)

#undef CTO_FROM_ROUNDED
#undef CTO_FROM
#undef CTO_TO_ROUNDED
#undef CTO_INTEGER_CONVERSIONS
#undef CTO_FROM_BITS

/* Pairs. */

CTO_INLINE CTO_FLOAT16_PAIR CTO_NAMED(make_, 2)(CTO_FLOAT16 low, CTO_FLOAT16 high) {
    CTO_FLOAT16_PAIR pair;
    pair.x = low;
    pair.y = high;
    return pair;
}

CTO_INLINE CTO_FLOAT16_PAIR CTO_NAMED(__halves2, 2)(CTO_FLOAT16 low, CTO_FLOAT16 high) {
    return CTO_NAMED(make_, 2)(low, high);
}

CTO_INLINE CTO_FLOAT16_PAIR CTO_NAMED(__floats2, 2_rn)(float low, float high) {
    return CTO_NAMED(__, 2_from_bits)(CTO_NAMED(cto_, 2_from_floats)(low, high));
}

CTO_INLINE CTO_FLOAT16_PAIR CTO_NAMED(__float2, 2_rn)(float value) {
    return CTO_NAMED(__floats2, 2_rn)(value, value);
}

CTO_INLINE CTO_FLOAT16_PAIR CTO_NAMED(__float22, 2_rn)(float2 values) {
    return CTO_NAMED(__floats2, 2_rn)(values.x, values.y);
}

CTO_INLINE float2 CTO_NAMED(__, 22float2)(CTO_FLOAT16_PAIR pair) {
    return make_float2(CTO_WIDEN(pair.x.__x), CTO_WIDEN(pair.y.__x));
}

CTO_INLINE CTO_FLOAT16 CTO_NAMED(__low2, )(CTO_FLOAT16_PAIR pair) { return pair.x; }
CTO_INLINE CTO_FLOAT16 CTO_NAMED(__high2, )(CTO_FLOAT16_PAIR pair) { return pair.y; }

CTO_INLINE CTO_FLOAT16_PAIR CTO_NAMED(__low2, 2)(CTO_FLOAT16_PAIR pair) {
    return CTO_NAMED(make_, 2)(pair.x, pair.x);
}

CTO_INLINE CTO_FLOAT16_PAIR CTO_NAMED(__high2, 2)(CTO_FLOAT16_PAIR pair) {
    return CTO_NAMED(make_, 2)(pair.y, pair.y);
}

CTO_INLINE CTO_FLOAT16_PAIR CTO_NAMED(__lows2, 2)(CTO_FLOAT16_PAIR a, CTO_FLOAT16_PAIR b) {
    return CTO_NAMED(make_, 2)(a.x, b.x);
}

CTO_INLINE CTO_FLOAT16_PAIR CTO_NAMED(__highs2, 2)(CTO_FLOAT16_PAIR a, CTO_FLOAT16_PAIR b) {
    return CTO_NAMED(make_, 2)(a.y, b.y);
}
