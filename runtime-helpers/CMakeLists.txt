# libcutover, static and shared, with its headers, CMake package and pkg-config file.
# The build folder gets the same layout as an installation, and both can be moved.

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_library(CUTOVER_CLBLAST_LIBRARY clblast REQUIRED)
find_library(CUTOVER_CJSON_LIBRARY cjson REQUIRED)
set(dependencies ${CUTOVER_CLBLAST_LIBRARY} ${CUTOVER_CJSON_LIBRARY} OpenCL::OpenCL Threads::Threads m)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER sources EXCLUDE REGEX "^device/|/host/")

file(GLOB_RECURSE embeddable CONFIGURE_DEPENDS *.cl *.h *.json)
add_custom_command(
  OUTPUT embedded.c
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${CMAKE_CURRENT_SOURCE_DIR}" -DOUTPUT=embedded.c
          -P "${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed.cmake"
  DEPENDS cmake/embed.cmake ${embeddable}
  COMMENT "Embedding the kernel sources"
  VERBATIM)

# Copies the files that match the patterns under `from` to `to`, in the build folder and on install.
function(cutover_publish target from to)
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/${from}/" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/${from}" ${patterns})
  foreach(name IN LISTS names)
    set(original "${CMAKE_CURRENT_SOURCE_DIR}/${from}/${name}")
    set(copy "${PROJECT_BINARY_DIR}/${to}/${name}")
    add_custom_command(OUTPUT "${copy}" COMMAND "${CMAKE_COMMAND}" -E copy "${original}" "${copy}"
                       DEPENDS "${original}" VERBATIM)
    list(APPEND copies "${copy}")
    cmake_path(GET name PARENT_PATH folder)
    install(FILES "${original}" DESTINATION "${to}/${folder}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${copies})
endfunction()

cutover_publish(cutover_headers include include *.h)
cutover_publish(cutover_package cmake/package lib/cmake/Cutover *.cmake)

# What code that includes the runtime's internal headers needs; tests link it too.
add_library(cutover_internal INTERFACE)
target_include_directories(cutover_internal INTERFACE . include ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(cutover_internal INTERFACE
  _DEFAULT_SOURCE CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_2_APIS)

add_library(cutover_objects OBJECT ${sources} embedded.c)
target_link_libraries(cutover_objects PRIVATE cutover_internal)
target_compile_options(cutover_objects PRIVATE -fno-semantic-interposition)
set_target_properties(cutover_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(cutover_shared SHARED $<TARGET_OBJECTS:cutover_objects>)
add_library(cutover_static STATIC $<TARGET_OBJECTS:cutover_objects>)
add_library(Cutover::cutover ALIAS cutover_shared)
add_library(Cutover::cutover_static ALIAS cutover_static)
foreach(library cutover_shared cutover_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME cutover)
  target_include_directories(${library} INTERFACE include)
  target_link_libraries(${library} PRIVATE ${dependencies})
  add_dependencies(${library} cutover_headers cutover_package)
endforeach()
set_target_properties(cutover_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
# The library is never unloaded, because threads and exit handlers keep pointers into it.
target_link_options(cutover_shared PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/cmake/exports.map" "LINKER:-z,nodelete")
install(TARGETS cutover_shared cutover_static DESTINATION lib)

include(CMakePackageConfigHelpers)
set(package "${PROJECT_BINARY_DIR}/lib/cmake/Cutover")
write_basic_package_version_file("${package}/CutoverConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
configure_file(cmake/cutover.pc.in "${PROJECT_BINARY_DIR}/lib/pkgconfig/cutover.pc" @ONLY)
install(FILES "${package}/CutoverConfigVersion.cmake" DESTINATION lib/cmake/Cutover)
install(FILES "${PROJECT_BINARY_DIR}/lib/pkgconfig/cutover.pc" DESTINATION lib/pkgconfig)
