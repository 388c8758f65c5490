# Each suite has a CTest label: runtime, lit or e2e. docs/contributing/testing.md describes them.

find_package(Threads REQUIRED)

# One program for each tests/runtime/**/NAME.c or NAME.cpp. It may use the runtime's internal
# headers, and the headers beside it. `ninja runtime-AREA-NAME` builds one.
add_custom_target(runtime-tests)
file(GLOB_RECURSE runtime_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     runtime/*.c runtime/*.cpp)

function(add_runtime_test prefix source library)
  string(REGEX REPLACE "^runtime(.*)[.][a-z]+$" "${prefix}\\1" name "${source}")
  string(REPLACE "/" "-" name "${name}")
  add_executable(${name} "${source}")
  target_include_directories(${name} PRIVATE runtime)
  target_link_libraries(${name} PRIVATE ${library} cutover_internal Threads::Threads m)
  add_dependencies(runtime-tests ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS runtime SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

# The tests that assume nothing of OpenCL also run on the host back end, as runtime-host-AREA-NAME.
set(host_tests "blaslt/(calls|inner_product|random|thread_soak|transform)|core/(copies|out_of_memory)|blas/(large|tiles)|collectives/")
foreach(source IN LISTS runtime_tests)
  # An area that is named after an optional library needs that library.
  string(REGEX REPLACE "^runtime/([^/]+)/.*" "\\1" area "${source}")
  if(NOT IS_DIRECTORY "${PROJECT_SOURCE_DIR}/runtime-helpers/libraries/${area}")
    add_runtime_test(runtime "${source}" cutover_static)
  elseif(TARGET cutover_${area}_static)
    add_runtime_test(runtime "${source}" cutover_${area}_static)
  endif()
  if(source MATCHES "${host_tests}")
    add_runtime_test(runtime-host "${source}" cutover_host_static)
  endif()
endforeach()

if(CUTOVER_BUILD_TOOL)
  # Every build compiles the parsers' fuzzer. tests/fuzz/parsers makes the one that can link it.
  add_library(fuzz-entry OBJECT fuzz/parsers.c)
  target_link_libraries(fuzz-entry PUBLIC cutover-tool cutover_internal cutover_static)
  target_compile_definitions(fuzz-entry PRIVATE RULES_FOLDER="${PROJECT_SOURCE_DIR}/rules")
  if(CUTOVER_SANITIZE MATCHES fuzzer)
    add_executable(fuzz-parsers)
    target_link_libraries(fuzz-parsers PRIVATE fuzz-entry -fsanitize=fuzzer)
  endif()

  add_test(NAME lit COMMAND lit-22 -sv "--param=build=${PROJECT_BINARY_DIR}"
                            "${CMAKE_CURRENT_SOURCE_DIR}/lit")
  add_test(NAME e2e COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/e2e/run.py" --build "${PROJECT_BINARY_DIR}")
  set_tests_properties(lit PROPERTIES LABELS lit)
  set_tests_properties(e2e PROPERTIES LABELS e2e TIMEOUT 3600)
endif()
