# Bit operations and integer arithmetic.
- Version: 1

- Rule: device-magnitude
  Kind: Intrinsic
  Names: [abs, labs, llabs]
  Aliases: ["std::*", "__builtin_*"]
  Parameters: [[int], [long], [long long]]
  OpenCL: "($type)abs($1)"
  C: "($type)llabs($1)"
  Effect: pure

- Rule: device-extremes
  Kind: Intrinsic
  Names: [min, max]
  Aliases: ["u*", "ll*", "ull*"]
  Parameters: [[int, int], [unsigned int, unsigned int], [long, long], [unsigned long,
               unsigned long], [long long, long long], [unsigned long long, unsigned long long]]
  Spelling: "*($1, $2)"
  Effect: pure

- Rule: device-count-bits
  Kind: Intrinsic
  Names: [__popc, __popcll, __builtin_popcount, __builtin_popcountl, __builtin_popcountll]
  Spelling: "(int)popcount($1)"
  Effect: pure

- Rule: device-leading-zeros
  Kind: Intrinsic
  Names: [__clz, __clzll, __builtin_clz, __builtin_clzl, __builtin_clzll]
  Spelling: "(int)clz($1)"
  Effect: pure

- Rule: device-high-product
  Kind: Intrinsic
  Names: [__mulhi, __umulhi, __mul64hi, __umul64hi]
  Spelling: mul_hi($1, $2)
  Effect: pure

- Rule: device-average
  Kind: Intrinsic
  In: __hadd
  Aliases: [__uhadd]
  Parameters: [[int, int], [unsigned int, unsigned int]]
  Spelling: hadd($1, $2)
  Effect: pure

- Rule: device-rounded-average
  Kind: Intrinsic
  Names: [__rhadd, __urhadd]
  Spelling: rhadd($1, $2)
  Effect: pure

- Rule: device-integer-unary
  Kind: Intrinsic
  In: __*
  Names: [ffs, ffsll, brev, brevll]
  Spelling: cto_*($1)
  Includes: [device/integer.h]
  Effect: pure

- Rule: device-trailing-zeros
  Kind: Intrinsic
  Names: [__builtin_ctz, __builtin_ctzl, __builtin_ctzll]
  Spelling: (cto_ffsll($1) - 1)
  Includes: [device/integer.h]
  Effect: pure

- Rule: device-integer-binary
  Kind: Intrinsic
  In: __*
  Names: [mul24, umul24]
  Spelling: cto_*($1, $2)
  Includes: [device/integer.h]
  Effect: pure

- Rule: device-integer-ternary
  Kind: Intrinsic
  In: __*
  Names: [byte_perm, funnelshift_l, funnelshift_lc, funnelshift_r, funnelshift_rc, sad, usad]
  Spelling: cto_*($1, $2, $3)
  Includes: [device/integer.h]
  Effect: pure

- Rule: device-byte-dot-product
  Kind: Intrinsic
  In: __dp4a
  Parameters: [int, int, int]
  Spelling: cto_dp4a($1, $2, $3)
  Includes: [device/integer.h]
  Effect: pure

- Rule: device-unsigned-byte-dot-product
  Kind: Intrinsic
  In: __dp4a
  Parameters: [unsigned int, unsigned int, unsigned int]
  Spelling: cto_udp4a($1, $2, $3)
  Includes: [device/integer.h]
  Effect: pure
