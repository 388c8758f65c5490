# What nvcc itself defines.
- Version: 1

# A unit that names one of these opens with <cutover/implicit.h>, which defines them.
- Rule: compiler-macros
  Kind: Macro
  In: __CUDACC_*
  Out: __CTOCC_*
  Names: [_, VER_MAJOR__, VER_MINOR__, VER_BUILD__, EXTENDED_LAMBDA__, RELAXED_CONSTEXPR__]

- Rule: compiler-macros
  Kind: Macro
  In: __NVCC__
  Out: __CTOCC_NVCC__
