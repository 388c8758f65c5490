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
  In: __float2int_rn
  OpenCL: convert_int_sat_rte($1)
  C: cto_float2int(rint($1))
  CIncludes: [device/conversions.h]
  Effect: pure

- Rule: device-to-uint-rn
  Kind: Intrinsic
  In: __float2uint_rn
  OpenCL: convert_uint_sat_rte($1)
  C: cto_float2uint(rint($1))
  CIncludes: [device/conversions.h]
  Effect: pure

- Rule: device-wide-to-integer-rn
  Kind: Intrinsic
  In: __*_rn
  Names: [float2ll, float2ull, double2int, double2uint, double2ll, double2ull]
  Spelling: cto_*(rint($1))
  Includes: [device/conversions.h]
  Effect: pure

- Rule: device-to-float-rn
  Kind: Intrinsic
  In: __*2float_rn
  Names: [int, uint, ll, ull, double]
  Spelling: (float)$1
  Effect: pure

- Rule: device-to-double-rn
  Kind: Intrinsic
  In: __*2double_rn
  Names: [int, uint, ll, ull]
  Spelling: (double)$1
  Effect: pure

- Rule: device-to-int-rz
  Kind: Intrinsic
  In: __float2int_rz
  OpenCL: convert_int_sat_rtz($1)
  C: cto_float2int($1)
  CIncludes: [device/conversions.h]
  Effect: pure

- Rule: device-to-uint-rz
  Kind: Intrinsic
  In: __float2uint_rz
  OpenCL: convert_uint_sat_rtz($1)
  C: cto_float2uint($1)
  CIncludes: [device/conversions.h]
  Effect: pure

- Rule: device-wide-to-integer-rz
  Kind: Intrinsic
  In: __*_rz
  Names: [float2ll, float2ull, double2int, double2uint, double2ll, double2ull]
  Spelling: cto_*($1)
  Includes: [device/conversions.h]
  Effect: pure

- Rule: device-to-float-rz
  Kind: Intrinsic
  In: __*2float_rz
  Names: [int, uint, ll, ull, double]
  OpenCL: convert_float_rtz($1)
  C: cto_*2float($1, CTO_ROUND_ZERO)
  CIncludes: [device/c/conversions.h]
  Effect: pure

- Rule: device-to-double-rz
  Kind: Intrinsic
  In: __*2double_rz
  Names: [ll, ull]
  OpenCL: convert_double_rtz($1)
  C: cto_*2double($1, CTO_ROUND_ZERO)
  CIncludes: [device/c/conversions.h]
  Effect: pure

- Rule: device-to-int-ru
  Kind: Intrinsic
  In: __float2int_ru
  OpenCL: convert_int_sat_rtp($1)
  C: cto_float2int(ceil($1))
  CIncludes: [device/conversions.h]
  Effect: pure

- Rule: device-to-uint-ru
  Kind: Intrinsic
  In: __float2uint_ru
  OpenCL: convert_uint_sat_rtp($1)
  C: cto_float2uint(ceil($1))
  CIncludes: [device/conversions.h]
  Effect: pure

- Rule: device-wide-to-integer-ru
  Kind: Intrinsic
  In: __*_ru
  Names: [float2ll, float2ull, double2int, double2uint, double2ll, double2ull]
  Spelling: cto_*(ceil($1))
  Includes: [device/conversions.h]
  Effect: pure

- Rule: device-to-float-ru
  Kind: Intrinsic
  In: __*2float_ru
  Names: [int, uint, ll, ull, double]
  OpenCL: convert_float_rtp($1)
  C: cto_*2float($1, CTO_ROUND_UP)
  CIncludes: [device/c/conversions.h]
  Effect: pure

- Rule: device-to-double-ru
  Kind: Intrinsic
  In: __*2double_ru
  Names: [ll, ull]
  OpenCL: convert_double_rtp($1)
  C: cto_*2double($1, CTO_ROUND_UP)
  CIncludes: [device/c/conversions.h]
  Effect: pure

- Rule: device-to-int-rd
  Kind: Intrinsic
  In: __float2int_rd
  OpenCL: convert_int_sat_rtn($1)
  C: cto_float2int(floor($1))
  CIncludes: [device/conversions.h]
  Effect: pure

