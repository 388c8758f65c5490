/* Texture and surface objects: the program's descriptors become a struct cto_texture on the device,
 * and the object is its address. */
#include "core/copy.h"
#include "core/device.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/stream.h"
#include "device/texture_object.h"
#include "textures/hardware.h"

#include <limits.h>
#include <stdint.h>

static ctoError_t describe(struct cto_texture *texture, const struct ctoChannelFormatDesc *format,
                           struct ctoPitchedPtr rows, size_t slices) {
    const size_t texel_size = cto_texel_size(format);
    if (!texel_size)
        return ctoErrorInvalidChannelDescriptor;
    const size_t width = rows.xsize / texel_size;
    if (!width || !rows.ysize || width > INT_MAX / 2 || rows.ysize > INT_MAX / 2 ||
        rows.xsize > rows.pitch || rows.pitch > INT64_MAX / INT_MAX ||
        !cto_memory_is_usable(rows.ptr,
                              (rows.ysize * slices - 1) * rows.pitch + width * texel_size))
        return cto_error_explain(ctoErrorInvalidValue,
                                 "a texture is empty, or lies outside its allocation");
    *texture = (struct cto_texture){.texels = (uintptr_t)rows.ptr,
                                    .pitch = rows.pitch,
                                    .extent = {(int)width, (int)rows.ysize, (int)slices},
                                    .kind = (int)format->f,
                                    .channels = (int)texel_size * 8 / format->x,
                                    .channel_bytes = format->x / 8};
    return ctoSuccess;
}

static ctoError_t describe_resource(struct cto_texture *texture,
                                    const struct ctoResourceDesc *resource) {
    if (resource->resType == ctoResourceTypeLinear) {
        const size_t size = resource->res.linear.sizeInBytes;
        return describe(texture, &resource->res.linear.desc,
                        make_ctoPitchedPtr(resource->res.linear.devPtr, size, size, 1), 1);
    }
    if (resource->resType == ctoResourceTypePitch2D) {
        const struct ctoChannelFormatDesc *format = &resource->res.pitch2D.desc;
        return describe(texture, format,
                        make_ctoPitchedPtr(resource->res.pitch2D.devPtr,
                                           resource->res.pitch2D.pitchInBytes,
                                           resource->res.pitch2D.width * cto_texel_size(format),
                                           resource->res.pitch2D.height),
                        1);
    }
    ctoArray_const_t array =
        resource->resType == ctoResourceTypeArray ? resource->res.array.array : NULL;
    return array ? describe(texture, &array->format, array->texels, array->slices)
                 : ctoErrorInvalidResourceHandle;
}

static ctoError_t describe_sampling(struct cto_texture *texture,
                                    const struct ctoResourceDesc *resource,
                                    const struct ctoTextureDesc *sampling) {
    const bool is_integer = texture->kind != CTO_TEXEL_FLOAT;
    const bool is_scaled = sampling->readMode == ctoReadModeNormalizedFloat;
    const bool is_cube = resource->resType == ctoResourceTypeArray &&
                         (resource->res.array.array->flags & ctoArrayCubemap);
    texture->is_filtered =
        sampling->filterMode == ctoFilterModeLinear && resource->resType != ctoResourceTypeLinear;
    texture->has_normalized_coordinates = sampling->normalizedCoords || is_cube;
    if (is_scaled && (!is_integer || texture->channel_bytes == 4))
        return ctoErrorInvalidNormSetting;
    if (texture->is_filtered && is_integer && !is_scaled)
        return ctoErrorInvalidFilterSetting;
    if (sampling->sRGB || sampling->seamlessCubemap)
        return cto_error_explain(ctoErrorNotSupported,
                                 "sRGB and seamless textures are not supported");
    for (int axis = 0; axis < 3; axis++) {
        /* Only normalized coordinates repeat. */
        const int mode = (int)sampling->addressMode[axis];
        const bool is_kept = !is_cube && (sampling->normalizedCoords || mode == CTO_ADDRESS_BORDER);
        texture->address_modes[axis] = is_kept ? mode : CTO_ADDRESS_CLAMP;
    }
    for (int channel = 0; channel < texture->channels; channel++)
        texture->border[channel] = sampling->borderColor[channel];
    return ctoSuccess;
}

static ctoError_t create(unsigned long long *object, const struct ctoResourceDesc *resource,
                         const struct ctoTextureDesc *sampling) {
    const struct cto_device *device = NULL;
    struct cto_texture texture;
    CTO_TRY(cto_device_get(&device));
    if (device->memory_mode == CTO_MEMORY_BUFFER)
        return cto_error_explain(ctoErrorNotSupported,
                                 "textures need real addresses, which %s lacks", device->name);
    CTO_TRY(describe_resource(&texture, resource));
    if (sampling)
        CTO_TRY(describe_sampling(&texture, resource, sampling));
    void *copy = NULL;
    CTO_TRY(ctoMalloc(&copy, sizeof texture));
    ctoError_t status = cto_copy(CTO_SETUP_STREAM, copy, &texture, sizeof texture);
    if (status == ctoSuccess) /* Any stream may use it next. */
        status = cto_stream_synchronize(CTO_SETUP_STREAM);
    if (status != ctoSuccess) {
        ctoFree(copy);
        return status;
    }
    if (!sampling)
        cto_hardware_add_surface(resource->res.array.array);
    else if (resource->resType == ctoResourceTypeArray)
        cto_hardware_add_texture(copy, resource->res.array.array, &texture,
                                 sampling->readMode == ctoReadModeNormalizedFloat);
    *object = (uintptr_t)copy;
    return ctoSuccess;
}

ctoError_t ctoCreateTextureObject(ctoTextureObject_t *object,
                                  const struct ctoResourceDesc *resource,
                                  const struct ctoTextureDesc *sampling,
                                  const struct ctoResourceViewDesc *view) {
    if (!object || !resource || !sampling || view)
        return cto_error_record(view ? ctoErrorNotSupported : ctoErrorInvalidValue);
    return cto_error_record(create(object, resource, sampling));
}

ctoError_t ctoCreateSurfaceObject(ctoSurfaceObject_t *object,
                                  const struct ctoResourceDesc *resource) {
    if (!object || !resource || resource->resType != ctoResourceTypeArray)
        return cto_error_record(ctoErrorInvalidValue);
    return cto_error_record(create(object, resource, NULL));
}

ctoError_t ctoDestroyTextureObject(ctoTextureObject_t object) {
    return ctoFree((void *)(uintptr_t)object);
}

ctoError_t ctoDestroySurfaceObject(ctoSurfaceObject_t object) {
    return ctoDestroyTextureObject(object);
}
