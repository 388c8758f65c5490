/* Textures and surfaces in software, over ordinary memory, for all that images.h does not sample.
 * Each call gives one channel or one word; the compiler shares the address arithmetic among those
 * of one texel. */
#ifndef CUTOVER_DEVICE_TEXTURES_H
#define CUTOVER_DEVICE_TEXTURES_H

#include "device/base.h"
#include "device/float16.h"
#include "device/texture_object.h"

typedef CTO_GLOBAL const struct cto_texture *cto_texture_pointer;

#if defined(CTO_IMAGES) && CTO_IMAGES > 0
#include "device/images.h"

/* The units fill a missing fourth channel with 1. */
#define CTO_SAMPLING CTO_FUNCTION __attribute__((always_inline))
#define CTO_RETURN_IF_BOUND(convert)                                                \
    const cto_sample sample = cto_sample_image(object, dimensions, x, y, z, layer); \
    if (sample.is_bound)                                                            \
        return convert(channel < 3 || texture->channels == 4 ? sample.channels[channel] : 0u);
#else
#define CTO_SAMPLING CTO_FUNCTION
#define CTO_RETURN_IF_BOUND(convert)
#endif

CTO_FUNCTION CTO_GLOBAL uchar *cto_texture_row(cto_texture_pointer texture, int y, int z) {
    return (CTO_GLOBAL uchar *)texture->texels +
           ((ulong)z * texture->extent[1] + y) * texture->pitch;
}

CTO_FUNCTION uint cto_texture_load(CTO_GLOBAL const uchar *at, int bytes) {
    return bytes == 4   ? *(CTO_GLOBAL const uint *)at
           : bytes == 2 ? *(CTO_GLOBAL const ushort *)at
                        : *at;
}

CTO_FUNCTION int cto_texture_clamp(int index, int count) {
    return index < 0 ? 0 : index < count ? index : count - 1;
}

/* The texel that an index means along an axis, or -1 for the border. */
CTO_FUNCTION int cto_texture_place(cto_texture_pointer texture, int axis, int index) {
    const int count = texture->extent[axis], mode = texture->address_modes[axis];
    if (index >= 0 && index < count)
        return index;
    if (mode == CTO_ADDRESS_CLAMP || mode == CTO_ADDRESS_BORDER)
        return mode == CTO_ADDRESS_BORDER ? -1 : cto_texture_clamp(index, count);
    const int period = mode == CTO_ADDRESS_WRAP ? count : 2 * count;
    index = (index % period + period) % period;
    return index < count ? index : period - 1 - index;
}

/* A channel as it is stored, its sign extended. A channel that the texture lacks is 0. */
CTO_FUNCTION uint cto_texel_bits(cto_texture_pointer texture, int x, int y, int z, int channel) {
    if ((x | y | z) < 0 || channel >= texture->channels)
        return 0;
    const int bytes = texture->channel_bytes;
    const uint bits = cto_texture_load(
        cto_texture_row(texture, y, z) + ((ulong)x * texture->channels + channel) * bytes, bytes);
    const uint sign = texture->kind == CTO_TEXEL_SIGNED ? 1u << (8 * bytes - 1) : 0;
    return (bits ^ sign) - sign;
}

/* Small integers read as floats are scaled to [0, 1] or [-1, 1]. */
CTO_FUNCTION float cto_texel_float(cto_texture_pointer texture, int x, int y, int z, int channel) {
    if ((x | y | z) < 0)
        return texture->border[channel];
    const uint bits = cto_texel_bits(texture, x, y, z, channel);
    const int bytes = texture->channel_bytes;
    if (bytes == 4)
        return as_float(bits);
    if (texture->kind == CTO_TEXEL_FLOAT)
        return cto_half_to_float((ushort)bits);
    if (texture->kind == CTO_TEXEL_UNSIGNED)
        return (float)bits / (bytes == 1 ? 255.0f : 65535.0f);
    const float value = (float)(int)bits / (bytes == 1 ? 127.0f : 32767.0f);
    return value < -1.0f ? -1.0f : value;
}

/* In texels. Far past any texture, and NaN, become numbers that an int can hold. */
CTO_FUNCTION float cto_texture_coordinate(cto_texture_pointer texture, int axis, float x) {
    x = texture->has_normalized_coordinates ? x * (float)texture->extent[axis] : x;
    return x > 1e9f ? 1e9f : x < -1e9f ? -1e9f : x == x ? x : 0.0f;
}

CTO_FUNCTION int cto_texture_floor(float x) { return (int)x - ((float)(int)x > x); }

CTO_FUNCTION int cto_texture_nearest(cto_texture_pointer texture, int axis, float x) {
    return cto_texture_place(texture, axis,
                             cto_texture_floor(cto_texture_coordinate(texture, axis, x)));
}

/* A layer is unsigned, so one below zero is the last. */
CTO_FUNCTION int cto_texture_layer(cto_texture_pointer texture, int layer) {
    return layer >= 0 && layer < texture->extent[2] ? layer : texture->extent[2] - 1;
}

/* Of `dimensions` coordinates; past those, `layer` chooses the slice. */
CTO_SAMPLING uint cto_texture_bits(ulong object, int dimensions, float x, float y, float z,
                                   int layer, int channel) {
    const cto_texture_pointer texture = (cto_texture_pointer)object;
    CTO_RETURN_IF_BOUND(as_uint)
    return cto_texel_bits(texture, cto_texture_nearest(texture, 0, x),
                          dimensions > 1 ? cto_texture_nearest(texture, 1, y) : 0,
                          dimensions > 2 ? cto_texture_nearest(texture, 2, z)
                                         : cto_texture_layer(texture, layer),
                          channel);
}

