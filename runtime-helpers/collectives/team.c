/* Ranks find each other by their id. Those of other processes tell its maker where they are, and
 * get the whole table back. Only that goes through MPI_COMM_WORLD, with the highest tags that MPI
 * promises. The processes then make a communicator of their own. */
#include "collectives/team.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>

enum { TAG_COUNT = 1024, MOST_SLOTS = 64, PATIENT_SECONDS = 60 };

enum step { GREETING, TABLE, CONNECTING };

struct greeting {
    int rank, size;
    struct cto_place place;
};

static struct {
    pthread_mutex_t lock;
    struct cto_team *all;
    struct cto_team_id last_id;
} teams = {.lock = PTHREAD_MUTEX_INITIALIZER};

struct cto_team_id cto_team_make_id(void) {
    pthread_mutex_lock(&teams.lock);
    while (!teams.last_id.maker)
        getentropy(&teams.last_id.maker, sizeof teams.last_id.maker);
    teams.last_id.serial++;
    teams.last_id.process = cto_own_process();
    const struct cto_team_id id = teams.last_id;
    pthread_mutex_unlock(&teams.lock);
    return id;
}

static bool is_made_here(struct cto_team_id id) {
    pthread_mutex_lock(&teams.lock);
    const bool is_own = id.maker == teams.last_id.maker;
    pthread_mutex_unlock(&teams.lock);
    return is_own;
}

static int tag_of(const struct cto_team *team, enum step step) {
    return CTO_HIGHEST_TAG - (int)step * TAG_COUNT - (int)(team->id.serial % TAG_COUNT);
}

static ctocclResult_t send_to_world(const struct cto_team *team, enum step step, int process,
                                    const void *data, size_t size) {
    struct cto_sending *sending = cto_mpi->send(NULL, process, tag_of(team, step), data, (int)size);
    for (unsigned rounds = 0; sending && !cto_mpi->has_sent(sending);)
        cto_pause_polling(&rounds);
    return sending ? ctocclSuccess : cto_ccl_fail(ctocclSystemError, "MPI cannot send");
}

/* Under the team's lock. */
static ctocclResult_t enter(struct cto_team *team, struct greeting greeting) {
    if (greeting.size != team->size)
        return cto_ccl_fail(ctocclInvalidUsage, "one communicator is given the sizes %d and %d",
                            team->size, greeting.size);
    if (team->places[greeting.rank].slot)
        return cto_ccl_fail(ctocclInvalidUsage, "rank %d joins its communicator twice",
                            greeting.rank);
    team->places[greeting.rank] = greeting.place;
    team->known_count++;
    return ctocclSuccess;
}

static struct cto_team *hold_team(struct cto_team_id id, int size) {
    pthread_mutex_lock(&teams.lock);
    struct cto_team *team = teams.all;
    while (team && (team->id.maker != id.maker || team->id.serial != id.serial))
        team = team->next;
    if (!team && (team = calloc(1, sizeof *team + (size_t)size * sizeof *team->places))) {
        *team = (struct cto_team){
            .next = teams.all, .id = id, .size = size, .places = (struct cto_place *)(team + 1)};
        pthread_mutex_init(&team->lock, NULL);
        teams.all = team;
    }
    if (team)
        team->references++;
    pthread_mutex_unlock(&teams.lock);
    return team;
}

void cto_team_leave(struct cto_member *member) {
    struct cto_team *team = member->team, **link = &teams.all;
    pthread_mutex_lock(&teams.lock);
    const bool is_last = --team->references == 0;
    while (*link != team)
        link = &(*link)->next;
    if (is_last)
        *link = team->next;
    pthread_mutex_unlock(&teams.lock);
    if (!is_last)
        return;
    if (team->link)
        cto_mpi->disconnect(team->link);
    cto_message_free_all(team->mailbox);
    pthread_mutex_destroy(&team->lock);
    free(team);
}

