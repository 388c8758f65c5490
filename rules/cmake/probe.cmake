# Joins the scratch copy of a project that is configured to learn its flags. There, what CMake would
# have turned into nvcc's -gencode and -rdc becomes the macros of tool/project/architecture.h.
include_guard(GLOBAL)

function(cuda_select_nvcc_arch_flags result)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]a?" flags "${ARGN}")
  list(TRANSFORM flags REPLACE "^([0-9]+)\\." "-DCUTOVER_OPTION_GENCODE=\\1")
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

function(_cutover_show_architectures folder)
  get_directory_property(is_folder_separable DIRECTORY "${folder}" DEFINITION CUDA_SEPARABLE_COMPILATION)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(flags TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
    list(TRANSFORM flags PREPEND -DCUTOVER_OPTION_GENCODE=)
    get_property(is_separable TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION)
    if(is_separable OR is_folder_separable)
      list(APPEND flags -DCUTOVER_OPTION_RDC=true)
    endif()
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS ${flags})
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _cutover_show_architectures("${child}")
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _cutover_show_architectures "${CMAKE_SOURCE_DIR}")
