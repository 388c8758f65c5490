# Atomic operations, loads and stores with cache hints, copies, and questions about addresses.
- Version: 1

- Rule: device-atomic-add
  Kind: Intrinsic
  In: atomic*
  Names: [Add]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["int *", int], ["unsigned int *", unsigned int]]
  Spelling: atomic_add($1, $2)
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-wide-atomic-add
  Kind: Intrinsic
  In: atomic*
  Names: [Add]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["unsigned long long *", unsigned long long]]
  OpenCL: atom_add($1, $2)
  C: atomic_add($1, $2)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-atomic-sub
  Kind: Intrinsic
  In: atomic*
  Names: [Sub]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["int *", int], ["unsigned int *", unsigned int]]
  Spelling: atomic_sub($1, $2)
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-atomic-xchg
  Kind: Intrinsic
  In: atomic*
  Names: [Exch]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["int *", int], ["unsigned int *", unsigned int], ["float *", float]]
  Spelling: atomic_xchg($1, $2)
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-wide-atomic-xchg
  Kind: Intrinsic
  In: atomic*
  Names: [Exch]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["unsigned long long *", unsigned long long]]
  OpenCL: atom_xchg($1, $2)
  C: atomic_xchg($1, $2)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-atomic-min
  Kind: Intrinsic
  In: atomic*
  Names: [Min]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["int *", int], ["unsigned int *", unsigned int]]
  Spelling: atomic_min($1, $2)
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-wide-atomic-min
  Kind: Intrinsic
  In: atomic*
  Names: [Min]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["unsigned long long *", unsigned long long], ["long long *", long long]]
  OpenCL: atom_min($1, $2)
  C: atomic_min($1, $2)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-atomic-max
  Kind: Intrinsic
  In: atomic*
  Names: [Max]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["int *", int], ["unsigned int *", unsigned int]]
  Spelling: atomic_max($1, $2)
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-wide-atomic-max
  Kind: Intrinsic
  In: atomic*
  Names: [Max]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["unsigned long long *", unsigned long long], ["long long *", long long]]
  OpenCL: atom_max($1, $2)
  C: atomic_max($1, $2)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-atomic-and
  Kind: Intrinsic
  In: atomic*
  Names: [And]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["int *", int], ["unsigned int *", unsigned int]]
  Spelling: atomic_and($1, $2)
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-wide-atomic-and
  Kind: Intrinsic
  In: atomic*
  Names: [And]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["unsigned long long *", unsigned long long], ["long long *", long long]]
  OpenCL: atom_and($1, $2)
  C: atomic_and($1, $2)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-atomic-or
  Kind: Intrinsic
  In: atomic*
  Names: [Or]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["int *", int], ["unsigned int *", unsigned int]]
  Spelling: atomic_or($1, $2)
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-wide-atomic-or
  Kind: Intrinsic
  In: atomic*
  Names: [Or]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["unsigned long long *", unsigned long long], ["long long *", long long]]
  OpenCL: atom_or($1, $2)
  C: atomic_or($1, $2)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-atomic-xor
  Kind: Intrinsic
  In: atomic*
  Names: [Xor]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["int *", int], ["unsigned int *", unsigned int]]
  Spelling: atomic_xor($1, $2)
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-wide-atomic-xor
  Kind: Intrinsic
  In: atomic*
  Names: [Xor]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["unsigned long long *", unsigned long long], ["long long *", long long]]
  OpenCL: atom_xor($1, $2)
  C: atomic_xor($1, $2)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-atomic-cmpxchg
  Kind: Intrinsic
  In: atomic*
  Names: [CAS]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["int *", int, int], ["unsigned int *", unsigned int, unsigned int]]
  Spelling: atomic_cmpxchg($1, $2, $3)
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-wide-atomic-cmpxchg
  Kind: Intrinsic
  In: atomic*
  Names: [CAS]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["unsigned long long *", unsigned long long, unsigned long long]]
  OpenCL: atom_cmpxchg($1, $2, $3)
  C: atomic_cmpxchg($1, $2, $3)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-short-atomic-cmpxchg
  Kind: Intrinsic
  In: atomic*
  Names: [CAS]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["unsigned short *", unsigned short, unsigned short]]
  Spelling: cto_atomic_cmpxchg($1, $2, $3)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-real-atomic-add
  Kind: Intrinsic
  In: atomic*
  Names: [Add]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["float *", float], ["double *", double]]
  Spelling: cto_atomic_add($1, $2)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-wrapping-increment
  Kind: Intrinsic
  In: atomic*
  Names: [Inc]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["unsigned int *", unsigned int]]
  Spelling: cto_atomic_inc($1, $2)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-wrapping-decrement
  Kind: Intrinsic
  In: atomic*
  Names: [Dec]
  Aliases: ["atomic*_block", "atomic*_system"]
  Parameters: [["unsigned int *", unsigned int]]
  Spelling: cto_atomic_dec($1, $2)
  OpenCLIncludes: [device/atomics.h]
  CIncludes: [device/c/atomics.h]
  Effect: memory

