/* Threads may share a handle, so one call at a time has its mailbox, and the others take scratch.
 */
#include "blas/mailbox.h"

#include "core/memory.h"
#include "core/stream.h"
#include "graphs/capture.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef double number[2];

struct cto_mailbox {
    atomic_bool is_taken;
    const struct cto_device *device; /* that can write the memory */
    void *memory;                    /* NULL until it is needed */
};

struct cto_mailbox *cto_mailbox_create(void) { return calloc(1, sizeof(struct cto_mailbox)); }

void cto_mailbox_destroy(struct cto_mailbox *mailbox) {
    if (mailbox && mailbox->memory)
        cto_memory_destroy(mailbox->memory);
    free(mailbox);
}

static bool take(struct cto_mailbox *mailbox, const struct cto_device *device) {
    if (atomic_exchange(&mailbox->is_taken, true))
        return false;
    if (!mailbox->memory &&
        cto_memory_allocate(CTO_MEMORY_PINNED, sizeof(number), &mailbox->memory) == ctoSuccess)
        mailbox->device = device;
    if (mailbox->device == device)
        return true;
    mailbox->is_taken = false;
    return false;
}

void *cto_mailbox_open(struct cto_call *call) {
    struct cto_mailbox *mailbox = call->settings.mailbox;
    if (mailbox && call->device->maps_host_memory && !cto_is_capturing(call->settings.stream) &&
        take(mailbox, call->device))
        return mailbox->memory;
    return cto_call_scratch(call, sizeof(number));
}

void cto_mailbox_deliver(struct cto_call *call, void *place, void *result, size_t size) {
    if (!place)
        return;
    if (cto_is_device_pointer(place)) {
        /* By way of the stack, since a copy into pinned memory would not be waited for. */
        number value;
        cto_call_move_scalar(call, value, place, size);
        cto_call_move_scalar(call, result, value, size);
        return;
    }
    cto_call_note(call, cto_stream_synchronize(call->settings.stream));
    cto_call_move_scalar(call, result, place, size);
    call->settings.mailbox->is_taken = false;
}
