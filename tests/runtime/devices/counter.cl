#ifdef CTO_EMBED_KERNELS
CTO_EMBED_KERNELS(1)
#else
/* Written as docs/contributing/kernel-files.md describes, for the tests beside it. */
#include "device/fault.h"

struct cto_variables {
    int counter;
};

__kernel void count(int step, __global struct cto_variables *cto_variables) {
    cto_variables->counter += step;
}

__kernel void fail(__global struct cto_fault *cto_fault) {
    cto_assert_failed(cto_fault, "this is expected", "counter.cu", 3, "fail");
}
#endif
