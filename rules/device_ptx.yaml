# Inline PTX: special registers, moves, logic and bits. Here and in device_ptx_*, Operands lists the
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
  Names: [s32, u32, s64, u64]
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

- Rule: ptx-bfi-b64
  Kind: Intrinsic
  In: ptx:bfi.b64
  Operands: b64 b64 b64 u32 u32
  Spelling: cto_bfi_b64($*)
  Includes: [device/ptx.h]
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
