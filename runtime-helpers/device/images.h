/* Sampling by NVIDIA's texture units. The runtime defines CTO_IMAGES in a build that takes so many
 * textures, and core/kernels/opencl/extras.c adds their parameters to its PTX. Until then the lines
 * that need those are comments.
 *
 * Nothing here branches or has a side effect, so the channels of a texel share one instruction. */
#ifndef CUTOVER_DEVICE_IMAGES_H
#define CUTOVER_DEVICE_IMAGES_H

#include "device/base.h"

typedef struct {
    bool is_bound;
    uint channels[4];
} cto_sample;

#define CTO_EXTRA "//cto_extra "
#define CTO_LOAD_EXTRA(value, name) \
    __asm__(CTO_EXTRA "ld.param.u64 %0, [" name "];\n" : "=l"(value))

/* The first stands in where none matches. */
#define CTO_MATCH_TEXTURE(number)                            \
    if (number < CTO_IMAGES) {                               \
        ulong own_key, own_image, own_sampler;               \
        CTO_LOAD_EXTRA(own_key, "cto_texture_" #number);     \
        CTO_LOAD_EXTRA(own_image, "cto_image_" #number);     \
        CTO_LOAD_EXTRA(own_sampler, "cto_sampler_" #number); \
        const bool is_taken = number == 0 || own_key == key; \
        image = is_taken ? own_image : image;                \
        sampler = is_taken ? own_sampler : sampler;          \
        is_bound |= own_key == key;                          \
    }

#define CTO_TEX(geometry, coordinates)                                                      \
    CTO_EXTRA "{ .reg .pred p; setp.ne.u32 p, %4, 0; @p tex." geometry                      \
              ".v4.u32.f32 {%0, %1, %2, %3}, [%5, %6, " coordinates "]; }\n" : "=r"(red),   \
                                                                               "=r"(green), \
                                                                               "=r"(blue),  \
                                                                               "=r"(alpha)  \
        : "r"(is_bound), "l"(image), "l"(sampler), "f"(x), "f"(y), "f"(z), "r"(layer)

/* Every image but a volume has two dimensions and layers. */
CTO_FUNCTION __attribute__((always_inline)) cto_sample cto_sample_image(ulong object,
                                                                        int dimensions, float x,
                                                                        float y, float z,
                                                                        int layer) {
    const ulong key = object + (dimensions == 3);
    ulong image = 0, sampler = 0;
    uint is_bound = 0, red, green, blue, alpha;
    CTO_MATCH_TEXTURE(0)
    CTO_MATCH_TEXTURE(1)
    CTO_MATCH_TEXTURE(2)
    CTO_MATCH_TEXTURE(3)
    CTO_MATCH_TEXTURE(4)
    CTO_MATCH_TEXTURE(5)
    CTO_MATCH_TEXTURE(6)
    CTO_MATCH_TEXTURE(7)
    y = dimensions == 1 ? 0.5f : y;
    if (dimensions == 3)
        __asm__(CTO_TEX("3d", "{%7, %8, %9, %9}"));
    else
        __asm__(CTO_TEX("a2d", "{%10, %7, %8, %8}"));
    return (cto_sample){is_bound, {red, green, blue, alpha}};
}

#undef CTO_EXTRA
#undef CTO_LOAD_EXTRA
#undef CTO_MATCH_TEXTURE
#undef CTO_TEX

#endif
