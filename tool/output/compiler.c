// Knows where the installed runtime is, and how gcc and clang are told about it.
#include "output/compiler.h"

#include "base/paths.h"
#include "base/strings.h"

#include <string.h>

void compiler_add_kernel_flags(GPtrArray *command, const OutputUnit *unit) {
    if (g_str_has_suffix(unit->name, ".kernels.c"))
        strings_add(command, "-O3", "-march=native", "-fno-math-errno", "-fno-trapping-math",
                    "-fsigned-char", "-fno-strict-aliasing");
}

// Only the headers that the parse read are in the tree, and the host compiler may take other
// branches.
static void add_original_folders(GPtrArray *command, const CompileCommand *original) {
    g_autofree char *beside = g_path_get_dirname(original->path);
    strings_add(command, "-idirafter", beside);
    for (unsigned i = 0; i < original->flags->len; i++)
        if (g_str_has_prefix(original->flags->pdata[i], "-I"))
            strings_add(command, "-idirafter", flag_path(original->flags->pdata[i]));
}

void compiler_add_unit(GPtrArray *command, const OutputTree *tree, const OutputUnit *unit,
                       const char *out_root) {
    g_autofree char *headers = path_installed("include");
    g_autoptr(GPtrArray) flags = output_unit_flags(tree, unit, out_root);
    if (unit->language == LANGUAGE_CXX)
        strings_add(command, "-std=gnu++17");
    strings_extend(command, flags);
    add_original_folders(command, unit->command);
    strings_add(command, "-isystem", headers, "-x", unit->language == LANGUAGE_C ? "c" : "c++");
    g_ptr_array_add(command, g_build_filename(out_root, unit->name, NULL));
}

void compiler_add_runtime(GPtrArray *command, const Settings *settings, bool is_static) {
    g_autofree char *folder = path_installed("lib");
    g_ptr_array_add(command,
                    g_strconcat(folder, "/libcutover", settings->target == TARGET_C ? "-host" : "",
                                is_static ? ".a" : ".so", NULL));
    strings_add(command, "-Wl,--as-needed", "-pthread", "-lm");
    if (!is_static)
        strings_add(command, "-Xlinker", "-rpath", "-Xlinker", folder);
    if (settings->target == TARGET_C)
        strings_add(command, "-fopenmp", "-lopenblas", "-lcjson");
    else if (is_static)
        strings_add(command, "-lclblast", "-lcjson", "-lOpenCL");
}
