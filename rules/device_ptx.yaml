# Inline PTX instructions that have a portable form, and special registers. Operands lists the
# result's type and then each operand's. Sums and products are unsigned, since they wrap.
#
# A rule without Operands is a step that tool/device/ptx uses for a family of instructions, such as
# cvt or mma. It fills in @1, @2 and so on from the instruction's modifiers.
- Version: 1

# Special registers. An operand is the thread's rank in its block.
- Rule: ptx-laneid
  Kind: Intrinsic
  In: ptx:%laneid
  Operands: u32 u32
  Spelling: "($1 % 32)"
  Effect: pure

- Rule: ptx-lanemask-eq
  Kind: Intrinsic
  In: ptx:%lanemask_eq
  Operands: u32 u32
  Spelling: "(1u << $1 % 32)"
  Effect: pure

- Rule: ptx-lanemask-lt
  Kind: Intrinsic
  In: ptx:%lanemask_lt
  Operands: u32 u32
  Spelling: "((1u << $1 % 32) - 1)"
  Effect: pure

- Rule: ptx-lanemask-le
  Kind: Intrinsic
  In: ptx:%lanemask_le
  Operands: u32 u32
  Spelling: "((2u << $1 % 32) - 1)"
  Effect: pure

- Rule: ptx-lanemask-ge
  Kind: Intrinsic
  In: ptx:%lanemask_ge
  Operands: u32 u32
  Spelling: "(~0u << $1 % 32)"
  Effect: pure

- Rule: ptx-lanemask-gt
  Kind: Intrinsic
  In: ptx:%lanemask_gt
  Operands: u32 u32
  Spelling: "(~1u << $1 % 32)"
  Effect: pure

- Rule: ptx-warpid
  Kind: Intrinsic
  In: ptx:%warpid
  Operands: u32 u32
  Spelling: cto_warp_id($1)
  Includes: [device/ptx.h]
  Effect: pure

- Rule: ptx-warp-size
  Kind: Intrinsic
  In: ptx:%WARP_SZ
  Operands: u32
  Spelling: "32u"
  Effect: pure

- Rule: ptx-clock64
  Kind: Intrinsic
  In: ptx:%clock64
  Aliases: ["ptx:%clock"]
  Operands: s64
  Spelling: cto_clock()
  Includes: [device/threads.h]
  Effect: memory

# Moves and logic.
- Rule: ptx-mov
  Kind: Intrinsic
  In: ptx:mov.*
  Names: [pred, b16, u16, s16, b32, b64, s32, u32, s64, u64, f32, f64]
  Operands: "* *"
  Spelling: "$1"
  Effect: pure

- Rule: ptx-selp
  Kind: Intrinsic
  In: ptx:selp.*
  Names: [b16, u16, s16, b32, b64, s32, u32, s64, u64, f32, f64]
  Operands: "* * * pred"
  Spelling: "($3 ? $1 : $2)"
  Effect: pure

- Rule: ptx-and
  Kind: Intrinsic
  In: ptx:and.*
  Names: [pred, b16, b32, b64]
  Operands: "* * *"
  Spelling: "($1 & $2)"
  Effect: pure

- Rule: ptx-or
  Kind: Intrinsic
  In: ptx:or.*
  Names: [pred, b16, b32, b64]
  Operands: "* * *"
  Spelling: "($1 | $2)"
  Effect: pure

- Rule: ptx-xor
  Kind: Intrinsic
  In: ptx:xor.*
  Names: [pred, b16, b32, b64]
  Operands: "* * *"
  Spelling: "($1 ^ $2)"
  Effect: pure

- Rule: ptx-not
  Kind: Intrinsic
  In: ptx:not.*
  Names: [b32, b64]
  Operands: "* *"
  Spelling: "(~$1)"
  Effect: pure

- Rule: ptx-not-pred
  Kind: Intrinsic
  In: ptx:not.pred
  Operands: pred pred
  Spelling: "(!$1)"
  Effect: pure

- Rule: ptx-cnot
  Kind: Intrinsic
  In: ptx:cnot.*
  Names: [b16, b32, b64]
  Operands: "* *"
  Spelling: "($type)!$1"
  Effect: pure

- Rule: ptx-slct
  Kind: Intrinsic
  In: ptx:slct.*.s32
  Names: [b32, b64, s32, u32, s64, u64, f32, f64]
  Operands: "* * * s32"
  Spelling: "($3 >= 0 ? $1 : $2)"
  Effect: pure

- Rule: ptx-slct-f32
  Kind: Intrinsic
  In: ptx:slct.*.f32
  Names: [b32, b64, s32, u32, s64, u64, f32, f64]
  Operands: "* * * f32"
  Spelling: "($3 >= 0 ? $1 : $2)"
  Effect: pure

- Rule: ptx-lop3-b32
  Kind: Intrinsic
  In: ptx:lop3.b32
  Operands: b32 b32 b32 b32 b32
  Spelling: cto_lop3($*)
  Includes: [device/ptx.h]
  Effect: pure

# Bits.
- Rule: ptx-shl
  Kind: Intrinsic
  In: ptx:shl.*
  Names: [b32, b64]
  Operands: "* * u32"
  Spelling: cto_shl_*($1, $2)
  Includes: [device/ptx.h]
  Effect: pure

- Rule: ptx-shr
  Kind: Intrinsic
  In: ptx:shr.*
  Names: [s32, u32, s64, u64]
  Operands: "* * u32"
  Spelling: cto_shr_*($1, $2)
  Includes: [device/ptx.h]
  Effect: pure

- Rule: ptx-shr-b
  Kind: Intrinsic
  In: ptx:shr.b*
  Names: [32, 64]
  Operands: b* b* u32
  Spelling: cto_shr_u*($1, $2)
  Includes: [device/ptx.h]
  Effect: pure

- Rule: ptx-shf-wrap-b32
  Kind: Intrinsic
  In: ptx:shf.*.wrap.b32
  Names: [l, r]
  Operands: b32 b32 b32 u32
  Spelling: cto_funnelshift_*($1, $2, $3)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-shf-clamp-b32
  Kind: Intrinsic
  In: ptx:shf.*.clamp.b32
  Names: [l, r]
  Operands: b32 b32 b32 u32
  Spelling: cto_funnelshift_*c($1, $2, $3)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-prmt-b32
  Kind: Intrinsic
  In: ptx:prmt.b32
  Operands: b32 b32 b32 b32
  Spelling: cto_permute($*)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-bfe
  Kind: Intrinsic
  In: ptx:bfe.*
  Names: [s32, u32]
  Operands: "* * u32 u32"
  Spelling: cto_bfe_*($1, $2, $3)
  Includes: [device/ptx.h]
  Effect: pure

- Rule: ptx-bfi-b32
  Kind: Intrinsic
  In: ptx:bfi.b32
  Operands: b32 b32 b32 u32 u32
  Spelling: cto_bfi($*)
  Includes: [device/ptx.h]
  Effect: pure

- Rule: ptx-bfind-u32
  Kind: Intrinsic
  In: ptx:bfind.u32
  Operands: u32 u32
  Spelling: "(31 - clz($1))"
  Effect: pure

