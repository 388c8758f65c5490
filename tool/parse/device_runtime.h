// Tells dynamic parallelism from mistakes. Our declarations have no runtime API for devices, and
// clang takes no launch there, so such code shows only as parse errors.
#ifndef CUTOVER_PARSE_DEVICE_RUNTIME_H
#define CUTOVER_PARSE_DEVICE_RUNTIME_H

#include "rules/rules.h"

#include <clang-c/Index.h>

// Whether the error is that device code launches a kernel or calls the runtime API.
bool device_runtime_causes(const RuleTable *rules, CXDiagnostic error);

#endif
