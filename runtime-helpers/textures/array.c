/* Arrays and the copies that name them. Each copy is checked against the array, and then made as a
 * copy between pointers. */
#include "textures/array.h"

#include "core/error.h"
#include "textures/hardware.h"

#include <stdbool.h>
#include <stdlib.h>

enum { CUBE_FACES = 6, LONGEST_SIDE = 1 << 17 };

struct ctoChannelFormatDesc ctoCreateChannelDesc(int x, int y, int z, int w,
                                                 enum ctoChannelFormatKind f) {
    return (struct ctoChannelFormatDesc){x, y, z, w, f};
}

size_t cto_texel_size(const struct ctoChannelFormatDesc *format) {
    const int bits = format->x;
    const bool has_width =
        bits == 32 || bits == 16 || (bits == 8 && format->f != ctoChannelFormatKindFloat);
    const bool is_single = !format->y && !format->z && !format->w;
    const bool is_even =
        format->y == bits && format->z == format->w && (!format->z || format->z == bits);
    if (!has_width || (!is_single && !is_even) || (unsigned)format->f >= ctoChannelFormatKindNone)
        return 0;
    return (size_t)(bits + format->y + format->z + format->w) / 8;
}

static bool is_possible(struct ctoExtent extent, unsigned flags) {
    if (!extent.width || extent.width > LONGEST_SIDE || extent.height > LONGEST_SIDE ||
        extent.depth > LONGEST_SIDE)
        return false;
    if (flags & ctoArrayCubemap)
        return extent.width == extent.height && extent.depth && extent.depth % CUBE_FACES == 0;
    return flags & ctoArrayLayered ? extent.depth > 0 : extent.height > 0 || !extent.depth;
}

ctoError_t ctoMalloc3DArray(ctoArray_t *array, const struct ctoChannelFormatDesc *desc,
                            struct ctoExtent extent, unsigned int flags) {
    if (!array || !desc || !is_possible(extent, flags))
        return cto_error_record(ctoErrorInvalidValue);
    if (!cto_texel_size(desc))
        return cto_error_record(ctoErrorInvalidChannelDescriptor);
    const size_t pitch = extent.width * cto_texel_size(desc),
                 rows = extent.height ? extent.height : 1;
    const size_t slices = extent.depth ? extent.depth : 1;
    void *texels = NULL;
    CTO_TRY(ctoMalloc(&texels, pitch * rows * slices));
    *array = malloc(sizeof **array);
    if (!*array) {
        ctoFree(texels);
        return cto_error_record(ctoErrorMemoryAllocation);
    }
    **array = (struct ctoArray){*desc, extent, flags,
                                make_ctoPitchedPtr(texels, pitch, pitch, rows), slices};
    cto_hardware_add_array(*array);
    return ctoSuccess;
}

ctoError_t ctoMallocArray(ctoArray_t *array, const struct ctoChannelFormatDesc *desc, size_t width,
                          size_t height, unsigned int flags) {
    return ctoMalloc3DArray(array, desc, make_ctoExtent(width, height, 0), flags);
}

ctoError_t ctoFreeArray(ctoArray_t array) {
    const ctoError_t status = array ? ctoFree(array->texels.ptr) : ctoSuccess;
    free(array);
    return status;
}

ctoError_t ctoArrayGetInfo(struct ctoChannelFormatDesc *desc, struct ctoExtent *extent,
                           unsigned int *flags, ctoArray_t array) {
    if (!array)
        return cto_error_record(ctoErrorInvalidResourceHandle);
    if (desc)
        *desc = array->format;
    if (extent)
        *extent = array->extent;
    if (flags)
        *flags = array->flags;
    return ctoSuccess;
}

ctoError_t ctoGetChannelDesc(struct ctoChannelFormatDesc *desc, ctoArray_const_t array) {
    return desc ? ctoArrayGetInfo(desc, NULL, NULL, (ctoArray_t)array)
                : cto_error_record(ctoErrorInvalidValue);
}

static bool fits(size_t offset, size_t count, size_t limit) {
    return offset <= limit && count <= limit - offset;
}

/* The start of a rectangle in the array's first slice, or NULL if it does not fit. */
static char *rectangle(ctoArray_const_t array, size_t x, size_t y, size_t width, size_t height) {
    if (!array || !fits(x, width, array->texels.pitch) || !fits(y, height, array->texels.ysize))
        return NULL;
    return (char *)array->texels.ptr + y * array->texels.pitch + x;
}

/* The start of a run of bytes, which may go on over the following rows. */
static char *run(ctoArray_const_t array, size_t x, size_t y, size_t count) {
    char *start = rectangle(array, x, y, 0, 0);
    return start && fits(y * array->texels.pitch + x, count,
                         array->texels.pitch * array->texels.ysize)
               ? start
               : NULL;
}

