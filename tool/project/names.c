// Names output files after their sources, stepping around the files that are already there.
#include "project/names.h"

#include "base/paths.h"

#include <string.h>

char *names_derived_file(const char *source, const char *extension) {
    g_autofree char *plain = path_with_extension(source, extension);
    if (g_file_test(plain, G_FILE_TEST_EXISTS))
        return g_strconcat(source, extension, NULL);
    return g_steal_pointer(&plain);
}

char *names_host_file(const char *source, const Settings *settings) {
    if (strcmp(path_extension(source), ".cu") != 0)
        return g_strdup(source);
    return names_derived_file(source, settings->host_language == LANGUAGE_C ? ".c" : ".cpp");
}

char *names_kernel_file(const char *source, const Settings *settings) {
    return names_derived_file(source, settings->target == TARGET_C ? ".kernels.c" : ".cl");
}
