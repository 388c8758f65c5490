/* Parameters that a kernel gets on NVIDIA only, for speed, by a change to its PTX: the images and
 * samplers of its textures, and a copy of the __constant__ variables that it reads. A kernel that
 * goes without them computes the same. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_EXTRAS_H
#define CUTOVER_CORE_KERNELS_OPENCL_EXTRAS_H

#include <stdbool.h>
#include <stddef.h>

/* What one build takes after its own parameters. All zero for none. */
struct cto_extras {
    int images;              /* a key, an image and a sampler for each */
    int constants_parameter; /* the number of cto_constants */
    int first_constant;      /* the offset in the module's block, a multiple of 16 */
    int constant_bytes;      /* likewise a multiple */
};

static inline bool cto_has_extras(struct cto_extras extras) {
    return extras.images || extras.constant_bytes;
}

enum { CTO_EXTRAS_VERSION = 1 };

/* Writes the build options that say so, as snprintf does. */
int cto_extras_print(char *options, size_t size, struct cto_extras extras);

/* The PTX with the parameters that `options` name added to its first kernel, in malloc'd memory; or
 * NULL. */
char *cto_extras_rewrite(const char *ptx, const char *options);

#endif
