/* Takes a kernel's accesses in the order of its text, and marks the places where the lanes of a
 * warp must converge for them to happen as they do in a warp that runs in step.
 *
 * An access is pending until a meeting or a mark follows it. A later one that may conflict with it
 * marks the outermost statement that holds only the later one, or else itself. */
#ifndef CUTOVER_DEVICE_BLOCK_HAZARDS_H
#define CUTOVER_DEVICE_BLOCK_HAZARDS_H

#include "device/block/overlap.h"
#include "device/passes/pointees.h"

typedef struct Frame Frame;

typedef struct {
    const IrExpr *expr; /* the lvalue that is read, or the store or the call */
    Regions regions;
    Bytes bytes;
    const char *atomic; /* the operation's name, or NULL */
    bool writes, is_volatile;
    bool is_synchronized; /* in a function of our own that orders its threads itself */
    /* Set when it is taken: */
    guint index;
    const Frame *frame;
    GPtrArray *exposed; /* for the head of a loop: the accesses to which it leads with no meeting */
} Access;

typedef struct {
    SumPool *pool;
    Lanes lanes;
    GHashTable *marks;  /* gains each IrStmt and Access.expr that a converge must precede */
    GPtrArray *log;     /* every Access */
    GPtrArray *pending; /* some of those */
    guint last_barrier; /* the length of the log there */
    const Frame *frame;
    unsigned proofs;
} Hazards;

/* These bracket each statement of a block. */
void hazards_enter(Hazards *hazards, const IrStmt *statement);
void hazards_leave(Hazards *hazards);

void hazards_check(Hazards *hazards, Access access);
/* Takes an access that is known to need no mark before it. */
void hazards_add(Hazards *hazards, Access access);
void hazards_meet(Hazards *hazards, bool is_barrier);

/* Where paths part and join. hazards_merge adds to `target` the accesses of `source`. */
GPtrArray *hazards_copy(Hazards *hazards);
void hazards_merge(GPtrArray *target, const GPtrArray *source);
/* Lanes come together that may have missed the warp's meetings since the log had `first` entries.
 */
void hazards_rejoin(Hazards *hazards, guint first);

/* hazards_repeat checks what is pending against a later round of the loop that began at `head`. */
const Access *hazards_begin_loop(Hazards *hazards);
void hazards_repeat(Hazards *hazards, const Access *head, const Sum *round, bool is_structured);

#endif
