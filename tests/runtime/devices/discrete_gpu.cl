#ifdef CTO_EMBED_KERNELS
CTO_EMBED_KERNELS(1)
#else
/* Written as docs/contributing/kernel-files.md describes, for the test beside it. */
typedef struct {
    int values[700];
} Table;

__kernel void put(__global int *out, int value) { *out = value; }

__kernel void put_at(__global int *restrict out, int index) { out[index] = index; }

__kernel void add(__global int *out, int value) { atomic_add(out, value); }

/* Nothing is derived from this file, so the runtime looks for the marker before the kernel. */
#define CTO_STORED_POINTERS
CTO_STORED_POINTERS
__kernel void follow(__global const ulong *address) { *(__global int *)*address = 5; }

__kernel void look_up(const Table first, __global int *out, Table second, int index) {
    second.values[index] += get_local_id(0);
    out[get_local_id(0)] = first.values[index] + second.values[index];
}
#endif
