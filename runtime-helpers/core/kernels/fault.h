/* The record in which kernels report a failed assert or a trap. Each device has one. */
#ifndef CUTOVER_CORE_KERNELS_FAULT_H
#define CUTOVER_CORE_KERNELS_FAULT_H

#include "device/fault.h"

#include <cutover/runtime_api.h>

/* Gives the record's address on the device. Needs the registry's lock. */
ctoError_t cto_fault_prepare(struct cto_fault **record);

/* Is due after each launch that was given the record. */
ctoError_t cto_fault_collect(ctoStream_t stream);

#endif
