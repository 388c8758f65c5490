// Conversions between integers and reals, in each rounding, at and beyond the ends of their ranges.
#define MODES(X, name, ...) X(name##_rn(__VA_ARGS__)) X(name##_rz(__VA_ARGS__)) X(name##_ru(__VA_ARGS__)) X(name##_rd(__VA_ARGS__))
#define EXPRESSIONS(X)                                                                              \
    MODES(X, __float2int, a) MODES(X, __float2uint, a) MODES(X, __float2ll, a) MODES(X, __float2ull, a) \
    MODES(X, __double2int, x) MODES(X, __double2uint, x) MODES(X, __double2ll, x) MODES(X, __double2ull, x) \
    MODES(X, __int2float, u) MODES(X, __uint2float, u) MODES(X, __ll2float, p) MODES(X, __ull2float, p) \
    MODES(X, __ll2double, p) MODES(X, __ull2double, p) MODES(X, __double2float, x)                  \
    X(__int2double_rn(u)) X(__hiloint2double(u, v)) X(__saturatef(a))                               \
    X(lrintf(a)) X(llrint(x)) X(lroundf(a)) X(llround(x)) X(ilogbf(a)) X(ilogb(x))
#include "sweep.cuh"
