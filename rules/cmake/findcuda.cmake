# Run with -P in a configured build folder. Prints an nvcc command for each file that FindCUDA
# compiles, since compile_commands.json lacks those. FindCUDA writes a script for each, whose first
# part only sets variables.
cmake_minimum_required(VERSION 3.18)

function(print_command script)
  file(READ "${script}" text)
  string(FIND "${text}" "macro(cuda_execute_process" end)
  if(end LESS 0)
    return()
  endif()
  string(SUBSTRING "${text}" 0 ${end} text)
  string(REPLACE "cmake_policy(PUSH)" "" text "${text}")
  set(generated_file none)
  set(generated_cubin_file none)
  if(script MATCHES "\\.o\\.([^./]+)\\.cmake$")
    set(build_configuration "${CMAKE_MATCH_1}")
  endif()
  cmake_language(EVAL CODE "${text}")
  # nvcc's shell parts a string of flags at its spaces.
  separate_arguments(CUDA_NVCC_FLAGS)
  set(line "nvcc -DNVCC -c")
  foreach(word ${source_file} ${nvcc_flags} ${nvcc_host_compiler_flags} ${CUDA_NVCC_FLAGS})
    string(REPLACE "'" "'\\''" word "${word}")
    string(APPEND line " '${word}'")
  endforeach()
  message(NOTICE "${line}")
endfunction()

file(GLOB_RECURSE scripts "*_generated_*.cmake")
foreach(script IN LISTS scripts)
  print_command("${script}")
endforeach()
