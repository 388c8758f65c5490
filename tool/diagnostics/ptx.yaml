# Diagnostics of inline PTX.
- Version: 1

- Name: ptx-not-portable
  Meaning: An asm statement holds PTX that has no portable form. It is kept as written, so the
    kernels that reach it run only on NVIDIA's GPUs, and are not migrated with --target c.
  Remedy: For other devices, write the statement as plain CUDA or with an intrinsic.
    docs/kernels.md lists the instructions that are translated.

- Name: kernel-nvidia-only
  Meaning: This kernel reaches PTX that has no portable form. On any other device, launching it
    returns an error and names the instruction. The reports list these kernels.
  Remedy: Mend the ptx-not-portable warning that it names, and migrate again.
