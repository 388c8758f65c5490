cmake_minimum_required(VERSION 3.20)
project(Cutover VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Moves CUDA codebases to OpenCL and portable C")

option(CUTOVER_BUILD_TOOL "Build the migrator, which needs libclang 22" ON)
option(CUTOVER_BUILD_TESTS "Build the tests" ON)
option(CUTOVER_WERROR "Treat warnings as errors" OFF)
set(CUTOVER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    $<$<BOOL:${CUTOVER_WERROR}>:-Werror>)
if(CUTOVER_SANITIZE)
  add_compile_options(-fsanitize=${CUTOVER_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${CUTOVER_SANITIZE})
endif()

# The build folder has the layout of an install prefix: bin, include, lib and share.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_subdirectory(runtime-helpers)
if(CUTOVER_BUILD_TOOL)
  add_subdirectory(tool)
  add_subdirectory(packaging)
endif()
if(CUTOVER_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
