/* AMD's and Intel's GPU built-ins, for Intel's CPU runtime under disguise.c.
 *
 * The matrix instructions have the lane layouts of AMD's Matrix Instruction Calculator and of
 * cl_intel_subgroup_matrix_multiply_accumulate. They owe nothing to device/matrix_unit.h, which
 * they are here to check. Where the hardware would give garbage, they give a poisoned sum.
 */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

uint __attribute__((overloadable, convergent)) sub_group_shuffle(uint value, uint lane);
uint4 __attribute__((overloadable, convergent)) sub_group_ballot(int predicate);
void __attribute__((overloadable, convergent)) sub_group_barrier(cl_mem_fence_flags flags);
uint __attribute__((overloadable)) get_sub_group_local_id(void);
uint __attribute__((overloadable)) get_max_sub_group_size(void);
ulong __attribute__((overloadable)) clock_read_device(void);

static ulong as_if_ballot(bool predicate) {
    const uint4 lanes = sub_group_ballot(predicate);
    return upsample(lanes.y, lanes.x);
}

static __attribute__((noinline)) uint as_if_bpermute(uint address, uint value) {
    const uint lane = address / 4 % get_max_sub_group_size();
    const uint present = as_if_ballot(true) >> lane & 1;
    return sub_group_shuffle(value, lane) & -present;
}

#define __builtin_amdgcn_ballot_w32 (uint) as_if_ballot
#define __builtin_amdgcn_ballot_w64 as_if_ballot
#define __builtin_amdgcn_ds_bpermute as_if_bpermute
#define __builtin_amdgcn_wave_barrier() sub_group_barrier(CLK_LOCAL_MEM_FENCE)
#define __builtin_amdgcn_fence(order, scope) mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define __builtin_amdgcn_s_sendmsg_rtnl(message) (clock_read_device() / 25)
#define __builtin_readcyclecounter clock_read_device
#define intel_get_cycle_counter clock_read_device

static uint as_if_dot(bool is_signed, uint a, uint b, uint sum) {
    for (; a; a >>= 8, b >>= 8)
        sum += is_signed ? (char)a * (char)b : (uchar)a * (uchar)b;
    return sum;
}

#define __builtin_amdgcn_sdot4(a, b, sum, clamps) as_if_dot(true, a, b, sum)
#define __builtin_amdgcn_sudot4(s, a, t, b, sum, clamps) as_if_dot(s &&t, a, b, sum)
#define __builtin_amdgcn_udot4(a, b, sum, clamps) as_if_dot(false, a, b, sum)
static int __builtin_IB_dp4a_ss(int sum, int a, int b) { return as_if_dot(true, a, b, sum); }
static int __builtin_IB_dp4a_uu(int sum, int a, int b) { return as_if_dot(false, a, b, sum); }

/* Under a disguise, the runtime does not know that it needs these. */
#include "../../runtime-helpers/device/intel_cpu.h"

/* Matrix instructions. Each operand comes as the bytes of a lane's registers. */

enum { AS_IF_F16, AS_IF_BF16, AS_IF_I8, AS_IF_F32 };
enum { AS_IF_MFMA, AS_IF_RDNA3, AS_IF_RDNA4, AS_IF_XMX };

static uint as_if_size(int format) { return format == AS_IF_I8 ? 1 : format == AS_IF_F32 ? 4 : 2; }

/* Element `index` of the registers of `lane`. All lanes ask for the same index. */
static __attribute__((noinline)) float as_if_element(int format, uint8 registers, uint lane,
                                                     uint index) {
    const uint byte = index * as_if_size(format);
    const uint bits = sub_group_shuffle(registers[byte / 4], lane) >> byte % 4 * 8;
    switch (format) {
    case AS_IF_F16: return as_half((ushort)bits);
    case AS_IF_BF16: return as_float(bits << 16);
    case AS_IF_I8: return (char)bits;
    default: return as_float(bits);
    }
}

