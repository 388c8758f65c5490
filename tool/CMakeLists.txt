# The migrator: a static library of all its stages, the programs around it, and the data that they
# find in ../share/cutover.
include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TOOL_LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.74 yaml-0.1 libcjson)
set(CUTOVER_LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "Where libclang 22 is installed")
find_library(CUTOVER_LIBCLANG NAMES clang-22 clang HINTS "${CUTOVER_LLVM_ROOT}/lib" REQUIRED)
# Where omp.h is, which clang does not bring.
list(GET CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES 0 compiler_headers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/cli/main[a-z_]*\\.c$")
add_library(cutover-tool STATIC ${sources})
set_target_properties(cutover-tool PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(cutover-tool PUBLIC .)
target_include_directories(cutover-tool SYSTEM PUBLIC "${CUTOVER_LLVM_ROOT}/include")
target_compile_definitions(cutover-tool PUBLIC _GNU_SOURCE
  CUTOVER_VERSION="${PROJECT_VERSION}"
  CUTOVER_COMPILER_HEADERS="${compiler_headers}"
  CUTOVER_CLANG_RESOURCES="${CUTOVER_LLVM_ROOT}/lib/clang/22")
target_link_libraries(cutover-tool PUBLIC PkgConfig::TOOL_LIBRARIES "${CUTOVER_LIBCLANG}" m)
