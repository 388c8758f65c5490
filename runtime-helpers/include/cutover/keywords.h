/* CUDA's qualifiers. They may stay in migrated code, where a host compiler reads most as nothing.
 * When the migrator parses CUDA, they are clang's attributes. */
#ifndef CUTOVER_KEYWORDS_H
#define CUTOVER_KEYWORDS_H

#ifdef __CUDA__
#define CTO_KERNEL_ATTRIBUTE(...) __attribute__((__VA_ARGS__))
#define __forceinline__ __inline__ __attribute__((always_inline))
#else
#define CTO_KERNEL_ATTRIBUTE(...)
#ifndef __forceinline__
#define __forceinline__ __inline__
#endif
#ifndef __noinline__
#define __noinline__
#endif
#endif

/* Headers that also serve compilers without CUDA often define these two themselves. */
#ifndef __host__
#define __host__ CTO_KERNEL_ATTRIBUTE(host)
#endif
#ifndef __device__
#define __device__ CTO_KERNEL_ATTRIBUTE(device)
#endif

#define __global__ CTO_KERNEL_ATTRIBUTE(global)
#define __shared__ CTO_KERNEL_ATTRIBUTE(annotate("__shared__"))
#define __constant__ CTO_KERNEL_ATTRIBUTE(constant)
/* clang has no managed attribute for CUDA, so it is an annotation. */
#define __managed__ CTO_KERNEL_ATTRIBUTE(device, annotate("managed"))
#define __launch_bounds__(...) CTO_KERNEL_ATTRIBUTE(launch_bounds(__VA_ARGS__))
#define __cluster_dims__(...) CTO_KERNEL_ATTRIBUTE(annotate("cluster_dims"))
#define __grid_constant__
#define __maxnreg__(count)
#define __inline_hint__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __local_maxnreg__(count)
#define __nv_pure__
#define __no_return__ __attribute__((noreturn))
#define __location__(space) CTO_KERNEL_ATTRIBUTE(space)

/* These mark what CUDA's own headers declare, and code that imitates them. */
#define __device_builtin__
#define __device_builtin_surface_type__
#define __device_builtin_texture_type__
#define __cudart_builtin__

#endif
