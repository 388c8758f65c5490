# Thrust includes a header of its device system for each algorithm. This writes those that
# include/cutover/systems lacks, so that none is taken from Thrust's own CUDA system.

# cutover_thrust_headers(INCLUDED NAME...): each header only includes another of the system.
function(cutover_thrust_headers included)
  foreach(name IN LISTS ARGN)
    set(path "include/cutover/systems/thrust/system/cuda/${name}.h")
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${path}" CONTENT
         "/* Written by thrust.cmake. */\n#include <thrust/system/cuda/${included}.h>\n")
    cmake_path(GET path PARENT_PATH folder)
    install(FILES "${PROJECT_BINARY_DIR}/${path}" DESTINATION "${folder}")
  endforeach()
endfunction()

set(derived binary_search count equal fill find gather generate inner_product logical mismatch
    partition per_device_resource remove replace reverse scatter sequence swap_ranges tabulate
    temporary_buffer transform transform_reduce transform_scan uninitialized_copy
    uninitialized_fill unique unique_by_key)
list(TRANSFORM derived PREPEND detail/)
cutover_thrust_headers(config ${derived} detail/guarded_cuda_runtime_api detail/guarded_driver_types)
cutover_thrust_headers(detail/execution_policy execution_policy detail/par)
cutover_thrust_headers(detail/get_value detail/assign_value detail/iter_swap)
