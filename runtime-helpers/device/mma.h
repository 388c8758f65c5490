/* One step of a warp's matrix multiplication on NVIDIA's tensor cores: 16 x K by K x 8, added to
 * four sums a lane. It needs compute capability 8.0. Other devices use mma_emulation.h.
 *
 * `operands` is a variable with the words `wide[4]` and `narrow[2]`, in the order of PTX's mma.
 */
#ifndef CUTOVER_DEVICE_MMA_H
#define CUTOVER_DEVICE_MMA_H

#include "device/mma_emulation.h"
#include "device/warp.h"

#ifdef CTO_NVIDIA

#define CTO_MMA_STEP(name, Sums, Sum, constraint, instruction, registers)                         \
    CTO_WARP_FUNCTION Sums name(uint4 wide, uint2 narrow, Sums sums) {                            \
        Sum x = sums.x, y = sums.y, z = sums.z, w = sums.w;                                       \
        __asm__ volatile(                                                                         \
            "mma.sync.aligned." instruction " {%0, %1, %2, %3}, " registers ", {%0, %1, %2, %3};" \
            : "+" constraint(x), "+" constraint(y), "+" constraint(z), "+" constraint(w)          \
            : "r"(wide.x), "r"(wide.y), "r"(wide.z), "r"(wide.w), "r"(narrow.x), "r"(narrow.y));  \
        return (Sums)(x, y, z, w);                                                                \
    }
#define CTO_ALL_WORDS "{%4, %5, %6, %7}, {%8, %9}"
#define CTO_FIRST_WORDS "{%4, %5}, {%8}"
CTO_MMA_STEP(cto_step_half, float4, float, "f", "m16n8k16.row.col.f32.f16.f16.f32", CTO_ALL_WORDS)
CTO_MMA_STEP(cto_step_bfloat16, float4, float, "f", "m16n8k16.row.col.f32.bf16.bf16.f32",
             CTO_ALL_WORDS)
CTO_MMA_STEP(cto_step_tf32_k4, float4, float, "f", "m16n8k4.row.col.f32.tf32.tf32.f32",
             CTO_FIRST_WORDS)
CTO_MMA_STEP(cto_step_char, int4, int, "r", "m16n8k16.row.col.s32.s8.s8.s32", CTO_FIRST_WORDS)
CTO_MMA_STEP(cto_step_uchar, int4, int, "r", "m16n8k16.row.col.s32.u8.u8.s32", CTO_FIRST_WORDS)
#undef CTO_MMA_STEP
#undef CTO_ALL_WORDS
#undef CTO_FIRST_WORDS

/* CUDA's wmma takes k four at a time, which decides where its sums are cut. */
CTO_WARP_FUNCTION float4 cto_step_tf32(uint4 wide, uint2 narrow, float4 sums) {
    return cto_step_tf32_k4(wide.zwxy, narrow.yx, cto_step_tf32_k4(wide, narrow, sums));
}

#define cto_mma(format, operands, sums)                                                          \
    cto_step_##format(                                                                           \
        (uint4)((operands).wide[0], (operands).wide[1], (operands).wide[2], (operands).wide[3]), \
        (uint2)((operands).narrow[0], (operands).narrow[1]), sums)

#else
#define cto_mma(format, operands, sums) CTO_NO_WARPS(sums)
#endif
#endif
