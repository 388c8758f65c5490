/* cutover-check opencl|c FILE.cl...
 *
 * Names each kernel whose derived form for that target is stale, and each copy that an edit has
 * missed, and then fails. A build runs it in place of `cutover refresh` where the tool is not
 * installed. It needs only the C library. */
#include "copies.h"
#include "kernel_text/derived.h"
#include "kernel_text/expander.h"

#include <stdio.h>
#include <stdlib.h>

/* Texts last until the program ends. NULL if the file cannot be read. */
static const char *read_beside(const char *name, void *neighbour) {
    const char *folder = strrchr(neighbour, '/');
    const int length = folder ? (int)(folder + 1 - (char *)neighbour) : 0;
    char whole[8192];
    snprintf(whole, sizeof whole, "%.*s%s", length, (char *)neighbour, name);
    return cto_read_text(whole);
}

static bool check_items(struct cto_expander *expander, const char *const *names, const char *path,
                        const char *index, bool is_for_c) {
    bool are_fresh = true;
    for (; *names; names++) {
        char *reached = cto_expand(expander, (const char *[]){*names, NULL});
        if (!reached) {
            fprintf(stderr, "%s\n", cto_expander_error(expander));
            return false;
        }
        const struct cto_derivation derivation = cto_derivation_find(index, *names, reached);
        if (derivation.state >= CTO_DERIVED_STALE &&
            (is_for_c || cto_needs_derived_form(reached, derivation, true))) {
            char reason[640];
            cto_derivation_explain(derivation, "this file", reason, sizeof reason);
            fprintf(stderr, "%s: error: %s '%s' is stale: %s\n", path,
                    cto_expander_has_kernel(expander, *names) ? "kernel" : "the derived", *names,
                    reason);
            are_fresh = false;
        }
        free(reached);
    }
    return are_fresh;
}

static bool check_file(char *path, bool is_for_c) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *extension = strrchr(name, '.') ? strrchr(name, '.') : strchr(name, '\0');
    char derived[512];
    snprintf(derived, sizeof derived, "generated/%.*s%s", (int)(extension - name), name,
             is_for_c ? ".kernels.c" : ".twin.cl");
    const char *text = read_beside(name, path), *index = read_beside(derived, path);
    if (!text || !index) {
        fprintf(stderr, "%s: error: %s cannot be read%s\n", path, text ? derived : "it",
                text ? "; run `cutover refresh`" : "");
        return false;
    }
    struct cto_expander *expander = cto_expander_create(name, text, read_beside, path);
    const bool is_fresh =
        expander && check_items(expander, cto_expander_kernels(expander), path, index, is_for_c) &&
        (!is_for_c || check_items(expander, cto_variable_items, path, index, true));
    cto_expander_destroy(expander);
    return is_fresh;
}

int main(int count, char **arguments) {
    if (count < 2 || (strcmp(arguments[1], "c") != 0 && strcmp(arguments[1], "opencl") != 0)) {
        fputs("usage: cutover-check opencl|c FILE.cl...\n", stderr);
        return 2;
    }
    bool are_fresh = true;
    char *compared = NULL;
    for (int i = 2; i < count; i++) {
        are_fresh &= check_file(arguments[i], *arguments[1] == 'c');
        char *path = cto_copies_find(arguments[i]);
        if (path && !(compared && strcmp(path, compared) == 0))
            are_fresh &= cto_copies_compare(path, false);
        free(compared);
        compared = path;
    }
    free(compared);
    return !are_fresh;
}
