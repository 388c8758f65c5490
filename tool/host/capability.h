// Writes into a host file what its unit's -arch, -gencode, -rdc and --default-stream came to, so
// that the file needs no such flag: the macros that its code tests, and the capability that the
// runtime is to report.
#ifndef CUTOVER_HOST_CAPABILITY_H
#define CUTOVER_HOST_CAPABILITY_H

#include "host/migration.h"
#include "parse/unit.h"

// It comes after the unit's kernels, and before the header that reads the macros is included.
void capability_declare(const Unit *unit, Migration *migration);

#endif
