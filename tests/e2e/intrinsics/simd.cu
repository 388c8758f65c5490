// Operations on the shorts and the bytes of a word.
#define UNARY(X, name) X(name##2(u)) X(name##4(u))
#define BINARY(X, name) X(name##2(u, v)) X(name##4(u, v))
#define BOTH(X, name) BINARY(X, name##s) BINARY(X, name##u)
#define EXPRESSIONS(X)                                                                        \
    UNARY(X, __vneg) UNARY(X, __vnegss) UNARY(X, __vabs) UNARY(X, __vabsss) BINARY(X, __vadd) \
    BINARY(X, __vsub) BINARY(X, __vaddus) BINARY(X, __vsubus) BINARY(X, __vaddss)             \
    BINARY(X, __vsubss) BINARY(X, __vhaddu) BOTH(X, __vavg) BOTH(X, __vabsdiff) BOTH(X, __vmax) \
    BOTH(X, __vmin) BOTH(X, __vsad) BINARY(X, __vcmpeq) BINARY(X, __vsetne) BOTH(X, __vcmplt) \
    BOTH(X, __vsetle) BOTH(X, __vcmpgt) BOTH(X, __vsetge)                              \
    X(__vimax3_s32(u, v, w)) X(__viaddmin_u32(u, v, w)) X(__viaddmax_s16x2_relu(u, v, w))     \
    X(__vimin_s32_relu(u, v)) X(__vimin3_u16x2(u, v, w)) X((__vibmin_s32(u, v, &low), low))   \
    X((__vibmax_s16x2(u, v, &high, &low), 2 * high + low))
#define MORE_OPERANDS bool high, low;
#include "sweep.cuh"
