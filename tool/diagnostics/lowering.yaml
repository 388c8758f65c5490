# Diagnostics of lowering kernels from C++.
- Version: 1

- Name: device-unsupported
  Meaning: Device code uses a construct that Cutover cannot translate. The message names it.
  Remedy: Write that construct another way. docs/kernels.md lists what is refused.

- Name: device-undefined
  Meaning: A kernel calls a function that has no definition in the files being migrated.
  Remedy: Migrate the file that defines it in the same command, or the folder that holds both.

- Name: device-no-rule
  Meaning: A kernel calls a library function that no Intrinsic rule maps for this target.
  Remedy: Add a rule with --rule-file; see docs/contributing/intrinsics.md.

- Name: device-damaged
  Meaning: >-
    Device code that a kernel needs has a parse error. clang drops such a statement, so the kernel
    is left out and not migrated without it.
  Remedy: Mend the parse error, which is reported too.

- Name: device-limit
  Meaning: Device code is past a limit of nesting or of the number of instantiations.
  Remedy: Split the expression or the file.

- Name: kernel-missing
  Meaning: >-
    This kernel reaches code that could not be migrated. The program still builds, its other
    kernels work, and launching this one returns an error that gives the reason.
  Remedy: Mend the error that is reported with it, and migrate again.
