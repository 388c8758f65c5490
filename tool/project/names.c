// Names output files after their sources, stepping around the files that are already there.
#include "project/names.h"

#include "base/paths.h"
#include "project/command.h"

char *names_derived_file(const char *source, const char *extension) {
    g_autofree char *plain = path_with_extension(source, extension);
    // Of sources that differ only in their extension, foo.cu has the short names.
    g_autofree char *rival = path_with_extension(source, ".cu");
    if (g_file_test(plain, G_FILE_TEST_EXISTS) ||
        (!g_str_equal(source, rival) && g_file_test(rival, G_FILE_TEST_EXISTS)))
        return g_strconcat(source, extension, NULL);
    return g_steal_pointer(&plain);
}

char *names_host_file(const char *source, const Settings *settings) {
    if (!path_is_cuda(source))
        return g_strdup(source);
    return names_derived_file(source, settings->host_language == LANGUAGE_C ? ".c" : ".cpp");
}

char *names_kernel_file(const char *source, const Settings *settings) {
    return names_derived_file(source, settings->target == TARGET_C ? ".kernels.c" : ".cl");
}

char *names_generated_file(const char *kernel_file, const char *suffix) {
    const char *name = path_name(kernel_file);
    g_autofree char *renamed = path_with_extension(name, suffix);
    return g_strdup_printf("%.*sgenerated/%s", (int)(name - kernel_file), kernel_file, renamed);
}

char *names_kernel_includes(const char *kernel_file) {
    g_autofree char *tie = names_generated_file(path_name(kernel_file), NAMES_TIE_SUFFIX);
    return g_strdup_printf("#include \"%s\"\n#include \"%s\"\n", path_name(kernel_file), tie);
}