- Rule: ptx-brev-b32
  Kind: Intrinsic
  In: ptx:brev.b32
  Operands: b32 b32
  Spelling: cto_brev($1)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-brev-b64
  Kind: Intrinsic
  In: ptx:brev.b64
  Operands: b64 b64
  Spelling: cto_brevll($1)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-bfind
  Kind: Intrinsic
  In: ptx:bfind.*
  Names: [s32, u64, s64]
  Operands: u32 *
  Spelling: cto_bfind_*($1)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-bfind-shiftamt
  Kind: Intrinsic
  In: ptx:bfind.shiftamt.*
  Names: [s32, u32]
  Operands: u32 *
  Spelling: cto_bfind_shiftamt_*($1)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-wide-bfe
  Kind: Intrinsic
  In: ptx:bfe.*
  Names: [s64, u64]
  Operands: "* * u32 u32"
  Spelling: cto_bfe_*($1, $2, $3)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-bfi-b64
  Kind: Intrinsic
  In: ptx:bfi.b64
  Operands: b64 b64 b64 u32 u32
  Spelling: cto_bfi_b64($*)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-bmsk
  Kind: Intrinsic
  In: ptx:bmsk.*.b32
  Names: [clamp, wrap]
  Operands: b32 u32 u32
  Spelling: cto_bmsk_*($1, $2)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-szext-clamp
  Kind: Intrinsic
  In: ptx:szext.clamp.*
  Names: [s32, u32]
  Operands: b32 b32 u32
  Spelling: cto_szext_clamp_*($1, $2)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-szext-wrap
  Kind: Intrinsic
  In: ptx:szext.wrap.*
  Names: [s32, u32]
  Operands: b32 b32 u32
  Spelling: cto_szext_wrap_*($1, $2)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-prmt-modes
  Kind: Intrinsic
  In: ptx:prmt.b32.*
  Names: [f4e, b4e, rc8, ecl, ecr, rc16]
  Operands: b32 b32 b32 b32
  Spelling: cto_prmt_*($1, $2, $3)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-cvt-pack
  Kind: Intrinsic
  In: ptx:cvt.pack.sat.*.s32.b32
  Names: [s8, u8]
  Operands: b32 s32 s32 s32
  Spelling: cto_pack_*($1, $2, $3)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-cvt-pack-short
  Kind: Intrinsic
  In: ptx:cvt.pack.sat.*.s32
  Names: [s16, u16]
  Operands: b32 s32 s32
  Spelling: cto_pack_*($1, $2)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-popc
  Kind: Intrinsic
  In: ptx:popc.*
  Names: [b32, b64]
  Operands: u32 *
  Spelling: "($type)popcount($1)"
  Effect: pure

- Rule: ptx-clz
  Kind: Intrinsic
  In: ptx:clz.*
  Names: [b32, b64]
  Operands: u32 *
  Spelling: "($type)clz($1)"
  Effect: pure

# Integer arithmetic.
- Rule: ptx-add-u
  Kind: Intrinsic
  In: ptx:add.u*
  Names: [32, 64]
  Aliases: ["ptx:add.s*"]
  Operands: u* u* u*
  Spelling: "($1 + $2)"
  Effect: pure

- Rule: ptx-sub-u
  Kind: Intrinsic
  In: ptx:sub.u*
  Names: [32, 64]
  Aliases: ["ptx:sub.s*"]
  Operands: u* u* u*
  Spelling: "($1 - $2)"
  Effect: pure

- Rule: ptx-neg-s
  Kind: Intrinsic
  In: ptx:neg.s*
  Names: [32, 64]
  Operands: u* u*
  Spelling: "(-$1)"
  Effect: pure

- Rule: ptx-mul-lo-u32
  Kind: Intrinsic
  In: ptx:mul.lo.u32
  Aliases: ["ptx:mul.lo.s32"]
  Operands: u32 u32 u32
  Spelling: "($1 * $2)"
  Effect: pure

- Rule: ptx-mad-lo-u32
  Kind: Intrinsic
  In: ptx:mad.lo.u32
  Aliases: ["ptx:mad.lo.s32"]
  Operands: u32 u32 u32 u32
  Spelling: "($1 * $2 + $3)"
  Effect: pure

- Rule: ptx-mul-lo-u64
  Kind: Intrinsic
  In: ptx:mul.lo.u64
  Aliases: ["ptx:mul.lo.s64"]
  Operands: u64 u64 u64
  Spelling: "($1 * $2)"
  Effect: pure

- Rule: ptx-mad-lo-u64
  Kind: Intrinsic
  In: ptx:mad.lo.u64
  Aliases: ["ptx:mad.lo.s64"]
  Operands: u64 u64 u64 u64
  Spelling: "($1 * $2 + $3)"
  Effect: pure

- Rule: ptx-mul-wide-s32
  Kind: Intrinsic
  In: ptx:mul.wide.s32
  Operands: s64 s32 s32
  Spelling: "(($type)$1 * $2)"
  Effect: pure

- Rule: ptx-mad-wide-s32
  Kind: Intrinsic
  In: ptx:mad.wide.s32
  Operands: u64 s32 s32 u64
  Spelling: "(($type)$1 * ($type)$2 + $3)"
  Effect: pure

- Rule: ptx-mul-wide-u32
  Kind: Intrinsic
  In: ptx:mul.wide.u32
  Operands: u64 u32 u32
  Spelling: "(($type)$1 * $2)"
  Effect: pure

- Rule: ptx-mad-wide-u32
  Kind: Intrinsic
  In: ptx:mad.wide.u32
  Operands: u64 u32 u32 u64
  Spelling: "(($type)$1 * ($type)$2 + $3)"
  Effect: pure

- Rule: ptx-mul-hi
  Kind: Intrinsic
  In: ptx:mul.hi.*
  Names: [s32, u32, s64, u64]
  Operands: "* * *"
  Spelling: mul_hi($1, $2)
  Effect: pure

- Rule: ptx-min
  Kind: Intrinsic
  In: ptx:min.*
  Names: [s32, u32, s64, u64]
  Operands: "* * *"
  Spelling: min($1, $2)
  Effect: pure

- Rule: ptx-max
  Kind: Intrinsic
  In: ptx:max.*
  Names: [s32, u32, s64, u64]
  Operands: "* * *"
  Spelling: max($1, $2)
  Effect: pure

- Rule: ptx-div
  Kind: Intrinsic
  In: ptx:div.*
  Names: [s32, u32, s64, u64]
  Operands: "* * *"
  Spelling: cto_div_*($1, $2)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-rem
  Kind: Intrinsic
  In: ptx:rem.*
  Names: [s32, u32, s64, u64]
  Operands: "* * *"
  Spelling: cto_rem_*($1, $2)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-abs-s
  Kind: Intrinsic
  In: ptx:abs.*
  Names: [s32, s64]
  Operands: "* *"
  Spelling: cto_abs_*($1)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-saturating
  Kind: Intrinsic
  In: ptx:*.sat.s32
  Names: [add, sub]
  Operands: s32 s32 s32
  Spelling: cto_*_sat_s32($1, $2)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-mad-hi-u
  Kind: Intrinsic
  In: ptx:mad.hi.u*
  Names: [32, 64]
  Operands: u* u* u* u*
  Spelling: "(mul_hi($1, $2) + $3)"
  Effect: pure

