/* One step of a warp's matrix multiplication on NVIDIA's tensor cores. Other devices use
 * mma_on_sub_groups.h or mma_emulation.h.
 *
 *   cto_mma_sync(form, Sums, words, factors, sums)
 *
 * is PTX's mma.sync with the modifiers `form`. `factors` is a variable with A's registers in
 * `wide[4]` and B's in `narrow[2]`, and `words` says how many of each there are, as in a4b2.
 */
#ifndef CUTOVER_DEVICE_MMA_H
#define CUTOVER_DEVICE_MMA_H

#include "device/mma_emulation.h"
#include "device/warp.h"

#ifdef CTO_NVIDIA

#define CTO_MMA_a1b1 "{%[a0]}, {%[b0]}"
#define CTO_MMA_a2b1 "{%[a0], %[a1]}, {%[b0]}"
#define CTO_MMA_a2b2 "{%[a0], %[a1]}, {%[b0], %[b1]}"
#define CTO_MMA_a4b2 "{%[a0], %[a1], %[a2], %[a3]}, {%[b0], %[b1]}"
#define CTO_MMA_TEXT(form, sums, factors) \
    "mma.sync.aligned." form " " sums ", " factors ", " sums ";"
#define CTO_MMA_INPUTS(factors)                                                            \
    [a0] "r"((factors).wide[0]), [a1] "r"((factors).wide[1]), [a2] "r"((factors).wide[2]), \
        [a3] "r"((factors).wide[3]), [b0] "r"((factors).narrow[0]), [b1] "r"((factors).narrow[1])

#define CTO_MMA_TWO(Sum, kind, form, registers, inputs, sums)      \
    ({                                                             \
        Sum cto_x = (sums).x, cto_y = (sums).y;                    \
        __asm__ volatile(CTO_MMA_TEXT(form, "{%0, %1}", registers) \
                         : kind(cto_x), kind(cto_y)                \
                         : CTO_MMA_##inputs);                      \
        (Sum##2)(cto_x, cto_y);                                    \
    })
#define CTO_MMA_FOUR(Sum, kind, form, registers, factors, sums)                     \
    ({                                                                              \
        Sum cto_x = (sums).x, cto_y = (sums).y, cto_z = (sums).z, cto_w = (sums).w; \
        __asm__ volatile(CTO_MMA_TEXT(form, "{%0, %1, %2, %3}", registers)          \
                         : kind(cto_x), kind(cto_y), kind(cto_z), kind(cto_w)       \
                         : CTO_MMA_INPUTS(factors));                                \
        (Sum##4)(cto_x, cto_y, cto_z, cto_w);                                       \
    })
#define CTO_MMA_DOUBLES(factors)                                        \
    [a0] "d"(as_double((uint2)((factors).wide[0], (factors).wide[1]))), \
        [b0] "d"(as_double((uint2)((factors).narrow[0], (factors).narrow[1])))

#define CTO_MMA_int2(form, registers, factors, sums) \
    CTO_MMA_TWO(int, "+r", form, registers, INPUTS(factors), sums)
#define CTO_MMA_uint2(form, registers, factors, sums) \
    CTO_MMA_TWO(uint, "+r", form, registers, INPUTS(factors), sums)
#define CTO_MMA_double2(form, registers, factors, sums) \
    CTO_MMA_TWO(double, "+d", form, CTO_MMA_a1b1, DOUBLES(factors), sums)
#define CTO_MMA_int4(form, registers, factors, sums) \
    CTO_MMA_FOUR(int, "+r", form, registers, factors, sums)
#define CTO_MMA_uint4(form, registers, factors, sums) \
    CTO_MMA_FOUR(uint, "+r", form, registers, factors, sums)
#define CTO_MMA_float4(form, registers, factors, sums) \
    CTO_MMA_FOUR(float, "+f", form, registers, factors, sums)
#define CTO_MMA_float8(form, registers, factors, sums)                                     \
    ({                                                                                     \
        __typeof__(sums) cto_d = (sums);                                                   \
        __asm__ volatile(CTO_MMA_TEXT(form, "{%0, %1, %2, %3, %4, %5, %6, %7}", registers) \
                         : "+f"(cto_d.s0), "+f"(cto_d.s1), "+f"(cto_d.s2), "+f"(cto_d.s3), \
                           "+f"(cto_d.s4), "+f"(cto_d.s5), "+f"(cto_d.s6), "+f"(cto_d.s7)  \
                         : CTO_MMA_INPUTS(factors));                                       \
        cto_d;                                                                             \
    })

#define cto_mma_sync(form, Sums, words, factors, sums) \
    CTO_MMA_##Sums(form, CTO_MMA_##words, factors, sums)

/* wmma's steps: 16 x K by K x 8, added to four sums a lane. They need compute capability 8.0. */

typedef struct {
    uint wide[4], narrow[2];
} cto_mma_factors;

#define CTO_MMA_STEP(name, Sums, form, words)                                                     \
    CTO_WARP_FUNCTION Sums name(uint4 wide, uint2 narrow, Sums sums) {                            \
        const cto_mma_factors factors = {{wide.x, wide.y, wide.z, wide.w}, {narrow.x, narrow.y}}; \
        return cto_mma_sync(form, Sums, words, factors, sums);                                    \
    }
CTO_MMA_STEP(cto_step_half, float4, "m16n8k16.row.col.f32.f16.f16.f32", a4b2)
CTO_MMA_STEP(cto_step_bfloat16, float4, "m16n8k16.row.col.f32.bf16.bf16.f32", a4b2)
CTO_MMA_STEP(cto_step_tf32_k4, float4, "m16n8k4.row.col.f32.tf32.tf32.f32", a2b1)
CTO_MMA_STEP(cto_step_char, int4, "m16n8k16.row.col.s32.s8.s8.s32", a2b1)
CTO_MMA_STEP(cto_step_uchar, int4, "m16n8k16.row.col.s32.u8.u8.s32", a2b1)
#undef CTO_MMA_STEP

/* CUDA's wmma takes k four at a time, which decides where its sums are cut. */
CTO_WARP_FUNCTION float4 cto_step_tf32(uint4 wide, uint2 narrow, float4 sums) {
    return cto_step_tf32_k4(wide.zwxy, narrow.yx, cto_step_tf32_k4(wide, narrow, sums));
}

#else
#define cto_mma_sync(form, Sums, words, factors, sums) CTO_NO_WARPS(sums)
#endif

#ifdef CTO_SUB_GROUP
#include "device/mma_on_sub_groups.h"
#endif

#if defined(CTO_NVIDIA) || defined(CTO_SUB_GROUP)
#define cto_mma(format, operands, sums)                                                          \
    cto_step_##format(                                                                           \
        (uint4)((operands).wide[0], (operands).wide[1], (operands).wide[2], (operands).wide[3]), \
        (uint2)((operands).narrow[0], (operands).narrow[1]), sums)
#else
#define cto_mma(format, operands, sums) CTO_NO_WARPS(sums)
#endif
#endif
