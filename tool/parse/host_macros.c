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
    "__has_feature",
    "__has_extension",
};
const unsigned host_macro_count = G_N_ELEMENTS(host_macro_names);

// No compiler lists these among its macros. gcc has them from version 14 on.
static bool has_feature_tests(const char *definitions) {
    return g_regex_match_simple("^#define (__clang__ |__GNUC__ (1[4-9]|[2-9][0-9])$)", definitions,
                                G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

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
        if (g_str_has_prefix(name, "__has_") && has_feature_tests(definitions))
            continue;
        g_ptr_array_add(flags, g_strconcat("-U", name, NULL));
        if (value) {
            value += strlen(head);
            g_ptr_array_add(flags,
                            g_strdup_printf("-D%s=%.*s", name, (int)strcspn(value, "\n"), value));
        }
    }
    return flags;
}
