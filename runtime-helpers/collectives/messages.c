/* Messages go through the team's mailbox, or through MPI to another process. A long one goes in
 * pieces, the last of which is short or empty, so that unequal sizes never pass unseen. */
#include "collectives/team.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PIECE_BYTES = 64 << 20, EAGER_ROUNDS = 200, PAUSE_MICROSECONDS = 50, SLOT_BITS = 6 };

struct cto_message {
    struct cto_message *next;
    int tag, size;
    struct cto_sending *sending; /* of one for another process */
    char data[];
};

void cto_pause_polling(unsigned *rounds) {
    if (++*rounds < EAGER_ROUNDS)
        sched_yield();
    else
        usleep(PAUSE_MICROSECONDS);
}

static int tag_of(const struct cto_team *team, enum cto_channel channel, int sender, int receiver) {
    return ((int)channel << SLOT_BITS | (team->places[sender].slot - 1)) << SLOT_BITS |
           (team->places[receiver].slot - 1);
}

static bool is_here(const struct cto_member *member, int peer) {
    return member->team->places[peer].process == member->team->places[member->rank].process;
}

static void append(struct cto_message **link, struct cto_message *message) {
    while (*link)
        link = &(*link)->next;
    *link = message;
}

static ctocclResult_t post_piece(struct cto_member *member, enum cto_channel channel, int peer,
                                 const char *data, int size) {
    struct cto_team *team = member->team;
    struct cto_message *message = malloc(sizeof *message + (size_t)size);
    if (!message)
        return cto_ccl_fail(ctocclSystemError, "out of memory");
    *message = (struct cto_message){.tag = tag_of(team, channel, member->rank, peer), .size = size};
    memcpy(message->data, data, (size_t)size);
    const bool stays = is_here(member, peer);
    if (!stays && !(message->sending = cto_mpi->send(team->link, team->places[peer].process,
                                                     message->tag, message->data, size))) {
        free(message);
        return cto_ccl_fail(ctocclSystemError, "MPI cannot send to rank %d", peer);
    }
    pthread_mutex_lock(&team->lock);
    append(stays ? &team->mailbox : &member->unsent[channel], message);
    pthread_mutex_unlock(&team->lock);
    return ctocclSuccess;
}

static enum cto_arrival look_in_mailbox(struct cto_team *team, int tag, char *data, int size) {
    pthread_mutex_lock(&team->lock);
    struct cto_message **link = &team->mailbox;
    while (*link && (*link)->tag != tag)
        link = &(*link)->next;
    struct cto_message *message = *link;
    if (message)
        *link = message->next;
    pthread_mutex_unlock(&team->lock);
    if (!message)
        return CTO_NOT_YET;
    const bool fits = message->size == size;
    if (fits)
        memcpy(data, message->data, (size_t)size);
    free(message);
    return fits ? CTO_ARRIVED : CTO_WRONG_SIZE;
}

static ctocclResult_t take_piece(struct cto_member *member, enum cto_channel channel, int peer,
                                 char *data, int size) {
    struct cto_team *team = member->team;
    const int tag = tag_of(team, channel, peer, member->rank);
    for (unsigned rounds = 0; !member->is_aborted; cto_pause_polling(&rounds)) {
        const enum cto_arrival arrival =
            is_here(member, peer)
                ? look_in_mailbox(team, tag, data, size)
                : cto_mpi->receive(team->link, team->places[peer].process, tag, data, size);
        if (arrival == CTO_ARRIVED)
            return ctocclSuccess;
        if (arrival == CTO_WRONG_SIZE)
            return cto_ccl_fail(ctocclInvalidUsage,
                                "ranks %d and %d disagree about an operation or its size",
                                member->rank, peer);
    }
    return ctocclRemoteError;
}

static int piece_size(size_t rest) { return rest < PIECE_BYTES ? (int)rest : PIECE_BYTES; }

ctocclResult_t cto_message_post(struct cto_member *member, enum cto_channel channel, int peer,
                                const void *data, size_t size) {
    for (size_t done = 0; done <= size; done += PIECE_BYTES)
        CTO_CCL_TRY(
            post_piece(member, channel, peer, (const char *)data + done, piece_size(size - done)));
    return ctocclSuccess;
}

ctocclResult_t cto_message_take(struct cto_member *member, enum cto_channel channel, int peer,
                                void *data, size_t size) {
    for (size_t done = 0; done <= size; done += PIECE_BYTES)
        CTO_CCL_TRY(
            take_piece(member, channel, peer, (char *)data + done, piece_size(size - done)));
    return ctocclSuccess;
}

/* After an abort the rest are left to MPI, which may still read them. */
ctocclResult_t cto_message_drain(struct cto_member *member, enum cto_channel channel) {
    for (unsigned rounds = 0; member->unsent[channel];) {
        struct cto_message *message = member->unsent[channel];
        if (cto_mpi->has_sent(message->sending)) {
            member->unsent[channel] = message->next;
            free(message);
        } else if (member->is_aborted) {
            return ctocclRemoteError;
        } else {
            cto_pause_polling(&rounds);
        }
    }
    return ctocclSuccess;
}

void cto_message_free_all(struct cto_message *first) {
    for (struct cto_message *next; first; first = next) {
        next = first->next;
        free(first);
    }
}
