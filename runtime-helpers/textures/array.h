/* An array is dense rows in device memory, with its format and extent kept on the host. */
#ifndef CUTOVER_TEXTURES_ARRAY_H
#define CUTOVER_TEXTURES_ARRAY_H

#include <cutover/textures.h>

struct ctoArray {
    struct ctoChannelFormatDesc format;
    struct ctoExtent extent; /* as it was asked for, with zeros for missing dimensions */
    unsigned flags;
    struct ctoPitchedPtr texels;
    size_t slices;
};

/* The bytes of one texel, or 0 for a format that does not exist. */
size_t cto_texel_size(const struct ctoChannelFormatDesc *format);

/* Rewrites a copy that names arrays as one between pitched pointers. */
ctoError_t cto_array_resolve_copy(struct ctoMemcpy3DParms *copy);

#endif
