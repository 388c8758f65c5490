# Conversions and arithmetic with a named rounding, and the bits of floating-point numbers.
- Version: 1

- Rule: device-float-as-int
  Kind: Intrinsic
  In: __float_as_int
  Spelling: as_int($1)
  Effect: pure

- Rule: device-float-as-unsigned
  Kind: Intrinsic
  Names: [__float_as_uint, cto_float_to_bits]
  Spelling: as_uint($1)
  Effect: pure

- Rule: device-bits-as-float
  Kind: Intrinsic
  Names: [__int_as_float, __uint_as_float, cto_float_from_bits]
  Spelling: as_float($1)
  Effect: pure

- Rule: device-double-as-bits
  Kind: Intrinsic
  In: __double_as_longlong
  Spelling: as_long($1)
  Effect: pure

- Rule: device-bits-as-double
  Kind: Intrinsic
  In: __longlong_as_double
  Spelling: as_double($1)
  Effect: pure

- Rule: device-to-int-rn
  Kind: Intrinsic
  In: __*2int_rn
  Names: [float, double]
  OpenCL: convert_int_sat_rte($1)
  Effect: pure

- Rule: device-to-uint-rn
  Kind: Intrinsic
  In: __*2uint_rn
  Names: [float, double]
  OpenCL: convert_uint_sat_rte($1)
  Effect: pure

- Rule: device-to-long-rn
  Kind: Intrinsic
  In: __*2ll_rn
  Names: [float, double]
  OpenCL: convert_long_sat_rte($1)
  Effect: pure

- Rule: device-to-ulong-rn
  Kind: Intrinsic
  In: __*2ull_rn
  Names: [float, double]
  OpenCL: convert_ulong_sat_rte($1)
  Effect: pure

- Rule: device-to-float-rn
  Kind: Intrinsic
  In: __*2float_rn
  Names: [int, uint, ll, ull, double]
  OpenCL: convert_float_rte($1)
  Effect: pure

- Rule: device-to-double-rn
  Kind: Intrinsic
  In: __*2double_rn
  Names: [int, uint, ll, ull]
  OpenCL: convert_double_rte($1)
  Effect: pure

- Rule: device-to-int-rz
  Kind: Intrinsic
  In: __*2int_rz
  Names: [float, double]
  OpenCL: convert_int_sat_rtz($1)
  Effect: pure

- Rule: device-to-uint-rz
  Kind: Intrinsic
  In: __*2uint_rz
  Names: [float, double]
  OpenCL: convert_uint_sat_rtz($1)
  Effect: pure

- Rule: device-to-long-rz
  Kind: Intrinsic
  In: __*2ll_rz
  Names: [float, double]
  OpenCL: convert_long_sat_rtz($1)
  Effect: pure

- Rule: device-to-ulong-rz
  Kind: Intrinsic
  In: __*2ull_rz
  Names: [float, double]
  OpenCL: convert_ulong_sat_rtz($1)
  Effect: pure

- Rule: device-to-float-rz
  Kind: Intrinsic
  In: __*2float_rz
  Names: [int, uint, ll, ull, double]
  OpenCL: convert_float_rtz($1)
  Effect: pure

- Rule: device-to-double-rz
  Kind: Intrinsic
  In: __*2double_rz
  Names: [ll, ull]
  OpenCL: convert_double_rtz($1)
  Effect: pure

- Rule: device-to-int-ru
  Kind: Intrinsic
  In: __*2int_ru
  Names: [float, double]
  OpenCL: convert_int_sat_rtp($1)
  Effect: pure

- Rule: device-to-uint-ru
  Kind: Intrinsic
  In: __*2uint_ru
  Names: [float, double]
  OpenCL: convert_uint_sat_rtp($1)
  Effect: pure

- Rule: device-to-long-ru
  Kind: Intrinsic
  In: __*2ll_ru
  Names: [float, double]
  OpenCL: convert_long_sat_rtp($1)
  Effect: pure

- Rule: device-to-ulong-ru
  Kind: Intrinsic
  In: __*2ull_ru
  Names: [float, double]
  OpenCL: convert_ulong_sat_rtp($1)
  Effect: pure

- Rule: device-to-float-ru
  Kind: Intrinsic
  In: __*2float_ru
  Names: [int, uint, ll, ull, double]
  OpenCL: convert_float_rtp($1)
  Effect: pure

- Rule: device-to-double-ru
  Kind: Intrinsic
  In: __*2double_ru
  Names: [ll, ull]
  OpenCL: convert_double_rtp($1)
  Effect: pure

