// Reports what a migrated build cannot repeat of the original.
#ifndef CUTOVER_OUTPUT_BUILD_DIFFERENCE_H
#define CUTOVER_OUTPUT_BUILD_DIFFERENCE_H

#include "base/diagnostics.h"

void build_difference_report(Diagnostics *diagnostics, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
