/* Compares each access with those that are pending. */
#include "device/block/hazards.h"

/* After this many in one kernel, accesses to one region are taken to overlap. */
enum { MAX_PROOFS = 4000 };

/* A statement that is under way. */
struct Frame {
    const IrStmt *statement;
    guint first; /* the length of the log when it began */
    const Frame *parent;
};

static void forget_before(Hazards *hazards, guint first) {
    for (guint i = hazards->pending->len; i-- > 0;)
        if (((const Access *)hazards->pending->pdata[i])->index < first)
            g_ptr_array_remove_index_fast(hazards->pending, i);
}

/* A statement may be marked long after it began, when other paths through it were set aside. */
static void heed_marks(Hazards *hazards) {
    const Frame *frame = hazards->frame;
    while (frame && !g_hash_table_contains(hazards->marks, frame->statement))
        frame = frame->parent;
    if (frame)
        forget_before(hazards, frame->first);
}

void hazards_enter(Hazards *hazards, const IrStmt *statement) {
    Frame *frame = IR_NEW(hazards->pool->memory, Frame);
    *frame = (Frame){statement, hazards->log->len, hazards->frame};
    hazards->frame = frame;
}

void hazards_leave(Hazards *hazards) {
    if (g_hash_table_contains(hazards->marks, hazards->frame->statement))
        forget_before(hazards, hazards->frame->first);
    hazards->frame = hazards->frame->parent;
}

/* Global memory is in step only where the program asks for it, with volatile. */
static bool share_memory(const Access *a, const Access *b) {
    if (a->regions & b->regions & REGIONS_SHARED)
        return true;
    if (!(a->regions & REGIONS_GLOBAL) || !(b->regions & REGIONS_GLOBAL))
        return false;
    return a->is_volatile == b->is_volatile
               ? a->is_volatile
               : a->regions & b->regions || (a->regions | b->regions) & REGION_ELSEWHERE;
}

static bool are_of_one_call(const Access *a, const Access *b) {
    return a->expr == b->expr && a->frame == b->frame;
}

static bool conflict(Hazards *hazards, const Access *earlier, const Access *later,
                     const Sum *round) {
    if (!(earlier->writes || later->writes) || (!round && are_of_one_call(earlier, later)) ||
        !share_memory(earlier, later) || (earlier->is_synchronized && later->is_synchronized) ||
        (earlier->atomic && g_strcmp0(earlier->atomic, later->atomic) == 0))
        return false;
    Lanes lanes = hazards->lanes;
    lanes.round = round;
    lanes.is_one_store = earlier == later;
    return ++hazards->proofs > MAX_PROOFS ||
           overlap_is_possible(&lanes, &earlier->bytes, &later->bytes);
}

/* The pending access that conflicts and came last, or NULL. */
static const Access *find_conflict(Hazards *hazards, const Access *access, const Sum *round) {
    const Access *found = NULL;
    for (guint i = hazards->pending->len; i-- > 0;) {
        const Access *earlier = hazards->pending->pdata[i];
        if ((!found || earlier->index > found->index) && conflict(hazards, earlier, access, round))
            found = earlier;
    }
    return found;
}

/* Returns the statement's frame, or NULL where the access itself is marked. */
static const Frame *mark_between(Hazards *hazards, const Access *earlier, const Access *later) {
    const Frame *outermost = NULL;
    for (const Frame *frame = later->frame; frame && frame->first > earlier->index;
         frame = frame->parent)
        outermost = frame;
    g_hash_table_add(hazards->marks,
                     outermost ? (void *)outermost->statement : (void *)later->expr);
    return outermost;
}

static Access *take(Hazards *hazards, Access access) {
    Access *taken = IR_NEW(hazards->pool->memory, Access);
    *taken = access;
    taken->index = hazards->log->len;
    taken->frame = hazards->frame;
    g_ptr_array_add(hazards->log, taken);
    return taken;
}

void hazards_add(Hazards *hazards, Access access) {
    g_ptr_array_add(hazards->pending, take(hazards, access));
}

static guint first_of_call(const Hazards *hazards, const Access *access) {
    guint first = access->index;
    while (first && are_of_one_call(hazards->log->pdata[first - 1], access))
        first--;
    return first;
}

void hazards_check(Hazards *hazards, Access access) {
    Access *taken = take(hazards, access);
    heed_marks(hazards);
    const bool is_marked = g_hash_table_contains(hazards->marks, access.expr);
    const Access *earlier = is_marked ? NULL : find_conflict(hazards, taken, NULL);
    if (is_marked || (earlier && !mark_between(hazards, earlier, taken)))
        forget_before(hazards, first_of_call(hazards, taken));
    heed_marks(hazards);
    for (guint i = 0; i < hazards->pending->len; i++) {
        const Access *head = hazards->pending->pdata[i];
        if (head->exposed)
            g_ptr_array_add(head->exposed, taken);
    }
    g_ptr_array_add(hazards->pending, taken);
}

void hazards_meet(Hazards *hazards, bool is_barrier) {
    g_ptr_array_set_size(hazards->pending, 0);
    if (is_barrier)
        hazards->last_barrier = hazards->log->len;
}

GPtrArray *hazards_copy(Hazards *hazards) {
    GPtrArray *copy = ir_list(hazards->pool->memory);
    g_ptr_array_extend(copy, hazards->pending, NULL, NULL);
    return copy;
}

static int compare_indices(const void *left, const void *right) {
    return (int)(*(Access *const *)left)->index - (int)(*(Access *const *)right)->index;
}

static void remove_repetitions(GPtrArray *accesses) {
    g_ptr_array_sort(accesses, compare_indices);
    guint count = 0;
    for (guint i = 0; i < accesses->len; i++)
        if (!count || accesses->pdata[count - 1] != accesses->pdata[i])
            accesses->pdata[count++] = accesses->pdata[i];
    g_ptr_array_set_size(accesses, (int)count);
}

void hazards_merge(GPtrArray *target, const GPtrArray *source) {
    g_ptr_array_extend(target, (GPtrArray *)source, NULL, NULL);
    remove_repetitions(target);
}

void hazards_rejoin(Hazards *hazards, guint first) {
    for (guint i = MAX(first, hazards->last_barrier); i < hazards->log->len; i++)
        if (((const Access *)hazards->log->pdata[i])->regions)
            g_ptr_array_add(hazards->pending, hazards->log->pdata[i]);
    remove_repetitions(hazards->pending);
}

const Access *hazards_begin_loop(Hazards *hazards) {
    Access *head = take(hazards, (Access){.exposed = ir_list(hazards->pool->memory)});
    g_ptr_array_add(hazards->pending, head);
    return head;
}

void hazards_repeat(Hazards *hazards, const Access *head, const Sum *round, bool is_structured) {
    heed_marks(hazards);
    for (guint i = 0; i < head->exposed->len; i++) {
        const Access *access = head->exposed->pdata[i];
        if (!find_conflict(hazards, access, round))
            continue;
        const Frame *frame = mark_between(hazards, head, access);
        /* The rest of the round lies behind a statement of the loop's own body. */
        const GPtrArray *body = is_structured ? head->frame->statement->body->statements : NULL;
        if (frame && body && g_ptr_array_find((GPtrArray *)body, frame->statement, NULL))
            return;
    }
}
