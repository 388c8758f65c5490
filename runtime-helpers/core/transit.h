/* The copies and fills that a stream's own queue cannot do: those within the host, and those that
 * touch what another device allocated. A thread of the host does them, in the stream's order. */
#ifndef CUTOVER_CORE_TRANSIT_H
#define CUTOVER_CORE_TRANSIT_H

#include "core/backend.h"

/* On a stream of the current device. */
bool cto_transit_is_needed(const struct cto_transfer *slice);

/* Copies the slice if `byte` is NULL, else fills it. Due between cto_stream_begin and its end. */
ctoError_t cto_transit_queue(ctoStream_t stream, struct cto_queue *queue,
                             const struct cto_transfer *slice, const unsigned char *byte);

#endif
