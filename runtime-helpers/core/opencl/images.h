/* Images that mirror device memory, so that the texture units can sample it.
 *
 * The memory stays the original. Each copy into it is followed, in its own queue, by one into the
 * image. Where that cannot be done, the image is withdrawn, and later launches sample in software.
 * So nothing here has an error to report. */
#ifndef CUTOVER_CORE_OPENCL_IMAGES_H
#define CUTOVER_CORE_OPENCL_IMAGES_H

#include "core/opencl/context.h"

#include <stdint.h>

/* Gives a new allocation of dense rows, which nothing has written yet, an image of this shape. */
void cto_image_attach(void *texels, cl_image_format format, cl_image_desc shape, size_t row_bytes);

/* For memory that kernels may write from now on. */
void cto_image_withdraw(const void *texels);

/* Follows a copy that was queued. Returns whether it has queued anything itself. */
bool cto_image_follow(struct cto_queue *queue, const struct cto_transfer *transfer);

/* Lets the texture object at `object` stand for the image of `texels`, if they have one. Takes
 * over the sampler. */
void cto_image_add_texture(void *object, const void *texels, cl_sampler sampler);

/* Due before a block is freed that has an image or is a texture. */
void cto_image_forget(struct cto_block *block);

/* A texture as a launch passes it. */
struct cto_bound_texture {
    uint64_t key; /* the object, plus 1 for a volume, as device/images.h compares it */
    cl_mem image;
    cl_sampler sampler;
};

enum { CTO_MAX_BOUND_TEXTURES = 8 };

/* Finds the textures that a kernel with these arguments is likely to sample, and returns how many:
 * those that the arguments hold, or else all, if there are few. */
int cto_images_find(const void *const *values, const size_t *sizes, size_t count,
                    struct cto_bound_texture found[CTO_MAX_BOUND_TEXTURES]);

#endif
