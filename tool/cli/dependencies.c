// Lists the files that the parses read, since the host compiler sees only scratch copies.
#include "cli/dependencies.h"

#include "base/paths.h"
#include "base/strings.h"

#include <string.h>

static void append_for_make(GString *text, const char *path) {
    for (; *path; path++) {
        g_string_append(text, strchr(" \t#", *path) ? "\\" : *path == '$' ? "$" : "");
        g_string_append_c(text, *path);
    }
}

// A build that names its source by an absolute path may read the rule from another folder.
static void add_file(GPtrArray *paths, const char *path, const char *source) {
    g_autofree char *resolved = path_resolve(path, NULL);
    g_autofree char *shown = path_for_display(resolved);
    if (g_file_test(resolved, G_FILE_TEST_IS_REGULAR))
        strings_add_once(paths, g_path_is_absolute(source) ? resolved : shown);
}

void dependencies_append(GString *text, const Invocation *invocation, const Session *session,
                         const char *source, const char *object) {
    g_autoptr(GPtrArray) paths = strings_create();
    add_file(paths, source, source);
    for (unsigned i = 0; i < session->whole->files->len; i++)
        add_file(paths, ((const SourceFile *)session->whole->files->pdata[i])->path, source);
    const GPtrArray *included = ((const Migration *)session->migrations->pdata[0])->included;
    for (unsigned i = 0; !invocation->omits_system_headers && i < included->len; i++)
        add_file(paths, included->pdata[i], source);
    if (invocation->dependency_target)
        g_string_append(text, invocation->dependency_target);
    else
        append_for_make(text, object);
    // FindCUDA looks for the space before the colon.
    g_string_append(text, " :");
    for (unsigned i = 0; i < paths->len; i++)
        append_for_make(g_string_append(text, i ? " \\\n  " : " "), paths->pdata[i]);
    g_string_append_c(text, '\n');
    for (unsigned i = 1; invocation->adds_phony_targets && i < paths->len; i++) {
        append_for_make(g_string_append_c(text, '\n'), paths->pdata[i]);
        g_string_append(text, ":\n");
    }
}
