# cmake -DROOT=runtime-helpers -DOUTPUT=embedded.c -P embed.cmake
# Writes the table of core/opencl/embedded.h: every .cl and .json file, every header in device/,
# and all that those include with quotes. OUTPUT is left alone when nothing in it would change.
cmake_minimum_required(VERSION 3.20)

file(GLOB_RECURSE pending RELATIVE "${ROOT}" "${ROOT}/*.cl" "${ROOT}/*.json" "${ROOT}/device/*.h")
list(FILTER pending EXCLUDE REGEX "/migrated/") # Those embed themselves.
set(done "")
set(table "")
while(pending)
  list(POP_FRONT pending path)
  if(path IN_LIST done)
    continue()
  endif()
  list(APPEND done "${path}")

  file(READ "${ROOT}/${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND table "    {\"${path}\", \"${bytes}\"},\n")

  cmake_path(GET path PARENT_PATH folder)
  file(STRINGS "${ROOT}/${path}" includes REGEX "^[ \t]*#[ \t]*include[ \t]*\"")
  foreach(line IN LISTS includes)
    if(line MATCHES "\"([^\"]+)\"")
      foreach(candidate "${folder}/${CMAKE_MATCH_1}" "${CMAKE_MATCH_1}")
        if(EXISTS "${ROOT}/${candidate}")
          list(APPEND pending "${candidate}")
        endif()
      endforeach()
    endif()
  endforeach()
endwhile()

file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
/* Written by embed.cmake. */
#include "core/opencl/embedded.h"

const struct cto_embedded_file cto_embedded_files[] = {
@table@    {0, 0},
};
]])
