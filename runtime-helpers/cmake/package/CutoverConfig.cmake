# find_package(Cutover) gives the targets Cutover::cutover (OpenCL) and Cutover::cutover_host
# (portable C), each with a _static twin, and the functions of the other files in this folder.
# Paths are relative to this file, so the build folder and an installation use it unchanged,
# wherever they are moved.

get_filename_component(Cutover_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

# A program loads an optional part, such as cuFFT's, only if it calls it.
function(_cutover_import name kind stem ending)
  add_library(Cutover::${name} ${kind} IMPORTED)
  set(libraries fft rand solver sparse)
  list(TRANSFORM libraries REPLACE ".+" "${Cutover_PREFIX}/lib/${stem}-\\0${ending}")
  if(kind STREQUAL STATIC)
    list(APPEND libraries "${Cutover_PREFIX}/lib/${stem}${ending}")
  endif()
  set(libraries -Wl,--push-state,--as-needed ${libraries} ${ARGN} -Wl,--pop-state pthread m)
  set_target_properties(Cutover::${name} PROPERTIES
    IMPORTED_LOCATION "${Cutover_PREFIX}/lib/${stem}${ending}"
    INTERFACE_INCLUDE_DIRECTORIES "${Cutover_PREFIX}/include;${Cutover_PREFIX}/include/cutover/systems"
    INTERFACE_LINK_LIBRARIES "${libraries}")
endfunction()

# CUTOVER_TARGET, opencl or c, gives all four names the runtime of that target.
if(NOT TARGET Cutover::cutover)
  foreach(Cutover_NAME cutover cutover_host)
    if(CUTOVER_TARGET STREQUAL "c" OR (Cutover_NAME STREQUAL "cutover_host" AND NOT CUTOVER_TARGET))
      _cutover_import(${Cutover_NAME} SHARED libcutover-host .so)
      _cutover_import(${Cutover_NAME}_static STATIC libcutover-host .a openblas gomp stdc++ lapacke)
    else()
      _cutover_import(${Cutover_NAME} SHARED libcutover .so)
      _cutover_import(${Cutover_NAME}_static STATIC libcutover .a clblast cjson OpenCL lapacke)
    endif()
  endforeach()
endif()

file(GLOB Cutover_MODULES "${CMAKE_CURRENT_LIST_DIR}/*Functions.cmake")
foreach(Cutover_MODULE IN LISTS Cutover_MODULES)
  include("${Cutover_MODULE}")
endforeach()
