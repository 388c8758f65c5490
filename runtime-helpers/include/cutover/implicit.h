/* Opens a migrated CUDA file whose code asks which compiler it is under. With these macros it takes
 * the branches that it took under nvcc. They have new names because system headers and other
 * libraries test the old ones too, and would turn to CUDA syntax. */
#ifndef CUTOVER_IMPLICIT_H
#define CUTOVER_IMPLICIT_H

#include <cutover/runtime.h>

#define __CTOCC__ 1
#define __CTOCC_NVCC__ 1
#define __CTOCC_VER__ 130000
#define __CTOCC_VER_MAJOR__ 13
#define __CTOCC_VER_MINOR__ 0
#define __CTOCC_VER_BUILD__ 0
#define __CTOCC_API_VER_MAJOR__ 13
#define __CTOCC_API_VER_MINOR__ 0
#define __CTOCC_DEVICE_ATOMIC_BUILTINS__ 1
#define __CTOCC_EXTENDED_LAMBDA__ 1
#define __CTOCC_RELAXED_CONSTEXPR__ 1

/* The file defines these two first, if its build named architectures or relocatable device code. */
#ifdef CUTOVER_ARCH_LIST
#define __CTOCC_ARCH_LIST__ CUTOVER_ARCH_LIST
#else
#define __CTOCC_ARCH_LIST__ 800
#endif
#ifdef CUTOVER_RDC
#define __CTOCC_RDC__ 1
#endif

#endif
