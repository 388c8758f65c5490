cmake_minimum_required(VERSION 3.20)
project(migrated LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  # Optimised, and with assert left on as nvcc leaves it.
  add_compile_options(-O2)
endif()

find_package(Cutover REQUIRED)

add_library(migrated STATIC a.c gone.c)
target_link_libraries(migrated PRIVATE Cutover::cutover)
