/* The compute capability that the device reports. It is that of the program and not of the
 * hardware, so that host code which chooses by it agrees with kernels that chose by __CUDA_ARCH__.
 */
#ifndef CUTOVER_CORE_KERNELS_ARCHITECTURE_H
#define CUTOVER_CORE_KERNELS_ARCHITECTURE_H

#include <cutover/runtime_api.h>

/* The highest that the program was migrated for, counted as by __CUDA_ARCH__, or `otherwise`. */
int cto_architecture(int otherwise);

/* Fails, and names the file, if under CUDA some kernels would have other code on such a device. */
ctoError_t cto_architecture_check(void);

#endif
