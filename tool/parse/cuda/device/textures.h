// Texture and surface objects. A texel is put together from one call of the device library for each
// channel, and a surface's value from one for each word.
#pragma once

#include <device/math.h>
#include <device/threads.h>

CTO_DEVICE float cto_texture_float(unsigned long long texture, int dimensions, float x, float y,
                                   float z, int layer, int channel);
CTO_DEVICE unsigned cto_texture_bits(unsigned long long texture, int dimensions, float x, float y,
                                     float z, int layer, int channel);
CTO_DEVICE float cto_texture_fetch_float(unsigned long long texture, int index, int channel);
CTO_DEVICE unsigned cto_texture_fetch_bits(unsigned long long texture, int index, int channel);
CTO_DEVICE long cto_surface_offset(unsigned long long surface, int x, int y, int z, int size,
                                   int is_clamped);
CTO_DEVICE unsigned cto_surface_load(unsigned long long surface, long offset, int bytes);
CTO_DEVICE void cto_surface_store(unsigned long long surface, long offset, int bytes,
                                  unsigned value);

namespace cto {
CTO_DEVICE inline void sample_channel(float *channel, unsigned long long texture, int dimensions,
                                      float x, float y, float z, int layer, int i) {
    *channel = cto_texture_float(texture, dimensions, x, y, z, layer, i);
}
template <class T>
CTO_DEVICE void sample_channel(T *channel, unsigned long long texture, int dimensions, float x,
                               float y, float z, int layer, int i) {
    *channel = T(cto_texture_bits(texture, dimensions, x, y, z, layer, i));
}

CTO_DEVICE inline void fetch_channel(float *channel, unsigned long long texture, int index, int i) {
    *channel = cto_texture_fetch_float(texture, index, i);
}
template <class T>
CTO_DEVICE void fetch_channel(T *channel, unsigned long long texture, int index, int i) {
    *channel = T(cto_texture_fetch_bits(texture, index, i));
}

template <class T>
CTO_DEVICE T sample(unsigned long long texture, int dimensions, float x, float y, float z,
                    int layer) {
    T texel;
    for (int i = 0; i < int(sizeof(T) / sizeof(channel<T>)); i++)
        sample_channel((channel<T> *)&texel + i, texture, dimensions, x, y, z, layer, i);
    return texel;
}

// The face that the direction points at, and the place on it from 0 to 1.
template <class T>
CTO_DEVICE T sample_cube(unsigned long long texture, float x, float y, float z, int layer) {
    const float size_x = fabsf(x), size_y = fabsf(y), size_z = fabsf(z);
    float size = size_x, s = x < 0 ? z : -z, t = -y;
    int face = x < 0;
    if (size_z >= size_x && size_z >= size_y)
        size = size_z, s = z < 0 ? -x : x, face = 4 + (z < 0);
    else if (size_y >= size_x)
        size = size_y, s = x, t = y < 0 ? -z : z, face = 2 + (y < 0);
    return sample<T>(texture, 2, (s / size + 1) / 2, (t / size + 1) / 2, 0, 6 * layer + face);
}

template <class T>
CTO_DEVICE long surface_offset(unsigned long long surface, int x, int y, int z, int mode) {
    const long offset =
        cto_surface_offset(surface, x, y, z, sizeof(T), mode == cudaBoundaryModeClamp);
    if (offset < 0 && mode == cudaBoundaryModeTrap)
        __trap();
    return offset;
}
} // namespace cto

template <class T> CTO_DEVICE T tex1Dfetch(cudaTextureObject_t texture, int index) {
    T texel;
    for (int i = 0; i < int(sizeof(T) / sizeof(cto::channel<T>)); i++)
        cto::fetch_channel((cto::channel<T> *)&texel + i, texture, index, i);
    return texel;
}

template <class T> CTO_DEVICE T tex1D(cudaTextureObject_t texture, float x) {
    return cto::sample<T>(texture, 1, x, 0, 0, 0);
}
template <class T> CTO_DEVICE T tex2D(cudaTextureObject_t texture, float x, float y) {
    return cto::sample<T>(texture, 2, x, y, 0, 0);
}
template <class T> CTO_DEVICE T tex3D(cudaTextureObject_t texture, float x, float y, float z) {
    return cto::sample<T>(texture, 3, x, y, z, 0);
}
template <class T> CTO_DEVICE T tex1DLayered(cudaTextureObject_t texture, float x, int layer) {
    return cto::sample<T>(texture, 1, x, 0, 0, layer);
}
template <class T>
CTO_DEVICE T tex2DLayered(cudaTextureObject_t texture, float x, float y, int layer) {
    return cto::sample<T>(texture, 2, x, y, 0, layer);
}
template <class T> CTO_DEVICE T texCubemap(cudaTextureObject_t texture, float x, float y, float z) {
    return cto::sample_cube<T>(texture, x, y, z, 0);
}
template <class T>
CTO_DEVICE T texCubemapLayered(cudaTextureObject_t texture, float x, float y, float z, int layer) {
    return cto::sample_cube<T>(texture, x, y, z, layer);
}

template <class T>
CTO_DEVICE T surf3Dread(cudaSurfaceObject_t surface, int x, int y, int z,
                        cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
    constexpr int word_size = sizeof(T) < 4 ? sizeof(T) : 4, count = sizeof(T) / word_size;
    const long offset = cto::surface_offset<T>(surface, x, y, z, mode);
    unsigned words[count];
    for (int i = 0; i < count; i++)
        words[i] = offset < 0 ? 0 : cto_surface_load(surface, offset + i * word_size, word_size);
    T value;
    memcpy(&value, words, sizeof(T));
    return value;
}

template <class T>
CTO_DEVICE void surf3Dwrite(T value, cudaSurfaceObject_t surface, int x, int y, int z,
                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
    constexpr int word_size = sizeof(T) < 4 ? sizeof(T) : 4, count = sizeof(T) / word_size;
    const long offset = cto::surface_offset<T>(surface, x, y, z, mode);
    unsigned words[count] = {};
    memcpy(words, &value, sizeof(T));
    for (int i = 0; offset >= 0 && i < count; i++)
        cto_surface_store(surface, offset + i * word_size, word_size, words[i]);
}

#define CTO_SURFACE(name, coordinates, ...)                                            \
    template <class T>                                                                 \
    CTO_DEVICE T name##read(cudaSurfaceObject_t surface, __VA_ARGS__,                  \
                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {     \
        return surf3Dread<T>(surface, CTO_UNWRAP coordinates, mode);                   \
    }                                                                                  \
    template <class T>                                                                 \
    CTO_DEVICE void name##read(T *value, cudaSurfaceObject_t surface, __VA_ARGS__,     \
                               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {  \
        *value = surf3Dread<T>(surface, CTO_UNWRAP coordinates, mode);                 \
    }                                                                                  \
    template <class T>                                                                 \
    CTO_DEVICE void name##write(T value, cudaSurfaceObject_t surface, __VA_ARGS__,     \
                                cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
        surf3Dwrite(value, surface, CTO_UNWRAP coordinates, mode);                     \
    }
#define CTO_UNWRAP(...) __VA_ARGS__
CTO_SURFACE(surf1D, (x, 0, 0), int x)
CTO_SURFACE(surf2D, (x, y, 0), int x, int y)
CTO_SURFACE(surf1DLayered, (x, 0, layer), int x, int layer)
CTO_SURFACE(surf2DLayered, (x, y, layer), int x, int y, int layer)
#undef CTO_UNWRAP
#undef CTO_SURFACE
