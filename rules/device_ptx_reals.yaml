# Inline PTX: arithmetic on reals, comparisons and conversions.
- Version: 1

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
  OpenCL: cto_*_round($1, @1)
  C: cto_*_round($1, (int)@1)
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
