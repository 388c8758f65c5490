#ifdef CTO_EMBED_KERNELS
CTO_EMBED_KERNELS(1)
#else
/* Only some of these kernels build, and those must run all the same. */
#define SEVEN seven()

static int seven(void) { return 7; }

static int broken_helper(void) {
#pragma unroll
    for (int i = 0; i < 2; i++)
        this_is_not_declared();
}

__kernel void broken(__global int *out) { *out = broken_helper(); }

/* Neither this mention of broken_helper() { nor the string counts. */
__kernel void sound(__global int *out) { *out = SEVEN + sizeof "broken_helper() {"; }
#endif
