// What the threads of a warp do together: shuffles, votes, matches and reductions.
#pragma once

CTO_DEVICE void __syncwarp(unsigned int mask = 0xffffffff);
CTO_DEVICE unsigned int __activemask();

CTO_DEVICE unsigned int __ballot_sync(unsigned int mask, int predicate);
CTO_DEVICE int __any_sync(unsigned int mask, int predicate);
CTO_DEVICE int __all_sync(unsigned int mask, int predicate);

CTO_DEVICE_INLINE int __uni_sync(unsigned int mask, int predicate) {
    return __all_sync(mask, predicate) | !__any_sync(mask, predicate);
}

// Before CUDA 9 there was no mask, and whichever threads were active took part.
CTO_DEVICE_INLINE unsigned int __ballot(int predicate) {
    return __ballot_sync(__activemask(), predicate);
}
CTO_DEVICE_INLINE int __any(int predicate) { return __any_sync(__activemask(), predicate); }
CTO_DEVICE_INLINE int __all(int predicate) { return __all_sync(__activemask(), predicate); }

#define CTO_SHUFFLE(name, Type, Operand)                                             \
    CTO_DEVICE Type name##_sync(unsigned int mask, Type value, Operand operand,      \
                                int width = warpSize);                               \
    CTO_DEVICE_INLINE Type name(Type value, Operand operand, int width = warpSize) { \
        return name##_sync(__activemask(), value, operand, width);                   \
    }
#define CTO_EXCHANGES(Type)                                                                   \
    CTO_SHUFFLE(__shfl, Type, int)                                                            \
    CTO_SHUFFLE(__shfl_up, Type, unsigned int)                                                \
    CTO_SHUFFLE(__shfl_down, Type, unsigned int)                                              \
    CTO_SHUFFLE(__shfl_xor, Type, int)                                                        \
    CTO_RECENT CTO_DEVICE unsigned int __match_any_sync(unsigned int mask, Type value);       \
    CTO_RECENT CTO_DEVICE_INLINE unsigned int __match_all_sync(unsigned int mask, Type value, \
                                                               int *all_same) {               \
        *all_same = __match_any_sync(mask, value) == __ballot_sync(mask, 1);                  \
        return *all_same ? mask : 0;                                                          \
    }

CTO_EXCHANGES(int)
CTO_EXCHANGES(unsigned int)
CTO_EXCHANGES(long)
CTO_EXCHANGES(unsigned long)
CTO_EXCHANGES(long long)
CTO_EXCHANGES(unsigned long long)
CTO_EXCHANGES(float)
CTO_EXCHANGES(double)

CTO_RECENT CTO_DEVICE_INLINE unsigned int __match_any_sync(unsigned int mask, float value) {
    return __match_any_sync(mask, __float_as_int(value));
}

CTO_RECENT CTO_DEVICE_INLINE unsigned int __match_any_sync(unsigned int mask, double value) {
    return __match_any_sync(mask, __double_as_longlong(value));
}

#undef CTO_SHUFFLE
#undef CTO_EXCHANGES

CTO_RECENT CTO_DEVICE int __reduce_add_sync(unsigned int mask, int value);
CTO_RECENT CTO_DEVICE int __reduce_min_sync(unsigned int mask, int value);
CTO_RECENT CTO_DEVICE int __reduce_max_sync(unsigned int mask, int value);
CTO_RECENT CTO_DEVICE unsigned int __reduce_add_sync(unsigned int mask, unsigned int value);
CTO_RECENT CTO_DEVICE unsigned int __reduce_min_sync(unsigned int mask, unsigned int value);
CTO_RECENT CTO_DEVICE unsigned int __reduce_max_sync(unsigned int mask, unsigned int value);
CTO_RECENT CTO_DEVICE unsigned int __reduce_and_sync(unsigned int mask, unsigned int value);
CTO_RECENT CTO_DEVICE unsigned int __reduce_or_sync(unsigned int mask, unsigned int value);
CTO_RECENT CTO_DEVICE unsigned int __reduce_xor_sync(unsigned int mask, unsigned int value);
