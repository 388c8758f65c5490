# Diagnostics of parsing and of host code.
- Version: 1

- Name: parse-error
  Meaning: The source does not compile with the flags that Cutover was given.
  Remedy: Pass the -I, -D and -std= flags of the real build, or its compile_commands.json with -p.
