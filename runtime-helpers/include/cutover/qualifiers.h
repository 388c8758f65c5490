/* Marks the functions of these headers that kernels may call. Host compilers see nothing; when the
 * migrator parses them as CUDA, they exist on both sides. */
#ifndef CUTOVER_QUALIFIERS_H
#define CUTOVER_QUALIFIERS_H

#include <cutover/keywords.h>

#ifdef __CUDA__
#define CTO_HOST_DEVICE __attribute__((host, device))
#else
#define CTO_HOST_DEVICE
#endif

/* A function that a header defines for both sides. */
#ifdef __cplusplus
#define CTO_INLINE CTO_HOST_DEVICE inline
#else
#define CTO_INLINE static inline
#endif

#define CTO_ALIGNED(bytes) __attribute__((aligned(bytes)))

#endif
