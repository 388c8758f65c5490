# Inline PTX: arithmetic on integers, and carries.
- Version: 1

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
