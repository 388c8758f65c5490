/* Launch bounds for NVIDIA's assembler, which chooses a kernel's registers and its schedule by
 * them. OpenCL C cannot state them, so device/markers.h sends them through the compiler as a hint.
 */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_BOUNDS_H
#define CUTOVER_CORE_KERNELS_OPENCL_BOUNDS_H

/* A copy of `ptx` with nvcc's directives for each such hint, or NULL if memory ran out. */
char *cto_with_launch_bounds(const char *ptx);

#endif
