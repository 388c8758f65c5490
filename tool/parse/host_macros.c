// Asks the compiler that builds the output which of the macros it defines.
#include "parse/host_macros.h"

#include "base/process.h"
#include "base/strings.h"

#include <string.h>

const char *const host_macro_names[] = {
    "__GNUC__",
    "__GNUC_MINOR__",
    "__GNUC_PATCHLEVEL__",
    "__GNUG__",
    "__VERSION__",
    "__llvm__",
    "__clang__",
    "__clang_major__",
    "__clang_minor__",
    "__clang_version__",
    "__clang_patchlevel__",
    "__CUDA__",
    "__NVPTX__",
    "__PTX__",
    "__GXX_ABI_VERSION",
    "__CLANG_RDC__",
};
const unsigned host_macro_count = G_N_ELEMENTS(host_macro_names);

GPtrArray *host_macro_flags(Language language) {
    g_autoptr(GPtrArray) command = process_compiler(language);
    strings_add(command, "-dM", "-E", language == LANGUAGE_C ? "-xc" : "-xc++", "/dev/null");
    g_autofree char *definitions = NULL, *messages = NULL;
    GPtrArray *flags = strings_create();
    if (process_capture(command, &definitions, &messages, NULL) != 0)
        return flags;
    for (unsigned i = 0; i < host_macro_count; i++) {
        const char *name = host_macro_names[i];
        g_autofree char *head = g_strdup_printf("#define %s ", name);
        const char *value = strstr(definitions, head);
        g_ptr_array_add(flags, g_strconcat("-U", name, NULL));
        if (value) {
            value += strlen(head);
            g_ptr_array_add(flags,
                            g_strdup_printf("-D%s=%.*s", name, (int)strcspn(value, "\n"), value));
        }
    }
    return flags;
}
