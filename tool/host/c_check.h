// Checks the output of `--host-language c`: that it is C11, and that as C it means what it meant as
// C++. Whatever fails either test is reported at its place in the source, and fails the build.
#ifndef CUTOVER_HOST_C_CHECK_H
#define CUTOVER_HOST_C_CHECK_H

#include "host/migration.h"
#include "parse/unit.h"

// `migration` must be complete.
void c_check_unit(const Unit *unit, Migration *migration);

#endif
