/* Events of BLAS calls in, one line each out, to the places that the program has chosen. */
#include "blas/logger.h"

#include <cutover/blas.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>

enum { STANDARD_OUTPUT, STANDARD_ERROR, OWN_FILE, PLACE_COUNT };

static struct {
    atomic_bool is_on;
    _Atomic(ctoblasLogCallback) callback;
    pthread_mutex_t lock; /* of the places */
    FILE *places[PLACE_COUNT];
} logger = {.lock = PTHREAD_MUTEX_INITIALIZER};

void cto_blas_log(const char *function, const char *event) {
    if (!logger.is_on)
        return;
    char line[384];
    snprintf(line, sizeof line, "%s: %s\n", function, event);
    pthread_mutex_lock(&logger.lock);
    for (int i = 0; i < PLACE_COUNT; i++) {
        if (logger.places[i]) {
            fputs(line, logger.places[i]);
            fflush(logger.places[i]);
        }
    }
    pthread_mutex_unlock(&logger.lock);
    ctoblasLogCallback callback = logger.callback;
    if (callback) /* unlocked, since it may call the library */
        callback(line);
}

ctoblasStatus_t ctoblasLoggerConfigure(int is_on, int to_stdout, int to_stderr, const char *path) {
    FILE *file = NULL;
    if (is_on && path && *path) {
        file = fopen(path, "a");
        if (!file)
            return CTOBLAS_STATUS_INVALID_VALUE;
    }
    pthread_mutex_lock(&logger.lock);
    if (logger.places[OWN_FILE])
        fclose(logger.places[OWN_FILE]);
    logger.places[STANDARD_OUTPUT] = to_stdout ? stdout : NULL;
    logger.places[STANDARD_ERROR] = to_stderr ? stderr : NULL;
    logger.places[OWN_FILE] = file;
    logger.is_on = is_on != 0;
    pthread_mutex_unlock(&logger.lock);
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasSetLoggerCallback(ctoblasLogCallback callback) {
    logger.callback = callback;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasGetLoggerCallback(ctoblasLogCallback *callback) {
    if (!callback)
        return CTOBLAS_STATUS_INVALID_VALUE;
    *callback = logger.callback;
    return CTOBLAS_STATUS_SUCCESS;
}
