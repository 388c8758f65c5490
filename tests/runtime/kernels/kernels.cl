#ifdef CTO_EMBED_KERNELS
CTO_EMBED_KERNELS(1)
#else
/* Written as docs/contributing/kernel-files.md describes, for the tests beside it. */
#include "device/fault.h"

struct cto_variables {
    char flag;
    int taps[4];
    int counter;
};

typedef struct {
    short low;
    long high;
} Window;

__kernel void cto_initialize_variables(__global struct cto_variables *cto_variables) {
    cto_variables->taps[1] = 7;
}

static int index_of_thread(void) {
    return get_global_id(0) + get_global_id(1) * get_global_size(0);
}

__kernel void fill(__global int *out, char bonus, Window window, uchar negate) {
    int value = index_of_thread() + bonus + window.low + (int)(window.high >> 32);
    out[index_of_thread()] = negate ? -value : value;
}

__kernel void count(__global struct cto_variables *cto_variables) {
    cto_variables->counter += cto_variables->taps[1];
}

CTO_LAUNCH_BOUNDS(64, 0)
__kernel void reverse(__global int *out, int last, __local uint4 *cto_dynamic_shared) {
    __local int *words = (__local int *)cto_dynamic_shared;
    words[last - get_local_id(0)] = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = words[last + 1 - get_local_size(0) + get_local_id(0)];
}

__kernel void require_small(int limit, __global struct cto_fault *cto_fault) {
    if (get_local_id(0) >= limit)
        cto_assert_failed(cto_fault, "threadIdx.x < limit", "kernels.cu", 3, "require_small");
}

__kernel void one_more_parameter(__global int *out, int extra) { *out = extra; }
#endif