- Rule: ptx-mad-hi-s
  Kind: Intrinsic
  In: ptx:mad.hi.s*
  Names: [32, 64]
  Operands: u* s* s* u*
  Spelling: "(($type)mul_hi($1, $2) + $3)"
  Effect: pure

- Rule: ptx-mul24-lo-s32
  Kind: Intrinsic
  In: ptx:mul24.lo.s32
  Operands: s32 s32 s32
  Spelling: cto_mul24($*)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-mul24-lo-u32
  Kind: Intrinsic
  In: ptx:mul24.lo.u32
  Operands: u32 u32 u32
  Spelling: cto_umul24($*)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-mul24-hi
  Kind: Intrinsic
  In: ptx:mul24.hi.*
  Names: [s32, u32]
  Operands: "* * *"
  Spelling: cto_mul24_hi_*($1, $2)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-mad24-lo-s32
  Kind: Intrinsic
  In: ptx:mad24.lo.s32
  Operands: u32 s32 s32 u32
  Spelling: "(($type)cto_mul24($1, $2) + $3)"
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-mad24-lo-u32
  Kind: Intrinsic
  In: ptx:mad24.lo.u32
  Operands: u32 u32 u32 u32
  Spelling: "(cto_umul24($1, $2) + $3)"
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-sad-s32
  Kind: Intrinsic
  In: ptx:sad.s32
  Operands: u32 s32 s32 u32
  Spelling: cto_sad($*)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-sad-u32
  Kind: Intrinsic
  In: ptx:sad.u32
  Operands: u32 u32 u32 u32
  Spelling: cto_usad($*)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-dp4a-s32
  Kind: Intrinsic
  In: ptx:dp4a.s32.*
  Names: [s32, u32]
  Operands: b32 b32 b32 b32
  Spelling: cto_dp4a_s32_*($1, $2, $3)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-dp4a-u32
  Kind: Intrinsic
  In: ptx:dp4a.u32.*
  Names: [s32, u32]
  Operands: b32 b32 b32 b32
  Spelling: cto_dp4a_u32_*($1, $2, $3)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-dp2a-lo-s32
  Kind: Intrinsic
  In: ptx:dp2a.lo.s32.*
  Names: [s32, u32]
  Operands: b32 b32 b32 b32
  Spelling: cto_dp2a_lo_s32_*($1, $2, $3)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-dp2a-lo-u32
  Kind: Intrinsic
  In: ptx:dp2a.lo.u32.*
  Names: [s32, u32]
  Operands: b32 b32 b32 b32
  Spelling: cto_dp2a_lo_u32_*($1, $2, $3)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-dp2a-hi-s32
  Kind: Intrinsic
  In: ptx:dp2a.hi.s32.*
  Names: [s32, u32]
  Operands: b32 b32 b32 b32
  Spelling: cto_dp2a_hi_s32_*($1, $2, $3)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-dp2a-hi-u32
  Kind: Intrinsic
  In: ptx:dp2a.hi.u32.*
  Names: [s32, u32]
  Operands: b32 b32 b32 b32
  Spelling: cto_dp2a_hi_u32_*($1, $2, $3)
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-vmin
  Kind: Intrinsic
  In: ptx:vmin.s32.s32.s32.*
  Names: [min, max]
  Operands: s32 s32 s32 s32
  Spelling: "*(min($1, $2), $3)"
  Effect: pure

- Rule: ptx-vmax
  Kind: Intrinsic
  In: ptx:vmax.s32.s32.s32.*
  Names: [min, max]
  Operands: s32 s32 s32 s32
  Spelling: "*(max($1, $2), $3)"
  Effect: pure

- Rule: ptx-vshl
  Kind: Intrinsic
  In: ptx:vshl.u32.u32.u32.clamp.add
  Operands: u32 u32 u32 u32
  Spelling: "(cto_shl_b32($1, $2) + $3)"
  Includes: [device/ptx.h]
  Effect: pure

- Rule: ptx-vshr
  Kind: Intrinsic
  In: ptx:vshr.u32.u32.u32.clamp.add
  Operands: u32 u32 u32 u32
  Spelling: "(cto_shr_u32($1, $2) + $3)"
  Includes: [device/ptx.h]
  Effect: pure

- Rule: ptx-vabsdiff-u32
  Kind: Intrinsic
  In: ptx:vabsdiff.u32.u32.u32.add
  Operands: u32 u32 u32 u32
  Spelling: cto_usad($*)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-vabsdiff-s32
  Kind: Intrinsic
  In: ptx:vabsdiff.s32.s32.s32.add
  Operands: u32 s32 s32 u32
  Spelling: cto_sad($*)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-vabsdiff4
  Kind: Intrinsic
  In: ptx:vabsdiff4.u32.u32.u32.add
  Operands: u32 u32 u32 u32
  Spelling: cto_vabsdiff4_add($*)
  Includes: [device/ptx.h]
  Effect: pure

# 16-bit integers, which C works on as int.
- Rule: ptx-short-add
  Kind: Intrinsic
  In: ptx:add.u16
  Aliases: ["ptx:add.s16"]
  Operands: u16 u16 u16
  Spelling: "($type)($1 + $2)"
  Effect: pure

- Rule: ptx-short-sub
  Kind: Intrinsic
  In: ptx:sub.u16
  Aliases: ["ptx:sub.s16"]
  Operands: u16 u16 u16
  Spelling: "($type)($1 - $2)"
  Effect: pure

- Rule: ptx-short-mul-lo
  Kind: Intrinsic
  In: ptx:mul.lo.u16
  Aliases: ["ptx:mul.lo.s16"]
  Operands: u16 u16 u16
  Spelling: "($type)((uint)$1 * $2)"
  Effect: pure

- Rule: ptx-short-mad-lo
  Kind: Intrinsic
  In: ptx:mad.lo.u16
  Aliases: ["ptx:mad.lo.s16"]
  Operands: u16 u16 u16 u16
  Spelling: "($type)((uint)$1 * $2 + $3)"
  Effect: pure

- Rule: ptx-short-mul-hi-s
  Kind: Intrinsic
  In: ptx:mul.hi.s16
  Operands: s16 s16 s16
  Spelling: "($type)($1 * $2 >> 16)"
  Effect: pure

- Rule: ptx-short-mul-hi-u
  Kind: Intrinsic
  In: ptx:mul.hi.u16
  Operands: u16 u16 u16
  Spelling: "($type)((uint)$1 * $2 >> 16)"
  Effect: pure

- Rule: ptx-short-mul-wide-s
  Kind: Intrinsic
  In: ptx:mul.wide.s16
  Operands: s32 s16 s16
  Spelling: "($1 * $2)"
  Effect: pure

- Rule: ptx-short-mul-wide-u
  Kind: Intrinsic
  In: ptx:mul.wide.u16
  Operands: u32 u16 u16
  Spelling: "(($type)$1 * $2)"
  Effect: pure

