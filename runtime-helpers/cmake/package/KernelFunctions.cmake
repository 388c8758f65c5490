# cutover_compile_kernels() serves projects migrated with --target c. Once this folder and those
# below it have made their targets, each target that compiles foo.cpp also compiles foo.kernels.c.

function(_cutover_add_kernels_to target)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${folder}")
    if(NOT source MATCHES "^(.*)\\.(c|cc|cpp|cxx)$")
      continue()
    endif()
    # foo.cu became foo.cu.cpp if foo.cpp was taken, and the kernels are then not foo.cpp's.
    set(stem "${CMAKE_MATCH_1}")
    if(EXISTS "${stem}.cu.${CMAKE_MATCH_2}")
      continue()
    endif()
    string(REGEX REPLACE "\\.cu$" "" stem "${stem}")
    if(EXISTS "${stem}.kernels.c")
      target_sources(${target} PRIVATE "${stem}.kernels.c")
      set_property(SOURCE "${stem}.kernels.c" TARGET_DIRECTORY ${target}
                   PROPERTY COMPILE_OPTIONS -O3 -fopenmp-simd -fno-math-errno -fsigned-char)
    endif()
  endforeach()
endfunction()

function(_cutover_add_kernels_under folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    _cutover_add_kernels_to(${target})
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _cutover_add_kernels_under("${child}")
  endforeach()
endfunction()

function(cutover_compile_kernels)
  cmake_language(DEFER CALL _cutover_add_kernels_under "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
