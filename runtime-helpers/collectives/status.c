/* The version, and the words for failures. */
#include "collectives/team.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { TEXT_SIZE = 768 };

/* Operations fail on threads of their own, so this is the process's. */
static struct {
    pthread_mutex_t lock;
    char text[TEXT_SIZE];
} last = {.lock = PTHREAD_MUTEX_INITIALIZER};

ctocclResult_t cto_ccl_fail(ctocclResult_t result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&last.lock);
    vsnprintf(last.text, sizeof last.text, format, arguments);
    cto_report("NCCL: %s", last.text);
    pthread_mutex_unlock(&last.lock);
    va_end(arguments);
    return result;
}

const char *ctocclGetLastError(ctocclComm_t comm) {
    static _Thread_local char copy[TEXT_SIZE];
    (void)comm;
    pthread_mutex_lock(&last.lock);
    memcpy(copy, last.text, sizeof copy);
    pthread_mutex_unlock(&last.lock);
    return copy;
}

const char *ctocclGetErrorString(ctocclResult_t result) {
    static const char *const texts[ctocclNumResults] = {
        [ctocclSuccess] = "no error",
        [ctocclUnhandledCudaError] = "unhandled cuda error",
        [ctocclSystemError] = "unhandled system error",
        [ctocclInternalError] = "internal error",
        [ctocclInvalidArgument] = "invalid argument",
        [ctocclInvalidUsage] = "invalid usage",
        [ctocclRemoteError] = "remote error",
        [ctocclInProgress] = "operation in progress",
    };
    return (unsigned)result < ctocclNumResults ? texts[result] : "unknown result code";
}

ctocclResult_t ctocclGetVersion(int *version) {
    if (!version)
        return ctocclInvalidArgument;
    *version = CTOCCL_VERSION_CODE;
    return ctocclSuccess;
}