- Rule: ptx-short-mad-wide-s
  Kind: Intrinsic
  In: ptx:mad.wide.s16
  Operands: u32 s16 s16 u32
  Spelling: "(($type)($1 * $2) + $3)"
  Effect: pure

- Rule: ptx-short-mad-wide-u
  Kind: Intrinsic
  In: ptx:mad.wide.u16
  Operands: u32 u16 u16 u32
  Spelling: "(($type)$1 * $2 + $3)"
  Effect: pure

- Rule: ptx-short-neg
  Kind: Intrinsic
  In: ptx:neg.s16
  Operands: u16 u16
  Spelling: "($type)(-$1)"
  Effect: pure

- Rule: ptx-short-not
  Kind: Intrinsic
  In: ptx:not.b16
  Operands: u16 u16
  Spelling: "($type)(~$1)"
  Effect: pure

- Rule: ptx-short-abs
  Kind: Intrinsic
  In: ptx:abs.s16
  Operands: s16 s16
  Spelling: "($type)cto_abs_s32($1)"
  Includes: [device/ptx_integers.h]
  Effect: pure

- Rule: ptx-short-min
  Kind: Intrinsic
  In: ptx:min.*
  Names: [s16, u16]
  Operands: "* * *"
  Spelling: "($type)min($1, $2)"
  Effect: pure

- Rule: ptx-short-max
  Kind: Intrinsic
  In: ptx:max.*
  Names: [s16, u16]
  Operands: "* * *"
  Spelling: "($type)max($1, $2)"
  Effect: pure

- Rule: ptx-short-shl
  Kind: Intrinsic
  In: ptx:shl.b16
  Operands: u16 u16 u32
  Spelling: "($type)cto_shl_b32($1, $2)"
  Includes: [device/ptx.h]
  Effect: pure

- Rule: ptx-short-shr-u
  Kind: Intrinsic
  In: ptx:shr.u16
  Aliases: ["ptx:shr.b16"]
  Operands: u16 u16 u32
  Spelling: "($type)cto_shr_u32($1, $2)"
  Includes: [device/ptx.h]
  Effect: pure

- Rule: ptx-short-shr-s
  Kind: Intrinsic
  In: ptx:shr.s16
  Operands: s16 s16 u32
  Spelling: "($type)cto_shr_s32($1, $2)"
  Includes: [device/ptx.h]
  Effect: pure

# Carries. The operand `carry` is not written in PTX: it points to the flag.
- Rule: ptx-add-cc
  Kind: Intrinsic
  In: ptx:add.cc.u*
  Names: [32, 64]
  Aliases: ["ptx:add.cc.s*"]
  Operands: u* u* u* carry
  Spelling: cto_add_cc_u*($1, $2, $3)
  Includes: [device/ptx_carries.h]
  Effect: memory

- Rule: ptx-addc-cc
  Kind: Intrinsic
  In: ptx:addc.cc.u*
  Names: [32, 64]
  Aliases: ["ptx:addc.cc.s*"]
  Operands: u* u* u* carry
  Spelling: cto_addc_cc_u*($1, $2, $3)
  Includes: [device/ptx_carries.h]
  Effect: memory

- Rule: ptx-addc
  Kind: Intrinsic
  In: ptx:addc.u*
  Names: [32, 64]
  Aliases: ["ptx:addc.s*"]
  Operands: u* u* u* carry
  Spelling: cto_addc_u*($1, $2, $3)
  Includes: [device/ptx_carries.h]
  Effect: memory

- Rule: ptx-sub-cc
  Kind: Intrinsic
  In: ptx:sub.cc.u*
  Names: [32, 64]
  Aliases: ["ptx:sub.cc.s*"]
  Operands: u* u* u* carry
  Spelling: cto_sub_cc_u*($1, $2, $3)
  Includes: [device/ptx_carries.h]
  Effect: memory

- Rule: ptx-subc-cc
  Kind: Intrinsic
  In: ptx:subc.cc.u*
  Names: [32, 64]
  Aliases: ["ptx:subc.cc.s*"]
  Operands: u* u* u* carry
  Spelling: cto_subc_cc_u*($1, $2, $3)
  Includes: [device/ptx_carries.h]
  Effect: memory

- Rule: ptx-subc
  Kind: Intrinsic
  In: ptx:subc.u*
  Names: [32, 64]
  Aliases: ["ptx:subc.s*"]
  Operands: u* u* u* carry
  Spelling: cto_subc_u*($1, $2, $3)
  Includes: [device/ptx_carries.h]
  Effect: memory

- Rule: ptx-mad-lo-cc
  Kind: Intrinsic
  In: ptx:mad.lo.cc.u*
  Names: [32, 64]
  Aliases: ["ptx:mad.lo.cc.s*"]
  Operands: u* u* u* u* carry
  Spelling: cto_mad_lo_cc_u*($1, $2, $3, $4)
  Includes: [device/ptx_carries.h]
  Effect: memory

- Rule: ptx-madc-lo-cc
  Kind: Intrinsic
  In: ptx:madc.lo.cc.u*
  Names: [32, 64]
  Aliases: ["ptx:madc.lo.cc.s*"]
  Operands: u* u* u* u* carry
  Spelling: cto_madc_lo_cc_u*($1, $2, $3, $4)
  Includes: [device/ptx_carries.h]
  Effect: memory

- Rule: ptx-madc-lo
  Kind: Intrinsic
  In: ptx:madc.lo.u*
  Names: [32, 64]
  Aliases: ["ptx:madc.lo.s*"]
  Operands: u* u* u* u* carry
  Spelling: cto_madc_lo_u*($1, $2, $3, $4)
  Includes: [device/ptx_carries.h]
  Effect: memory

- Rule: ptx-mad-hi-cc
  Kind: Intrinsic
  In: ptx:mad.hi.cc.*
  Names: [u32, u64, s32, s64]
  Operands: "* * * * carry"
  Spelling: cto_mad_hi_cc_*($1, $2, $3, $4)
  Includes: [device/ptx_carries.h]
  Effect: memory

- Rule: ptx-madc-hi-cc
  Kind: Intrinsic
  In: ptx:madc.hi.cc.*
  Names: [u32, u64, s32, s64]
  Operands: "* * * * carry"
  Spelling: cto_madc_hi_cc_*($1, $2, $3, $4)
  Includes: [device/ptx_carries.h]
  Effect: memory

- Rule: ptx-madc-hi
  Kind: Intrinsic
  In: ptx:madc.hi.*
  Names: [u32, u64, s32, s64]
  Operands: "* * * * carry"
  Spelling: cto_madc_hi_*($1, $2, $3, $4)
  Includes: [device/ptx_carries.h]
  Effect: memory