- Rule: device-float16-atomic-add
  Kind: Intrinsic
  In: cto_atomic_add_*
  Names: [half, half2, bfloat16, bfloat162]
  Spelling: cto_atomic_add_*($1, $2)
  OpenCLIncludes: [device/float16_atomics.h]
  CIncludes: [device/c/float16_atomics.h]
  Effect: memory

- Rule: device-hinted-loads
  Kind: Intrinsic
  In: __ld*
  Names: [g, ca, cg, cs, lu, cv]
  Spelling: cto_ld*($type, $1)
  Includes: [device/cache_hints.h]
  Effect: memory

- Rule: device-hinted-stores
  Kind: Intrinsic
  In: __st*
  Names: [wb, cg, cs, wt]
  Spelling: cto_st*($type2, $1, $2)
  Includes: [device/cache_hints.h]
  Effect: memory

- Rule: device-copies
  Kind: Intrinsic
  Names: [memcpy, memmove, memset]
  Aliases: ["__builtin_*"]
  OpenCL: __builtin_*($1, $2, $3)
  C: "*($1, $2, $3)"
  Effect: memory

- Rule: device-malloc
  Kind: Intrinsic
  In: malloc
  Spelling: cto_malloc(cto_heap, $1)
  Includes: [device/heap.h]
  Effect: memory

- Rule: device-free
  Kind: Intrinsic
  In: __cto_free
  Spelling: cto_free(cto_heap, $1)
  Includes: [device/heap.h]
  Effect: memory

# The pass for PTX adds $2, the origin of shared addresses.
- Rule: device-shared-address
  Kind: Intrinsic
  In: __cvta_generic_to_shared
  Spelling: "($type)cto_shared_address($1, $2)"
  Includes: [device/shared_addresses.h]
  Effect: pure

- Rule: device-shared-pointer
  Kind: Intrinsic
  In: __cvta_shared_to_generic
  Spelling: cto_shared_pointer($1, $2)
  Includes: [device/shared_addresses.h]
  Effect: pure

- Rule: device-global-address
  Kind: Intrinsic
  In: __cvta_generic_to_global
  Spelling: "($type)$1"
  Effect: pure

- Rule: device-is-global
  Kind: Intrinsic
  In: __isGlobal
  OpenCL: "(uint)(cto_space_of($1) == CTO_SPACE_GLOBAL)"
  OpenCLIncludes: [device/spaces.h]
  Effect: pure

- Rule: device-is-shared
  Kind: Intrinsic
  In: __isShared
  OpenCL: "(uint)(cto_space_of($1) == CTO_SPACE_SHARED)"
  OpenCLIncludes: [device/spaces.h]
  Effect: pure

- Rule: device-is-private
  Kind: Intrinsic
  In: __isLocal
  OpenCL: "(uint)(cto_space_of($1) == CTO_SPACE_PRIVATE)"
  OpenCLIncludes: [device/spaces.h]
  Effect: pure
