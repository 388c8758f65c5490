/* The kernels in OpenCL C. */
#include "libraries/rand/stubs.h"
