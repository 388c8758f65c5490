/* What graphs ask of events. */
#ifndef CUTOVER_CORE_EVENT_H
#define CUTOVER_CORE_EVENT_H

#include <cutover/runtime_api.h>

/* The device on which it was created, and in whose streams it can be recorded. */
int cto_event_device(ctoEvent_t event);

#endif
