/* The heap is made when the first kernel needs it, as large as ctoLimitMallocHeapSize is then. It
 * lasts until the device is reset. */
#include "core/kernels/heap.h"

#include "core/copy.h"
#include "core/device.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/stream.h"

#define CTO_HEAP_LAYOUT_ONLY
#include "device/heap.h"

/* The count of units stays a multiple of the first, and the sum of two counts fits 32 bits. */
enum { UNIT_GROUP = 128, MOST_UNITS = 1 << 30 };

struct heap {
    void *memory;
    unsigned reset_count;
};

CTO_PER_DEVICE(struct heap, current, {0})

static ctoError_t clear(void *memory, unsigned unit_count) {
    const struct cto_heap head = {.unit_count = unit_count};
    CTO_TRY(cto_fill(CTO_SETUP_STREAM, (char *)memory + sizeof head, 0, unit_count / 8));
    CTO_TRY(cto_copy(CTO_SETUP_STREAM, memory, &head, sizeof head));
    return cto_stream_synchronize(CTO_SETUP_STREAM);
}

static ctoError_t create(void) {
    size_t limit = 0;
    CTO_TRY(ctoDeviceGetLimit(&limit, ctoLimitMallocHeapSize));
    /* An eighth more pays for the unit in front of each block, unless the blocks are tiny. */
    size_t units = limit / CTO_HEAP_UNIT;
    units = (units + units / 8) / UNIT_GROUP * UNIT_GROUP + UNIT_GROUP;
    units = units < MOST_UNITS ? units : MOST_UNITS;
    void *memory = NULL;
    CTO_TRY(cto_memory_allocate(
        CTO_MEMORY_DEVICE, sizeof(struct cto_heap) + units / 8 + units * CTO_HEAP_UNIT, &memory));
    ctoError_t status = clear(memory, (unsigned)units);
    if (status != ctoSuccess) {
        cto_memory_free(memory);
        return status;
    }
    current()->memory = memory;
    current()->reset_count = cto_device_reset_count();
    return ctoSuccess;
}

ctoError_t cto_heap_prepare(void **heap) {
    if (current()->memory && current()->reset_count != cto_device_reset_count()) {
        cto_memory_free(current()->memory);
        current()->memory = NULL;
    }
    if (!current()->memory)
        CTO_TRY(create());
    *heap = current()->memory;
    return ctoSuccess;
}
