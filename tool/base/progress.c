// Standard error is one for the process, and so is what is known of it here.
#include "base/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_BETWEEN_LINES = 20 };

static struct {
    char *unsaid;
    gint64 last_line;
} progress;

void progress_begin(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_free(progress.unsaid);
    progress.unsaid = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!progress.last_line)
        progress.last_line = g_get_monotonic_time();
    progress_tick();
}

void progress_tick(void) {
    const char *chosen = g_getenv("CUTOVER_PROGRESS");
    const gint64 seconds = chosen ? strtol(chosen, NULL, 10) : SECONDS_BETWEEN_LINES;
    const gint64 now = g_get_monotonic_time();
    const gboolean is_terminal = isatty(STDERR_FILENO);
    if (!progress.unsaid || (!is_terminal && (now - progress.last_line) / G_USEC_PER_SEC < seconds))
        return;
    fprintf(stderr, is_terminal ? "\r\033[K%s" : "cutover: %s\n", progress.unsaid);
    g_clear_pointer(&progress.unsaid, g_free);
    progress.last_line = now;
}

void progress_end(void) {
    g_clear_pointer(&progress.unsaid, g_free);
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}
