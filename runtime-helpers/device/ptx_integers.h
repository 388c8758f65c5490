/* PTX's rarer instructions on integers. The common ones are in ptx.h. */
#ifndef CUTOVER_DEVICE_PTX_INTEGERS_H
#define CUTOVER_DEVICE_PTX_INTEGERS_H

#include "device/integer.h"
#include "device/ptx.h"
#include "device/ptx_native.h"

/* A divisor of zero gives all ones, and the lowest number over -1 wraps. */
#define CTO_DIVISIONS(bits, Signed, Unsigned)                                               \
    CTO_PTX_2(Unsigned, cto_div_u##bits, Unsigned, "div.u" #bits, b ? a / b : ~(Unsigned)0) \
    CTO_PTX_2(Unsigned, cto_rem_u##bits, Unsigned, "rem.u" #bits, b ? a % b : ~(Unsigned)0) \
    CTO_PTX_2(Signed, cto_div_s##bits, Signed, "div.s" #bits,                               \
              !b        ? -1                                                                \
              : b == -1 ? (Signed)(0 - (Unsigned)a)                                         \
                        : a / b)                                                            \
    CTO_PTX_2(Signed, cto_rem_s##bits, Signed, "rem.s" #bits, !b ? -1 : b == -1 ? 0 : a % b)
CTO_DIVISIONS(32, int, uint)
CTO_DIVISIONS(64, long, ulong)
#undef CTO_DIVISIONS

CTO_FUNCTION int cto_abs_s32(int a) { return (int)(a < 0 ? 0 - (uint)a : (uint)a); }
CTO_FUNCTION long cto_abs_s64(long a) { return (long)(a < 0 ? 0 - (ulong)a : (ulong)a); }

CTO_FUNCTION int cto_clamp_between(long a, int low, int high) {
    return a < low ? low : a > high ? high : (int)a;
}
CTO_PTX_2(int, cto_add_sat_s32, int, "add.sat.s32",
          cto_clamp_between((long)a + b, INT_MIN, INT_MAX))
CTO_PTX_2(int, cto_sub_sat_s32, int, "sub.sat.s32",
          cto_clamp_between((long)a - b, INT_MIN, INT_MAX))

CTO_PTX_2(uint, cto_mul24_hi_u32, uint, "mul24.hi.u32",
          (ulong)(a & 0xffffff) * (b & 0xffffff) >> 16)
CTO_PTX_2(int, cto_mul24_hi_s32, int, "mul24.hi.s32",
          (long)cto_bfe_s32(a, 0, 24) * cto_bfe_s32(b, 0, 24) >> 16)

/* Dot products of the `width`-bit parts of `a` and as many bytes of `b`. */
CTO_FUNCTION uint cto_part_of(uint word, uint index, uint width, bool is_signed) {
    return is_signed ? (uint)cto_bfe_s32((int)word, index * width, width)
                     : cto_bfe_u32(word, index * width, width);
}

CTO_FUNCTION uint cto_dot_parts(uint a, uint b, uint sum, uint width, bool a_is_signed,
                                bool b_is_signed) {
    for (uint i = 0; i < 32 / width; i++)
        sum += cto_part_of(a, i, width, a_is_signed) * cto_part_of(b, i, 8, b_is_signed);
    return sum;
}

#define CTO_DOTS(first, second, a_is_signed, b_is_signed)                                \
    CTO_PTX_3(uint, cto_dp4a_##first##_##second, uint, "dp4a." #first "." #second,       \
              cto_dot_parts(a, b, c, 8, a_is_signed, b_is_signed))                       \
    CTO_PTX_3(uint, cto_dp2a_lo_##first##_##second, uint, "dp2a.lo." #first "." #second, \
              cto_dot_parts(a, b, c, 16, a_is_signed, b_is_signed))                      \
    CTO_PTX_3(uint, cto_dp2a_hi_##first##_##second, uint, "dp2a.hi." #first "." #second, \
              cto_dot_parts(a, b >> 16, c, 16, a_is_signed, b_is_signed))
CTO_DOTS(u32, u32, false, false)
CTO_DOTS(u32, s32, false, true)
CTO_DOTS(s32, u32, true, false)
CTO_DOTS(s32, s32, true, true)
#undef CTO_DOTS

/* Bits */

CTO_PTX_1(uint, cto_bfind_s32, int, "bfind.s32", 31 - clz((uint)(a < 0 ? ~a : a)))
CTO_PTX_1(uint, cto_bfind_u64, ulong, "bfind.u64", 63 - clz(a))
CTO_PTX_1(uint, cto_bfind_s64, long, "bfind.s64", 63 - clz((ulong)(a < 0 ? ~a : a)))
CTO_PTX_1(uint, cto_bfind_shiftamt_u32, uint, "bfind.shiftamt.u32", a ? clz(a) : ~0u)
CTO_PTX_1(uint, cto_bfind_shiftamt_s32, int, "bfind.shiftamt.s32",
          cto_bfind_shiftamt_u32((uint)(a < 0 ? ~a : a)))

CTO_FUNCTION uint cto_clamp_count(uint count) { return count < 32 ? count : 32; }
CTO_FUNCTION uint cto_wrap_count(uint count) { return count % 32; }

#define CTO_COUNTED(mode)                                                                   \
    CTO_PTX_2(uint, cto_bmsk_##mode, uint, "bmsk." #mode ".b32",                            \
              cto_shl_b32(cto_field_mask_32(cto_##mode##_count(b)), cto_##mode##_count(a))) \
    CTO_PTX_2(uint, cto_szext_##mode##_u32, uint, "szext." #mode ".u32",                    \
              cto_bfe_u32(a, 0, cto_##mode##_count(b)))                                     \
    CTO_PTX_2(uint, cto_szext_##mode##_s32, uint, "szext." #mode ".s32",                    \
              cto_bfe_s32((int)a, 0, cto_##mode##_count(b)))
CTO_COUNTED(clamp)
CTO_COUNTED(wrap)
#undef CTO_COUNTED

/* The low two bits of `c` choose among four sets of selectors. */
#define CTO_PERMUTATION(mode, selectors)                      \
    CTO_PTX_3(uint, cto_prmt_##mode, uint, "prmt.b32." #mode, \
              cto_permute(a, b, (uint)((selectors) >> c % 4 * 16)))
CTO_PERMUTATION(f4e, 0x6543543243213210ul)
CTO_PERMUTATION(b4e, 0x0123701267015670ul)
CTO_PERMUTATION(rc8, 0x3333222211110000ul)
CTO_PERMUTATION(ecl, 0x3333322232113210ul)
CTO_PERMUTATION(ecr, 0x3210221011100000ul)
CTO_PERMUTATION(rc16, 0x3232101032321010ul)
#undef CTO_PERMUTATION

#define CTO_PACKING(type, low, high)                                          \
    CTO_PTX_3(uint, cto_pack_##type, int, "cvt.pack.sat." #type ".s32.b32",   \
              (uint)c << 16 | (cto_clamp_between(a, low, high) & 0xff) << 8 | \
                  (cto_clamp_between(b, low, high) & 0xff))
CTO_PACKING(s8, -128, 127)
CTO_PACKING(u8, 0, 255)
#undef CTO_PACKING

#define CTO_PACKING(type, low, high)                                    \
    CTO_PTX_2(uint, cto_pack_##type, int, "cvt.pack.sat." #type ".s32", \
              (uint)cto_clamp_between(a, low, high) << 16 |             \
                  (cto_clamp_between(b, low, high) & 0xffff))
CTO_PACKING(s16, -32768, 32767)
CTO_PACKING(u16, 0, 65535)
#undef CTO_PACKING

#endif
