/* A module's __device__, __constant__ and __managed__ variables: one block of device memory, made
 * at first use and given its first values again after ctoDeviceReset. */
#ifndef CUTOVER_CORE_KERNELS_VARIABLES_H
#define CUTOVER_CORE_KERNELS_VARIABLES_H

#include "core/kernels/registry.h"

/* After a success, module->block is ready for work on any stream. Needs the registry's lock. */
ctoError_t cto_variables_prepare(struct cto_module *module);

/* The program reads and writes a managed variable in host memory. Where kernels cannot, a launch
 * copies it to the device, and waits to copy it back. */
ctoError_t cto_variables_send_managed(struct cto_module *module, ctoStream_t stream);
ctoError_t cto_variables_fetch_managed(struct cto_module *module, ctoStream_t stream);

/* The device's address for a pointer into such a variable; any other pointer as it is. */
const void *cto_variables_translate(const struct cto_module *module, const void *pointer);

#endif
