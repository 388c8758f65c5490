# Inline PTX instructions that have a portable form, and special registers. Operands lists the
# result's type and then each operand's. Sums and products are unsigned, since they wrap.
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

# Moves, logic and comparisons.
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
  Names: [b32, b64, s32, u32, s64, u64, f32, f64]
  Operands: "* * * pred"
  Spelling: "($3 ? $1 : $2)"
  Effect: pure

- Rule: ptx-and
  Kind: Intrinsic
  In: ptx:and.*
  Names: [pred, b32, b64]
  Operands: "* * *"
  Spelling: "($1 & $2)"
  Effect: pure

- Rule: ptx-or
  Kind: Intrinsic
  In: ptx:or.*
  Names: [pred, b32, b64]
  Operands: "* * *"
  Spelling: "($1 | $2)"
  Effect: pure

- Rule: ptx-xor
  Kind: Intrinsic
  In: ptx:xor.*
  Names: [pred, b32, b64]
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

- Rule: ptx-setp-eq
  Kind: Intrinsic
  In: ptx:setp.eq.*
  Names: [s32, u32, s64, u64, b32, b64, f32, f64]
  Operands: pred * *
  Spelling: "($1 == $2)"
  Effect: pure

- Rule: ptx-setp-ne
  Kind: Intrinsic
  In: ptx:setp.ne.*
  Names: [s32, u32, s64, u64, b32, b64]
  Operands: pred * *
  Spelling: "($1 != $2)"
  Effect: pure

- Rule: ptx-setp-lt
  Kind: Intrinsic
  In: ptx:setp.lt.*
  Names: [s32, u32, s64, u64, f32, f64]
  Operands: pred * *
  Spelling: "($1 < $2)"
  Effect: pure

- Rule: ptx-setp-le
  Kind: Intrinsic
  In: ptx:setp.le.*
  Names: [s32, u32, s64, u64, f32, f64]
  Operands: pred * *
  Spelling: "($1 <= $2)"
  Effect: pure

- Rule: ptx-setp-gt
  Kind: Intrinsic
  In: ptx:setp.gt.*
  Names: [s32, u32, s64, u64, f32, f64]
  Operands: pred * *
  Spelling: "($1 > $2)"
  Effect: pure

- Rule: ptx-setp-ge
  Kind: Intrinsic
  In: ptx:setp.ge.*
  Names: [s32, u32, s64, u64, f32, f64]
  Operands: pred * *
  Spelling: "($1 >= $2)"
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

- Rule: ptx-dp4a-s32-s32
  Kind: Intrinsic
  In: ptx:dp4a.s32.s32
  Operands: s32 s32 s32 s32
  Spelling: cto_dp4a($*)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-dp4a-u32-u32
  Kind: Intrinsic
  In: ptx:dp4a.u32.u32
  Operands: u32 u32 u32 u32
  Spelling: cto_udp4a($*)
  Includes: [device/integer.h]
  Effect: pure

- Rule: ptx-vabsdiff4
  Kind: Intrinsic
  In: ptx:vabsdiff4.u32.u32.u32.add
  Operands: u32 u32 u32 u32
  Spelling: cto_vabsdiff4_add($*)
  Includes: [device/ptx.h]
  Effect: pure

# Reals. The approximate functions keep subnormal numbers that .ftz would flush.
- Rule: ptx-rn-f32
  Kind: Intrinsic
  In: ptx:*.rn.f32
  Names: [add, sub, mul, div]
  Aliases: ["ptx:*.f32"]
  Operands: f32 f32 f32
  Spelling: cto_f*_rn($1, $2)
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

- Rule: ptx-fma-rn
  Kind: Intrinsic
  In: ptx:fma.rn.*
  Names: [f32, f64]
  Aliases: ["ptx:mad.rn.*"]
  Operands: "* * * *"
  Spelling: fma($1, $2, $3)
  Effect: pure

- Rule: ptx-min-f32
  Kind: Intrinsic
  In: ptx:min.*
  Names: [f32, f64]
  Operands: "* * *"
  Spelling: fmin($1, $2)
  Effect: pure

- Rule: ptx-max-f32
  Kind: Intrinsic
  In: ptx:max.*
  Names: [f32, f64]
  Operands: "* * *"
  Spelling: fmax($1, $2)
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
  Aliases: ["ptx:ex2.approx.ftz.f32"]
  Operands: f32 f32
  OpenCL: native_exp2($1)
  C: exp2f($1)
  Effect: pure

- Rule: ptx-lg2-approx-f32
  Kind: Intrinsic
  In: ptx:lg2.approx.f32
  Aliases: ["ptx:lg2.approx.ftz.f32"]
  Operands: f32 f32
  OpenCL: native_log2($1)
  C: log2f($1)
  Effect: pure

- Rule: ptx-rcp-approx-f32
  Kind: Intrinsic
  In: ptx:rcp.approx.f32
  Aliases: ["ptx:rcp.approx.ftz.f32"]
  Operands: f32 f32
  OpenCL: native_recip($1)
  C: "(1.0f / $1)"
  Effect: pure

- Rule: ptx-rsqrt-approx-f32
  Kind: Intrinsic
  In: ptx:rsqrt.approx.f32
  Aliases: ["ptx:rsqrt.approx.ftz.f32"]
  Operands: f32 f32
  OpenCL: native_rsqrt($1)
  C: "(1.0f / sqrtf($1))"
  Effect: pure

- Rule: ptx-approx-f32
  Kind: Intrinsic
  In: ptx:*.approx.f32
  Names: [sin, cos, sqrt]
  Aliases: ["ptx:*.approx.ftz.f32"]
  Operands: f32 f32
  OpenCL: native_*($1)
  C: "*f($1)"
  Effect: pure

