#ifdef CTO_EMBED_KERNELS /* The host file includes this one to embed its text. */
CTO_EMBED_KERNELS(1)
#else

// The kernels of old.cu, in OpenCL C 1.2.
#include "device/declarations.h"
#include "device/strings.h"
#include "device/warp.h"

typedef struct {
    __global int *data;
} __attribute__((may_alias)) View;
CTO_ASSERT_SIZE(View, 8, 8);

/* Stands in for a struct with pointers or bools, which no kernel may take. */
typedef struct {
    ulong words[1];
} View_bytes;

CTO_STORED_POINTERS
__kernel void vote(View_bytes view_argument) {
    View view = *(View *)&view_argument;

    *view.data = cto_ballot_sync(~0u, (uint)get_local_id(0) < 3) + 100;
}

__kernel void mirror(__global int *out) {
    out[get_local_id(0)] = cto_shfl_sync(~0u, (uint)get_local_id(0), 31, 32) + 300;
}

__kernel void greet(int n) {
    cto_print_string(n ? "hello" : "goodbye", 0, -1);
    printf("\n");
}

#endif
