/* The driver API's optional features, none of which a device has here. */
#ifndef CUTOVER_DRIVER_ABSENT_H
#define CUTOVER_DRIVER_ABSENT_H

#include <cutover/driver.h>
#include <stdbool.h>

bool cto_driver_feature_is_absent(CTOdevice_attribute attribute);

#endif
