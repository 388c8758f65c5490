/* Groups: what a thread asks for between ctocclGroupStart and ctocclGroupEnd is done at the end. A
 * call outside a group is a group by itself. */
#ifndef CUTOVER_COLLECTIVES_GROUP_H
#define CUTOVER_COLLECTIVES_GROUP_H

#include "collectives/operation.h"

/* A communicator in the making. A group takes each step for all of them before the next, so that
 * one thread can make several ranks. */
struct cto_opening {
    ctocclComm_t *result;
    int device;
    struct cto_team_id id;
    int size, rank;      /* both 0 for a rank that a split leaves out */
    ctocclComm_t parent; /* of a split, which finds the three above from the two below */
    int color, key;
    ctocclComm_t comm; /* from the joining on */
};

enum cto_opening_step { CTO_OFFER, CTO_SORT, CTO_JOIN, CTO_AWAIT, CTO_OPENING_STEP_COUNT };

ctocclResult_t cto_opening_take_step(struct cto_opening *opening, enum cto_opening_step step);

/* Gives the program its communicator, or NULL after a failure. */
void cto_opening_end(struct cto_opening *opening, bool has_failed);

ctocclResult_t cto_group_open(struct cto_opening opening);

#endif
