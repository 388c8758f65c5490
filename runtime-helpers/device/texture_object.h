/* A texture or surface object is the address of one of these in device memory. The runtime writes
 * it and kernels read it, so this header is both C11 and OpenCL C. */
#ifndef CUTOVER_DEVICE_TEXTURE_OBJECT_H
#define CUTOVER_DEVICE_TEXTURE_OBJECT_H

/* The values of the enums in cutover/textures.h. */
enum { CTO_TEXEL_SIGNED, CTO_TEXEL_UNSIGNED, CTO_TEXEL_FLOAT };
enum { CTO_ADDRESS_WRAP, CTO_ADDRESS_CLAMP, CTO_ADDRESS_MIRROR, CTO_ADDRESS_BORDER };

struct cto_texture {
    unsigned long texels; /* their address */
    unsigned long pitch; /* the bytes from a row to the next; slices and layers follow each other */
    int extent[3];       /* each at least 1; the last counts slices or layers */
    int address_modes[3];
    int kind, channels, channel_bytes;
    int is_filtered, has_normalized_coordinates;
    float border[4];
};

#endif
