/* What the rest of the runtime asks of the streams' host functions. */
#ifndef CUTOVER_CORE_CALLBACK_H
#define CUTOVER_CORE_CALLBACK_H

#include <stdbool.h>

/* Whether any has yet to return. It may be waiting for the caller. */
bool cto_has_pending_host_function(void);

#endif
