# cutover_compile_kernels() serves projects migrated with --target c. Once this folder and those
# below it have made their targets, each target that compiles foo.cpp also compiles foo.kernels.c.

function(_cutover_compile_in_c target file)
  target_sources(${target} PRIVATE "${file}")
  set_property(SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS
               $<$<NOT:$<CONFIG:Debug>>:-O3> -march=native -fno-math-errno -fno-trapping-math
               -fsigned-char -fno-strict-aliasing)
endfunction()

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
    # Each --variant that changes the kernels has a file of its own, foo.VARIANT.kernels.c.
    string(REGEX REPLACE "([[*?])" "[\\1]" pattern "${stem}")
    file(GLOB kernels "${pattern}.kernels.c" "${pattern}.*.kernels.c")
    foreach(file IN LISTS kernels)
      _cutover_compile_in_c(${target} "${file}")
    endforeach()
  endforeach()
endfunction()

# Calls `command` with each target of the folder and those below it.
function(_cutover_for_each_target folder command)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    cmake_language(CALL ${command} ${target})
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _cutover_for_each_target("${child}" ${command})
  endforeach()
endfunction()

function(cutover_compile_kernels)
  cmake_language(DEFER CALL _cutover_for_each_target "${CMAKE_CURRENT_SOURCE_DIR}" _cutover_add_kernels_to)
endfunction()