/* In 256ths of a texel, from the middle of the first. An H100 cuts a normalized coordinate to 21
 * bits of fraction before it scales it. */
CTO_FUNCTION long cto_texture_position(cto_texture_pointer texture, int axis, float x) {
    const int scale = texture->has_normalized_coordinates ? texture->extent[axis] : 1;
    /* Past 8192 texels, 21 bits would not reach a 256th of one. */
    const int bits = scale > 8192 ? 25 : 21;
    const float bound = 1e9f / (float)scale;
    x = (x > bound ? bound : x < -bound ? -bound : x == x ? x : 0.0f) * (float)(1 << bits);
    const long fixed = (long)x - ((float)(long)x > x);
    return ((fixed * scale + (1 << (bits - 9))) >> (bits - 8)) - 128;
}

/* A corner's share of 256. An H100 divides the whole along z, then x, then y, and rounds each time,
 * so the shares add up. The bits of `corner` say on which axes it is the upper texel. */
CTO_FUNCTION int cto_texture_weight(int corner, int x, int y, int z) {
    const int slice = corner & 4 ? z : 256 - z;
    const int upper_column = (slice * x + 128) >> 8;
    const int column = corner & 1 ? upper_column : slice - upper_column;
    const int upper_texel = (column * y + (corner & 1 ? 128 : 127)) >> 8;
    return corner & 2 ? upper_texel : column - upper_texel;
}

CTO_SAMPLING float cto_texture_float(ulong object, int dimensions, float x, float y, float z,
                                     int layer, int channel) {
    const cto_texture_pointer texture = (cto_texture_pointer)object;
    CTO_RETURN_IF_BOUND(as_float)
    const float coordinates[3] = {x, y, z};
    const int slice = cto_texture_layer(texture, layer);
    if (!texture->is_filtered)
        return cto_texel_float(texture, cto_texture_nearest(texture, 0, x),
                               dimensions > 1 ? cto_texture_nearest(texture, 1, y) : 0,
                               dimensions > 2 ? cto_texture_nearest(texture, 2, z) : slice,
                               channel);
    int below[3] = {0, 0, slice}, above[3] = {0, 0, slice}, fractions[3] = {0, 0, 0};
    for (int axis = 0; axis < dimensions; axis++) {
        const long position = cto_texture_position(texture, axis, coordinates[axis]);
        below[axis] = cto_texture_place(texture, axis, (int)(position >> 8));
        above[axis] = cto_texture_place(texture, axis, (int)(position >> 8) + 1);
        fractions[axis] = below[axis] == above[axis] ? 0 : (int)(position & 255);
    }
    float sum = 0;
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        const int weight = cto_texture_weight(corner, fractions[0], fractions[1], fractions[2]);
        if (weight != 0)
            sum += (float)weight / 256.0f *
                   cto_texel_float(texture, corner & 1 ? above[0] : below[0],
                                   corner & 2 ? above[1] : below[1],
                                   corner & 4 ? above[2] : below[2], channel);
    }
    return sum;
}

#undef CTO_SAMPLING
#undef CTO_RETURN_IF_BOUND

/* Linear memory, by index. What lies outside it reads as 0. */
CTO_FUNCTION uint cto_texture_fetch_bits(ulong object, int index, int channel) {
    const cto_texture_pointer texture = (cto_texture_pointer)object;
    return cto_texel_bits(texture, index < texture->extent[0] ? index : -1, 0, 0, channel);
}

CTO_FUNCTION float cto_texture_fetch_float(ulong object, int index, int channel) {
    const cto_texture_pointer texture = (cto_texture_pointer)object;
    return index >= 0 && index < texture->extent[0] ? cto_texel_float(texture, index, 0, 0, channel)
                                                    : 0.0f;
}

/* The offset of a value of `size` bytes in a surface, where `x` counts bytes. One that lies outside
 * is moved in if `is_clamped`, and is -1 otherwise. */
CTO_FUNCTION long cto_surface_offset(ulong object, int x, int y, int z, int size, int is_clamped) {
    const cto_texture_pointer surface = (cto_texture_pointer)object;
    const int row_bytes = surface->extent[0] * surface->channels * surface->channel_bytes;
    const int near_x = cto_texture_clamp(x, row_bytes - size + 1);
    const int near_y = cto_texture_clamp(y, surface->extent[1]);
    const int near_z = cto_texture_clamp(z, surface->extent[2]);
    if (size > row_bytes || (!is_clamped && (near_x != x || near_y != y || near_z != z)))
        return -1;
    return cto_texture_row(surface, near_y, near_z) - cto_texture_row(surface, 0, 0) + near_x;
}

CTO_FUNCTION uint cto_surface_load(ulong object, long offset, int bytes) {
    return cto_texture_load(cto_texture_row((cto_texture_pointer)object, 0, 0) + offset, bytes);
}

CTO_FUNCTION void cto_surface_store(ulong object, long offset, int bytes, uint value) {
    CTO_GLOBAL uchar *at = cto_texture_row((cto_texture_pointer)object, 0, 0) + offset;
    if (bytes == 4)
        *(CTO_GLOBAL uint *)at = value;
    else if (bytes == 2)
        *(CTO_GLOBAL ushort *)at = (ushort)value;
    else
        *at = (uchar)value;
}

#endif
