/* A driver call is the runtime's call under another name. It gives the driver's status and, as in
 * CUDA, leaves the runtime's last error alone. */
#ifndef CUTOVER_DRIVER_STATUS_H
#define CUTOVER_DRIVER_STATUS_H

#include "core/error.h"

#include <cutover/driver.h>

/* Takes an expression that gives a ctoError_t, and makes no driver call itself. */
#define CTO_AS_DRIVER(call) (cto_driver_begin_call(), cto_driver_end_call(call))

void cto_driver_begin_call(void);
CTOresult cto_driver_end_call(ctoError_t status);

#endif
