/* Keeps what kernels print until it is due, as core/kernels/printing.h decides. */
#include "core/kernels/printing.h"
#include "device/c/entry.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* More is printed without waiting, so that a kernel that prints for ever does not fill memory. */
enum { MOST_BYTES = 64 << 20 };

static struct {
    pthread_mutex_t lock;
    FILE *stream; /* NULL while nothing is kept */
    char *text;
    size_t size;
} kept = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void print_kept(void) {
    pthread_mutex_lock(&kept.lock);
    if (kept.stream) {
        fclose(kept.stream);
        fwrite(kept.text, 1, kept.size, stdout);
        fflush(stdout);
        free(kept.text);
        kept.stream = NULL;
    }
    pthread_mutex_unlock(&kept.lock);
}

static void arrange_printing(void) { cto_printing_start(print_kept); }

int ctoPrintFromKernel(const char *format, ...) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, arrange_printing);
    pthread_mutex_lock(&kept.lock);
    if (!kept.stream)
        kept.stream = open_memstream(&kept.text, &kept.size);
    va_list arguments;
    va_start(arguments, format);
    const int count = vfprintf(kept.stream ? kept.stream : stdout, format, arguments);
    va_end(arguments);
    const bool is_full = kept.stream && ftell(kept.stream) > MOST_BYTES;
    pthread_mutex_unlock(&kept.lock);
    if (is_full)
        print_kept();
    return count;
}
