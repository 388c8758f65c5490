/* Writes the runtime's messages to stderr. Lines from different threads never mix. */
#include "core/log.h"
#include "core/error.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_enabled;
static _Thread_local bool is_thread_quiet;

static void read_setting(void) {
    const char *setting = getenv("CUTOVER_LOG");
    is_enabled = setting && *setting && strcmp(setting, "0") != 0;
}

bool cto_log_enabled(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_setting);
    return is_enabled;
}

static void print_line(const char *format, va_list arguments) {
    flockfile(stderr);
    fputs("cutover: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

void cto_log(const char *format, ...) {
    if (!cto_log_enabled())
        return;
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void cto_report_only_in_log(void) { is_thread_quiet = true; }

bool cto_reports_only_in_log(void) { return is_thread_quiet; }

void cto_report(const char *format, ...) {
    if (is_thread_quiet && !cto_log_enabled())
        return;
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

ctoError_t cto_error_explain(ctoError_t status, const char *format, ...) {
    if (!cto_log_enabled())
        return status;
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    return status;
}
