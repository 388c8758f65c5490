# Diagnostics of kernels as host code sees them.
- Version: 1

- Name: kernel-stub
  Meaning: A kernel cannot be given a host stub, or host code cannot name one of its instantiations.
  Remedy: Write the kernel's braces in one macro or in none. Pass a functor with a name in place of a lambda.

- Name: hidden-method
  Meaning: A trait in host code may look for a device function whose head names a type of a device library, such as a thread_block. Host code has no such types, so it would not find the function.
  Remedy: Make that type a template parameter of the function, or mark the class with a constant that the trait can read.

- Name: launch-syntax
  Meaning: The kernel and the <<<...>>> of a launch are spread over macros in a way that cannot be rewritten.
  Remedy: Write them in one place, or let one macro stand for the whole <<<...>>> and nothing else.

- Name: variant-kernels
  Meaning: A file's kernels differ between two configurations that no macro tells apart.
  Remedy: Give the variant a -D flag, and pass the same flag when you build that configuration.
