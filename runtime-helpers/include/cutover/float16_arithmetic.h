/* Arithmetic, comparisons, functions and operators of a 16-bit format, scalar and paired.
 *
 * A part of float16_format.h, which explains the macros. The names are overloaded across formats,
 * so this is C++ only. Every operation rounds once, to nearest even. NVIDIA's GPUs may fuse a
 * product with a sum, unless either is an _rn form or the file is built with -fmad=false.
 */

#define CTO_SCALAR CTO_FLOAT16
#define CTO_PAIR CTO_FLOAT16_PAIR
#define CTO_FROM_BITS CTO_NAMED(__ushort_as_, )
#define CTO_PAIR_FROM_BITS CTO_NAMED(__, 2_from_bits)
#define CTO_PAIR_BITS CTO_NAMED(__, 2_to_bits)
#define CTO_FROM_FLOAT CTO_NAMED(__float2, )
#define CTO_TO_FLOAT CTO_NAMED(__, 2float)
#define CTO_INFINITY_BITS (0x7fff >> CTO_FLOAT16_FRACTION_BITS << CTO_FLOAT16_FRACTION_BITS)

/* Paired functions that apply a scalar one to each element. */
#define CTO_PAIRED_UNARY(paired, scalar) \
    CTO_INLINE CTO_PAIR paired(CTO_PAIR a) { return CTO_PAIR(scalar(a.x), scalar(a.y)); }
#define CTO_PAIRED_BINARY(paired, scalar)                    \
    CTO_INLINE CTO_PAIR paired(CTO_PAIR a, CTO_PAIR b) {     \
        return CTO_PAIR(scalar(a.x, b.x), scalar(a.y, b.y)); \
    }

CTO_INLINE float __low2float(CTO_PAIR pair) { return CTO_WIDEN(pair.x.__x); }
CTO_INLINE float __high2float(CTO_PAIR pair) { return CTO_WIDEN(pair.y.__x); }
CTO_INLINE CTO_PAIR __lowhigh2highlow(CTO_PAIR pair) { return CTO_PAIR(pair.y, pair.x); }

/* Classes and signs. */

CTO_INLINE bool __hisnan(CTO_SCALAR a) { return (a.__x & 0x7fff) > CTO_INFINITY_BITS; }

CTO_INLINE int __hisinf(CTO_SCALAR a) {
    return (a.__x & 0x7fff) != CTO_INFINITY_BITS ? 0 : a.__x >> 15 ? -1 : 1;
}

CTO_INLINE CTO_PAIR __hisnan2(CTO_PAIR a) {
    return CTO_NAMED(__floats2, 2_rn)(__hisnan(a.x), __hisnan(a.y));
}

CTO_INLINE CTO_SCALAR __hneg(CTO_SCALAR a) {
    return CTO_FROM_BITS(__hisnan(a) ? 0x7fff : a.__x ^ 0x8000);
}
CTO_INLINE CTO_SCALAR __habs(CTO_SCALAR a) {
    return CTO_FROM_BITS(__hisnan(a) ? 0x7fff : a.__x & 0x7fff);
}
CTO_PAIRED_UNARY(__hneg2, __hneg)
CTO_PAIRED_UNARY(__habs2, __habs)

/* Arithmetic. The _sat forms clamp to [0, 1] and turn NaN into 0; the _relu forms keep NaN. */

CTO_INLINE CTO_SCALAR __clamp_to_unit(CTO_SCALAR a) {
    float value = CTO_TO_FLOAT(a);
    return CTO_FROM_FLOAT(value > 1.0f ? 1.0f : value > 0.0f ? value : 0.0f);
}

CTO_INLINE CTO_SCALAR __clamp_to_positive(CTO_SCALAR a) {
    return a.__x >> 15 ? CTO_FROM_BITS(0) : a;
}

