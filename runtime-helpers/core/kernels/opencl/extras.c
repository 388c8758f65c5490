/* Adds the parameters of extras.h to a kernel's PTX, and puts them to use.
 *
 * device/images.h has written its instructions as comments, which are uncovered. A load from a
 * fixed offset of cto_constants becomes one from the copy, which lies in the constant bank as every
 * parameter does. Loads with a computed index stay as they are. */
#include "core/kernels/opencl/extras.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPTIONS " -DCTO_IMAGES=%d -DCTO_CONSTANT_COPY=%d,%d,%d"

enum { NAME_SIZE = 32 };

int cto_extras_print(char *options, size_t size, struct cto_extras extras) {
    return snprintf(options, size, OPTIONS, extras.images, extras.constants_parameter,
                    extras.first_constant, extras.constant_bytes);
}

static void declare(FILE *output, struct cto_extras extras, const char *separator) {
    for (int i = 0; i < extras.images; i++, separator = ",")
        fprintf(output,
                "%s\n\t.param .u64 cto_texture_%d,\n\t.param .u64 .ptr .texref cto_image_%d,"
                "\n\t.param .u64 .ptr .samplerref cto_sampler_%d",
                separator, i, i, i);
    if (extras.constant_bytes)
        fprintf(output, "%s\n\t.param .align 16 .b8 cto_constant_copy[%d]", separator,
                extras.constant_bytes);
}

/* Whether the register at `use` is part of its instruction's first operand, and not an address. */
static bool is_written(const char *body, const char *use) {
    const char *start = use;
    while (start > body && start[-1] != ';')
        start--;
    bool is_in_braces = false;
    for (; start < use; start++) {
        if (*start == '[' || (*start == ',' && !is_in_braces))
            return false;
        is_in_braces = *start == '{' || (is_in_braces && *start != '}');
    }
    return true;
}

static int count_writes(const char *body, const char *name) {
    int count = 0;
    for (const char *use = body; (use = strstr(use, name)); use++)
        count += !isdigit((unsigned char)use[strlen(name)]) && is_written(body, use);
    return count;
}

/* Finds the register that holds the parameter of this number, and never anything else. */
static bool find_register(const char *body, int parameter, char name[NAME_SIZE]) {
    char ending[NAME_SIZE];
    snprintf(ending, sizeof ending, "_param_%d];", parameter);
    const char *line = strstr(body, ending);
    while (line && line > body && line[-1] != '\n')
        line--;
    return line && sscanf(line, " ld.param.u64 %31[%a-z0-9],", name) == 1 &&
           count_writes(body, name) == 1;
}

/* Writes the line as a load from the copy, if it is one from a fixed place within that. */
static bool redirect_load(FILE *output, const char *line, const char *base,
                          struct cto_extras extras) {
    static const char load[] = "ld.global.nc.";
    const char *found = strstr(line, load), *address = strchr(line, '[');
    if (!found || !address || strncmp(address + 1, base, strlen(base)) != 0)
        return false;
    char *end = (char *)address + 1 + strlen(base);
    const long offset = (*end == '+' ? strtol(end + 1, &end, 10) : 0) - extras.first_constant;
    if (*end != ']' || offset < 0 || offset >= extras.constant_bytes)
        return false;
    const char *operands = found + strlen(load);
    fprintf(output, "%.*sld.param.%.*s[cto_constant_copy+%ld%s\n", (int)(found - line), line,
            (int)(address - operands), operands, offset, end);
    return true;
}

static void write_body(FILE *output, char *body, struct cto_extras extras) {
    static const char marker[] = "//cto_extra";
    for (char *found = body; (found = strstr(found, marker));)
        memset(found, ' ', strlen(marker));
    char base[NAME_SIZE], *rest;
    const bool redirects =
        extras.constant_bytes && find_register(body, extras.constants_parameter, base);
    for (char *line = strtok_r(body, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        if (!redirects || !redirect_load(output, line, base, extras))
            fprintf(output, "%s\n", line);
}

char *cto_extras_rewrite(const char *ptx, const char *options) {
    struct cto_extras extras;
    const char *given = strstr(options, " -DCTO_IMAGES="), *entry = strstr(ptx, ".entry");
    const char *list_end = entry ? strchr(entry, ')') : NULL;
    const char *body_end = list_end ? strstr(list_end, "\n}") : NULL;
    /* NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): cto_extras_print wrote it */
    if (!given || sscanf(given, OPTIONS, &extras.images, &extras.constants_parameter,
                         &extras.first_constant, &extras.constant_bytes) != 4)
        return NULL;
    /* Only the kernel itself can name its parameters, and no function that it calls. */
    const char *marker = strstr(ptx, "//cto_extra");
    if (!body_end || (marker && marker < entry) || strstr(body_end, "//cto_extra"))
        return NULL;

    char *body = strndup(list_end, (size_t)(body_end - list_end)), *text = NULL;
    size_t size;
    FILE *output = body ? open_memstream(&text, &size) : NULL;
    if (output) {
        const char *first = strstr(entry, ".param");
        fwrite(ptx, 1, (size_t)(list_end - ptx), output);
        declare(output, extras, first && first < list_end ? "," : "");
        write_body(output, body, extras);
        fputs(body_end + 1, output);
    }
    free(body);
    if (output && fclose(output) == 0)
        return text;
    free(text);
    return NULL;
}
