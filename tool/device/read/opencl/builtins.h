/* Bodies for the built-in functions of OpenCL C 1.2 that no Intrinsic rule is spelled as. A call of
 * NAME finds the cto_opencl_NAME that takes exactly its types, and a vector goes lane by lane. */
#pragma clang system_header

#define BUILTIN(Result, name) static __attribute__((overloadable)) Result cto_opencl_##name

/* The work-item, along an axis that is no constant */

#define ALONG_AXIS(name, beyond)                                                         \
    BUILTIN(size_t, name)(uint axis) {                                                   \
        return axis == 0 ? name(0) : axis == 1 ? name(1) : axis == 2 ? name(2) : beyond; \
    }
ALONG_AXIS(get_local_id, 0)
ALONG_AXIS(get_group_id, 0)
ALONG_AXIS(get_global_id, 0)
ALONG_AXIS(get_local_size, 1)
ALONG_AXIS(get_num_groups, 1)
ALONG_AXIS(get_global_size, 1)
BUILTIN(size_t, get_global_offset)(uint axis) { return 0; }

/* Integers */

#define INTEGER(T, U, bits, low, high)                                                       \
    BUILTIN(U, abs)(T x) { return x < 0 ? 0 - (U)x : (U)x; }                                 \
    BUILTIN(U, abs_diff)(T x, T y) { return x > y ? (U)x - (U)y : (U)y - (U)x; }             \
    BUILTIN(T, add_sat)(T x, T y) {                                                          \
        return y > 0 && x > high - y ? high : y < 0 && x < low - y ? low : x + y;            \
    }                                                                                        \
    BUILTIN(T, sub_sat)(T x, T y) {                                                          \
        return y > 0 && x < low + y ? low : y < 0 && x > high + y ? high : x - y;            \
    }                                                                                        \
    BUILTIN(T, hadd)(T x, T y) { return (x >> 1) + (y >> 1) + (x & y & 1); }                 \
    BUILTIN(T, rhadd)(T x, T y) { return (x >> 1) + (y >> 1) + ((x | y) & 1); }              \
    BUILTIN(T, min)(T x, T y) { return y < x ? y : x; }                                      \
    BUILTIN(T, max)(T x, T y) { return x < y ? y : x; }                                      \
    BUILTIN(T, clamp)(T x, T least, T most) { return min(max(x, least), most); }             \
    BUILTIN(T, popcount)(T x) { return CTO_READ(int, "__popcll", "", (ulong)(U)x); }         \
    BUILTIN(T, clz)(T x) { return CTO_READ(int, "__clzll", "", (ulong)(U)x) - (64 - bits); } \
    BUILTIN(T, rotate)(T x, T n) {                                                           \
        return (U)x << (n & (bits - 1)) | (U)x >> (-(U)n & (bits - 1));                      \
    }                                                                                        \
    BUILTIN(T, mad_hi)(T x, T y, T z) { return (U)mul_hi(x, y) + (U)z; }                     \
    BUILTIN(T, bitselect)(T x, T y, T mask) { return (x & ~mask) | (y & mask); }             \
    BUILTIN(T, saturate_##T)(ulong x) { return x > (ulong)high ? high : (T)x; }              \
    BUILTIN(T, saturate_##T)(long x) {                                                       \
        return x < (long)low ? low : x > 0 && (ulong)x > (ulong)high ? high : (T)x;          \
    }                                                                                        \
    BUILTIN(T, saturate_##T)(double x) {                                                     \
        return isnan(x) ? 0 : x <= (double)low ? low : x >= (double)high ? high : (T)x;      \
    }
INTEGER(char, uchar, 8, CHAR_MIN, CHAR_MAX)
INTEGER(uchar, uchar, 8, 0, UCHAR_MAX)
INTEGER(short, ushort, 16, SHRT_MIN, SHRT_MAX)
INTEGER(ushort, ushort, 16, 0, USHRT_MAX)
INTEGER(int, uint, 32, INT_MIN, INT_MAX)
INTEGER(uint, uint, 32, 0u, UINT_MAX)
INTEGER(long, ulong, 64, LONG_MIN, LONG_MAX)
INTEGER(ulong, ulong, 64, 0ul, ULONG_MAX)

#define NARROW_INTEGER(T, U, Wide, Sum, bits)                                        \
    BUILTIN(T, mul_hi)(T x, T y) { return (Sum)x * y >> bits; }                      \
    BUILTIN(T, mad_sat)(T x, T y, T z) { return convert_##T##_sat((Sum)x * y + z); } \
    BUILTIN(Wide, upsample)(T high, U low) { return (Wide)((ulong)high << bits | low); }
NARROW_INTEGER(char, uchar, short, long, 8)
NARROW_INTEGER(uchar, uchar, ushort, ulong, 8)
NARROW_INTEGER(short, ushort, int, long, 16)
NARROW_INTEGER(ushort, ushort, uint, ulong, 16)
NARROW_INTEGER(int, uint, long, long, 32)
NARROW_INTEGER(uint, uint, ulong, ulong, 32)
BUILTIN(long, mul_hi)(long x, long y) { return CTO_READ(long, "__mul64hi", "", x, y); }
BUILTIN(ulong, mul_hi)(ulong x, ulong y) { return CTO_READ(ulong, "__umul64hi", "", x, y); }
BUILTIN(int, mul24)(int x, int y) { return (uint)x * y; }
BUILTIN(uint, mul24)(uint x, uint y) { return x * y; }
BUILTIN(int, mad24)(int x, int y, int z) { return (uint)x * y + z; }
BUILTIN(uint, mad24)(uint x, uint y, uint z) { return x * y + z; }

/* Reals */

#define REAL(T, Bits)                                                                         \
    BUILTIN(T, mad)(T x, T y, T z) { return x * y + z; }                                      \
    BUILTIN(T, min)(T x, T y) { return y < x ? y : x; }                                       \
    BUILTIN(T, max)(T x, T y) { return x < y ? y : x; }                                       \
    BUILTIN(T, clamp)(T x, T least, T most) { return fmin(fmax(x, least), most); }            \
    BUILTIN(T, mix)(T x, T y, T share) { return x + (y - x) * share; }                        \
    BUILTIN(T, step)(T edge, T x) { return x < edge ? 0 : 1; }                                \
    BUILTIN(T, smoothstep)(T start, T end, T x) {                                             \
        const T share = clamp((x - start) / (end - start), (T)0, (T)1);                       \
        return share * share * (3 - 2 * share);                                               \
    }                                                                                         \
    BUILTIN(T, sign)(T x) { return x > 0 ? 1 : x < 0 ? -1 : isnan(x) ? 0 : x; }               \
    BUILTIN(T, degrees)(T x) { return x * (T)(180 / M_PI); }                                  \
    BUILTIN(T, radians)(T x) { return x * (T)(M_PI / 180); }                                  \
    BUILTIN(T, maxmag)(T x, T y) {                                                            \
        return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y);                    \
    }                                                                                         \
    BUILTIN(T, minmag)(T x, T y) {                                                            \
        return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y);                    \
    }                                                                                         \
    BUILTIN(T, rsqrt)(T x) { return 1 / sqrt(x); }                                            \
    BUILTIN(T, pown)(T x, int n) { return pow((double)x, (double)n); }                        \
    BUILTIN(T, powr)(T x, T y) {                                                              \
        const bool is_open = isnan(x) || isnan(y) || x < 0 || (x == 1 && isinf(y)) ||         \
                             (y == 0 && (x == 0 || isinf(x)));                                \
        return is_open ? NAN : pow(fabs(x), y);                                               \
    }                                                                                         \
    BUILTIN(T, acospi)(T x) { return acos(x) / M_PI; }                                        \
    BUILTIN(T, asinpi)(T x) { return asin(x) / M_PI; }                                        \
    BUILTIN(T, atanpi)(T x) { return atan(x) / M_PI; }                                        \
    BUILTIN(T, atan2pi)(T y, T x) { return atan2(y, x) / M_PI; }                              \
    BUILTIN(T, sinpi)(T x) {                                                                  \
        const double turn = remainder((double)x, 2.0);                                        \
        const double near = fabs(turn) > 0.5 ? copysign(1.0, turn) - turn : turn;             \
        return near == 0 ? copysign((T)0, x) : sin(M_PI * near);                              \
    }                                                                                         \
    BUILTIN(T, cospi)(T x) { return sin(M_PI * (0.5 - fabs(remainder((double)x, 2.0)))); }    \
    BUILTIN(T, tanpi)(T x) { return sinpi((double)x) / cospi((double)x); }                    \
    BUILTIN(int, ilogb)(T x) {                                                                \
        return isnan(x) ? FP_ILOGBNAN : x == 0 ? FP_ILOGB0 : convert_int_sat(logb(x));        \
    }                                                                                         \
    BUILTIN(T, nan)(Bits code) { return NAN; }                                                \
    BUILTIN(T, modf)(T x, T * whole) { return CTO_READ(T, "modf", "", x, whole); }            \
    BUILTIN(T, sincos)(T x, T * cosine) { return *cosine = cos(x), sin(x); }                  \
    BUILTIN(T, fract)(T x, T * whole) {                                                       \
        *whole = floor(x);                                                                    \
        return isinf(x)             ? copysign((T)0, x)                                       \
               : isnan(x) || x == 0 ? x                                                       \
                                    : fmin(x - *whole, nextafter((T)1, (T)0));                \
    }                                                                                         \
    BUILTIN(T, bitselect)(T x, T y, T mask) {                                                 \
        return as_##T(bitselect(as_##Bits(x), as_##Bits(y), as_##Bits(mask)));                \
    }                                                                                         \
    BUILTIN(int, isequal)(T x, T y) { return x == y; }                                        \
    BUILTIN(int, isnotequal)(T x, T y) { return x != y; }                                     \
    BUILTIN(int, isgreater)(T x, T y) { return x > y; }                                       \
    BUILTIN(int, isgreaterequal)(T x, T y) { return x >= y; }                                 \
    BUILTIN(int, isless)(T x, T y) { return x < y; }                                          \
    BUILTIN(int, islessequal)(T x, T y) { return x <= y; }                                    \
    BUILTIN(int, islessgreater)(T x, T y) { return x < y || x > y; }                          \
    BUILTIN(int, isordered)(T x, T y) { return !isnan(x) && !isnan(y); }                      \
    BUILTIN(int, isunordered)(T x, T y) { return isnan(x) || isnan(y); }                      \
    BUILTIN(T, dot)(T x, T y) { return x * y; }                                               \
    BUILTIN(T, dot)(T##2 x, T##2 y) { return x.x * y.x + x.y * y.y; }                         \
    BUILTIN(T, dot)(T##3 x, T##3 y) { return x.x * y.x + x.y * y.y + x.z * y.z; }             \
    BUILTIN(T, dot)(T##4 x, T##4 y) { return x.x * y.x + x.y * y.y + x.z * y.z + x.w * y.w; } \
    BUILTIN(T##3, cross)(T##3 x, T##3 y) { return x.yzx * y.zxy - x.zxy * y.yzx; }            \
    BUILTIN(T##4, cross)(T##4 x, T##4 y) { return (T##4)(cross(x.xyz, y.xyz), 0); }           \
    BUILTIN(T, length)(T x) { return fabs(x); }                                               \
    BUILTIN(T, length)(T##2 x) { return hypot(x.x, x.y); }                                    \
    BUILTIN(T, length)(T##3 x) { return hypot(hypot(x.x, x.y), x.z); }                        \
    BUILTIN(T, length)(T##4 x) { return hypot(hypot(x.x, x.y), hypot(x.z, x.w)); }            \
    GEOMETRY(T, T) GEOMETRY(T, T##2) GEOMETRY(T, T##3) GEOMETRY(T, T##4)

/* The infinite lanes of a vector, if it has any, decide its direction. */
#define GEOMETRY(T, V)                                                                 \
    BUILTIN(T, distance)(V x, V y) { return length(x - y); }                           \
    BUILTIN(V, normalize)(V x) {                                                       \
        if (isinf(length(x)))                                                          \
            x = isinf(length(x / 4)) ? (isinf(x) ? copysign((V)1, x) : 0 * x) : x / 4; \
        const T size = length(x);                                                      \
        return size == 0 ? x : x / size;                                               \
    }
REAL(float, uint)
REAL(double, ulong)

#define FAST_GEOMETRY(V)                                                   \
    BUILTIN(float, fast_length)(V x) { return sqrt(dot(x, x)); }           \
    BUILTIN(float, fast_distance)(V x, V y) { return fast_length(x - y); } \
    BUILTIN(V, fast_normalize)(V x) { return dot(x, x) == 0 ? x : x / fast_length(x); }
FAST_GEOMETRY(float)
FAST_GEOMETRY(float2)
FAST_GEOMETRY(float3)
FAST_GEOMETRY(float4)

/* The fast forms are the accurate ones. */
#define FAST(name, parameters, value)                          \
    BUILTIN(float, native_##name) parameters { return value; } \
    BUILTIN(float, half_##name) parameters { return value; }
FAST(sin, (float x), sin(x))
FAST(cos, (float x), cos(x))
FAST(tan, (float x), tan(x))
FAST(exp, (float x), exp(x))
FAST(exp2, (float x), exp2(x))
FAST(exp10, (float x), exp10(x))
FAST(log, (float x), log(x))
FAST(log2, (float x), log2(x))
FAST(log10, (float x), log10(x))
FAST(sqrt, (float x), sqrt(x))
FAST(rsqrt, (float x), 1 / sqrt(x))
FAST(recip, (float x), 1 / x)
FAST(divide, (float x, float y), x / y)
FAST(powr, (float x, float y), pow(x, y))

/* For vload_half and vstore_half */

BUILTIN(float, from_half)(ushort bits) { return cto_half_to_float(bits); }
BUILTIN(ushort, to_half)(float x, int mode) { return cto_half_round(x, mode); }
BUILTIN(ushort, to_half)(double x, int mode) {
    return cto_half_round(cto_odd_from_double(x), mode);
}

#undef BUILTIN
#undef ALONG_AXIS
#undef INTEGER
#undef NARROW_INTEGER
#undef REAL
#undef GEOMETRY
#undef FAST_GEOMETRY
#undef FAST