# Reals. .ftz and .sat are added to any rule for f32 that lacks them.
- Rule: ptx-rn-f32
  Kind: Intrinsic
  In: ptx:*.rn.f32
  Names: [add, sub, mul, div]
  Aliases: ["ptx:*.f32"]
  Operands: f32 f32 f32
  Spelling: cto_f*_rn($1, $2)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-unary-rn-f32
  Kind: Intrinsic
  In: ptx:*.rn.f32
  Names: [rcp, sqrt]
  Operands: f32 f32
  Spelling: cto_f*_rn($1)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-fma-rn-f32
  Kind: Intrinsic
  In: ptx:fma.rn.f32
  Aliases: ["ptx:mad.rn.f32"]
  Operands: f32 f32 f32 f32
  Spelling: cto_ffma_rn($*)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-rz-f32
  Kind: Intrinsic
  In: ptx:*.rz.f32
  Names: [add, sub, mul, div]
  Operands: f32 f32 f32
  Spelling: cto_f*_rz($1, $2)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-unary-rz-f32
  Kind: Intrinsic
  In: ptx:*.rz.f32
  Names: [rcp, sqrt]
  Operands: f32 f32
  Spelling: cto_f*_rz($1)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-fma-rz-f32
  Kind: Intrinsic
  In: ptx:fma.rz.f32
  Aliases: ["ptx:mad.rz.f32"]
  Operands: f32 f32 f32 f32
  Spelling: cto_ffma_rz($*)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-rp-f32
  Kind: Intrinsic
  In: ptx:*.rp.f32
  Names: [add, sub, mul, div]
  Operands: f32 f32 f32
  Spelling: cto_f*_ru($1, $2)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-unary-rp-f32
  Kind: Intrinsic
  In: ptx:*.rp.f32
  Names: [rcp, sqrt]
  Operands: f32 f32
  Spelling: cto_f*_ru($1)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-fma-rp-f32
  Kind: Intrinsic
  In: ptx:fma.rp.f32
  Aliases: ["ptx:mad.rp.f32"]
  Operands: f32 f32 f32 f32
  Spelling: cto_ffma_ru($*)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-rm-f32
  Kind: Intrinsic
  In: ptx:*.rm.f32
  Names: [add, sub, mul, div]
  Operands: f32 f32 f32
  Spelling: cto_f*_rd($1, $2)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-unary-rm-f32
  Kind: Intrinsic
  In: ptx:*.rm.f32
  Names: [rcp, sqrt]
  Operands: f32 f32
  Spelling: cto_f*_rd($1)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-fma-rm-f32
  Kind: Intrinsic
  In: ptx:fma.rm.f32
  Aliases: ["ptx:mad.rm.f32"]
  Operands: f32 f32 f32 f32
  Spelling: cto_ffma_rd($*)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-rn-f64
  Kind: Intrinsic
  In: ptx:*.rn.f64
  Names: [add, sub, mul, div]
  Aliases: ["ptx:*.f64"]
  Operands: f64 f64 f64
  Spelling: cto_d*_rn($1, $2)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-unary-rn-f64
  Kind: Intrinsic
  In: ptx:*.rn.f64
  Names: [rcp, sqrt]
  Operands: f64 f64
  Spelling: cto_d*_rn($1)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-fma-rn-f64
  Kind: Intrinsic
  In: ptx:fma.rn.f64
  Aliases: ["ptx:mad.rn.f64"]
  Operands: f64 f64 f64 f64
  Spelling: cto_dfma_rn($*)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-rz-f64
  Kind: Intrinsic
  In: ptx:*.rz.f64
  Names: [add, sub, mul, div]
  Operands: f64 f64 f64
  Spelling: cto_d*_rz($1, $2)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-unary-rz-f64
  Kind: Intrinsic
  In: ptx:*.rz.f64
  Names: [rcp, sqrt]
  Operands: f64 f64
  Spelling: cto_d*_rz($1)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-fma-rz-f64
  Kind: Intrinsic
  In: ptx:fma.rz.f64
  Aliases: ["ptx:mad.rz.f64"]
  Operands: f64 f64 f64 f64
  Spelling: cto_dfma_rz($*)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-rp-f64
  Kind: Intrinsic
  In: ptx:*.rp.f64
  Names: [add, sub, mul, div]
  Operands: f64 f64 f64
  Spelling: cto_d*_ru($1, $2)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-unary-rp-f64
  Kind: Intrinsic
  In: ptx:*.rp.f64
  Names: [rcp, sqrt]
  Operands: f64 f64
  Spelling: cto_d*_ru($1)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-fma-rp-f64
  Kind: Intrinsic
  In: ptx:fma.rp.f64
  Aliases: ["ptx:mad.rp.f64"]
  Operands: f64 f64 f64 f64
  Spelling: cto_dfma_ru($*)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-rm-f64
  Kind: Intrinsic
  In: ptx:*.rm.f64
  Names: [add, sub, mul, div]
  Operands: f64 f64 f64
  Spelling: cto_d*_rd($1, $2)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-unary-rm-f64
  Kind: Intrinsic
  In: ptx:*.rm.f64
  Names: [rcp, sqrt]
  Operands: f64 f64
  Spelling: cto_d*_rd($1)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-fma-rm-f64
  Kind: Intrinsic
  In: ptx:fma.rm.f64
  Aliases: ["ptx:mad.rm.f64"]
  Operands: f64 f64 f64 f64
  Spelling: cto_dfma_rd($*)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: ptx-ftz
  Kind: Intrinsic
  In: ptx:*.rn.ftz.f32
  Names: [add, sub, mul]
  Aliases: ["ptx:*.ftz.f32"]
  Operands: f32 f32 f32
  Spelling: cto_*_ftz($1, $2)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-fma-ftz
  Kind: Intrinsic
  In: ptx:fma.rn.ftz.f32
  Aliases: ["ptx:mad.rn.ftz.f32"]
  Operands: f32 f32 f32 f32
  Spelling: cto_fma_ftz($*)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-approx-ftz
  Kind: Intrinsic
  In: ptx:*.approx.ftz.f32
  Names: [ex2, lg2, rcp, rsqrt, sqrt, sin, cos]
  Operands: f32 f32
  Spelling: cto_*_ftz($1)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-div-approx-ftz
  Kind: Intrinsic
  In: ptx:div.approx.ftz.f32
  Operands: f32 f32 f32
  Spelling: cto_div_ftz($*)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-div-full
  Kind: Intrinsic
  In: ptx:div.full.f32
  Operands: f32 f32 f32
  Spelling: "($1 / $2)"
  Effect: pure

- Rule: ptx-rsqrt-f64
  Kind: Intrinsic
  In: ptx:rsqrt.approx.f64
  Operands: f64 f64
  Spelling: "(1.0 / sqrt($1))"
  Effect: pure

- Rule: ptx-approx-ftz-f64
  Kind: Intrinsic
  In: ptx:*.approx.ftz.f64
  Names: [rcp, rsqrt]
  Operands: f64 f64
  Spelling: cto_*_ftz_f64($1)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-real-min
  Kind: Intrinsic
  In: ptx:min.*
  Names: [f32, f64, f16, f16x2, bf16, bf16x2]
  Operands: "* * *"
  Spelling: cto_min_*($1, $2)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-real-max
  Kind: Intrinsic
  In: ptx:max.*
  Names: [f32, f64, f16, f16x2, bf16, bf16x2]
  Operands: "* * *"
  Spelling: cto_max_*($1, $2)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-extreme-nan
  Kind: Intrinsic
  In: ptx:*.NaN.f32
  Names: [min, max]
  Operands: f32 f32 f32
  Spelling: cto_*_nan($1, $2)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-copysign
  Kind: Intrinsic
  In: ptx:copysign.*
  Names: [f32, f64]
  Operands: "* * *"
  Spelling: copysign($2, $1)
  Effect: pure

