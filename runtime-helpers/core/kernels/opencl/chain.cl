/* Stands before the kernels of a chain: see chain.h. The z of the grid counts the links, and
 * kernels see a grid that is one block deep.
 *
 * Each link counts its finished blocks, and the blocks of the next wait for that. NVIDIA's GPUs
 * start blocks in the order of their index, so none waits for one that it keeps from starting. */

/* `counts` has a word for each link, `pitch` words apart, and they start as zeros. */
static inline uint cto_begin_link(volatile __global uint *counts, uint pitch) {
    uint link;
    __asm__ volatile("mov.u32 %0, %%ctaid.z;" : "=r"(link));
    if (link > 0 && (get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0) {
        while (counts[(link - 1) * pitch] != get_num_groups(0) * get_num_groups(1))
            continue;
        __asm__ volatile("fence.acq_rel.gpu;" ::: "memory");
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    return link;
}

static inline void cto_end_link(volatile __global uint *counts, uint pitch, uint link) {
    barrier(CLK_GLOBAL_MEM_FENCE);
    if ((get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0) {
        __asm__ volatile("fence.acq_rel.gpu;" ::: "memory");
        atomic_inc(&counts[link * pitch]);
    }
}

static inline size_t cto_link_group(uint axis) { return axis == 2 ? 0 : get_group_id(axis); }
static inline size_t cto_link_groups(uint axis) { return axis == 2 ? 1 : get_num_groups(axis); }

#define get_group_id(axis) cto_link_group(axis)
#define get_num_groups(axis) cto_link_groups(axis)
#define get_global_size(axis) (get_num_groups(axis) * get_local_size(axis))
#define get_global_id(axis) (get_group_id(axis) * get_local_size(axis) + get_local_id(axis))
