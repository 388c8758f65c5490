# Diagnostics of parsing and of host code.
- Version: 1

- Name: parse-error
  Meaning: The source does not compile with the flags that Cutover was given. At most 20 are shown for a file.
  Remedy: Pass the -I, -D and -std= flags of the real build, or its compile_commands.json with -p.

- Name: missing-header
  Meaning: An included file was not found. The parse errors that follow from that are not shown.
  Remedy: Pass its folder with -I. If the build generates it, build once first.

- Name: no-rule
  Meaning: A CUDA name or header has no counterpart in the runtime. For a call in host code this is a warning, and the call fails when it runs.
  Remedy: Replace the use, or map the name to code of your own with --rule-file.

- Name: unsupported-library
  Meaning: The file uses a library that Cutover does not migrate. It is reported once for a file. Where it is a warning, the file builds, and the library's calls fail when they run.
  Remedy: Replace the library, and map its header and names to the replacement with --rule-file.

- Name: dynamic-parallelism
  Meaning: Device code launches a kernel or calls the runtime API. It is reported once for a file. The kernels that do so fail when they are launched, and the others work.
  Remedy: Launch from the host, or call the child's work as a __device__ function.

- Name: device-only
  Meaning: Host code names a type or variable that exists only in kernels, such as a cooperative group.
  Remedy: "Move the use into a __device__ function, or under #ifdef __CUDA_ARCH__."

- Name: macro-conflict
  Meaning: One place in a macro means CUDA's name in some expansions and something else in others, or a macro needs the spelling of a name that cannot be kept, or __COUNTER__ would count otherwise without the device code.
  Remedy: Rename your own entity, or write the use out without the macro.

- Name: rule-warning
  Meaning: The name was migrated, but its counterpart differs in the way that the message says.
  Remedy: Check that the difference does not matter to your program.

- Name: rule-mismatch
  Meaning: A rule rewrites a call, but this use is not a call, or lacks an argument that the rule names. Placeholders other than those in docs/rules.md, such as $queue, have no meaning here. Or device code uses a member that a Class rule maps.
  Remedy: Call the function directly, or give the rule a plain name as its Out. In device code, reach the member through a function that has a rule.

- Name: unreached-branch
  Meaning: A conditional branch holds CUDA, but no file and no variant was compiled with it, so it was not migrated. The build fails if it is ever enabled.
  Remedy: Add the flags that reach it with --variant, or ignore the warning if you never build that way.

- Name: undefined-macro
  Meaning: A condition tests a macro that CUDA defines and Cutover does not, so the migrated code may take another branch than it took under nvcc.
  Remedy: Choose the branch with -D or -U, and pass the same flag when you build.

- Name: conflicting-edits
  Meaning: One piece of text needs different changes for different units or macro expansions.
  Remedy: Give each use its own copy of the code.

- Name: not-c
  Meaning: With --host-language c, the migrated host code is not C11.
  Remedy: Rewrite the line in C, or keep C++ as the host language.

- Name: differs-in-c
  Meaning: With --host-language c, the code would compile but mean something else. abs(-0.5f) is 0.5 in C++ and 0 in C.
  Remedy: Write it so that both languages agree, as with fabsf.

- Name: unit-failed
  Meaning: A file could not be migrated at all. libclang refused its flags or crashed, or it went past a limit in docs/limits.md. Other files are not affected.
  Remedy: Check its flags. To debug a crash, run with -j 0.
