/* NVML's calls work between an initialisation and its shutdown, and name the one device. */
#ifndef CUTOVER_MANAGEMENT_SESSION_H
#define CUTOVER_MANAGEMENT_SESSION_H

#include <cutover/management.h>

/* Returns from the enclosing function if `call` gives an error. */
#define CTO_MANAGEMENT_TRY(call)               \
    do {                                       \
        ctomlReturn_t cto_try_status = (call); \
        if (cto_try_status != CTOML_SUCCESS)   \
            return cto_try_status;             \
    } while (0)

ctomlDevice_t cto_management_device(void);

/* For a query of `device` that writes to `result`. After a success the device is open. */
ctomlReturn_t cto_management_check(ctomlDevice_t device, const void *result);

#endif