- Rule: ptx-testp-finite
  Kind: Intrinsic
  In: ptx:testp.finite.*
  Names: [f32, f64]
  Operands: s32 *
  Spelling: "(isfinite($1) != 0)"
  Effect: pure

- Rule: ptx-testp-infinite
  Kind: Intrinsic
  In: ptx:testp.infinite.*
  Names: [f32, f64]
  Operands: s32 *
  Spelling: "(isinf($1) != 0)"
  Effect: pure

- Rule: ptx-testp-number
  Kind: Intrinsic
  In: ptx:testp.number.*
  Names: [f32, f64]
  Operands: s32 *
  Spelling: "(!isnan($1))"
  Effect: pure

- Rule: ptx-testp-notanumber
  Kind: Intrinsic
  In: ptx:testp.notanumber.*
  Names: [f32, f64]
  Operands: s32 *
  Spelling: "(isnan($1) != 0)"
  Effect: pure

- Rule: ptx-testp-normal
  Kind: Intrinsic
  In: ptx:testp.*.f32
  Names: [normal, subnormal]
  Operands: pred f32
  Spelling: cto_is_*($1)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-abs
  Kind: Intrinsic
  In: ptx:abs.*
  Names: [f32, f64]
  Operands: "* *"
  Spelling: fabs($1)
  Effect: pure

- Rule: ptx-neg
  Kind: Intrinsic
  In: ptx:neg.*
  Names: [f32, f64]
  Operands: "* *"
  Spelling: "(-$1)"
  Effect: pure

- Rule: ptx-ex2-approx-f32
  Kind: Intrinsic
  In: ptx:ex2.approx.f32
  Operands: f32 f32
  OpenCL: native_exp2($1)
  C: exp2f($1)
  Effect: pure

- Rule: ptx-lg2-approx-f32
  Kind: Intrinsic
  In: ptx:lg2.approx.f32
  Operands: f32 f32
  OpenCL: native_log2($1)
  C: log2f($1)
  Effect: pure

- Rule: ptx-rcp-approx-f32
  Kind: Intrinsic
  In: ptx:rcp.approx.f32
  Operands: f32 f32
  OpenCL: native_recip($1)
  C: "(1.0f / $1)"
  Effect: pure

- Rule: ptx-rsqrt-approx-f32
  Kind: Intrinsic
  In: ptx:rsqrt.approx.f32
  Operands: f32 f32
  OpenCL: native_rsqrt($1)
  C: "(1.0f / sqrtf($1))"
  Effect: pure

- Rule: ptx-approx-f32
  Kind: Intrinsic
  In: ptx:*.approx.f32
  Names: [sin, cos, sqrt]
  Operands: f32 f32
  OpenCL: native_*($1)
  C: "*f($1)"
  Effect: pure

- Rule: ptx-div-approx-f32
  Kind: Intrinsic
  In: ptx:div.approx.f32
  Operands: f32 f32 f32
  OpenCL: native_divide($1, $2)
  C: "($1 / $2)"
  Effect: pure

- Rule: ptx-tanh-approx-f32
  Kind: Intrinsic
  In: ptx:tanh.approx.f32
  Operands: f32 f32
  OpenCL: cto_fast_tanh($1)
  C: tanhf($1)
  OpenCLIncludes: [device/math.h]
  Effect: pure

- Rule: ptx-cvt-rna-tf32-f32
  Kind: Intrinsic
  In: ptx:cvt.rna.tf32.f32
  Operands: f32 f32
  Spelling: cto_round_to_tf32($1)
  Includes: [device/math.h]
  Effect: pure

# Steps of comparisons and conversions.
- Rule: ptx-flush
  Kind: Intrinsic
  In: ptx:flush
  Spelling: cto_flush($1)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-saturate
  Kind: Intrinsic
  In: ptx:saturate
  Spelling: cto_saturate($1)
  Includes: [device/math.h]
  Effect: pure

- Rule: ptx-rectify
  Kind: Intrinsic
  In: ptx:rectify
  Spelling: cto_max_nan($1, 0.0f)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-finite-half
  Kind: Intrinsic
  In: ptx:finite.half
  Spelling: cto_keep_within($1, 65504.0f)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-finite-bfloat16
  Kind: Intrinsic
  In: ptx:finite.bfloat16
  Spelling: cto_keep_within($1, 0x1.fep127f)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-round
  Kind: Intrinsic
  In: ptx:round.*
  Names: [half, bfloat16]
  Spelling: cto_*_round($1, @1)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-rni
  Kind: Intrinsic
  In: ptx:rni
  Spelling: rint($1)
  Effect: pure

- Rule: ptx-rzi
  Kind: Intrinsic
  In: ptx:rzi
  Spelling: trunc($1)
  Effect: pure

- Rule: ptx-rpi
  Kind: Intrinsic
  In: ptx:rpi
  Spelling: ceil($1)
  Effect: pure

- Rule: ptx-rmi
  Kind: Intrinsic
  In: ptx:rmi
  Spelling: floor($1)
  Effect: pure

- Rule: ptx-compare-ne
  Kind: Intrinsic
  In: ptx:compare.ne
  Spelling: islessgreater($1, $2)
  Effect: pure

- Rule: ptx-compare-nan
  Kind: Intrinsic
  In: ptx:compare.nan
  Spelling: isunordered($1, $2)
  Effect: pure

