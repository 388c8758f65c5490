/* A team is what the ranks of one communicator share in a process: where every rank is, and the
 * messages between them. Messages from one rank to another keep their order within a channel. */
#ifndef CUTOVER_COLLECTIVES_TEAM_H
#define CUTOVER_COLLECTIVES_TEAM_H

#include "collectives/processes.h"
#include "core/log.h"

#include <cutover/collectives.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

/* Returns from the enclosing function if `call` gives an error. */
#define CTO_CCL_TRY(call)                       \
    do {                                        \
        ctocclResult_t cto_try_result = (call); \
        if (cto_try_result != ctocclSuccess)    \
            return cto_try_result;              \
    } while (0)

/* Reports the failure, keeps it for ctocclGetLastError, and returns `result`. */
ctocclResult_t cto_ccl_fail(ctocclResult_t result, const char *format, ...) CTO_PRINTF(2);

/* What a ctocclUniqueId holds. */
struct cto_team_id {
    uint64_t maker; /* tells its process from all others */
    unsigned serial;
    int process; /* the maker's, as cto_own_process gives it */
};

enum cto_channel { CTO_COLLECTIVE, CTO_POINT_TO_POINT, CTO_SPLITTING, CTO_CHANNEL_COUNT };

struct cto_message;

struct cto_team {
    struct cto_team *next;
    struct cto_team_id id;
    int size, references;
    pthread_mutex_t lock; /* for the rest */
    struct cto_place {
        int process; /* in the link once that is made; before, in MPI_COMM_WORLD */
        int slot;    /* among that process's ranks, from 1; 0 until the rank has joined */
    } *places;
    int known_count, own_count;
    bool is_complete;
    struct cto_link *link;       /* NULL if all ranks are here */
    struct cto_message *mailbox; /* between ranks that are here, oldest first */
};

/* One rank of a team. */
struct cto_member {
    struct cto_team *team;
    int rank;
    atomic_bool is_aborted;                        /* which ends its waits */
    struct cto_message *unsent[CTO_CHANNEL_COUNT]; /* that other processes have yet to take */
};

struct cto_team_id cto_team_make_id(void);

/* Joining waits for no one. The second call waits until all ranks have joined. After a success of
 * the first, leaving is due. */
ctocclResult_t cto_team_join(struct cto_team_id id, int size, int rank, struct cto_member *member);
ctocclResult_t cto_team_await(struct cto_member *member);
void cto_team_leave(struct cto_member *member);

/* Posting copies the data, and waits for no one. Taking fails unless the sizes agree. Draining
 * waits until what was posted needs no more of this process. */
ctocclResult_t cto_message_post(struct cto_member *member, enum cto_channel channel, int peer,
                                const void *data, size_t size);
ctocclResult_t cto_message_take(struct cto_member *member, enum cto_channel channel, int peer,
                                void *data, size_t size);
ctocclResult_t cto_message_drain(struct cto_member *member, enum cto_channel channel);
void cto_message_free_all(struct cto_message *first);

/* For each round of a loop that polls, with a count that starts at 0. */
void cto_pause_polling(unsigned *rounds);

#endif
