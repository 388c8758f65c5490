/* A derivative is a derived file less its digests, which only the finished kernel file can give. It
 * has a line "NAME NOTES" for each kernel with markers or a refusal, an empty line, and then the
 * text. runtime-helpers/kernel_text/derived.h describes the notes. In C the table is named
 * DERIVATIVE_TABLE.
 */
#ifndef CUTOVER_DEVICE_DERIVATIVE_H
#define CUTOVER_DEVICE_DERIVATIVE_H

#include "device/device.h"

#define DERIVATIVE_TABLE "cto_table_of_kernels"

/* ".twin.cl" or ".kernels.c". */
const char *derivative_suffix(Target target);

/* Of a result for that target. The caller frees it. */
char *derivative_write(const DeviceResult *result, Target target);

/* Makes the derivative of `derived` the second and last file of `source`. */
void derivative_attach(DeviceResult *source, const DeviceResult *derived, Target target);

#endif
