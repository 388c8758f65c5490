// Atomic operations on global and shared memory. Each returns the value that it replaced, and
// comes in three scopes: atomicAdd, atomicAdd_block and atomicAdd_system.
#pragma once

#define CTO_ATOMIC(name, Type)                                          \
    CTO_RECENT CTO_DEVICE Type name(Type *address, Type value);         \
    CTO_RECENT CTO_DEVICE Type name##_block(Type *address, Type value); \
    CTO_RECENT CTO_DEVICE Type name##_system(Type *address, Type value);
#define CTO_ATOMIC_CAS(Type)                                                              \
    CTO_RECENT CTO_DEVICE Type atomicCAS(Type *address, Type expected, Type value);       \
    CTO_RECENT CTO_DEVICE Type atomicCAS_block(Type *address, Type expected, Type value); \
    CTO_RECENT CTO_DEVICE Type atomicCAS_system(Type *address, Type expected, Type value);
#define CTO_ORDERING_ATOMICS(Type) \
    CTO_ATOMIC(atomicMin, Type)    \
    CTO_ATOMIC(atomicMax, Type)    \
    CTO_ATOMIC(atomicAnd, Type)    \
    CTO_ATOMIC(atomicOr, Type)     \
    CTO_ATOMIC(atomicXor, Type)
#define CTO_INTEGER_ATOMICS(Type) \
    CTO_ATOMIC(atomicAdd, Type)   \
    CTO_ATOMIC(atomicExch, Type)  \
    CTO_ATOMIC_CAS(Type)          \
    CTO_ORDERING_ATOMICS(Type)

CTO_INTEGER_ATOMICS(int)
CTO_INTEGER_ATOMICS(unsigned int)
CTO_INTEGER_ATOMICS(unsigned long long)
CTO_ORDERING_ATOMICS(long long)
CTO_ATOMIC(atomicSub, int)
CTO_ATOMIC(atomicSub, unsigned int)
CTO_ATOMIC(atomicInc, unsigned int)
CTO_ATOMIC(atomicDec, unsigned int)
CTO_ATOMIC(atomicAdd, float)
CTO_ATOMIC(atomicAdd, double)
CTO_ATOMIC(atomicExch, float)
CTO_ATOMIC_CAS(unsigned short)

#undef CTO_ATOMIC
#undef CTO_ATOMIC_CAS
#undef CTO_ORDERING_ATOMICS
#undef CTO_INTEGER_ATOMICS

// As in CUDA, each element is atomic and the vector as a whole is not.
CTO_DEVICE_INLINE float2 atomicAdd(float2 *address, float2 value) {
    return make_float2(atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y));
}

CTO_DEVICE_INLINE float4 atomicAdd(float4 *address, float4 value) {
    return make_float4(atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y),
                       atomicAdd(&address->z, value.z), atomicAdd(&address->w, value.w));
}
