/* ldmatrix, stmatrix and movmatrix on NVIDIA. `row` is a shared address. Other devices use
 * matrix_move_emulation.h. */
#ifndef CUTOVER_DEVICE_MATRIX_MOVES_H
#define CUTOVER_DEVICE_MATRIX_MOVES_H

#include "device/matrix_move_emulation.h"
#include "device/warp.h"

#ifdef CTO_NVIDIA

#define CTO_MATRIX_ACCESSES(name, form, Words, registers, loaded, stored)                      \
    CTO_WARP_FUNCTION Words cto_ldmatrix_##name(uint row) {                                    \
        uint x, y, z, w;                                                                       \
        __asm__ volatile("ldmatrix.sync.aligned.m8n8." form ".shared.b16 " registers ", [%4];" \
                         : "=r"(x), "=r"(y), "=r"(z), "=r"(w)                                  \
                         : "r"(row)                                                            \
                         : "memory");                                                          \
        return (Words)loaded;                                                                  \
    }                                                                                          \
    CTO_WARP_FUNCTION void cto_stmatrix_##name(uint row, Words words) {                        \
        const uint4 all = (uint4)stored;                                                       \
        __asm__ volatile("stmatrix.sync.aligned.m8n8." form ".shared.b16 [%4], " registers ";" \
                         :                                                                     \
                         : "r"(all.x), "r"(all.y), "r"(all.z), "r"(all.w), "r"(row)            \
                         : "memory");                                                          \
    }
#define CTO_MATRIX_COUNT(count, Words, registers, loaded, stored)        \
    CTO_MATRIX_ACCESSES(count, #count, Words, registers, loaded, stored) \
    CTO_MATRIX_ACCESSES(count##_trans, #count ".trans", Words, registers, loaded, stored)

CTO_WARP_FUNCTION uint cto_movmatrix(uint pair) {
    __asm__ volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(pair));
    return pair;
}

#else

#define CTO_MATRIX_ACCESSES(name, Words)                                                \
    CTO_FUNCTION Words cto_ldmatrix_##name(uint row) { return CTO_NO_WARPS((Words)0); } \
    CTO_FUNCTION void cto_stmatrix_##name(uint row, Words words) { __builtin_trap(); }
#define CTO_MATRIX_COUNT(count, Words, registers, loaded, stored) \
    CTO_MATRIX_ACCESSES(count, Words)                             \
    CTO_MATRIX_ACCESSES(count##_trans, Words)
#define cto_movmatrix(pair) CTO_NO_WARPS(pair)

#endif

CTO_MATRIX_COUNT(x1, uint, "{%0}", (x), (words))
CTO_MATRIX_COUNT(x2, uint2, "{%0, %1}", (x, y), (words, words))
CTO_MATRIX_COUNT(x4, uint4, "{%0, %1, %2, %3}", (x, y, z, w), (words))
#undef CTO_MATRIX_COUNT
#undef CTO_MATRIX_ACCESSES

#endif
