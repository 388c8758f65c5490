/* Says in OpenCL's terms what an array and a texture are, where those have the words for it. Only
 * NVIDIA's texture units are used, since only they filter as CUDA's do. */
#include "textures/hardware.h"

#include "core/opencl/images.h"

/* An image doubles an array's memory, so the array may have only this share of the device's. */
enum { LARGEST_SHARE = 16 };

static bool is_volume(ctoArray_const_t array) {
    return array->extent.depth && !(array->flags & (ctoArrayLayered | ctoArrayCubemap));
}

/* An image has one way to be read. That of small integers is as floats, which can be filtered. */
static bool is_read_scaled(ctoArray_const_t array) {
    return array->format.f != ctoChannelFormatKindFloat && array->format.x < 32;
}

static cl_image_format format_of(const struct ctoChannelFormatDesc *format) {
    static const cl_channel_type types[][3] = {
        [ctoChannelFormatKindSigned] = {CL_SNORM_INT8, CL_SNORM_INT16, CL_SIGNED_INT32},
        [ctoChannelFormatKindUnsigned] = {CL_UNORM_INT8, CL_UNORM_INT16, CL_UNSIGNED_INT32},
        [ctoChannelFormatKindFloat] = {0, CL_HALF_FLOAT, CL_FLOAT}};
    return (cl_image_format){format->z   ? CL_RGBA
                             : format->y ? CL_RG
                                         : CL_R,
                             types[format->f][format->x / 16]};
}

/* All but volumes are layers of two dimensions, so kernels need only two instructions. */
void cto_hardware_add_array(ctoArray_const_t array) {
    const struct cto_device *device = cto_opencl()->facts;
    const struct ctoPitchedPtr *texels = &array->texels;
    if (!device->has_ptx || array->flags & ctoArraySurfaceLoadStore ||
        texels->pitch * texels->ysize * array->slices > device->global_memory / LARGEST_SHARE)
        return;
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D_ARRAY,
                           .image_width = array->extent.width,
                           .image_height = texels->ysize};
    if (is_volume(array))
        shape.image_type = CL_MEM_OBJECT_IMAGE3D, shape.image_depth = array->slices;
    else
        shape.image_array_size = array->slices;
    cto_image_attach(texels->ptr, format_of(&array->format), shape, texels->pitch);
}

/* A sampler has one mode for all axes, and a border of zeros. Along an axis of one texel, all modes
 * but the border are alike. */
static bool has_sampler(const struct cto_texture *texture, int axes) {
    const int mode = texture->address_modes[0];
    for (int axis = 1; axis < axes; axis++) {
        const int own = texture->address_modes[axis];
        if (own != mode &&
            (texture->extent[axis] > 1 || own == CTO_ADDRESS_BORDER || mode == CTO_ADDRESS_BORDER))
            return false;
    }
    for (int channel = 0; channel < texture->channels && mode == CTO_ADDRESS_BORDER; channel++)
        if (texture->border[channel] != 0)
            return false;
    return (unsigned)mode <= CTO_ADDRESS_BORDER;
}

void cto_hardware_add_texture(void *object, ctoArray_const_t array,
                              const struct cto_texture *texture, bool is_scaled) {
    static const cl_addressing_mode modes[] = {[CTO_ADDRESS_WRAP] = CL_ADDRESS_REPEAT,
                                               [CTO_ADDRESS_CLAMP] = CL_ADDRESS_CLAMP_TO_EDGE,
                                               [CTO_ADDRESS_MIRROR] = CL_ADDRESS_MIRRORED_REPEAT,
                                               [CTO_ADDRESS_BORDER] = CL_ADDRESS_CLAMP};
    if (!cto_opencl()->facts->has_ptx || is_scaled != is_read_scaled(array) ||
        !has_sampler(texture, is_volume(array) ? 3 : 2))
        return;
    cl_sampler sampler =
        clCreateSampler(cto_opencl()->context, texture->has_normalized_coordinates,
                        modes[texture->address_modes[0]],
                        texture->is_filtered ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, NULL);
    if (sampler)
        cto_image_add_texture(object, array->texels.ptr, sampler);
}

/* CUDA makes a surface even of an array that lacks the flag for it. */
void cto_hardware_add_surface(ctoArray_const_t array) { cto_image_withdraw(array->texels.ptr); }
