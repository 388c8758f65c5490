/* A stop is known in the PTX by its comment. */
#include "core/kernels/opencl/stops.h"

#include "kernel_text/outline.h"

#include <stdlib.h>

static const char stop[] = "trap; //cto_stop";

bool cto_write_with_stops(FILE *stream, const char *text) {
    struct cto_outline outline;
    const bool was_read = cto_outline_read(&outline, text);
    for (size_t i = 0; was_read && i < outline.count; i++) {
        const struct cto_definition *function = &outline.definitions[i];
        if (!cto_span_find((struct cto_span){function->whole.begin, function->name.begin},
                           "__kernel"))
            continue;
        fprintf(stream, "%.*s __asm__ volatile(\"%s\");", (int)(function->body + 1 - text), text,
                stop);
        text = function->body + 1;
    }
    fputs(text, stream);
    free(outline.definitions);
    return was_read;
}

void cto_remove_stops(char *ptx) {
    while ((ptx = strstr(ptx, stop)))
        memset(ptx, ' ', strlen(stop));
}
