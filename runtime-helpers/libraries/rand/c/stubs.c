/* The kernels in C. */
#define CTO_TARGET_C
#include "libraries/rand/stubs.h"