- Rule: device-to-int-rd
  Kind: Intrinsic
  In: __*2int_rd
  Names: [float, double]
  OpenCL: convert_int_sat_rtn($1)
  Effect: pure

- Rule: device-to-uint-rd
  Kind: Intrinsic
  In: __*2uint_rd
  Names: [float, double]
  OpenCL: convert_uint_sat_rtn($1)
  Effect: pure

- Rule: device-to-long-rd
  Kind: Intrinsic
  In: __*2ll_rd
  Names: [float, double]
  OpenCL: convert_long_sat_rtn($1)
  Effect: pure

- Rule: device-to-ulong-rd
  Kind: Intrinsic
  In: __*2ull_rd
  Names: [float, double]
  OpenCL: convert_ulong_sat_rtn($1)
  Effect: pure

- Rule: device-to-float-rd
  Kind: Intrinsic
  In: __*2float_rd
  Names: [int, uint, ll, ull, double]
  OpenCL: convert_float_rtn($1)
  Effect: pure

- Rule: device-to-double-rd
  Kind: Intrinsic
  In: __*2double_rd
  Names: [ll, ull]
  OpenCL: convert_double_rtn($1)
  Effect: pure

- Rule: device-rounded-unary
  Kind: Intrinsic
  In: __*
  Names: [frcp_rn, frcp_rz, frcp_ru, frcp_rd, fsqrt_rn, fsqrt_rz, fsqrt_ru, fsqrt_rd, drcp_rn,
          drcp_rz, drcp_ru, drcp_rd, dsqrt_rn, dsqrt_rz, dsqrt_ru, dsqrt_rd]
  Spelling: cto_*($1)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: device-rounded-binary
  Kind: Intrinsic
  In: __*
  Names: [fadd_rn, fadd_rz, fadd_ru, fadd_rd, fsub_rn, fsub_rz, fsub_ru, fsub_rd, fmul_rn, fmul_rz,
          fmul_ru, fmul_rd, fdiv_rn, fdiv_rz, fdiv_ru, fdiv_rd, dadd_rn, dadd_rz, dadd_ru, dadd_rd,
          dsub_rn, dsub_rz, dsub_ru, dsub_rd, dmul_rn, dmul_rz, dmul_ru, dmul_rd, ddiv_rn, ddiv_rz,
          ddiv_ru, ddiv_rd]
  Spelling: "cto_*($1, $2)"
  Includes: [device/rounding.h]
  Effect: pure

- Rule: device-rounded-float-fma
  Kind: Intrinsic
  In: __fmaf_*
  Names: [rn, rz, ru, rd]
  Aliases: ["__fmaf_ieee_*"]
  Spelling: "cto_ffma_*($1, $2, $3)"
  Includes: [device/rounding.h]
  Effect: pure

- Rule: device-rounded-double-fma
  Kind: Intrinsic
  In: __fma_*
  Names: [rn, rz, ru, rd]
  Spelling: "cto_dfma_*($1, $2, $3)"
  Includes: [device/rounding.h]
  Effect: pure

# What the 16-bit and 8-bit types are built on. In C, their bodies are lowered.
- Rule: device-float16-unary
  Kind: Intrinsic
  In: cto_*
  Names: [half_to_float, half_from_float, bfloat16_to_float, bfloat16_from_float, odd_from_signed,
          odd_from_unsigned, odd_from_double]
  OpenCL: cto_*($1)
  OpenCLIncludes: [device/float16.h]
  Effect: pure

- Rule: device-float16-binary
  Kind: Intrinsic
  In: cto_*
  Names: [half_round, bfloat16_round, half2_from_floats, bfloat162_from_floats, half_add, half_sub,
          half_mul, half2_add, half2_sub, half2_mul, bfloat16_add, bfloat16_sub, bfloat16_mul,
          bfloat162_add, bfloat162_sub, bfloat162_mul]
  OpenCL: "cto_*($1, $2)"
  OpenCLIncludes: [device/float16.h]
  Effect: pure

- Rule: device-float16-fma
  Kind: Intrinsic
  In: cto_*_fma
  Names: [half, half2, bfloat16, bfloat162]
  OpenCL: "cto_*_fma($1, $2, $3)"
  OpenCLIncludes: [device/float16.h]
  Effect: pure

- Rule: device-saturating-truncation
  Kind: Intrinsic
  In: cto_saturate_*
  Names: [char, uchar, short, ushort, int, uint]
  OpenCL: convert_*_sat($1)
  Effect: pure
