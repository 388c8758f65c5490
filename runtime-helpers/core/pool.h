/* What graphs share with the program's memory pools. */
#ifndef CUTOVER_CORE_POOL_H
#define CUTOVER_CORE_POOL_H

#include <cutover/runtime_api.h>

/* Accepts only plain memory of the device, which no other process shares. */
ctoError_t cto_pool_check_properties(const struct ctoMemPoolProps *properties);

#endif
