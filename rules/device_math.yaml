# Mathematical functions. Each family covers the float and the double function under its C, C++ and
# built-in names; the overloads of <cmath> for integers are lowered to calls of these.
- Version: 1

- Rule: device-unary
  Kind: Intrinsic
  Names: [acos, acosh, asin, asinh, atan, atanh, cbrt, ceil, cosh, erf, erfc, exp2, expm1, fabs,
          floor, lgamma, log1p, logb, rint, round, sinh, sqrt, tgamma, trunc]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float], [double]]
  Spelling: "*($1)"
  Effect: pure

# CUDA gives the least int for NaN as well as for zero.
- Rule: device-exponent
  Kind: Intrinsic
  Names: [ilogb]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float], [double]]
  Spelling: cto_double2int(logb($1))
  Includes: [device/conversions.h]
  Effect: pure

- Rule: device-unary-with-fast-forms
  Kind: Intrinsic
  Names: [sin, cos, tan, tanh, exp, log, log2, log10]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float], [double]]
  Spelling: "*($1)"
  FastMath: __*f
  Effect: pure

- Rule: device-power-of-ten
  Kind: Intrinsic
  Names: [exp10]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float], [double]]
  OpenCL: exp10($1)
  C: pow(($type)10, $1)
  FastMath: __exp10f
  Effect: pure

- Rule: device-nearby-integer
  Kind: Intrinsic
  Names: [nearbyint]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float], [double]]
  OpenCL: rint($1)
  C: "*($1)"
  Effect: pure

- Rule: device-binary
  Kind: Intrinsic
  Names: [atan2, copysign, fdim, fmax, fmin, fmod, hypot, nextafter, remainder]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float, float], [double, double]]
  Spelling: "*($1, $2)"
  Effect: pure

- Rule: device-power
  Kind: Intrinsic
  Names: [pow]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float, float], [double, double]]
  Spelling: "*($1, $2)"
  FastMath: __powf
  Effect: pure

- Rule: device-mixed-power
  Kind: Intrinsic
  In: std::pow
  Spelling: pow(($type)$1, ($type)$2)
  Effect: pure

- Rule: device-fused-multiply-add
  Kind: Intrinsic
  Names: [fma]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float, float, float], [double, double, double]]
  Spelling: "*($1, $2, $3)"
  Effect: pure

- Rule: device-scale
  Kind: Intrinsic
  Names: [ldexp, scalbn]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float, int], [double, int]]
  OpenCL: ldexp($1, $2)
  C: "*($1, $2)"
  Effect: pure

- Rule: device-scale-by-long
  Kind: Intrinsic
  Names: [scalbln]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float, long], [double, long]]
  OpenCL: ldexp($1, convert_int_sat($2))
  C: "*($1, $2)"
  Effect: pure

- Rule: device-round-to-even-integer-float
  Kind: Intrinsic
  Names: [lrint, llrint]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [float]
  Spelling: cto_float2ll(rint($1))
  Includes: [device/conversions.h]
  Effect: pure

- Rule: device-round-to-even-integer-double
  Kind: Intrinsic
  Names: [lrint, llrint]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [double]
  Spelling: cto_double2ll(rint($1))
  Includes: [device/conversions.h]
  Effect: pure

- Rule: device-round-to-integer-float
  Kind: Intrinsic
  Names: [lround, llround]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [float]
  Spelling: cto_float2ll(round($1))
  Includes: [device/conversions.h]
  Effect: pure

- Rule: device-round-to-integer-double
  Kind: Intrinsic
  Names: [lround, llround]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [double]
  Spelling: cto_double2ll(round($1))
  Includes: [device/conversions.h]
  Effect: pure

- Rule: device-split-exponent
  Kind: Intrinsic
  Names: [frexp]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float, "int *"], [double, "int *"]]
  Spelling: "*($1, $2)"
  Effect: memory

- Rule: device-split-fraction
  Kind: Intrinsic
  Names: [modf]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  OpenCL: modf($1, $2)
  C: cto_modf($1, $2)
  Effect: memory

- Rule: device-remainder-and-quotient
  Kind: Intrinsic
  Names: [remquo]
  Aliases: ["*f", "std::*", "__builtin_*", "__builtin_*f"]
  Parameters: [[float, float, "int *"], [double, double, "int *"]]
  Spelling: "*($1, $2, $3)"
  Effect: memory

- Rule: device-classes
  Kind: Intrinsic
  Names: [isnan, isinf, isfinite, isnormal, signbit]
  Aliases: ["std::*", "__builtin_*"]
  Parameters: [[float], [double]]
  OpenCL: "*($1)"
  C: "(*($1) != 0)"
  Effect: pure

- Rule: device-not-a-number
  Kind: Intrinsic
  In: nan
  Aliases: [nanf]
  Spelling: "($type)NAN"
  Effect: pure

- Rule: device-real-magnitude
  Kind: Intrinsic
  In: std::abs
  Parameters: [[float], [double]]
  Spelling: fabs($1)
  Effect: pure

- Rule: device-real-extremes
  Kind: Intrinsic
  Names: [min, max]
  Parameters: [[float, float], [double, double]]
  Spelling: f*($1, $2)
  Effect: pure

- Rule: device-opencl-extras
  Kind: Intrinsic
  Names: [rsqrt, sinpi, cospi]
  Aliases: ["*f"]
  OpenCL: "*($1)"
  Effect: pure

- Rule: device-reciprocal-root
  Kind: Intrinsic
  In: rsqrt
  Aliases: [rsqrtf]
  C: (1 / sqrt($1))
  Effect: pure

# Fast and less accurate. C has only the accurate forms.
- Rule: device-fast
  Kind: Intrinsic
  In: __*f
  Names: [sin, cos, tan, exp, log, log2, log10]
  OpenCL: native_*($1)
  C: "*f($1)"
  Effect: pure

- Rule: device-fast-power-of-ten
  Kind: Intrinsic
  In: __exp10f
  OpenCL: native_exp10($1)
  C: powf(10.0f, $1)
  Effect: pure

- Rule: device-fast-power
  Kind: Intrinsic
  In: __powf
  OpenCL: native_powr($1, $2)
  C: powf($1, $2)
  Effect: pure

- Rule: device-fast-division
  Kind: Intrinsic
  In: __fdividef
  OpenCL: native_divide($1, $2)
  C: "($1 / $2)"
  Effect: pure

- Rule: device-fast-tanh
  Kind: Intrinsic
  In: __tanhf
  Spelling: cto_fast_tanh($1)
  Includes: [device/math.h]
  Effect: pure

- Rule: device-saturate
  Kind: Intrinsic
  In: __saturatef
  Spelling: cto_saturate($1)
  Includes: [device/math.h]
  Effect: pure

# One part of a product or a quotient of complex numbers.
- Rule: device-complex
  Kind: Intrinsic
  Names: [cto_complex_productf, cto_complex_product, cto_complex_quotientf, cto_complex_quotient]
  Spelling: "*($1, $2, $3, $4, $5)"
  Includes: [device/complex.h]
  Effect: pure