CTO_PAIRED_UNARY(__clamp_to_unit, __clamp_to_unit)
CTO_PAIRED_UNARY(__clamp_to_positive, __clamp_to_positive)

#if defined(CUTOVER_FMAD) && !CUTOVER_FMAD
#define CTO_FUSABLE(joint, name) CTO_NAMED(cto_, joint##name)
#else
#define CTO_FUSABLE(joint, name) CTO_NAMED(cto_, joint##fusable_##name)
#endif
#define CTO_ARITHMETIC_FORM(scalar, paired, on_bits, on_pair_bits)                   \
    CTO_INLINE CTO_SCALAR scalar(CTO_SCALAR a, CTO_SCALAR b) {                       \
        return CTO_FROM_BITS(on_bits(a.__x, b.__x));                                 \
    }                                                                                \
    CTO_INLINE CTO_PAIR paired(CTO_PAIR a, CTO_PAIR b) {                             \
        return CTO_PAIR_FROM_BITS(on_pair_bits(CTO_PAIR_BITS(a), CTO_PAIR_BITS(b))); \
    }
#define CTO_SATURATING(Type, name) \
    CTO_INLINE Type name##_sat(Type a, Type b) { return __clamp_to_unit(name(a, b)); }
#define CTO_ARITHMETIC(name)                                                                  \
    CTO_ARITHMETIC_FORM(__h##name, __h##name##2, CTO_FUSABLE(_, name), CTO_FUSABLE(2_, name)) \
    CTO_ARITHMETIC_FORM(__h##name##_rn, __h##name##2_rn, CTO_NAMED(cto_, _##name),            \
                        CTO_NAMED(cto_, 2_##name))                                            \
    CTO_SATURATING(CTO_SCALAR, __h##name)                                                     \
    CTO_SATURATING(CTO_PAIR, __h##name##2)
CTO_ARITHMETIC(add)
CTO_ARITHMETIC(sub)
CTO_ARITHMETIC(mul)

CTO_INLINE CTO_SCALAR __hdiv(CTO_SCALAR a, CTO_SCALAR b) {
    return CTO_FROM_FLOAT(CTO_TO_FLOAT(a) / CTO_TO_FLOAT(b));
}
CTO_PAIRED_BINARY(__h2div, __hdiv)

CTO_INLINE CTO_SCALAR __hfma(CTO_SCALAR a, CTO_SCALAR b, CTO_SCALAR c) {
    return CTO_FROM_BITS(CTO_NAMED(cto_, _fma)(a.__x, b.__x, c.__x));
}

CTO_INLINE CTO_PAIR __hfma2(CTO_PAIR a, CTO_PAIR b, CTO_PAIR c) {
    return CTO_PAIR_FROM_BITS(
        CTO_NAMED(cto_, 2_fma)(CTO_PAIR_BITS(a), CTO_PAIR_BITS(b), CTO_PAIR_BITS(c)));
}

#define CTO_FMA_FORMS(Type, name)                                                                 \
    CTO_INLINE Type name##_sat(Type a, Type b, Type c) { return __clamp_to_unit(name(a, b, c)); } \
    CTO_INLINE Type name##_relu(Type a, Type b, Type c) {                                         \
        return __clamp_to_positive(name(a, b, c));                                                \
    }
CTO_FMA_FORMS(CTO_SCALAR, __hfma)
CTO_FMA_FORMS(CTO_PAIR, __hfma2)

/* a * b + c, with each pair read as a complex number. */
CTO_INLINE CTO_PAIR __hcmadd(CTO_PAIR a, CTO_PAIR b, CTO_PAIR c) {
    return CTO_PAIR(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
                    __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));
}

/* Extremes. -0 is less than +0. A NaN is passed over, except by the _nan forms. */

#define CTO_EXTREME(name, function, merge_signs)                                \
    CTO_INLINE CTO_SCALAR name(CTO_SCALAR a, CTO_SCALAR b) {                    \
        if (((a.__x | b.__x) & 0x7fff) == 0)                                    \
            return CTO_FROM_BITS(a.__x merge_signs b.__x);                      \
        if (__hisnan(a) != __hisnan(b))                                         \
            return __hisnan(a) ? b : a;                                         \
        return CTO_FROM_FLOAT(function(CTO_TO_FLOAT(a), CTO_TO_FLOAT(b)));      \
    }                                                                           \
    CTO_INLINE CTO_SCALAR name##_nan(CTO_SCALAR a, CTO_SCALAR b) {              \
        return __hisnan(a) || __hisnan(b) ? CTO_FROM_BITS(0x7fff) : name(a, b); \
    }                                                                           \
    CTO_PAIRED_BINARY(name##2, name)                                            \
    CTO_PAIRED_BINARY(name##2_nan, name##_nan)
CTO_EXTREME(__hmax, fmaxf, &)
CTO_EXTREME(__hmin, fminf, |)

/* Comparisons: __hlt, __hlt2 (1.0 or 0.0 in each element), __hlt2_mask and __hblt2 (both hold).
 * With a NaN they are false, and those whose name ends in u are true. */

#define CTO_COMPARISON(name, condition)                                                       \
    CTO_INLINE bool __h##name(CTO_SCALAR left, CTO_SCALAR right) {                            \
        float a = CTO_WIDEN(left.__x), b = CTO_WIDEN(right.__x);                              \
        return condition;                                                                     \
    }                                                                                         \
    CTO_INLINE CTO_PAIR __h##name##2(CTO_PAIR a, CTO_PAIR b) {                                \
        return CTO_NAMED(__floats2, 2_rn)(__h##name(a.x, b.x), __h##name(a.y, b.y));          \
    }                                                                                         \
    CTO_INLINE unsigned int __h##name##2_mask(CTO_PAIR a, CTO_PAIR b) {                       \
        return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0); \
    }                                                                                         \
    CTO_INLINE bool __hb##name##2(CTO_PAIR a, CTO_PAIR b) {                                   \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                    \
    }
