/* The devices of the process, found at first use and numbered from 0. Each is opened when it is
 * first given work, so a process takes nothing of a device that it only asks about. */
#ifndef CUTOVER_CORE_DEVICE_H
#define CUTOVER_CORE_DEVICE_H

#include "core/capabilities.h"
#include "core/context.h"

#include <cutover/runtime_api.h>
#include <stdio.h>

/* Gives the current device, which it opens at the first call. If there is none, that call says what
 * to do about it, and every call fails in the same way. `device` may be NULL. */
ctoError_t cto_device_get(const struct cto_device **device);

/* The same for a call that names its device by number. It opens nothing. */
ctoError_t cto_device_by_number(int number, const struct cto_device **device);

/* 0 if there is none. */
int cto_device_count(void);

/* As ctoGetDeviceProperties, for the runtime itself, which takes no capability from it. */
ctoError_t cto_device_describe(int number, struct ctoDeviceProp *prop);

/* As NVML and CUDA_VISIBLE_DEVICES spell it. */
enum { CTO_UUID_TEXT_SIZE = 41 };
void cto_device_spell_uuid(const struct cto_device *device, char text[CTO_UUID_TEXT_SIZE]);

/* Prints every device of the machine, and marks those that a program would get. */
void cto_device_list(FILE *output);

/* How often the current device was reset, so that its variables can get their first values again.
 */
unsigned cto_device_reset_count(void);

#endif
