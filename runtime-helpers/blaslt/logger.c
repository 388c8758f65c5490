// cuBLASLt's logger: a mask of levels, and a callback or a file that gets what the mask selects.
// It starts from CTOBLASLT_LOG_LEVEL, CTOBLASLT_LOG_MASK and CTOBLASLT_LOG_FILE. A message that
// nobody wants is never formatted, and costs no lock.
#include "blaslt/logger.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>

static struct {
    pthread_once_t once;
    atomic_int mask;
    atomic_bool disabled;
    pthread_mutex_t lock; // of the fields below
    ctoblasLtLoggerCallback_t callback;
    FILE *file; // NULL for stdout
    bool owns_file;
} logger = {.once = PTHREAD_ONCE_INIT, .lock = PTHREAD_MUTEX_INITIALIZER};

static _Thread_local const char *current_function = "ctoblasLtMatmul";

static int mask_of_level(long level) {
    return level < 0 ? 0 : (1 << (level < CTO_BLASLT_CALL ? level : CTO_BLASLT_CALL)) - 1;
}

static void replace_file(FILE *file, bool owned) {
    pthread_mutex_lock(&logger.lock);
    if (logger.owns_file)
        fclose(logger.file);
    logger.file = file;
    logger.owns_file = owned;
    pthread_mutex_unlock(&logger.lock);
}

static bool open_file(const char *path) {
    FILE *file = fopen(path, "w");
    if (file)
        replace_file(file, true);
    return file != NULL;
}

static void read_environment(void) {
    const char *level = getenv("CTOBLASLT_LOG_LEVEL");
    if (level)
        logger.mask = mask_of_level(strtol(level, NULL, 10));
    const char *mask = getenv("CTOBLASLT_LOG_MASK");
    if (mask)
        logger.mask = (int)strtol(mask, NULL, 10);
    const char *path = getenv("CTOBLASLT_LOG_FILE");
    if (path && !open_file(path))
        cto_report("cannot write to CTOBLASLT_LOG_FILE, %s", path);
}

static void start(void) { pthread_once(&logger.once, read_environment); }

static void deliver(enum cto_blaslt_level level, const char *message) {
    static const char *const level_names[] = {"", "Error", "Trace", "Hint", "Info", "Api"};
    pthread_mutex_lock(&logger.lock);
    ctoblasLtLoggerCallback_t callback = logger.callback;
    if (!callback) {
        FILE *file = logger.file ? logger.file : stdout;
        fprintf(file, "[ctoblasLt][%s][%s] %s\n", level_names[level], current_function, message);
        fflush(file);
    }
    pthread_mutex_unlock(&logger.lock);
    if (callback) // unlocked, since it may call the library
        callback((int)level, current_function, message);
}

void cto_blaslt_log(enum cto_blaslt_level level, const char *format, ...) {
    start();
    bool to_logger = logger.mask >> (level - 1) & 1 && !logger.disabled;
    bool to_stderr = level != CTO_BLASLT_CALL && cto_log_enabled();
    if (!to_logger && !to_stderr)
        return;

    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (to_stderr)
        cto_log("%s", message);
    if (to_logger)
        deliver(level, message);
}

void cto_blaslt_enter(const char *function) {
    current_function = function;
    cto_blaslt_log(CTO_BLASLT_CALL, "called");
}

ctoblasStatus_t ctoblasLtLoggerSetCallback(ctoblasLtLoggerCallback_t callback) {
    pthread_mutex_lock(&logger.lock);
    logger.callback = callback;
    pthread_mutex_unlock(&logger.lock);
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasLtLoggerSetFile(FILE *file) {
    start();
    replace_file(file, false);
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasLtLoggerOpenFile(const char *path) {
    start();
    if (!path || !open_file(path))
        return CTO_BLAS_INVALID("cannot write to the log file %s", path ? path : "(null)");
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasLtLoggerSetLevel(int level) {
    if (level < 0 || level > CTO_BLASLT_CALL)
        return CTO_BLAS_INVALID("log level %d is not from 0 to %d", level, CTO_BLASLT_CALL);
    return ctoblasLtLoggerSetMask(mask_of_level(level));
}

ctoblasStatus_t ctoblasLtLoggerSetMask(int mask) {
    start();
    logger.mask = mask;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasLtLoggerForceDisable(void) {
    logger.disabled = true;
    return CTOBLAS_STATUS_SUCCESS;
}