static ctoError_t refuse(void) { return cto_error_record(ctoErrorInvalidValue); }

ctoError_t ctoMemcpyToArray(ctoArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                            size_t count, enum ctoMemcpyKind kind) {
    char *target = run(dst, wOffset, hOffset, count);
    return target ? ctoMemcpy(target, src, count, kind) : refuse();
}

ctoError_t ctoMemcpyToArrayAsync(ctoArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                                 size_t count, enum ctoMemcpyKind kind, ctoStream_t stream) {
    char *target = run(dst, wOffset, hOffset, count);
    return target ? ctoMemcpyAsync(target, src, count, kind, stream) : refuse();
}

ctoError_t ctoMemcpyFromArray(void *dst, ctoArray_const_t src, size_t wOffset, size_t hOffset,
                              size_t count, enum ctoMemcpyKind kind) {
    const char *source = run(src, wOffset, hOffset, count);
    return source ? ctoMemcpy(dst, source, count, kind) : refuse();
}

ctoError_t ctoMemcpy2DToArray(ctoArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                              size_t spitch, size_t width, size_t height, enum ctoMemcpyKind kind) {
    char *target = rectangle(dst, wOffset, hOffset, width, height);
    return target ? ctoMemcpy2D(target, dst->texels.pitch, src, spitch, width, height, kind)
                  : refuse();
}

ctoError_t ctoMemcpy2DToArrayAsync(ctoArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                                   size_t spitch, size_t width, size_t height,
                                   enum ctoMemcpyKind kind, ctoStream_t stream) {
    char *target = rectangle(dst, wOffset, hOffset, width, height);
    return target ? ctoMemcpy2DAsync(target, dst->texels.pitch, src, spitch, width, height, kind,
                                     stream)
                  : refuse();
}

ctoError_t ctoMemcpy2DFromArray(void *dst, size_t dpitch, ctoArray_const_t src, size_t wOffset,
                                size_t hOffset, size_t width, size_t height,
                                enum ctoMemcpyKind kind) {
    const char *source = rectangle(src, wOffset, hOffset, width, height);
    return source ? ctoMemcpy2D(dst, dpitch, source, src->texels.pitch, width, height, kind)
                  : refuse();
}

ctoError_t ctoMemcpy2DFromArrayAsync(void *dst, size_t dpitch, ctoArray_const_t src, size_t wOffset,
                                     size_t hOffset, size_t width, size_t height,
                                     enum ctoMemcpyKind kind, ctoStream_t stream) {
    const char *source = rectangle(src, wOffset, hOffset, width, height);
    return source ? ctoMemcpy2DAsync(dst, dpitch, source, src->texels.pitch, width, height, kind,
                                     stream)
                  : refuse();
}

ctoError_t ctoMemcpy2DArrayToArray(ctoArray_t dst, size_t wOffsetDst, size_t hOffsetDst,
                                   ctoArray_const_t src, size_t wOffsetSrc, size_t hOffsetSrc,
                                   size_t width, size_t height, enum ctoMemcpyKind kind) {
    const char *source = rectangle(src, wOffsetSrc, hOffsetSrc, width, height);
    return source ? ctoMemcpy2DToArray(dst, wOffsetDst, hOffsetDst, source, src->texels.pitch,
                                       width, height, kind)
                  : refuse();
}

/* Where an array takes part, the extent and that array's position count texels. */
static bool resolve_side(ctoArray_t *array, struct ctoPitchedPtr *pointer, struct ctoPos *position,
                         struct ctoExtent extent, size_t texel_size) {
    if (!*array)
        return true;
    const bool is_inside = !pointer->ptr && cto_texel_size(&(*array)->format) == texel_size &&
                           fits(position->x, extent.width, (*array)->extent.width) &&
                           fits(position->y, extent.height, (*array)->texels.ysize) &&
                           fits(position->z, extent.depth, (*array)->slices);
    *pointer = (*array)->texels;
    position->x *= texel_size;
    *array = NULL;
    return is_inside;
}

ctoError_t cto_array_resolve_copy(struct ctoMemcpy3DParms *copy) {
    ctoArray_const_t either = copy->srcArray ? copy->srcArray : copy->dstArray;
    const size_t texel_size = either ? cto_texel_size(&either->format) : 1;
    if (!resolve_side(&copy->srcArray, &copy->srcPtr, &copy->srcPos, copy->extent, texel_size) ||
        !resolve_side(&copy->dstArray, &copy->dstPtr, &copy->dstPos, copy->extent, texel_size))
        return ctoErrorInvalidValue;
    copy->extent.width *= texel_size;
    return ctoSuccess;
}
