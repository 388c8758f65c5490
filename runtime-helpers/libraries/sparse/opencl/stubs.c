/* The kernels in OpenCL C. */
#include "libraries/sparse/stubs.h"
