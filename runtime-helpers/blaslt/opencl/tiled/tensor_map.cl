// Writes the tensor maps through which the copy engine reads A and B. A map's layout is not
// documented, so each is built field by field in zeroed shared memory, and then published.
#include "blaslt/opencl/tiled/hopper.h"
#include "blaslt/opencl/tiled/tensor_map_fields.h"

#define REPLACE(field, type, operands) \
    SM_90A "tensormap.replace.tile." field ".shared::cta.b1024." type " [%0], " operands ";\n"

#define SET_CONSTANT(map, field, value) \
    __asm__ volatile(REPLACE(field, "b32", value)::"r"(map) : "memory")
#define SET_SIZE(map, field, dimension, value) \
    __asm__ volatile(REPLACE(field, "b32", #dimension ", %1")::"r"(map), "r"(value) : "memory")
#define SET_STRIDE(map, dimension, value)                                                     \
    __asm__ volatile(REPLACE("global_stride", "b64", #dimension ", %1")::"r"(map), "l"(value) \
                     : "memory")

// The codes of PTX's tensormap.replace. Copies of the type tf32 round as they go.
#define THREE_DIMENSIONS "2"
#define SWIZZLE_128_BYTES "3"
#define TYPE_U8 "0"
#define TYPE_U16 "1"
#define TYPE_TF32 "11"

INLINE void set_address(uint map, ulong address) {
    __asm__ volatile(REPLACE("global_address", "b64", "%1")::"r"(map), "l"(address) : "memory");
}

INLINE void set_fields(uint map, const cto_tensor_map_fields *fields) {
    set_address(map, fields->address);
    SET_CONSTANT(map, "rank", THREE_DIMENSIONS);
    SET_SIZE(map, "box_dim", 0, fields->box[0]);
    SET_SIZE(map, "box_dim", 1, fields->box[1]);
    SET_SIZE(map, "box_dim", 2, 1);
    SET_SIZE(map, "global_dim", 0, fields->extents[0]);
    SET_SIZE(map, "global_dim", 1, fields->extents[1]);
    SET_SIZE(map, "global_dim", 2, fields->extents[2]);
    SET_STRIDE(map, 0, fields->strides[0]);
    SET_STRIDE(map, 1, fields->strides[1]);
    SET_SIZE(map, "element_stride", 0, 1);
    SET_SIZE(map, "element_stride", 1, 1);
    SET_SIZE(map, "element_stride", 2, 1);
    if (fields->element_size == 4)
        SET_CONSTANT(map, "elemtype", TYPE_TF32);
    else if (fields->element_size == 2)
        SET_CONSTANT(map, "elemtype", TYPE_U16);
    else
        SET_CONSTANT(map, "elemtype", TYPE_U8);
    SET_CONSTANT(map, "interleave_layout", "0");
    SET_CONSTANT(map, "swizzle_mode", SWIZZLE_128_BYTES);
    SET_CONSTANT(map, "fill_mode", "0");
}

INLINE void publish_map(ulong target, uint map) {
    __asm__ volatile(SM_90A "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic"
                            ".release.gpu.sync.aligned [%0], [%1], 128;\n" ::"l"(target),
                     "r"(map)
                     : "memory");
}

INLINE void fence_for_host(void) { __asm__ volatile("fence.acq_rel.sys;" ::: "memory"); }

INLINE void write_map(ulong target, uint map, const cto_tensor_map_fields *fields) {
    store_shared_word(map + lane_index() * 4, 0);
    warp_barrier();
    if (lane_index() == 0)
        set_fields(map, fields);
    warp_barrier();
    publish_map(target, map);
}

// `written` is 0, or a word of host memory that is set once both maps are there.
kernel __attribute__((reqd_work_group_size(WARP_SIZE, 1, 1))) void
write_tensor_maps(ulong maps, cto_tensor_map_fields a, cto_tensor_map_fields b, ulong written) {
    local uchar memory[2 * TENSOR_MAP_BYTES] __attribute__((aligned(TENSOR_MAP_BYTES)));
    write_map(maps, shared_address(memory), &a);
    write_map(maps + TENSOR_MAP_BYTES, shared_address(memory) + TENSOR_MAP_BYTES, &b);
    if (written) {
        fence_for_host();
        warp_barrier();
        if (lane_index() == 0)
            CTO_AT(volatile uint, written) = 1;
    }
}
