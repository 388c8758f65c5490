/* Brings the one number that a reduction leaves to the host. Where it can, the kernel writes into
 * the handle's piece of pinned memory, which saves a copy. Otherwise it writes into scratch. */
#ifndef CUTOVER_BLAS_MAILBOX_H
#define CUTOVER_BLAS_MAILBOX_H

#include "blas/call.h"

/* NULL without memory, which the other functions accept. */
struct cto_mailbox *cto_mailbox_create(void);

/* No queued work may still use it. */
void cto_mailbox_destroy(struct cto_mailbox *mailbox);

/* Where the call's kernels are to store the number. cto_mailbox_deliver must follow. */
void *cto_mailbox_open(struct cto_call *call);

/* Waits for the stream, and copies `size` bytes from that place to `result`. */
void cto_mailbox_deliver(struct cto_call *call, void *place, void *result, size_t size);

#endif
