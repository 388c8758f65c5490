# Diagnostics of the passes that fit kernels to OpenCL.
- Version: 1

- Name: mixed-asm-output
  Meaning: An asm statement writes through a pointer that may point into several memory spaces.
  Remedy: Let the statement write a local variable, and store that through the pointer.
