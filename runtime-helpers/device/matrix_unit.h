/* One step of a sub-group's matrix multiplication on AMD's MFMA or WMMA, or on Intel's XMX.
 *
 *   sums = cto_unit_FORMAT(a, b, sums)        FORMAT is half, bfloat16, char or float
 *
 * multiplies CTO_UNIT_SIDE or 8 lines of A by CTO_UNIT_SIDE lines of B, each 32 bytes of k. All
 * CTO_UNIT_LANES lanes must take part. They form groups of CTO_UNIT_SIDE, and a lane has:
 *
 *   of B      the line of its place in the group, or its group's share of that line's words
 *   of A      the same of the line cto_unit_a_line(lane); on XMX, its share of each of 8 lines
 *   of sums   the column of its place, from the row CTO_UNIT_SUMS times its group's number on
 *
 * Which values of k a share holds does not matter, so long as A and B agree. The runtime defines
 * CTO_MATRIX_UNIT, and uses a format only after its self-test.
 */
#ifndef CUTOVER_DEVICE_MATRIX_UNIT_H
#define CUTOVER_DEVICE_MATRIX_UNIT_H

/* The values of CTO_MATRIX_UNIT. The host includes this file for them alone. */
#define CTO_UNIT_NONE 0
#define CTO_UNIT_MFMA_CDNA2 1
#define CTO_UNIT_MFMA 2
#define CTO_UNIT_WMMA_RDNA3 3
#define CTO_UNIT_WMMA 4
#define CTO_UNIT_XMX_8 5
#define CTO_UNIT_XMX_16 6

#ifdef CTO_MATRIX_UNIT

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define CTO_UNIT_IS_XMX (CTO_MATRIX_UNIT >= CTO_UNIT_XMX_8)
#define CTO_UNIT_STEP(format, Sums)                                                          \
    static inline __attribute__((unused, convergent, always_inline)) Sums cto_unit_##format( \
        cto_unit_a a, cto_unit_b b, Sums sums)

#if CTO_MATRIX_UNIT <= CTO_UNIT_MFMA

#define CTO_UNIT_LANES 64
#define CTO_UNIT_SIDE 16
#define CTO_UNIT_SUMS 4
#define CTO_UNIT_WORDS 2
typedef uint2 cto_unit_a, cto_unit_b;
typedef float4 cto_unit_reals;
typedef int4 cto_unit_integers;

CTO_UNIT_STEP(half, float4) {
    return __builtin_amdgcn_mfma_f32_16x16x16f16(as_half4(a), as_half4(b), sums, 0, 0, 0);
}

CTO_UNIT_STEP(bfloat16, float4) {
    return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(as_short4(a), as_short4(b), sums, 0, 0, 0);
}

CTO_UNIT_STEP(float, float4) {
    sums = __builtin_amdgcn_mfma_f32_16x16x4f32(as_float(a.x), as_float(b.x), sums, 0, 0, 0);
    return __builtin_amdgcn_mfma_f32_16x16x4f32(as_float(a.y), as_float(b.y), sums, 0, 0, 0);
}

CTO_UNIT_STEP(char, int4) {
#if CTO_MATRIX_UNIT == CTO_UNIT_MFMA_CDNA2
    sums = __builtin_amdgcn_mfma_i32_16x16x16i8(a.x, b.x, sums, 0, 0, 0);
    return __builtin_amdgcn_mfma_i32_16x16x16i8(a.y, b.y, sums, 0, 0, 0);
#else
    return __builtin_amdgcn_mfma_i32_16x16x32_i8(as_long(a), as_long(b), sums, 0, 0, 0);
#endif
}

#else

#define CTO_UNIT_SUMS 8
typedef float8 cto_unit_reals;
typedef int8 cto_unit_integers;

#endif

#if CTO_MATRIX_UNIT == CTO_UNIT_WMMA_RDNA3

/* Both groups hold the whole line. */
#define CTO_UNIT_LANES 32
#define CTO_UNIT_SIDE 16
#define CTO_UNIT_WORDS 8
typedef uint8 cto_unit_a, cto_unit_b;

CTO_UNIT_STEP(half, float8) {
    return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(as_half16(a), as_half16(b), sums);
}

CTO_UNIT_STEP(bfloat16, float8) {
    return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(as_short16(a), as_short16(b), sums);
}

CTO_UNIT_STEP(char, int8) {
    sums = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(1, as_int4(a.lo), 1, as_int4(b.lo), sums, 0);
    return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(1, as_int4(a.hi), 1, as_int4(b.hi), sums, 0);
}

#elif CTO_MATRIX_UNIT == CTO_UNIT_WMMA

#define CTO_UNIT_LANES 32
#define CTO_UNIT_SIDE 16
#define CTO_UNIT_WORDS 4
typedef uint4 cto_unit_a, cto_unit_b;

CTO_UNIT_STEP(half, float8) {
    return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(as_half8(a), as_half8(b), sums);
}

CTO_UNIT_STEP(bfloat16, float8) {
    return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(as_short8(a), as_short8(b), sums);
}

CTO_UNIT_STEP(char, int8) {
    const int4 x = as_int4(a), y = as_int4(b);
    sums = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(1, x.lo, 1, y.lo, sums, 0);
    return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(1, x.hi, 1, y.hi, sums, 0);
}

#elif CTO_UNIT_IS_XMX

#if CTO_MATRIX_UNIT == CTO_UNIT_XMX_8
#define CTO_UNIT_LANES 8
typedef int8 cto_unit_a;
#else
#define CTO_UNIT_LANES 16
typedef short8 cto_unit_a;
#endif
#define CTO_UNIT_SIDE CTO_UNIT_LANES
#define CTO_UNIT_WORDS 8
typedef uint8 cto_unit_b;

CTO_UNIT_STEP(half, float8) { return intel_sub_group_f16_f16_matrix_mad_k16(a, as_int8(b), sums); }

CTO_UNIT_STEP(bfloat16, float8) {
    return intel_sub_group_bf16_bf16_matrix_mad_k16(a, as_int8(b), sums);
}

CTO_UNIT_STEP(char, int8) { return intel_sub_group_i8_i8_matrix_mad_k32(a, as_int8(b), sums); }

#endif
#undef CTO_UNIT_STEP

#define CTO_UNIT_GROUPS (CTO_UNIT_LANES / CTO_UNIT_SIDE)
#define CTO_UNIT_ROWS (CTO_UNIT_GROUPS * CTO_UNIT_SUMS)

/* RDNA 3 gives the even rows of the sums to the first group, and the odd ones to the second. */
#define cto_unit_a_line(lane) \
    (CTO_MATRIX_UNIT == CTO_UNIT_WMMA_RDNA3 ? (lane) % 2 * 8 + (lane) % 16 / 2 : (lane) % 16)

#endif
#endif
