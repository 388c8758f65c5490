/* Keeps each device's images, and the textures over them: see images.h. A texture's entry goes when
 * its object or its memory is freed, whichever comes first. */
#include "core/opencl/images.h"

#include "core/context.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct cto_image {
    cl_mem handle;
    size_t width, height, row_bytes;
    bool is_volume;
    atomic_bool is_withdrawn;
};

struct texture {
    struct texture *next;
    const struct cto_block *object;
    const struct cto_image *image;
    struct cto_bound_texture bound;
};

struct textures {
    pthread_mutex_t lock;
    struct texture *first;
};

CTO_PER_DEVICE(struct textures, textures, {.lock = PTHREAD_MUTEX_INITIALIZER})

/* NULL for memory of another device. */
static struct cto_block *block_of(const void *pointer) {
    struct cto_allocation allocation;
    const bool is_here = cto_memory_find(pointer, &allocation) &&
                         cto_allocation_device(&allocation) == cto_current_device();
    return is_here ? allocation.handle : NULL;
}

void cto_image_attach(void *texels, cl_image_format format, cl_image_desc shape, size_t row_bytes) {
    struct cto_block *block = block_of(texels);
    cl_mem handle =
        clCreateImage(cto_opencl()->context, CL_MEM_READ_ONLY, &format, &shape, NULL, NULL);
    if (handle && block && (block->image = malloc(sizeof *block->image)))
        *block->image = (struct cto_image){handle,
                                           shape.image_width,
                                           shape.image_height,
                                           row_bytes,
                                           shape.image_type == CL_MEM_OBJECT_IMAGE3D,
                                           false};
    else if (handle)
        clReleaseMemObject(handle);
}

void cto_image_withdraw(const void *texels) {
    struct cto_allocation allocation;
    struct cto_block *block = cto_memory_find(texels, &allocation) ? allocation.handle : NULL;
    if (block && block->image)
        block->image->is_withdrawn = true;
}

/* Rows are counted on through the slices. A region is whole slices, or a part of one. */
static bool copy_rows(struct cto_queue *queue, const struct cto_block *block, size_t row,
                      size_t end) {
    const struct cto_image *image = block->image;
    while (row < end) {
        const size_t origin[3] = {0, row % image->height, row / image->height};
        size_t region[3] = {image->width, image->height - origin[1], 1};
        if (end - row < region[1])
            region[1] = end - row;
        else if (origin[1] == 0)
            region[2] = (end - row) / image->height;
        if (clEnqueueCopyBufferToImage(queue->commands, block->buffer, image->handle,
                                       row * image->row_bytes, origin, region, 0, NULL,
                                       NULL) != CL_SUCCESS)
            return false;
        row += region[1] * region[2];
    }
    return true;
}

/* OpenCL copies only dense rows into an image. Copying more than was written could undo what
 * another queue writes meanwhile. */
bool cto_image_follow(struct cto_queue *queue, const struct cto_transfer *transfer) {
    const struct cto_side *target = &transfer->target;
    const struct cto_block *block = cto_side_is_device(target) ? target->allocation.handle : NULL;
    if (!block || !block->image || block->image->is_withdrawn)
        return false;
    const size_t row_bytes = block->image->row_bytes;
    const size_t first = (size_t)(target->pointer - block->origin);
    const size_t end = first + transfer->width * transfer->rows;
    const bool is_whole_rows = (transfer->rows == 1 || target->pitch == transfer->width) &&
                               first % row_bytes == 0 && end % row_bytes == 0;
    if (!is_whole_rows || !copy_rows(queue, block, first / row_bytes, end / row_bytes))
        block->image->is_withdrawn = true;
    return is_whole_rows;
}

void cto_image_add_texture(void *object, const void *texels, cl_sampler sampler) {
    struct cto_block *own = block_of(object), *array = block_of(texels);
    struct texture *texture = own && array && array->image ? malloc(sizeof *texture) : NULL;
    if (!texture) {
        clReleaseSampler(sampler);
        return;
    }
    const struct cto_image *image = array->image;
    own->is_texture = true;
    pthread_mutex_lock(&textures()->lock);
    *texture = (struct texture){textures()->first,
                                own,
                                image,
                                {(uintptr_t)object + image->is_volume, image->handle, sampler}};
    textures()->first = texture;
    pthread_mutex_unlock(&textures()->lock);
}

void cto_image_forget(struct cto_block *block) {
    pthread_mutex_lock(&textures()->lock);
    for (struct texture **link = &textures()->first; *link;) {
        struct texture *texture = *link;
        if (texture->object != block && texture->image != block->image) {
            link = &texture->next;
            continue;
        }
        *link = texture->next;
        clReleaseSampler(texture->bound.sampler);
        free(texture);
    }
    pthread_mutex_unlock(&textures()->lock);
    if (block->image)
        clReleaseMemObject(block->image->handle);
    free(block->image);
    block->image = NULL;
    block->is_texture = false;
}

static bool holds(const void *const *values, const size_t *sizes, size_t count, uint64_t object) {
    for (size_t i = 0; i < count; i++)
        for (size_t offset = 0; offset + sizeof object <= sizes[i]; offset += sizeof object)
            if (memcmp((const char *)values[i] + offset, &object, sizeof object) == 0)
                return true;
    return false;
}

int cto_images_find(const void *const *values, const size_t *sizes, size_t count,
                    struct cto_bound_texture found[CTO_MAX_BOUND_TEXTURES]) {
    int held = 0, others = 0;
    pthread_mutex_lock(&textures()->lock);
    for (const struct texture *texture = textures()->first;
         texture && held < CTO_MAX_BOUND_TEXTURES; texture = texture->next) {
        if (texture->image->is_withdrawn)
            continue;
        if (holds(values, sizes, count, texture->bound.key - texture->image->is_volume))
            found[held++] = texture->bound;
        else if (!held && ++others <= CTO_MAX_BOUND_TEXTURES)
            found[others - 1] = texture->bound;
    }
    pthread_mutex_unlock(&textures()->lock);
    return held ? held : others <= CTO_MAX_BOUND_TEXTURES ? others : 0;
}
