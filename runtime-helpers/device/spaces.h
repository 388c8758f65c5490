/* Which memory a pointer points to, as CUDA's __isGlobal, __isShared and __isLocal ask. */
#ifndef CUTOVER_DEVICE_SPACES_H
#define CUTOVER_DEVICE_SPACES_H

#include "device/base.h"

enum { CTO_SPACE_GLOBAL, CTO_SPACE_SHARED, CTO_SPACE_PRIVATE, CTO_SPACE_CONSTANT };

CTO_OVERLOAD int cto_space_of(const __global void *address) { return CTO_SPACE_GLOBAL; }
CTO_OVERLOAD int cto_space_of(const __local void *address) { return CTO_SPACE_SHARED; }
CTO_OVERLOAD int cto_space_of(const __private void *address) { return CTO_SPACE_PRIVATE; }
CTO_OVERLOAD int cto_space_of(const __constant void *address) { return CTO_SPACE_CONSTANT; }

#endif
