# Diagnostics of the block form, which serves devices without native warps.
- Version: 1

- Name: block-too-large
  Meaning: Functions that reach a barrier or a warp operation are inlined, and here that makes a
    function too large to compile.
  Remedy: Call such functions from loops instead of repeating the calls.