# 16-bit and 8-bit reals.
- Rule: ptx-cvt-rn-f16-f64
  Kind: Intrinsic
  In: ptx:cvt.rn.f16.f64
  Operands: b16 f64
  Spelling: cto_half_from_double($1)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-cvt-rn-f16x2-f32
  Kind: Intrinsic
  In: ptx:cvt.rn.f16x2.f32
  Operands: b32 f32 f32
  Spelling: cto_half2_from_floats($2, $1)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-f16x2
  Kind: Intrinsic
  In: ptx:*.f16x2
  Names: [add, sub, mul]
  Aliases: ["ptx:*.rn.f16x2"]
  Operands: b32 b32 b32
  Spelling: cto_half2_*($1, $2)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-fma-rn-f16x2
  Kind: Intrinsic
  In: ptx:fma.rn.f16x2
  Operands: b32 b32 b32 b32
  Spelling: cto_half2_fma($*)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-cvt-rn-bf16x2-f32
  Kind: Intrinsic
  In: ptx:cvt.rn.bf16x2.f32
  Operands: b32 f32 f32
  Spelling: cto_bfloat162_from_floats($2, $1)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-bf16x2
  Kind: Intrinsic
  In: ptx:*.bf16x2
  Names: [add, sub, mul]
  Aliases: ["ptx:*.rn.bf16x2"]
  Operands: b32 b32 b32
  Spelling: cto_bfloat162_*($1, $2)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-fma-rn-bf16x2
  Kind: Intrinsic
  In: ptx:fma.rn.bf16x2
  Operands: b32 b32 b32 b32
  Spelling: cto_bfloat162_fma($*)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-f16
  Kind: Intrinsic
  In: ptx:*.f16
  Names: [add, sub, mul]
  Aliases: ["ptx:*.rn.f16"]
  Operands: b16 b16 b16
  Spelling: cto_half_*($1, $2)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-fma-rn-f16
  Kind: Intrinsic
  In: ptx:fma.rn.f16
  Operands: b16 b16 b16 b16
  Spelling: cto_half_fma($*)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-bf16
  Kind: Intrinsic
  In: ptx:*.bf16
  Names: [add, sub, mul]
  Aliases: ["ptx:*.rn.bf16"]
  Operands: b16 b16 b16
  Spelling: cto_bfloat16_*($1, $2)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-fma-rn-bf16
  Kind: Intrinsic
  In: ptx:fma.rn.bf16
  Operands: b16 b16 b16 b16
  Spelling: cto_bfloat16_fma($*)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-narrow-neg
  Kind: Intrinsic
  In: ptx:neg.*
  Names: [f16, f16x2, bf16, bf16x2]
  Operands: "* *"
  Spelling: cto_neg_*($1)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-narrow-abs
  Kind: Intrinsic
  In: ptx:abs.*
  Names: [f16, f16x2, bf16, bf16x2]
  Operands: "* *"
  Spelling: cto_abs_*($1)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-narrow-ex2
  Kind: Intrinsic
  In: ptx:ex2.approx.*
  Names: [f16, f16x2]
  Operands: "* *"
  Spelling: cto_ex2_*($1)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-narrow-tanh
  Kind: Intrinsic
  In: ptx:tanh.approx.*
  Names: [f16, f16x2]
  Operands: "* *"
  Spelling: cto_tanh_*($1)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-fma-relu
  Kind: Intrinsic
  In: ptx:fma.rn.relu.*
  Names: [f16, f16x2, bf16, bf16x2]
  Operands: "* * * *"
  Spelling: cto_fma_relu_*($1, $2, $3)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-halves-to-fp8
  Kind: Intrinsic
  In: ptx:cvt.rn.satfinite.*.f16x2
  Names: [e4m3x2, e5m2x2]
  Operands: b16 b32
  Spelling: cto_*_from_halves($1)
  Includes: [device/ptx_fp8.h]
  Effect: pure

- Rule: ptx-set-f16x2
  Kind: Intrinsic
  In: ptx:set.*.u32.f16x2
  Names: [eq, neu, lt, le, gt, ge]
  Aliases: ["ptx:set.*.s32.f16x2"]
  Operands: b32 b32 b32
  Spelling: cto_set_*_f16x2($1, $2)
  Includes: [device/ptx_reals.h]
  Effect: pure

- Rule: ptx-to-fp8
  Kind: Intrinsic
  In: ptx:cvt.rn.satfinite.*.f32
  Names: [e4m3x2, e5m2x2]
  Operands: b16 f32 f32
  Spelling: cto_*_from_floats($1, $2)
  Includes: [device/ptx_fp8.h]
  Effect: pure

- Rule: ptx-from-fp8
  Kind: Intrinsic
  In: ptx:cvt.rn.f16x2.*
  Names: [e4m3x2, e5m2x2]
  Operands: b32 b16
  Spelling: cto_*_to_halves($1)
  Includes: [device/ptx_fp8.h]
  Effect: pure

# Memory. Loads, stores and atomics become what CUDA has for them.
- Rule: ptx-shared-address
  Kind: Intrinsic
  In: ptx:shared_address
  Spelling: cto_shared_address($1, $2)
  Includes: [device/shared_addresses.h]
  Effect: pure

- Rule: ptx-shared-pointer
  Kind: Intrinsic
  In: ptx:shared_pointer
  Spelling: cto_shared_pointer($1, $2)
  Includes: [device/shared_addresses.h]
  Effect: pure

- Rule: ptx-copy-all
  Kind: Intrinsic
  In: ptx:copy.all
  Spelling: "cto_cp_async(\"@1\", $1, $2, @2)"
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-copy-part
  Kind: Intrinsic
  In: ptx:copy.part
  Spelling: "cto_cp_async_part(\"@1\", $1, $2, @2, $3)"
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-commit-group
  Kind: Intrinsic
  In: ptx:cp.async.commit_group
  Operands: void
  Spelling: cto_pipeline_commit()
  Includes: [device/pipeline.h]
  Effect: memory

- Rule: ptx-wait-group
  Kind: Intrinsic
  In: ptx:cp.async.wait_group
  Operands: void u32
  Spelling: cto_pipeline_wait_prior($1)
  Includes: [device/pipeline.h]
  Effect: memory

- Rule: ptx-wait-all
  Kind: Intrinsic
  In: ptx:cp.async.wait_all
  Operands: void
  Spelling: cto_finish_copies()
  Includes: [device/pipeline.h]
  Effect: memory

- Rule: ptx-bulk-load
  Kind: Intrinsic
  In: ptx:copy.bulk_load
  Spelling: cto_bulk_load($*)
  Includes: [device/ptx_mbarrier.h]
  Effect: memory

- Rule: ptx-bulk-store
  Kind: Intrinsic
  In: ptx:copy.bulk_store
  Spelling: cto_bulk_store($*)
  Includes: [device/ptx_mbarrier.h]
  Effect: memory

- Rule: ptx-mbarrier-start
  Kind: Intrinsic
  In: ptx:mbarrier.start
  Spelling: cto_mbarrier_init($*)
  Includes: [device/ptx_mbarrier.h]
  Effect: memory

- Rule: ptx-mbarrier-change
  Kind: Intrinsic
  In: ptx:mbarrier.change
  Spelling: "cto_mbarrier_change(\"@1\", $1, $2, @2)"
  Includes: [device/ptx_mbarrier.h]
  Effect: memory

- Rule: ptx-mbarrier-test
  Kind: Intrinsic
  In: ptx:mbarrier.test
  Spelling: "cto_mbarrier_test(\"mbarrier.@1.shared.b64\", @2, $1, $2, $3)"
  Includes: [device/ptx_mbarrier.h]
  Effect: memory

- Rule: ptx-hints-with-constant
  Kind: Intrinsic
  In: ptx:*
  Names: [setmaxnreg.inc.sync.aligned.u32, setmaxnreg.dec.sync.aligned.u32,
          cp.async.bulk.wait_group, cp.async.bulk.wait_group.read]
  Operands: void u32
  Spelling: "cto_hint_with(\"*\", $1)"
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-createpolicy
  Kind: Intrinsic
  In: ptx:createpolicy.fractional.*.b64
  Names: [L2::evict_first, L2::evict_last, L2::evict_normal, L2::evict_unchanged]
  Operands: b64 f32
  Spelling: "cto_cache_policy(\"*\", $1)"
  Includes: [device/ptx_memory.h]
  Effect: pure

