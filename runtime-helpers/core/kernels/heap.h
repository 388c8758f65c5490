/* The memory behind malloc and new in kernels. device/heap.h hands it out. */
#ifndef CUTOVER_CORE_KERNELS_HEAP_H
#define CUTOVER_CORE_KERNELS_HEAP_H

#include <cutover/runtime_api.h>

/* Gives the heap's address on the device. Needs the registry's lock. */
ctoError_t cto_heap_prepare(void **heap);

#endif
