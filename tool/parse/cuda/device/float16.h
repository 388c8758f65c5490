// What only kernels can do with a 16-bit format: shuffle it, and add to it atomically.
//
// cutover/float16_format.h includes this once for each format, and explains the macros.

CTO_DEVICE unsigned short CTO_NAMED(cto_atomic_add_, )(unsigned short *address,
                                                       unsigned short bits);
CTO_DEVICE unsigned int CTO_NAMED(cto_atomic_add_, 2)(unsigned int *address, unsigned int bits);

CTO_RECENT CTO_DEVICE_INLINE CTO_FLOAT16 atomicAdd(CTO_FLOAT16 *address, CTO_FLOAT16 value) {
    return CTO_NAMED(__ushort_as_, )(CTO_NAMED(cto_atomic_add_, )(&address->__x, value.__x));
}

CTO_RECENT CTO_DEVICE_INLINE CTO_FLOAT16_PAIR atomicAdd(CTO_FLOAT16_PAIR *address,
                                                        CTO_FLOAT16_PAIR value) {
    unsigned int bits = CTO_NAMED(__, 2_to_bits)(value);
    return CTO_NAMED(__, 2_from_bits)(CTO_NAMED(cto_atomic_add_, 2)((unsigned int *)address, bits));
}

#define CTO_SHUFFLE(name, Operand)                                                             \
    CTO_DEVICE_INLINE CTO_FLOAT16 name(unsigned int mask, CTO_FLOAT16 value, Operand operand,  \
                                       int width = warpSize) {                                 \
        return CTO_NAMED(__ushort_as_, )(name(mask, (unsigned int)value.__x, operand, width)); \
    }                                                                                          \
    CTO_DEVICE_INLINE CTO_FLOAT16_PAIR name(unsigned int mask, CTO_FLOAT16_PAIR value,         \
                                            Operand operand, int width = warpSize) {           \
        return CTO_NAMED(__, 2_from_bits)(                                                     \
            name(mask, CTO_NAMED(__, 2_to_bits)(value), operand, width));                      \
    }
CTO_SHUFFLE(__shfl_sync, int)
CTO_SHUFFLE(__shfl_up_sync, unsigned int)
CTO_SHUFFLE(__shfl_down_sync, unsigned int)
CTO_SHUFFLE(__shfl_xor_sync, int)
#undef CTO_SHUFFLE
