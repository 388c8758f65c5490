#ifdef CTO_EMBED_KERNELS /* The host file includes this one to embed its text. */
CTO_EMBED_KERNELS(1)
#else

// The kernels of managed.cu, in OpenCL C 1.2.

/* The __device__ and __constant__ variables. */
struct cto_variables {
    int count;
    __global int *cursor;
    int table[2][3];
    short steps[6];
    int bias;
} __attribute__((aligned(16)));

static __constant short initial_steps[6] = {1, 2, 3, 4, 5, 6};

/* Runs once, on variables that are all zero. */
__kernel void cto_initialize_variables(__global struct cto_variables *cto_variables) {
    cto_variables->count = 5;
    cto_variables->table[0][0] = 1;
    cto_variables->table[0][1] = 2;
    cto_variables->table[0][2] = 3;
    cto_variables->table[1][0] = 4;
    cto_variables->table[1][1] = 5;
    cto_variables->table[1][2] = 6;
    for (int i = 0; i < 6; i++)
        cto_variables->steps[i] = initial_steps[i];
    cto_variables->bias = 100;
}

CTO_STORED_POINTERS
__kernel void add(__global struct cto_variables *cto_variables) {
    atomic_add(&cto_variables->count,
               (int)(cto_variables->table[1][get_local_id(0)] + cto_variables->steps[5] +
                     cto_variables->bias + 24UL));
    cto_variables->cursor = &cto_variables->table[0][1];
}

#endif
