# The migrator: a static library of all its stages, the programs around it, and the data that they
# find in ../share/cutover.
find_package(PkgConfig REQUIRED)
pkg_check_modules(TOOL_LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.74 yaml-0.1 libcjson)
set(CUTOVER_LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "Where libclang 22 is installed")
find_library(CUTOVER_LIBCLANG NAMES clang-22 clang HINTS "${CUTOVER_LLVM_ROOT}/lib" REQUIRED)
find_library(CUTOVER_LIBCLANG_CPP clang-cpp HINTS "${CUTOVER_LLVM_ROOT}/lib" REQUIRED)
find_library(CUTOVER_LIBLLVM LLVM-22 HINTS "${CUTOVER_LLVM_ROOT}/lib" REQUIRED)
# Where omp.h is, which clang does not bring.
list(GET CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES 0 compiler_headers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c clang/*.cpp ../runtime-helpers/kernel_text/*.c
     ../runtime-helpers/check/copies.c)
list(FILTER sources EXCLUDE REGEX "/(cli|recorder)/main[a-z_]*\\.c$")
add_library(cutover-tool STATIC ${sources} $<TARGET_OBJECTS:cutover_library_text>)
set_target_properties(cutover-tool PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(cutover-tool PUBLIC .)
target_include_directories(cutover-tool SYSTEM PUBLIC "${CUTOVER_LLVM_ROOT}/include")
target_compile_definitions(cutover-tool PUBLIC _GNU_SOURCE
  CUTOVER_VERSION="${PROJECT_VERSION}"
  CUTOVER_COMPILER_HEADERS="${compiler_headers}"
  CUTOVER_CLANG_RESOURCES="${CUTOVER_LLVM_ROOT}/lib/clang/22")
# clang's headers are slow to optimize and to describe, and the files of clang/ only forward calls.
target_compile_options(cutover-tool PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O1;-g0;-DNDEBUG;-fno-exceptions>")
target_link_libraries(cutover-tool PUBLIC PkgConfig::TOOL_LIBRARIES "${CUTOVER_LIBCLANG}"
                      "${CUTOVER_LIBCLANG_CPP}" "${CUTOVER_LIBLLVM}" m)

add_executable(cutover-declare cli/main_declare.c)
target_link_libraries(cutover-declare PRIVATE cutover-tool)

# The folder is made afresh each time, so that a removed rule or header leaves nothing behind.
set(share "${PROJECT_BINARY_DIR}/share/cutover")
set(runtime_headers "${PROJECT_SOURCE_DIR}/runtime-helpers/include/cutover")
file(GLOB_RECURSE data CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/rules/*" "${runtime_headers}/*" parse/cuda/* diagnostics/* check/*
     device/read/opencl/*)
add_custom_command(
  OUTPUT data.stamp
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${share}/cuda" "${share}/rules" "${share}/diagnostics"
          "${share}/check" "${share}/opencl"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/check" "${share}/check"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/rules" "${share}/rules"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/diagnostics"
          "${share}/diagnostics"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/parse/cuda" "${share}/cuda"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/device/read/opencl"
          "${share}/opencl"
  COMMAND cutover-declare "${PROJECT_SOURCE_DIR}/rules" "${runtime_headers}"
          "${CMAKE_CURRENT_SOURCE_DIR}/parse/cuda" "${share}/cuda"
  COMMAND "${CMAKE_COMMAND}" -E touch data.stamp
  DEPENDS cutover-declare ${data}
  COMMENT "Generating the CUDA declarations"
  VERBATIM)

# What --vendor-runtime copies.
file(GLOB_RECURSE runtime_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/runtime-helpers/*")
add_custom_command(
  OUTPUT runtime.stamp
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${share}/runtime"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/runtime-helpers" "${share}/runtime"
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/LICENSE" "${share}/runtime"
  COMMAND "${CMAKE_COMMAND}" -E touch runtime.stamp
  DEPENDS ${runtime_files}
  COMMENT "Copying the runtime's source"
  VERBATIM)
add_custom_target(cutover-data DEPENDS data.stamp runtime.stamp)

function(cutover_add_program name source folder)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}"
                                           INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${name} DESTINATION ${folder})
endfunction()

cutover_add_program(cutover cli/main.c bin cutover-tool)
cutover_add_program(cutover-nvcc cli/main_nvcc.c bin cutover-tool)
cutover_add_program(cutover-devices cli/main_devices.c libexec/cutover cutover_internal cutover_static)
cutover_add_program(cutover-tune cli/main_tune.c libexec/cutover cutover_internal cutover_static
                    PkgConfig::TOOL_LIBRARIES)
cutover_add_program(cutover-record recorder/main_record.c libexec/cutover cutover-tool)
# It runs for each step of a build, and needs none of clang's libraries.
target_link_options(cutover-record PRIVATE LINKER:--as-needed)
add_library(cutover-hook MODULE recorder/main_hook.c)
target_include_directories(cutover-hook PRIVATE .)
target_compile_definitions(cutover-hook PRIVATE _GNU_SOURCE)
set_target_properties(cutover-hook PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/cutover")
install(TARGETS cutover-hook DESTINATION libexec/cutover)
add_dependencies(cutover cutover-record cutover-hook cutover-data cutover_headers cutover_package)
add_dependencies(cutover-nvcc cutover)

install(DIRECTORY "${share}" DESTINATION share)
