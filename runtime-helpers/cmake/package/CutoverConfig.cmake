# find_package(Cutover) gives the targets Cutover::cutover (OpenCL) and Cutover::cutover_host
# (portable C), each with a _static twin, and the functions of the other files in this folder.
# Paths are relative to this file, so the build folder and an installation use it unchanged,
# wherever they are moved.

get_filename_component(Cutover_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

function(_cutover_import name kind file)
  add_library(Cutover::${name} ${kind} IMPORTED)
  set(libraries ${ARGN} pthread m)
  set_target_properties(Cutover::${name} PROPERTIES
    IMPORTED_LOCATION "${Cutover_PREFIX}/lib/${file}"
    INTERFACE_INCLUDE_DIRECTORIES "${Cutover_PREFIX}/include"
    INTERFACE_LINK_LIBRARIES "${libraries}")
endfunction()

if(NOT TARGET Cutover::cutover)
  _cutover_import(cutover SHARED libcutover.so)
  _cutover_import(cutover_static STATIC libcutover.a clblast cjson OpenCL)
  _cutover_import(cutover_host SHARED libcutover-host.so)
  _cutover_import(cutover_host_static STATIC libcutover-host.a openblas gomp)
endif()

file(GLOB Cutover_MODULES "${CMAKE_CURRENT_LIST_DIR}/*Functions.cmake")
foreach(Cutover_MODULE IN LISTS Cutover_MODULES)
  include("${Cutover_MODULE}")
endforeach()
