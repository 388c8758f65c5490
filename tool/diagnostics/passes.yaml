# Diagnostics of the passes that fit kernels to OpenCL.
- Version: 1

- Name: unsupported-printf
  Meaning: A kernel calls printf with a format that OpenCL's printf cannot take.
  Remedy: Write the format as a literal, with its widths and precisions in it.

- Name: mixed-asm-output
  Meaning: An asm statement writes through a pointer that may point into several memory spaces.
  Remedy: Let the statement write a local variable, and store that through the pointer.
