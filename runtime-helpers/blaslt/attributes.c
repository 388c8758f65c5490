// Copies attributes in and out of descriptors. A refused call changes nothing.
#include "blaslt/attributes.h"

#include "blaslt/logger.h"

#include <string.h>

static ctoblasStatus_t find(const struct cto_attributes *table, const void *descriptor,
                            unsigned attribute, struct cto_attribute *place) {
    if (!descriptor)
        return CTO_BLAS_INVALID("the %s is null", table->owner);
    if (attribute >= table->count || !table->by_number[attribute].size)
        return CTO_BLAS_INVALID("a %s has no attribute %u", table->owner, attribute);
    *place = table->by_number[attribute];
    return CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t refuse_buffer(const struct cto_attributes *table, unsigned attribute,
                                     const void *buffer, size_t size) {
    return CTO_BLAS_INVALID("attribute %u of a %s takes %d bytes, but the buffer has %zu",
                            attribute, table->owner, table->by_number[attribute].size,
                            buffer ? size : 0);
}

ctoblasStatus_t cto_attribute_set(const struct cto_attributes *table, void *descriptor,
                                  unsigned attribute, const void *buffer, size_t size) {
    struct cto_attribute place;
    CTO_BLAS_TRY(find(table, descriptor, attribute, &place));
    if (!buffer || size != place.size)
        return refuse_buffer(table, attribute, buffer, size);
    memcpy((char *)descriptor + place.offset, buffer, size);
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t cto_attribute_get(const struct cto_attributes *table, const void *descriptor,
                                  unsigned attribute, void *buffer, size_t size, size_t *written) {
    struct cto_attribute place;
    CTO_BLAS_TRY(find(table, descriptor, attribute, &place));
    bool asks_for_size = size == 0 && written;
    if (!asks_for_size) {
        if (!buffer || size != place.size)
            return refuse_buffer(table, attribute, buffer, size);
        memcpy(buffer, (const char *)descriptor + place.offset, size);
    }
    if (written)
        *written = place.size;
    return CTOBLAS_STATUS_SUCCESS;
}
