/* The one device of the process, chosen by CUTOVER_DEVICE at first use. Programs see it as device
 * 0. Its facts never change once it is open. */
#ifndef CUTOVER_CORE_DEVICE_H
#define CUTOVER_CORE_DEVICE_H

#include "core/capabilities.h"

#include <cutover/runtime_api.h>
#include <stdbool.h>
#include <stdio.h>

/* Opens the device at the first call. If there is none, that call says what to do about it, and
 * every call fails in the same way. `device` may be NULL. */
ctoError_t cto_device_get(const struct cto_device **device);

/* As cto_device_get, for a call that names its device by number. */
ctoError_t cto_device_by_number(int number, const struct cto_device **device);

/* As ctoGetDeviceProperties, for the runtime itself, which takes no capability from it. */
ctoError_t cto_device_describe(int number, struct ctoDeviceProp *prop);

/* Prints every device of the machine, and marks the one that a program would get. */
void cto_device_list(FILE *output);

/* The calling thread's context, which owns what the thread allocates. The driver API numbers the
 * ones that it creates from 1. */
enum { CTO_PRIMARY_CONTEXT = 0 };
unsigned cto_device_context(void);
void cto_device_set_context(unsigned number);

/* How often ctoDeviceReset has run, so that device variables can get their first values again. */
unsigned cto_device_reset_count(void);

#endif
