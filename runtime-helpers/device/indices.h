/* CUDA's names for a thread's place in its launch. A block is a work-group.
 *
 * `threadIdx.x` compiles to `(uint)get_local_id(0)`. Its 32 bits matter: they wrap as CUDA's do,
 * and NVIDIA's compiler makes slower code of size_t. The block form declares these names itself. */
#ifndef CUTOVER_DEVICE_INDICES_H
#define CUTOVER_DEVICE_INDICES_H

#if defined(__OPENCL_C_VERSION__) && !defined(threadIdx)
#define CTO_AXES(get) ((uint4)((uint)get(0), (uint)get(1), (uint)get(2), 0u))
#define threadIdx CTO_AXES(get_local_id)
#define blockIdx CTO_AXES(get_group_id)
#define blockDim CTO_AXES(get_local_size)
#define gridDim CTO_AXES(get_num_groups)
#endif

#endif
