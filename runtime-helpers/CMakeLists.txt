# libcutover (OpenCL) and libcutover-host (portable C), each static and shared, with their headers,
# CMake package and pkg-config file.
# The build folder gets the same layout as an installation, and both can be moved.

set(CUTOVER_BACK_ENDS opencl host CACHE STRING "The runtimes to build; the tests need both")
set(all_parts fft rand solver sparse)
set(CUTOVER_PARTS ${all_parts} CACHE STRING "The optional libraries to build, if the tool is not built")
if(CUTOVER_BUILD_TOOL)
  set(CUTOVER_PARTS ${all_parts})
endif()
option(CUTOVER_OPENMP "Run the C back end's blocks and tiles in parallel" ON)

find_package(Threads REQUIRED)

# A source in an opencl/ or c/ folder belongs to that back end, and the rest to both.
file(GLOB_RECURSE common_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER common_sources EXCLUDE REGEX "^(check|device|libraries|mpi)/")
foreach(back_end opencl c)
  set(${back_end}_sources ${common_sources})
  list(FILTER ${back_end}_sources INCLUDE REGEX "/${back_end}/")
  list(FILTER common_sources EXCLUDE REGEX "/${back_end}/")
endforeach()

file(GLOB_RECURSE embeddable CONFIGURE_DEPENDS *.cl *.h *.json)
list(FILTER embeddable EXCLUDE REGEX "/libraries/[^/]+/migrated/")
add_custom_command(
  OUTPUT embedded.c
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${CMAKE_CURRENT_SOURCE_DIR}" -DOUTPUT=embedded.c
          -P "${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed.cmake"
  DEPENDS cmake/embed.cmake ${embeddable}
  COMMENT "Embedding the kernel sources"
  VERBATIM)

