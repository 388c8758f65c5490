/* NVML's calls work between an initialisation and its shutdown, and name the devices that
 * the program sees, by the same numbers. */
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

ctomlDevice_t cto_management_device(int number);
int cto_management_number(ctomlDevice_t device);

/* For a query of `device` that writes to `result`. */
ctomlReturn_t cto_management_check(ctomlDevice_t device, const void *result);

#endif
