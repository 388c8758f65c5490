/* What a kernel must be told of its launch when it is built. The runtime includes this file before
 * every migrated one, and defines these macros where they apply:
 *
 *   CTO_GROUP_LIMIT   the most work-items in a work-group, where the driver would assume fewer
 *   CTO_SUB_GROUP     the size of the sub-groups that serve as warps
 *   CTO_BLOCK_SHAPE   the block's x, y and z, where it is launched with one dimension
 *
 * OpenCL does not say which work-items of a work-group with rows share a sub-group, and drivers
 * differ. With one dimension they are those of a warp.
 */
#ifndef CUTOVER_DEVICE_LAUNCH_H
#define CUTOVER_DEVICE_LAUNCH_H

#include "device/base.h"

#if defined(CTO_AMD) && defined(CTO_GROUP_LIMIT)
#define CTO_KERNEL_ATTRIBUTE amdgpu_flat_work_group_size(1, CTO_GROUP_LIMIT)
#elif defined(CTO_SUB_GROUP) && !defined(CTO_AMD)
#define CTO_KERNEL_ATTRIBUTE intel_reqd_sub_group_size(CTO_SUB_GROUP)
#elif defined(CTO_GROUP_LIMIT)
#define CTO_KERNEL_ATTRIBUTE intel_reqd_sub_group_size(32)
#endif

#ifdef CTO_KERNEL_ATTRIBUTE
#define __kernel __kernel __attribute__((CTO_KERNEL_ATTRIBUTE))
#define kernel __kernel
#endif

/* In a work-group with one dimension, whatever the block's shape. */
CTO_FUNCTION uint cto_work_item(void) { return get_local_id(0); }

#ifdef CTO_BLOCK_SHAPE

CTO_FUNCTION uint cto_block_extent(uint axis) {
    const uint3 shape = (uint3)(CTO_BLOCK_SHAPE);
    return axis == 0 ? shape.x : axis == 1 ? shape.y : axis == 2 ? shape.z : 1;
}

CTO_FUNCTION uint cto_thread_index(uint axis) {
    const uint before = (axis > 0 ? cto_block_extent(0) : 1) * (axis > 1 ? cto_block_extent(1) : 1);
    return cto_work_item() / before % cto_block_extent(axis);
}

#define get_local_size(axis) ((size_t)cto_block_extent(axis))
#define get_local_id(axis) ((size_t)cto_thread_index(axis))
#define get_global_size(axis) (get_num_groups(axis) * get_local_size(axis))
#define get_global_id(axis) (get_group_id(axis) * get_local_size(axis) + get_local_id(axis))

#endif
#endif
