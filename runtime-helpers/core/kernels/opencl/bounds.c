/* The hint stands in the PTX's closing section, in quotes after the kernel's name in quotes. */
#include "core/kernels/opencl/bounds.h"

#include "device/markers.h"
#include "kernel_text/outline.h"

#include <stdio.h>
#include <stdlib.h>

static void write_directives(FILE *stream, const char *hints, struct cto_span kernel) {
    static const char hint[] = "work_group_size_hint(";
    const char *at = hints;
    while ((at = strchr(at, '"')) &&
           !(strncmp(at + 1, kernel.begin, cto_span_length(kernel)) == 0 &&
             at[1 + cto_span_length(kernel)] == '"'))
        at++;
    const char *numbers = at ? strstr(at, hint) : NULL;
    if (!numbers || memchr(at, '}', (size_t)(numbers - at)))
        return;
    char *rest;
    const long threads = strtol(numbers + strlen(hint), &rest, 10);
    const long blocks = strtol(rest + 1, &rest, 10) - 1;
    if (strtol(rest + 1, NULL, 10) != CTO_HINT_OF_BOUNDS)
        return;
    fprintf(stream, "\n.maxntid %ld, 1, 1", threads);
    if (blocks > 0)
        fprintf(stream, "\n.minnctapersm %ld", blocks);
}

char *cto_with_launch_bounds(const char *ptx) {
    static const char entry[] = "\n.entry ";
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    const char *hints = strstr(ptx, ".metadata_section");
    for (const char *at; hints && (at = strstr(ptx, entry)) && strchr(at, ')');) {
        const char *end = strchr(at, ')') + 1;
        fwrite(ptx, 1, (size_t)(end - ptx), stream);
        /* A kernel that requires one size has no use for a largest. */
        if (*cto_skip_blanks(end) == '{')
            write_directives(stream, hints, cto_token_at(at + strlen(entry)));
        ptx = end;
    }
    fputs(ptx, stream);
    if (fclose(stream) == 0)
        return text;
    free(text);
    return NULL;
}
