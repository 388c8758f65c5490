# cutover_replace_generated(GENERATED MIGRATED DIGEST) serves a project that generates CUDA files.
# Each target of this folder that lists GENERATED, a path from this folder's build folder, compiles
# MIGRATED in its place. The file is still generated, and the build fails unless its SHA-256 is
# DIGEST, that of the text which was migrated. This file is also the script that checks it.

if(CMAKE_SCRIPT_MODE_FILE)
  # A generator that chooses the name itself still writes NAME.cu.
  string(REGEX REPLACE "\\.[^./]*$" ".cu" original "${GENERATED}")
  if(NOT EXISTS "${GENERATED}")
    set(GENERATED "${original}")
  endif()
  file(SHA256 "${GENERATED}" digest)
  if(NOT digest STREQUAL DIGEST)
    message(FATAL_ERROR
      "${GENERATED} is no longer the text that ${MIGRATED} was migrated from. Migrate again with "
      "these options. Or make the same change there and in its kernels, and give "
      "cutover_replace_generated the digest ${digest}")
  endif()
  file(WRITE "${STAMP}" "")
  return()
endif()

function(_cutover_lists_generated target generated result)
  get_target_property(sources ${target} SOURCES)
  get_target_property(type ${target} TYPE)
  set(${result} FALSE PARENT_SCOPE)
  foreach(source IN LISTS sources)
    # CMake looks among the sources first.
    if(NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
      get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    if(source STREQUAL generated AND NOT type MATCHES "UTILITY|INTERFACE")
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

function(cutover_replace_generated generated migrated digest)
  get_filename_component(generated "${generated}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(migrated "${migrated}" ABSOLUTE)
  get_filename_component(folder "${generated}" DIRECTORY)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    _cutover_lists_generated(${target} "${generated}" is_listed)
    if(NOT is_listed)
      continue()
    endif()
    foreach(property COMPILE_DEFINITIONS COMPILE_FLAGS COMPILE_OPTIONS INCLUDE_DIRECTORIES OBJECT_DEPENDS)
      get_property(value SOURCE "${generated}" PROPERTY ${property})
      set_property(SOURCE "${migrated}" PROPERTY ${property} "${value}")
    endforeach()
    set(stamp "${generated}.${target}.checked")
    add_custom_command(OUTPUT "${stamp}" DEPENDS "${generated}" VERBATIM
      COMMAND "${CMAKE_COMMAND}" "-DGENERATED=${generated}" "-DMIGRATED=${migrated}" -DDIGEST=${digest}
              "-DSTAMP=${stamp}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
    set_property(SOURCE "${generated}" PROPERTY HEADER_FILE_ONLY ON)
    # It includes what was generated beside it.
    set_property(SOURCE "${migrated}" APPEND PROPERTY COMPILE_OPTIONS "-iquote${folder}")
    target_sources(${target} PRIVATE "${migrated}" "${stamp}")
  endforeach()
endfunction()