- Rule: device-to-uint-rd
  Kind: Intrinsic
  In: __float2uint_rd
  OpenCL: convert_uint_sat_rtn($1)
  C: cto_float2uint(floor($1))
  CIncludes: [device/conversions.h]
  Effect: pure

- Rule: device-wide-to-integer-rd
  Kind: Intrinsic
  In: __*_rd
  Names: [float2ll, float2ull, double2int, double2uint, double2ll, double2ull]
  Spelling: cto_*(floor($1))
  Includes: [device/conversions.h]
  Effect: pure

- Rule: device-to-float-rd
  Kind: Intrinsic
  In: __*2float_rd
  Names: [int, uint, ll, ull, double]
  OpenCL: convert_float_rtn($1)
  C: cto_*2float($1, CTO_ROUND_DOWN)
  CIncludes: [device/c/conversions.h]
  Effect: pure

- Rule: device-to-double-rd
  Kind: Intrinsic
  In: __*2double_rd
  Names: [ll, ull]
  OpenCL: convert_double_rtn($1)
  C: cto_*2double($1, CTO_ROUND_DOWN)
  CIncludes: [device/c/conversions.h]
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
  Spelling: cto_*($1, $2)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: device-rounded-float-fma
  Kind: Intrinsic
  In: __fmaf_*
  Names: [rn, rz, ru, rd]
  Aliases: ["__fmaf_ieee_*"]
  Spelling: cto_ffma_*($1, $2, $3)
  Includes: [device/rounding.h]
  Effect: pure

- Rule: device-rounded-double-fma
  Kind: Intrinsic
  In: __fma_*
  Names: [rn, rz, ru, rd]
  Spelling: cto_dfma_*($1, $2, $3)
  Includes: [device/rounding.h]
  Effect: pure

# What the 16-bit and 8-bit types are built on.
- Rule: device-float16-unary
  Kind: Intrinsic
  In: cto_*
  Names: [half_to_float, half_from_float, bfloat16_to_float, bfloat16_from_float, odd_from_signed,
          odd_from_unsigned, odd_from_double]
  Spelling: cto_*($1)
  Includes: [device/float16.h]
  Effect: pure

- Rule: device-float16-binary
  Kind: Intrinsic
  In: cto_*
  Names: [half_round, bfloat16_round, half2_from_floats, bfloat162_from_floats, half_add, half_sub,
          half_mul, half2_add, half2_sub, half2_mul, bfloat16_add, bfloat16_sub, bfloat16_mul,
          bfloat162_add, bfloat162_sub, bfloat162_mul]
  Spelling: cto_*($1, $2)
  Includes: [device/float16.h]
  Effect: pure

- Rule: device-float16-fusable
  Kind: Intrinsic
  In: cto_*
  Names: [half_fusable_add, half_fusable_sub, half_fusable_mul, half2_fusable_add,
          half2_fusable_sub, half2_fusable_mul, bfloat16_fusable_add, bfloat16_fusable_sub,
          bfloat16_fusable_mul, bfloat162_fusable_add, bfloat162_fusable_sub, bfloat162_fusable_mul]
  Spelling: cto_*($1, $2)
  Includes: [device/float16.h]
  Effect: pure

- Rule: device-float16-fma
  Kind: Intrinsic
  In: cto_*_fma
  Names: [half, half2, bfloat16, bfloat162]
  Spelling: cto_*_fma($1, $2, $3)
  Includes: [device/float16.h]
  Effect: pure

- Rule: device-saturating-truncation
  Kind: Intrinsic
  In: cto_saturate_*
  Names: [char, uchar, short, ushort, int, uint]
  OpenCL: convert_*_sat($1)
  C: cto_saturate_*($1)
  CIncludes: [device/float16.h]
  Effect: pure

# These are OpenCL's own vectors. The others are structs, and their functions are lowered.
- Rule: device-make-pair
  Kind: Intrinsic
  In: make_*2
  Names: [char, uchar, short, ushort, int, uint, long, ulong, longlong, ulonglong, float, double]
  OpenCL: ($type)($1, $2)
  Effect: pure

- Rule: device-make-quad
  Kind: Intrinsic
  In: make_*4
  Names: [char, uchar, short, ushort, int, uint, float]
  OpenCL: ($type)($1, $2, $3, $4)
  Effect: pure
