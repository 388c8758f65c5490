/* What the rest of the runtime may ask about the host functions in streams. */
#ifndef CUTOVER_CORE_CALLBACK_H
#define CUTOVER_CORE_CALLBACK_H

#include <stdbool.h>

/* Whether any stream has one that has not yet returned. */
bool cto_has_pending_host_functions(void);

#endif