# Defines what kernel_text/library.h declares, for all that build that folder.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS device/library.clh)
file(READ device/library.clh library_bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" library_bytes "${library_bytes}")
file(CONFIGURE OUTPUT library_text.c @ONLY
     CONTENT "__extension__ const char cto_library_text[] = \"@library_bytes@\";\n")
add_library(cutover_library_text OBJECT "${CMAKE_CURRENT_BINARY_DIR}/library_text.c")
set_target_properties(cutover_library_text PROPERTIES POSITION_INDEPENDENT_CODE ON)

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
include(cmake/thrust.cmake)
cutover_publish(cutover_package cmake/package lib/cmake/Cutover *.cmake)

# Kernels in C include the device library.
file(GLOB_RECURSE device_headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" device/*.h)
set(script "${CMAKE_CURRENT_SOURCE_DIR}/cmake/publish_device_header.cmake")
foreach(name IN LISTS device_headers)
  set(copy "${PROJECT_BINARY_DIR}/include/cutover/${name}")
  add_custom_command(OUTPUT "${copy}" DEPENDS "${name}" "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DFROM=${CMAKE_CURRENT_SOURCE_DIR}/${name}" "-DTO=${copy}" -P "${script}")
  list(APPEND device_copies "${copy}")
endforeach()
add_custom_target(cutover_device_headers ALL DEPENDS ${device_copies})
add_dependencies(cutover_headers cutover_device_headers)
install(DIRECTORY "${PROJECT_BINARY_DIR}/include/cutover/device" DESTINATION include/cutover)

# What code that includes the runtime's internal headers needs; tests link it too.
add_library(cutover_internal INTERFACE)
target_include_directories(cutover_internal INTERFACE . include)
target_compile_definitions(cutover_internal INTERFACE
  _DEFAULT_SOURCE CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_0_APIS
  CL_USE_DEPRECATED_OPENCL_1_2_APIS)

function(cutover_objects target)
  add_library(${target} OBJECT ${ARGN})
  target_link_libraries(${target} PRIVATE cutover_internal)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

cutover_objects(cutover_common_objects ${common_sources})

# What a build runs where the tool is not installed.
file(GLOB check_sources CONFIGURE_DEPENDS check/*.c kernel_text/*.c)
add_executable(cutover-check ${check_sources} $<TARGET_OBJECTS:cutover_library_text>)
target_link_libraries(cutover-check PRIVATE cutover_internal)
set_target_properties(cutover-check PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/cutover")
install(TARGETS cutover-check DESTINATION libexec/cutover)

# libcutover-mpi serves both back ends, which load it from their own folder into a process that has
# MPI. It takes MPI's functions from that process, so it needs MPI only to be built.
option(CUTOVER_MPI "Build the library for NCCL between processes, and for device pointers in MPI" ON)
if(CUTOVER_MPI)
  find_package(MPI COMPONENTS C QUIET)
endif()
if(CUTOVER_MPI AND MPI_C_FOUND)
  file(GLOB mpi_sources CONFIGURE_DEPENDS mpi/*.c)
  add_library(cutover_mpi MODULE ${mpi_sources})
  target_include_directories(cutover_mpi PRIVATE .)
  target_include_directories(cutover_mpi SYSTEM PRIVATE ${MPI_C_INCLUDE_DIRS})
  set_target_properties(cutover_mpi PROPERTIES OUTPUT_NAME cutover-mpi C_VISIBILITY_PRESET hidden)
  install(TARGETS cutover_mpi DESTINATION lib)
endif()

function(cutover_shared_settings target)
  set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cmake/exports.map")
  set_target_properties(${target} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS "${exports}"
    INSTALL_RPATH "$ORIGIN" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
  # The library is never unloaded, because threads and exit handlers keep pointers into it.
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}" "LINKER:-z,nodelete")
endfunction()

# Makes NAME_shared and NAME_static from a back end's objects and the libraries it needs.
# Cutover::NAME and Cutover::NAME_static are those with the optional parts.
function(cutover_library name objects)
  string(REPLACE "_" "-" file_name ${name})
  add_library(${name}_shared SHARED)
  add_library(${name}_static STATIC)
  foreach(kind shared static)
    add_library(${name}_whole_${kind} INTERFACE)
    target_link_libraries(${name}_whole_${kind} INTERFACE ${name}_${kind})
  endforeach()
  add_library(Cutover::${name} ALIAS ${name}_whole_shared)
  add_library(Cutover::${name}_static ALIAS ${name}_whole_static)
  foreach(library ${name}_shared ${name}_static)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:cutover_common_objects> $<TARGET_OBJECTS:${objects}>
                   $<TARGET_OBJECTS:cutover_library_text>)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME ${file_name})
    # The device library, which kernels in C include, is published only in the build folder.
    target_include_directories(${library} INTERFACE include "${PROJECT_BINARY_DIR}/include"
                               "${PROJECT_BINARY_DIR}/include/cutover/systems")
    target_link_libraries(${library} PRIVATE ${ARGN} Threads::Threads ${CMAKE_DL_LIBS} m)
    add_dependencies(${library} cutover_headers cutover_package)
    if(TARGET cutover_mpi)
      add_dependencies(${library} cutover_mpi)
    endif()
  endforeach()
  cutover_shared_settings(${name}_shared)
  install(TARGETS ${name}_shared ${name}_static DESTINATION lib)
endfunction()

if("opencl" IN_LIST CUTOVER_BACK_ENDS)
  find_package(OpenCL REQUIRED)
  find_library(CUTOVER_CLBLAST_LIBRARY clblast REQUIRED)
  find_library(CUTOVER_CJSON_LIBRARY cjson REQUIRED)
  target_include_directories(cutover_internal INTERFACE ${OpenCL_INCLUDE_DIRS})
  cutover_objects(cutover_opencl_objects ${opencl_sources} embedded.c)
  cutover_library(cutover cutover_opencl_objects ${CUTOVER_CLBLAST_LIBRARY} ${CUTOVER_CJSON_LIBRARY} OpenCL::OpenCL)
endif()

if("host" IN_LIST CUTOVER_BACK_ENDS)
  find_library(CUTOVER_OPENBLAS_LIBRARY openblas REQUIRED)
  set(host_libraries ${CUTOVER_OPENBLAS_LIBRARY})
  cutover_objects(cutover_host_objects ${c_sources})
  if(CUTOVER_OPENMP)
    find_package(OpenMP REQUIRED COMPONENTS C)
    list(APPEND host_libraries OpenMP::OpenMP_C)
    target_link_libraries(cutover_host_objects PRIVATE OpenMP::OpenMP_C)
  else()
    target_compile_options(cutover_host_objects PRIVATE -fopenmp-simd -Wno-unknown-pragmas)
  endif()
  cutover_library(cutover_host cutover_host_objects ${host_libraries})
endif()

add_subdirectory(libraries)

include(CMakePackageConfigHelpers)
set(package "${PROJECT_BINARY_DIR}/lib/cmake/Cutover")
write_basic_package_version_file("${package}/CutoverConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
install(FILES "${package}/CutoverConfigVersion.cmake" DESTINATION lib/cmake/Cutover)

function(cutover_pkg_config NAME PRIVATE_LIBRARIES)
  list(TRANSFORM CUTOVER_PARTS PREPEND -l${NAME}- OUTPUT_VARIABLE parts)
  list(JOIN parts " " PARTS)
  configure_file(cmake/cutover.pc.in "${PROJECT_BINARY_DIR}/lib/pkgconfig/${NAME}.pc" @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/lib/pkgconfig/${NAME}.pc" DESTINATION lib/pkgconfig)
endfunction()

cutover_pkg_config(cutover "-lclblast -lcjson -lOpenCL -llapacke")
cutover_pkg_config(cutover-host "-lopenblas -lgomp -lstdc++ -llapacke")