- Rule: ptx-div-approx-f32
  Kind: Intrinsic
  In: ptx:div.approx.f32
  Aliases: ["ptx:div.approx.ftz.f32"]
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

# 16-bit reals.
- Rule: ptx-cvt-rn-f16-f32
  Kind: Intrinsic
  In: ptx:cvt.rn.f16.f32
  Operands: b16 f32
  Spelling: cto_half_from_float($1)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-cvt-rn-f16x2-f32
  Kind: Intrinsic
  In: ptx:cvt.rn.f16x2.f32
  Operands: b32 f32 f32
  Spelling: cto_half2_from_floats($2, $1)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-cvt-f32-f16
  Kind: Intrinsic
  In: ptx:cvt.f32.f16
  Operands: f32 b16
  Spelling: cto_half_to_float($1)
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

- Rule: ptx-cvt-rn-bf16-f32
  Kind: Intrinsic
  In: ptx:cvt.rn.bf16.f32
  Operands: b16 f32
  Spelling: cto_bfloat16_from_float($1)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-cvt-rn-bf16x2-f32
  Kind: Intrinsic
  In: ptx:cvt.rn.bf16x2.f32
  Operands: b32 f32 f32
  Spelling: cto_bfloat162_from_floats($2, $1)
  Includes: [device/float16.h]
  Effect: pure

- Rule: ptx-cvt-f32-bf16
  Kind: Intrinsic
  In: ptx:cvt.f32.bf16
  Operands: f32 b16
  Spelling: cto_bfloat16_to_float($1)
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

# Memory. A load or a store takes its type from the end of the instruction.
- Rule: ptx-ld
  Kind: Intrinsic
  In: ptx:ld
  Aliases: ["ptx:ld.global"]
  Spelling: "(*$1)"
  Effect: memory

- Rule: ptx-st
  Kind: Intrinsic
  In: ptx:st
  Aliases: ["ptx:st.global"]
  Spelling: "(void)(*$1 = $2)"
  Effect: memory

- Rule: ptx-ld-global-nc
  Kind: Intrinsic
  In: ptx:ld.global.nc
  Spelling: cto_ldg($type, $1)
  Includes: [device/cache_hints.h]
  Effect: memory

- Rule: ptx-hinted-loads
  Kind: Intrinsic
  In: ptx:ld.global.*
  Names: [ca, cg, cs, lu, cv]
  Spelling: cto_ld*($type, $1)
  Includes: [device/cache_hints.h]
  Effect: memory

- Rule: ptx-hinted-stores
  Kind: Intrinsic
  In: ptx:st.global.*
  Names: [wb, cg, cs, wt]
  Spelling: cto_st*($type2, $1, $2)
  Includes: [device/cache_hints.h]
  Effect: memory

- Rule: ptx-ld-volatile-global
  Kind: Intrinsic
  In: ptx:ld.volatile.global
  Spelling: cto_ldcv($type, $1)
  Includes: [device/cache_hints.h]
  Effect: memory

- Rule: ptx-st-volatile-global
  Kind: Intrinsic
  In: ptx:st.volatile.global
  Spelling: cto_stwt($type2, $1, $2)
  Includes: [device/cache_hints.h]
  Effect: memory

- Rule: ptx-atom-global-add
  Kind: Intrinsic
  In: ptx:atom.global.add.*
  Names: [s32, u32]
  Aliases: ["ptx:atom.add.*"]
  Operands: "* &* *"
  Spelling: atomic_add($1, $2)
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: ptx-atom-global-add-f32
  Kind: Intrinsic
  In: ptx:atom.global.add.*
  Names: [f32, f64]
  Aliases: ["ptx:atom.add.*"]
  Operands: "* &* *"
  Spelling: cto_atomic_add($1, $2)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: ptx-red-global-add
  Kind: Intrinsic
  In: ptx:red.global.add.*
  Names: [f32, f64]
  Aliases: ["ptx:red.add.*"]
  Operands: void &* *
  Spelling: "(void)cto_atomic_add($1, $2)"
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: ptx-membar-cta
  Kind: Intrinsic
  In: ptx:membar.cta
  Operands: void
  OpenCL: mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
  C: __atomic_signal_fence(__ATOMIC_SEQ_CST)
  Effect: memory

- Rule: ptx-membar-gl
  Kind: Intrinsic
  In: ptx:membar.gl
  Operands: void
  Spelling: cto_fence_device()
  Includes: [device/threads.h]
  Effect: memory

- Rule: ptx-membar-sys
  Kind: Intrinsic
  In: ptx:membar.sys
  Operands: void
  Spelling: cto_fence_system()
  Includes: [device/threads.h]
  Effect: memory

- Rule: ptx-trap
  Kind: Intrinsic
  In: ptx:trap
  Operands: void
  Spelling: cto_trap(cto_fault)
  Includes: [device/fault.h]
  Effect: memory

# Warp operations. The mask, which is PTX's last operand, is $1.
- Rule: ptx-shuffles
  Kind: Intrinsic
  In: ptx:shfl.sync.*.b32
  Names: [idx, up, down, bfly]
  Operands: b32 b32 u32 u32 b32
  Spelling: cto_raw_shfl_*($1, $2, $3, $4)
  Emulation: $lanes[cto_raw_shfl_*_lane($lane, $3, $4)]
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: ptx-ballot
  Kind: Intrinsic
  In: ptx:vote.sync.ballot.b32
  Operands: b32 s32 b32
  Spelling: cto_ballot_sync($1, $2)
  Emulation: cto_ballot_lanes($lanes, $1 & $active)
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: ptx-active-mask
  Kind: Intrinsic
  In: ptx:activemask.b32
  Operands: b32
  Spelling: cto_activemask()
  Emulation: $active
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp
