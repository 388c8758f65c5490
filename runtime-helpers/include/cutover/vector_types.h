/* Vectors of one to four numbers, their make_ functions, and dim3.
 *
 * The layouts are CUDA's, not OpenCL's. Vectors of one and three are aligned as their element, so
 * float3 takes 12 bytes. Vectors of two and four are aligned to their size, up to 16 bytes.
 */
#ifndef CUTOVER_VECTOR_TYPES_H
#define CUTOVER_VECTOR_TYPES_H

#include <cutover/qualifiers.h>

// NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in parentheses.
#define CTO_VECTOR4(name, element, alignment)                                 \
    typedef struct CTO_ALIGNED(alignment) name {                              \
        element x, y, z, w;                                                   \
    } name;                                                                   \
    CTO_INLINE name make_##name(element x, element y, element z, element w) { \
        name vector = {x, y, z, w};                                           \
        return vector;                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

#define CTO_VECTORS(name, element, alignment2, alignment4)               \
    typedef struct name##1 { element x; }                                \
    name##1;                                                             \
    typedef struct CTO_ALIGNED(alignment2) name##2 { element x, y; }     \
    name##2;                                                             \
    typedef struct name##3 { element x, y, z; }                          \
    name##3;                                                             \
    CTO_INLINE name##1 make_##name##1(element x) {                       \
        name##1 vector = {x};                                            \
        return vector;                                                   \
    }                                                                    \
    CTO_INLINE name##2 make_##name##2(element x, element y) {            \
        name##2 vector = {x, y};                                         \
        return vector;                                                   \
    }                                                                    \
    CTO_INLINE name##3 make_##name##3(element x, element y, element z) { \
        name##3 vector = {x, y, z};                                      \
        return vector;                                                   \
    }                                                                    \
    CTO_VECTOR4(name##4, element, alignment4)

/* Since CUDA 13, vectors of 32 bytes also come with their alignment in their name. */
#define CTO_WIDE_VECTORS(name, element)   \
    CTO_VECTORS(name, element, 16, 16)    \
    CTO_VECTOR4(name##4_16a, element, 16) \
    CTO_VECTOR4(name##4_32a, element, 32)

CTO_VECTORS(char, signed char, 2, 4)
CTO_VECTORS(uchar, unsigned char, 2, 4)
CTO_VECTORS(short, short, 4, 8)
CTO_VECTORS(ushort, unsigned short, 4, 8)
CTO_VECTORS(int, int, 8, 16)
CTO_VECTORS(uint, unsigned int, 8, 16)
CTO_VECTORS(float, float, 8, 16)
CTO_WIDE_VECTORS(long, long)
CTO_WIDE_VECTORS(ulong, unsigned long)
CTO_WIDE_VECTORS(longlong, long long)
CTO_WIDE_VECTORS(ulonglong, unsigned long long)
CTO_WIDE_VECTORS(double, double)

#undef CTO_VECTOR4
#undef CTO_VECTORS
#undef CTO_WIDE_VECTORS

/* The size of a grid or a block. In C++, the extents that are left out are 1. */
typedef struct dim3 {
    unsigned int x, y, z;
#ifdef __cplusplus
    CTO_HOST_DEVICE constexpr dim3(unsigned int width = 1, unsigned int height = 1,
                                   unsigned int depth = 1)
        : x(width), y(height), z(depth) {}
    CTO_HOST_DEVICE constexpr dim3(uint3 extents) : x(extents.x), y(extents.y), z(extents.z) {}
    CTO_HOST_DEVICE constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;

#endif