CTO_COMPARISON(eq, (a == b))
CTO_COMPARISON(ne, (a < b || a > b))
CTO_COMPARISON(lt, (a < b))
CTO_COMPARISON(le, (a <= b))
CTO_COMPARISON(gt, (a > b))
CTO_COMPARISON(ge, (a >= b))
CTO_COMPARISON(equ, !(a < b || a > b))
CTO_COMPARISON(neu, (a != b))
CTO_COMPARISON(ltu, !(a >= b))
CTO_COMPARISON(leu, !(a > b))
CTO_COMPARISON(gtu, !(a <= b))
CTO_COMPARISON(geu, !(a < b))

/* Functions, hexp and h2exp for example, are computed in float. */

#define CTO_FUNCTION(name, expression)                \
    CTO_INLINE CTO_SCALAR h##name(CTO_SCALAR value) { \
        float x = CTO_TO_FLOAT(value);                \
        return CTO_FROM_FLOAT(expression);            \
    }                                                 \
    CTO_PAIRED_UNARY(h2##name, h##name)
CTO_FUNCTION(ceil, ceilf(x))
CTO_FUNCTION(floor, floorf(x))
CTO_FUNCTION(rint, rintf(x))
CTO_FUNCTION(trunc, truncf(x))
CTO_FUNCTION(sqrt, sqrtf(x))
CTO_FUNCTION(rsqrt, 1.0f / sqrtf(x))
CTO_FUNCTION(rcp, 1.0f / x)
CTO_FUNCTION(exp, expf(x))
CTO_FUNCTION(exp2, exp2f(x))
CTO_FUNCTION(exp10, powf(10.0f, x))
CTO_FUNCTION(log, logf(x))
CTO_FUNCTION(log2, log2f(x))
CTO_FUNCTION(log10, log10f(x))
CTO_FUNCTION(sin, sinf(x))
CTO_FUNCTION(cos, cosf(x))
CTO_FUNCTION(tanh, tanhf(x))
CTO_FUNCTION(tanh_approx, tanhf(x))

/* Operators. */

// NOLINTBEGIN(bugprone-macro-parentheses): types and operators cannot stand in parentheses.
#define CTO_ARITHMETIC_OPERATOR(Type, plain, assigning, function)             \
    CTO_INLINE Type operator plain(Type a, Type b) { return function(a, b); } \
    CTO_INLINE Type &operator assigning(Type &a, Type b) {                    \
        a = function(a, b);                                                   \
        return a;                                                             \
    }
#define CTO_STEP_OPERATOR(Type, step, function, one) \
    CTO_INLINE Type &operator step(Type &a) {        \
        a = function(a, one);                        \
        return a;                                    \
    }                                                \
    CTO_INLINE Type operator step(Type &a, int) {    \
        Type before = a;                             \
        a = function(a, one);                        \
        return before;                               \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define CTO_COMPARISON_OPERATOR(Type, symbol, function) \
    CTO_INLINE bool operator symbol(Type a, Type b) { return function(a, b); }
#define CTO_OPERATORS(Type, prefix, suffix, divide, one)            \
    CTO_ARITHMETIC_OPERATOR(Type, +, +=, __hadd##suffix)            \
    CTO_ARITHMETIC_OPERATOR(Type, -, -=, __hsub##suffix)            \
    CTO_ARITHMETIC_OPERATOR(Type, *, *=, __hmul##suffix)            \
    CTO_ARITHMETIC_OPERATOR(Type, /, /=, divide)                    \
    CTO_STEP_OPERATOR(Type, ++, __hadd##suffix, one)                \
    CTO_STEP_OPERATOR(Type, --, __hsub##suffix, one)                \
    CTO_INLINE Type operator+(Type a) { return a; }                 \
    CTO_INLINE Type operator-(Type a) { return __hneg##suffix(a); } \
    CTO_COMPARISON_OPERATOR(Type, ==, prefix##eq##suffix)           \
    CTO_COMPARISON_OPERATOR(Type, !=, prefix##neu##suffix)          \
    CTO_COMPARISON_OPERATOR(Type, <, prefix##lt##suffix)            \
    CTO_COMPARISON_OPERATOR(Type, <=, prefix##le##suffix)           \
    CTO_COMPARISON_OPERATOR(Type, >, prefix##gt##suffix)            \
    CTO_COMPARISON_OPERATOR(Type, >=, prefix##ge##suffix)

#ifdef CTO_FLOAT16_OPERATORS
CTO_OPERATORS(CTO_SCALAR, __h, , __hdiv, CTO_FROM_FLOAT(1.0f))
#endif
#ifdef CTO_FLOAT16_PAIR_OPERATORS
CTO_OPERATORS(CTO_PAIR, __hb, 2, __h2div, CTO_NAMED(__float2, 2_rn)(1.0f))
#endif

#undef CTO_SCALAR
#undef CTO_PAIR
#undef CTO_FROM_BITS
#undef CTO_PAIR_FROM_BITS
#undef CTO_PAIR_BITS
#undef CTO_FROM_FLOAT
#undef CTO_TO_FLOAT
#undef CTO_INFINITY_BITS
#undef CTO_PAIRED_UNARY
#undef CTO_PAIRED_BINARY
#undef CTO_FUSABLE
#undef CTO_ARITHMETIC_FORM
#undef CTO_SATURATING
#undef CTO_ARITHMETIC
#undef CTO_FMA_FORMS
#undef CTO_EXTREME
#undef CTO_COMPARISON
#undef CTO_FUNCTION
#undef CTO_ARITHMETIC_OPERATOR
#undef CTO_STEP_OPERATOR
#undef CTO_COMPARISON_OPERATOR
#undef CTO_OPERATORS
