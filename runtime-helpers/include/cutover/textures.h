/* Arrays, texture objects and surface objects. They live in ordinary device memory, and kernels
 * sample them in software or on NVIDIA's texture units; docs/runtime.md has the limits. */
#ifndef CUTOVER_TEXTURES_H
#define CUTOVER_TEXTURES_H

#include <cutover/qualifiers.h>
#include <cutover/runtime_api.h>
#include <cutover/vector_types.h>

#define ctoArrayDefault 0x00
#define ctoArrayLayered 0x01
#define ctoArraySurfaceLoadStore 0x02
#define ctoArrayCubemap 0x04
#define ctoArrayTextureGather 0x08

enum ctoChannelFormatKind {
    ctoChannelFormatKindSigned = 0,
    ctoChannelFormatKindUnsigned = 1,
    ctoChannelFormatKindFloat = 2,
    ctoChannelFormatKindNone = 3
};

enum ctoResourceType {
    ctoResourceTypeArray = 0,
    ctoResourceTypeLinear = 2,
    ctoResourceTypePitch2D = 3
};

enum ctoTextureAddressMode {
    ctoAddressModeWrap = 0,
    ctoAddressModeClamp = 1,
    ctoAddressModeMirror = 2,
    ctoAddressModeBorder = 3
};

enum ctoTextureFilterMode { ctoFilterModePoint = 0, ctoFilterModeLinear = 1 };
enum ctoTextureReadMode { ctoReadModeElementType = 0, ctoReadModeNormalizedFloat = 1 };
enum ctoSurfaceBoundaryMode {
    ctoBoundaryModeZero = 0,
    ctoBoundaryModeClamp = 1,
    ctoBoundaryModeTrap = 2
};

/* The bits of each channel. */
struct ctoChannelFormatDesc {
    int x, y, z, w;
    enum ctoChannelFormatKind f;
};

struct ctoResourceDesc {
    enum ctoResourceType resType;
    union {
        struct {
            ctoArray_t array;
        } array;
        struct {
            void *devPtr;
            struct ctoChannelFormatDesc desc;
            size_t sizeInBytes;
        } linear;
        struct {
            void *devPtr;
            struct ctoChannelFormatDesc desc;
            size_t width, height, pitchInBytes;
        } pitch2D;
    } res;
    unsigned int flags;
};

struct ctoTextureDesc {
    enum ctoTextureAddressMode addressMode[3];
    enum ctoTextureFilterMode filterMode;
    enum ctoTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned int maxAnisotropy;
    enum ctoTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    int disableTrilinearOptimization, seamlessCubemap;
};

struct ctoResourceViewDesc;
typedef unsigned long long ctoTextureObject_t;
typedef unsigned long long ctoSurfaceObject_t;

#ifdef __cplusplus
extern "C" {
#endif

struct ctoChannelFormatDesc ctoCreateChannelDesc(int x, int y, int z, int w,
                                                 enum ctoChannelFormatKind f);

ctoError_t ctoMallocArray(ctoArray_t *array, const struct ctoChannelFormatDesc *desc, size_t width,
                          size_t height CTO_DEFAULT(0), unsigned int flags CTO_DEFAULT(0));
ctoError_t ctoMalloc3DArray(ctoArray_t *array, const struct ctoChannelFormatDesc *desc,
                            struct ctoExtent extent, unsigned int flags CTO_DEFAULT(0));
ctoError_t ctoFreeArray(ctoArray_t array);
ctoError_t ctoArrayGetInfo(struct ctoChannelFormatDesc *desc, struct ctoExtent *extent,
                           unsigned int *flags, ctoArray_t array);
ctoError_t ctoGetChannelDesc(struct ctoChannelFormatDesc *desc, ctoArray_const_t array);

/* Offsets along a row, widths and counts are in bytes. */
ctoError_t ctoMemcpyToArray(ctoArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                            size_t count, enum ctoMemcpyKind kind);
ctoError_t ctoMemcpyToArrayAsync(ctoArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                                 size_t count, enum ctoMemcpyKind kind,
                                 ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoMemcpyFromArray(void *dst, ctoArray_const_t src, size_t wOffset, size_t hOffset,
                              size_t count, enum ctoMemcpyKind kind);
ctoError_t ctoMemcpy2DToArray(ctoArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                              size_t spitch, size_t width, size_t height, enum ctoMemcpyKind kind);
ctoError_t ctoMemcpy2DToArrayAsync(ctoArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                                   size_t spitch, size_t width, size_t height,
                                   enum ctoMemcpyKind kind, ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoMemcpy2DFromArray(void *dst, size_t dpitch, ctoArray_const_t src, size_t wOffset,
                                size_t hOffset, size_t width, size_t height,
                                enum ctoMemcpyKind kind);
ctoError_t ctoMemcpy2DFromArrayAsync(void *dst, size_t dpitch, ctoArray_const_t src, size_t wOffset,
                                     size_t hOffset, size_t width, size_t height,
                                     enum ctoMemcpyKind kind, ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoMemcpy2DArrayToArray(ctoArray_t dst, size_t wOffsetDst, size_t hOffsetDst,
                                   ctoArray_const_t src, size_t wOffsetSrc, size_t hOffsetSrc,
                                   size_t width, size_t height,
                                   enum ctoMemcpyKind kind CTO_DEFAULT(ctoMemcpyDeviceToDevice));

ctoError_t ctoCreateTextureObject(ctoTextureObject_t *object,
                                  const struct ctoResourceDesc *resource,
                                  const struct ctoTextureDesc *sampling,
                                  const struct ctoResourceViewDesc *view);
ctoError_t ctoDestroyTextureObject(ctoTextureObject_t object);
ctoError_t ctoCreateSurfaceObject(ctoSurfaceObject_t *object,
                                  const struct ctoResourceDesc *resource);
ctoError_t ctoDestroySurfaceObject(ctoSurfaceObject_t object);

#ifdef __cplusplus
}

namespace cto {
/* The type of each channel of a texel: a vector's element, or a number itself. */
template <class T> CTO_HOST_DEVICE auto channel_of(const T *texel, int) -> decltype(texel->x);
template <class T> CTO_HOST_DEVICE T channel_of(const T *texel, long);
template <class T> using channel = decltype(channel_of(static_cast<const T *>(nullptr), 0));
} // namespace cto

template <class T> inline ctoChannelFormatDesc ctoCreateChannelDesc() {
    typedef cto::channel<T> Channel;
    const int bits = 8 * sizeof(Channel), count = 8 * sizeof(T) / bits;
    const ctoChannelFormatKind kind = Channel(0.5) != Channel(0) ? ctoChannelFormatKindFloat
                                      : Channel(-1) < Channel(1) ? ctoChannelFormatKindSigned
                                                                 : ctoChannelFormatKindUnsigned;
    return ctoCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                count > 3 ? bits : 0, kind);
}

inline ctoChannelFormatDesc ctoCreateChannelDescHalf() {
    return ctoCreateChannelDesc(16, 0, 0, 0, ctoChannelFormatKindFloat);
}
inline ctoChannelFormatDesc ctoCreateChannelDescHalf2() {
    return ctoCreateChannelDesc(16, 16, 0, 0, ctoChannelFormatKindFloat);
}
inline ctoChannelFormatDesc ctoCreateChannelDescHalf4() {
    return ctoCreateChannelDesc(16, 16, 16, 16, ctoChannelFormatKindFloat);
}
#endif

#endif
