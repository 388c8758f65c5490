# Diagnostics of projects and of the out-root.
- Version: 1

- Name: outside-in-root
  Meaning: A header that uses CUDA lies outside the in-root, so it has no place in the out-root.
  Remedy: Leave --in-root out, or name a folder that holds the header.

- Name: unreached-file
  Meaning: A file in the folder uses CUDA, but no unit includes it and it does not migrate by itself. The build fails if it is ever used.
  Remedy: Add a --variant under which it is included, or ignore the warning if it is never built.

- Name: flags-unknown
  Meaning: The folder's own build failed, passed a limit or compiled nothing, or there is no working bubblewrap to confine it. So the flags of its files are not known, and nothing was migrated.
  Remedy: Mend what the message names, or give the build its options with --build-arg. Else pass a compile_commands.json with -p, or the -I and -D flags with --ignore-build.

- Name: build-differs
  Meaning: The migrated build does not make what the original made, or not with the same flags.
  Remedy: Mend what the message names in the out-root's CMake files. Your edit is kept when you migrate again.

- Name: not-built
  Meaning: The build, with the options that it was given, does not compile these CUDA files. They were copied as they are.
  Remedy: If you need them, give the build the option or goal that compiles them, with --build-arg.

- Name: ambiguous-link
  Meaning: A kernel calls a device function of another file, and the build has several versions of it that differ. Either the links are not known, or this file is compiled once, into a library, that is linked with more than one of them.
  Remedy: Migrate the folder, or pass CMake's build folder with -p, so that the links are known. Compile the file as a source of each program.

- Name: unbuildable-name
  Meaning: The name of a source, header, include folder or the out-root holds a character that CMake, make or the preprocessor cannot take, or a flag does; or two sources would give the same kernel file.
  Remedy: Rename it.

- Name: language-macro
  Meaning: With -p, a file uses a macro that the migrated CMake project would define otherwise than the original did. Most often it was for CUDA files only, or for C++ files only. Once migrated both are C++, and get the same flags.
  Remedy: Migrate without -p, which gives each file its own macros. Or define it for both, or for single files with set_source_files_properties.

- Name: cmake-unsupported
  Meaning: A CMake command names a CUDA library or a FindCUDA command that has no counterpart. It is left as it was, so configuring fails there. It is a warning if the migrated build does without it.
  Remedy: Remove it, or link a library of your own in its place.

- Name: merge-conflict
  Meaning: A file in the out-root was edited by hand, and the new migration changes the same lines. Both versions are in the file, between marks. A file that Cutover did not write is left alone, with the new one beside it. So is an edited file that is no longer generated, which is reported once.
  Remedy: Keep one side and remove the marks, or delete the file and migrate again.