/* What the instruction adds to this lane's register `r` of the sums. */
static __attribute__((noinline)) float as_if_product(int unit, int format, uint depth, uint8 a,
                                                     uint8 b, uint r) {
    const uint lane = get_sub_group_local_id(), lanes = get_max_sub_group_size();
    const uint i = unit == AS_IF_MFMA    ? lane / 16 * 4 + r
                   : unit == AS_IF_RDNA3 ? 2 * r + lane / 16
                                         : lane / 16 * 8 + r;
    float sum = popcount(as_if_ballot(true)) == lanes ? 0 : 1e9f;
#pragma unroll 1
    for (uint k = 0; k < depth; k++) {
        uint first = 0, index = k;
        if (unit == AS_IF_MFMA)
            first = k / (depth / 4) * 16, index = k % (depth / 4);
        else if (unit == AS_IF_RDNA4 && format == AS_IF_I8)
            first = k / 8 * 16, index = k % 8;
        else if (unit == AS_IF_RDNA4)
            first = k / 4 % 2 * 16, index = k / 8 * 4 + k % 4;
        const uint each = depth / lanes;
        const float x = unit == AS_IF_XMX ? as_if_element(format, a, k / each, r * each + k % each)
                                          : as_if_element(format, a, first + i, index);
        const float y = as_if_element(format, b, first + lane % 16, index);
        sum = fma(x, y, sum);
        if (unit == AS_IF_RDNA3 && (x != as_if_element(format, a, 16 + i, index) ||
                                    y != as_if_element(format, b, 16 + lane % 16, index)))
            sum += 1e9f;
    }
    return sum;
}

#define AS_IF(name, Sums, Sum, A, B, unit, format, depth)                                 \
    static Sums __attribute__((noinline)) as_if_##name(A a, B b, Sums sums) {             \
        union {                                                                           \
            uint8 words;                                                                  \
            A a;                                                                          \
            B b;                                                                          \
        } x = {0}, y = {0};                                                               \
        x.a = a, y.b = b;                                                                 \
        _Pragma("unroll 1") for (uint r = 0; r < vec_step(Sums); r++) sums[r] +=          \
            (Sum)as_if_product(AS_IF_##unit, AS_IF_##format, depth, x.words, y.words, r); \
        return sums;                                                                      \
    }

#if defined(DISGUISE_gfx90a) || defined(DISGUISE_gfx942)
AS_IF(f16, float4, float, half4, half4, MFMA, F16, 16)
AS_IF(bf16, float4, float, short4, short4, MFMA, BF16, 16)
AS_IF(f32, float4, float, float, float, MFMA, F32, 4)
AS_IF(i8_k16, int4, int, int, int, MFMA, I8, 16)
AS_IF(i8, int4, int, long, long, MFMA, I8, 32)
#define __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, x, y, z) as_if_f16(a, b, c)
#define __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(a, b, c, x, y, z) as_if_bf16(a, b, c)
#define __builtin_amdgcn_mfma_f32_16x16x4f32(a, b, c, x, y, z) as_if_f32(a, b, c)
#define __builtin_amdgcn_mfma_i32_16x16x16i8(a, b, c, x, y, z) as_if_i8_k16(a, b, c)
#define __builtin_amdgcn_mfma_i32_16x16x32_i8(a, b, c, x, y, z) as_if_i8(a, b, c)
#elif defined(DISGUISE_gfx1100)
AS_IF(f16, float8, float, half16, half16, RDNA3, F16, 16)
AS_IF(bf16, float8, float, short16, short16, RDNA3, BF16, 16)
AS_IF(i8, int8, int, int4, int4, RDNA3, I8, 16)
#define __builtin_amdgcn_wmma_f32_16x16x16_f16_w32 as_if_f16
#define __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32 as_if_bf16
#define __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(s, a, t, b, c, clamps) as_if_i8(a, b, c)
#elif defined(DISGUISE_gfx1201)
AS_IF(f16, float8, float, half8, half8, RDNA4, F16, 16)
AS_IF(bf16, float8, float, short8, short8, RDNA4, BF16, 16)
AS_IF(i8, int8, int, int2, int2, RDNA4, I8, 16)
#define __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12 as_if_f16
#define __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12 as_if_bf16
#define __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(s, a, t, b, c, clamps) as_if_i8(a, b, c)
#elif defined(DISGUISE_arc) || defined(DISGUISE_max)
#ifdef DISGUISE_arc
typedef int8 as_if_rows;
#else
typedef short8 as_if_rows;
#endif
AS_IF(f16, float8, float, as_if_rows, int8, XMX, F16, 16)
AS_IF(bf16, float8, float, as_if_rows, int8, XMX, BF16, 16)
AS_IF(i8, int8, int, as_if_rows, int8, XMX, I8, 32)
#define intel_sub_group_f16_f16_matrix_mad_k16 as_if_f16
#define intel_sub_group_bf16_bf16_matrix_mad_k16 as_if_bf16
#define intel_sub_group_i8_i8_matrix_mad_k32 as_if_i8
#endif