- Rule: ptx-prefetch
  Kind: Intrinsic
  In: ptx:prefetch.*
  Names: [L1, L2, global.L1, global.L2, global.L2::evict_last, global.L2::evict_normal]
  Operands: void &u8
  Spelling: "cto_prefetch(\"*\", $1)"
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-hints
  Kind: Intrinsic
  In: ptx:*
  Names: [griddepcontrol.wait, griddepcontrol.launch_dependents, fence.proxy.async,
          fence.proxy.async.global, fence.proxy.async.shared::cta,
          fence.mbarrier_init.release.cluster, cp.async.bulk.commit_group]
  Operands: void
  Spelling: "cto_hint(\"*;\")"
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-empty
  Kind: Intrinsic
  In: ptx:empty
  OpenCL: cto_keep_order()
  C: __atomic_signal_fence(__ATOMIC_SEQ_CST)
  OpenCLIncludes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-fence-acq-rel
  Kind: Intrinsic
  In: ptx:fence.acq_rel.*
  Names: [cta, gpu, sys]
  Aliases: ["ptx:fence.*", "ptx:fence.*.acq_rel"]
  Operands: void
  Spelling: cto_fence_acq_rel(*)
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-membar-cta
  Kind: Intrinsic
  In: ptx:membar.cta
  Aliases: ["ptx:fence.sc.cta"]
  Operands: void
  OpenCL: mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
  C: __atomic_signal_fence(__ATOMIC_SEQ_CST)
  Effect: memory

- Rule: ptx-membar-gl
  Kind: Intrinsic
  In: ptx:membar.gl
  Aliases: ["ptx:fence.sc.gpu"]
  Operands: void
  Spelling: cto_fence_device()
  Includes: [device/threads.h]
  Effect: memory

- Rule: ptx-membar-sys
  Kind: Intrinsic
  In: ptx:membar.sys
  Aliases: ["ptx:fence.sc.sys"]
  Operands: void
  Spelling: cto_fence_system()
  Includes: [device/threads.h]
  Effect: memory

- Rule: ptx-trap
  Kind: Intrinsic
  In: ptx:trap
  Aliases: ["ptx:brkpt"]
  Operands: void
  Spelling: cto_trap(cto_fault)
  OpenCLIncludes: [device/fault.h]
  CIncludes: [device/block_fault.h]
  Effect: memory

- Rule: ptx-nanosleep
  Kind: Intrinsic
  In: ptx:nanosleep.u32
  Operands: void u32
  Spelling: cto_nanosleep($1)
  Includes: [device/threads.h]
  Effect: memory

# Warp operations. The mask, which is PTX's last operand, is $1.
- Rule: ptx-active-mask
  Kind: Intrinsic
  In: ptx:activemask.b32
  Operands: b32
  Spelling: cto_activemask()
  Emulation: $active
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: ptx-warp-barrier
  Kind: Intrinsic
  In: ptx:bar.warp.sync
  Operands: void b32
  Spelling: cto_syncwarp($1)
  OpenCLIncludes: [device/warp.h]
  Effect: warp

- Rule: ptx-elect
  Kind: Intrinsic
  In: ptx:elect
  Spelling: cto_elect_sync($1)
  Emulation: cto_lowest_lane($1 & $active)
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: ptx-shuffles
  Kind: Intrinsic
  In: ptx:shuffle.*
  Names: [idx, up, down, bfly]
  Spelling: cto_raw_shfl_*($1, $2, $3, $4)
  Emulation: $lanes[cto_raw_shfl_*_lane($lane, $3, $4)]
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: ptx-shuffle-reaches
  Kind: Intrinsic
  In: ptx:shuffle_reaches.*
  Names: [idx, up, down, bfly]
  Spelling: "(cto_raw_shfl_*_source($1 % 32, $2, $3) >= 0)"
  Includes: [device/warp_emulation.h]
  Effect: pure

# As a meeting it is inlined into the kernel, whose block form then returns there.
- Rule: ptx-exit
  Kind: Intrinsic
  In: ptx:exit
  Operands: void
  Spelling: cto_end_thread()
  OpenCLIncludes: [device/fault.h]
  Effect: warp

- Rule: ptx-named-barrier
  Kind: Intrinsic
  In: ptx:named_barrier.*
  Names: [sync, arrive]
  Spelling: cto_named_barrier(*, $2, $3)
  Emulation: cto_arrive_by_name($4, $2, $3, $lane, $active)
  OpenCLIncludes: [device/named_barriers.h]
  CIncludes: [device/named_barrier_emulation.h]
  Effect: warp

- Rule: ptx-named-barrier-holds
  Kind: Intrinsic
  In: ptx:named_barrier.holds
  Spelling: cto_round_goes_on($1, $2)
  Includes: [device/named_barrier_emulation.h]
  Effect: pure

- Rule: ptx-named-barrier-clear
  Kind: Intrinsic
  In: ptx:named_barrier.clear
  Spelling: cto_clear_named_barriers($1)
  Includes: [device/named_barrier_emulation.h]
  Effect: memory

# Matrices. $2 is the shared address of a row, and $3 the origin of such addresses.
- Rule: ptx-ldmatrix
  Kind: Intrinsic
  In: ptx:ldmatrix.*
  Names: [x1, x2, x4]
  Spelling: cto_ldmatrix_*($2)
  Emulation: cto_load_*($type, $lanes, $lane, $3, false)
  OpenCLIncludes: [device/matrix_moves.h]
  CIncludes: [device/matrix_move_emulation.h]
  Effect: warp

- Rule: ptx-stmatrix
  Kind: Intrinsic
  In: ptx:stmatrix.*
  Names: [x1, x2, x4]
  Spelling: cto_stmatrix_*($2, $4)
  Emulation: cto_store_*($lanes, $lane, $3, false, $4)
  OpenCLIncludes: [device/matrix_moves.h]
  CIncludes: [device/matrix_move_emulation.h]
  Effect: warp

- Rule: ptx-ldmatrix-trans
  Kind: Intrinsic
  In: ptx:ldmatrix.*_trans
  Names: [x1, x2, x4]
  Spelling: cto_ldmatrix_*_trans($2)
  Emulation: cto_load_*($type, $lanes, $lane, $3, true)
  OpenCLIncludes: [device/matrix_moves.h]
  CIncludes: [device/matrix_move_emulation.h]
  Effect: warp

- Rule: ptx-stmatrix-trans
  Kind: Intrinsic
  In: ptx:stmatrix.*_trans
  Names: [x1, x2, x4]
  Spelling: cto_stmatrix_*_trans($2, $4)
  Emulation: cto_store_*($lanes, $lane, $3, true, $4)
  OpenCLIncludes: [device/matrix_moves.h]
  CIncludes: [device/matrix_move_emulation.h]
  Effect: warp

- Rule: ptx-movmatrix
  Kind: Intrinsic
  In: ptx:movmatrix
  Spelling: cto_movmatrix($2)
  Emulation: cto_transpose_lanes($lanes, $lane)
  OpenCLIncludes: [device/matrix_moves.h]
  CIncludes: [device/matrix_move_emulation.h]
  Effect: warp

- Rule: ptx-mma
  Kind: Intrinsic
  In: ptx:mma
  Spelling: "cto_mma_sync(\"@1\", @2, @3, $2, $3)"
  Emulation: cto_mma_registers(@4, @5, $type, CTO_MMA_VIEW($lanes, $lane, @6), $3)
  OpenCLIncludes: [device/mma.h]
  CIncludes: [device/mma_emulation.h]
  Effect: warp
