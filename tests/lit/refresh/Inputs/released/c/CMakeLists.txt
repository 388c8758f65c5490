cmake_minimum_required(VERSION 3.20)
project(migrated LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  # Optimised, and with assert left on as nvcc leaves it.
  add_compile_options(-O2)
endif()
set(CMAKE_CXX_STANDARD 17)

find_package(Cutover REQUIRED)

add_executable(old old.cpp old.kernels.c)
set_property(SOURCE
  old.kernels.c
  APPEND PROPERTY COMPILE_OPTIONS
  $<$<NOT:$<CONFIG:Debug>>:-O3>
  -march=native
  -fno-math-errno
  -fno-trapping-math
  -fsigned-char
  -fno-strict-aliasing)
target_link_libraries(old PRIVATE Cutover::cutover_host)
