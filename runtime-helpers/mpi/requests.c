/* Keeps the staged buffers of requests until a wait or a test ends them, which it shows by setting
 * the handle to MPI_REQUEST_NULL. MPI may give that handle to another thread at once, so a call
 * takes its requests out of the list first, and puts back those that go on. */
#include "mpi/calls.h"

#include <pthread.h>
#include <stdlib.h>

struct pending {
    struct pending *next;
    MPI_Request request;
    int index; /* in the call that has taken it */
    MPI_Comm comm;
    struct cto_buffers buffers;
};

static struct {
    pthread_mutex_t lock;
    struct pending *first;
} requests = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void put(struct pending *pending) {
    pthread_mutex_lock(&requests.lock);
    pending->next = requests.first;
    requests.first = pending;
    pthread_mutex_unlock(&requests.lock);
}

/* Requests that end as they start may all have one handle, which would not tell them apart. */
static bool has_ended(MPI_Request request) {
    int flag = 0;
    PMPI_Request_get_status(request, &flag, MPI_STATUS_IGNORE);
    return flag;
}

int cto_end_call(struct cto_buffers *buffers, int code, MPI_Comm comm, const MPI_Request *request) {
    if (!buffers->send.host && !buffers->receive.host)
        return code;
    if (request && code == MPI_SUCCESS && !has_ended(*request)) {
        struct pending *pending = malloc(sizeof *pending);
        if (!pending)
            return cto_refuse_call(MPI_ERR_NO_MEM, comm);
        *pending = (struct pending){.request = *request, .comm = comm, .buffers = *buffers};
        put(pending);
        return code;
    }
    cto_unstage(&buffers->send);
    return cto_unstage(&buffers->receive) ? code : cto_refuse_call(MPI_ERR_BUFFER, comm);
}

static struct pending *take(int count, const MPI_Request *handles) {
    struct pending *taken = NULL;
    pthread_mutex_lock(&requests.lock);
    for (int index = 0; handles && index < count && requests.first; index++) {
        struct pending **link = &requests.first;
        while (*link && (*link)->request != handles[index])
            link = &(*link)->next;
        struct pending *pending = *link;
        if (!pending)
            continue;
        *link = pending->next;
        pending->index = index;
        pending->next = taken;
        taken = pending;
    }
    pthread_mutex_unlock(&requests.lock);
    return taken;
}

static int settle(struct pending *taken, const MPI_Request *handles, int code) {
    for (struct pending *next; taken; taken = next) {
        next = taken->next;
        if (handles[taken->index] != MPI_REQUEST_NULL) {
            put(taken);
            continue;
        }
        code = cto_end_call(&taken->buffers, code, taken->comm, NULL);
        free(taken);
    }
    return code;
}

#define DEFINE_COMPLETION(name, count, parameters, arguments)     \
    int cto_##name parameters {                                   \
        struct pending *taken = take(count, handles);             \
        return settle(taken, handles, cto_next_##name arguments); \
    }

/* clang-format off */
DEFINE_COMPLETION(Wait, 1, (MPI_Request *handles, MPI_Status *status), (handles, status))
DEFINE_COMPLETION(Test, 1, (MPI_Request *handles, int *flag, MPI_Status *status),
                  (handles, flag, status))
DEFINE_COMPLETION(Waitall, count, (int count, MPI_Request *handles, MPI_Status *statuses),
                  (count, handles, statuses))
DEFINE_COMPLETION(Testall, count,
                  (int count, MPI_Request *handles, int *flag, MPI_Status *statuses),
                  (count, handles, flag, statuses))
DEFINE_COMPLETION(Waitany, count, (int count, MPI_Request *handles, int *index, MPI_Status *status),
                  (count, handles, index, status))
DEFINE_COMPLETION(Testany, count,
                  (int count, MPI_Request *handles, int *index, int *flag, MPI_Status *status),
                  (count, handles, index, flag, status))
DEFINE_COMPLETION(Waitsome, count,
                  (int count, MPI_Request *handles, int *ended, int *indices, MPI_Status *statuses),
                  (count, handles, ended, indices, statuses))
DEFINE_COMPLETION(Testsome, count,
                  (int count, MPI_Request *handles, int *ended, int *indices, MPI_Status *statuses),
                  (count, handles, ended, indices, statuses))
/* clang-format on */

/* Nothing would tell when its host copy can go, or go back. */
int cto_Request_free(MPI_Request *handle) {
    struct pending *taken = take(1, handle);
    if (!taken)
        return cto_next_Request_free(handle);
    MPI_Comm comm = taken->comm;
    put(taken);
    cto_services->report("MPI_Request_free takes no request on device memory; wait for it");
    return cto_refuse_call(MPI_ERR_REQUEST, comm);
}
