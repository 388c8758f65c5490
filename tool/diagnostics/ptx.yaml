# Diagnostics of inline PTX.
- Version: 1

- Name: ptx-not-portable
  Meaning: An asm statement holds PTX that has no portable form. It is kept as written, so the
    kernels that reach it build only for NVIDIA's GPUs, and not at all with --target c.
  Remedy: For other devices, write the statement as plain CUDA or with an intrinsic.
    docs/intrinsics.md lists the instructions that are translated.
