/* Which devices use each other's memory, by kernels or by copies. */
#ifndef CUTOVER_CORE_PEERS_H
#define CUTOVER_CORE_PEERS_H

#include <cutover/runtime_api.h>
#include <stdbool.h>

/* Records and gives an error unless both numbers name devices. */
ctoError_t cto_peers_check(int device, int peer);

/* Whether the kernels of `device` can use what was allocated on `owner`, which may be the same. */
bool cto_peers_can_reach(int device, int owner);

/* Notes that the current device's work may use memory of `owner`, so that a free waits for it. */
void cto_peers_note_visit(int owner);

/* The set of devices whose work may use the memory of `owner`, which is among them. */
unsigned cto_peers_users(int owner);

/* Disables the current device's access to its peers. */
void cto_peers_reset(void);

#endif
