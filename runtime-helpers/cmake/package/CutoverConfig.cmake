# find_package(Cutover) gives the targets Cutover::cutover and Cutover::cutover_static, and the
# functions of the other files in this folder. Paths are relative to this file, so the build folder
# and an installation use it unchanged, wherever they are moved.

get_filename_component(Cutover_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET Cutover::cutover)
  add_library(Cutover::cutover SHARED IMPORTED)
  set_target_properties(Cutover::cutover PROPERTIES
    IMPORTED_LOCATION "${Cutover_PREFIX}/lib/libcutover.so"
    INTERFACE_INCLUDE_DIRECTORIES "${Cutover_PREFIX}/include"
    INTERFACE_LINK_LIBRARIES "pthread;m")

  add_library(Cutover::cutover_static STATIC IMPORTED)
  set_target_properties(Cutover::cutover_static PROPERTIES
    IMPORTED_LOCATION "${Cutover_PREFIX}/lib/libcutover.a"
    INTERFACE_INCLUDE_DIRECTORIES "${Cutover_PREFIX}/include"
    INTERFACE_LINK_LIBRARIES "clblast;cjson;OpenCL;pthread;m")
endif()

file(GLOB Cutover_MODULES "${CMAKE_CURRENT_LIST_DIR}/*Functions.cmake")
foreach(Cutover_MODULE IN LISTS Cutover_MODULES)
  include("${Cutover_MODULE}")
endforeach()