ctocclResult_t cto_team_join(struct cto_team_id id, int size, int rank, struct cto_member *member) {
    const bool is_guest = !is_made_here(id);
    if (!id.maker)
        return cto_ccl_fail(ctocclInvalidArgument, "the id is not from ncclGetUniqueId");
    if (is_guest && (cto_own_process() < 0 || id.process < 0))
        return cto_ccl_fail(ctocclSystemError, "ranks in several processes need MPI, and %s",
                            cto_own_process() < 0 ? cto_mpi_obstacle()
                                                  : "the id was made before MPI_Init");
    struct cto_team *team = member->team = hold_team(id, size);
    if (!team)
        return cto_ccl_fail(ctocclSystemError, "out of memory");
    member->rank = rank;
    pthread_mutex_lock(&team->lock);
    const struct greeting greeting = {rank, size, {cto_own_process(), ++team->own_count}};
    ctocclResult_t result =
        team->own_count > MOST_SLOTS
            ? cto_ccl_fail(ctocclInvalidUsage, "a process has at most %d ranks of one communicator",
                           MOST_SLOTS)
            : enter(team, greeting);
    pthread_mutex_unlock(&team->lock);
    if (result == ctocclSuccess && is_guest)
        result = send_to_world(team, GREETING, id.process, &greeting, sizeof greeting);
    if (result != ctocclSuccess)
        cto_team_leave(member);
    return result;
}

/* Lists the processes in the order of their first ranks, and numbers the places by that list. */
static int renumber(struct cto_team *team, int *processes) {
    int count = 0;
    for (struct cto_place *place = team->places; place < team->places + team->size; place++) {
        int index = 0;
        while (index < count && processes[index] != place->process)
            index++;
        processes[index] = place->process;
        count += index == count;
        place->process = index;
    }
    return count;
}

/* Under the team's lock, once every place is known. */
static ctocclResult_t connect_processes(struct cto_team *team, bool is_host) {
    const size_t table_size = (size_t)team->size * sizeof *team->places;
    struct cto_place *table = malloc(table_size + (size_t)team->size * sizeof(int));
    if (!table)
        return cto_ccl_fail(ctocclSystemError, "out of memory");
    memcpy(table, team->places, table_size);
    int *processes = (int *)(table + team->size);
    const int count = renumber(team, processes);
    ctocclResult_t result = ctocclSuccess;
    for (int i = 0; is_host && i < count && result == ctocclSuccess; i++)
        if (count > 1 && processes[i] != cto_own_process())
            result = send_to_world(team, TABLE, processes[i], table, table_size);
    if (result == ctocclSuccess && count > 1 &&
        !(team->link = cto_mpi->connect(processes, count, tag_of(team, CONNECTING))))
        result = cto_ccl_fail(ctocclSystemError, "MPI cannot make a communicator");
    team->is_complete = result == ctocclSuccess;
    free(table);
    return result;
}

/* These two take one step, under the team's lock. */
static ctocclResult_t advance_as_host(struct cto_team *team) {
    struct greeting greeting;
    while (team->known_count < team->size && team->id.process >= 0 &&
           cto_mpi->receive(NULL, CTO_ANY_PROCESS, tag_of(team, GREETING), &greeting,
                            sizeof greeting) == CTO_ARRIVED)
        CTO_CCL_TRY(enter(team, greeting));
    return team->known_count == team->size ? connect_processes(team, true) : ctocclSuccess;
}

static ctocclResult_t advance_as_guest(struct cto_team *team) {
    switch (cto_mpi->receive(NULL, team->id.process, tag_of(team, TABLE), team->places,
                             team->size * (int)sizeof *team->places)) {
    case CTO_NOT_YET: return ctocclSuccess;
    case CTO_ARRIVED: return connect_processes(team, false);
    default: return cto_ccl_fail(ctocclInvalidUsage, "the ranks disagree about their number");
    }
}

ctocclResult_t cto_team_await(struct cto_member *member) {
    struct cto_team *team = member->team;
    const bool is_host = is_made_here(team->id);
    time_t deadline = time(NULL) + PATIENT_SECONDS;
    for (unsigned rounds = 0;; cto_pause_polling(&rounds)) {
        pthread_mutex_lock(&team->lock);
        const ctocclResult_t result = team->is_complete ? ctocclSuccess
                                      : is_host         ? advance_as_host(team)
                                                        : advance_as_guest(team);
        const bool is_complete = team->is_complete;
        pthread_mutex_unlock(&team->lock);
        if (is_complete || result != ctocclSuccess)
            return result;
        if (deadline && time(NULL) > deadline) {
            cto_report("NCCL: rank %d still waits for others of its %d. The process that made the "
                       "id must have one of them",
                       member->rank, team->size);
            deadline = 0;
        }
    }
}
