// Knows where the installed runtime is, and how gcc and clang are told about it.
#include "output/compiler.h"

#include "base/paths.h"
#include "base/strings.h"

#include <string.h>

const char *const runtime_parts[] = {"fft", "rand", "solver", "sparse", NULL};

bool compiler_add_kernel_flags(GPtrArray *command, const OutputUnit *unit) {
    const bool has_kernels = g_str_has_suffix(unit->name, ".kernels.c");
    if (has_kernels)
        strings_add(command, "-O3", "-march=native", "-fno-math-errno", "-fno-trapping-math",
                    "-fsigned-char", "-fno-strict-aliasing");
    return has_kernels;
}

void compiler_add_host_flags(GPtrArray *command, const OutputUnit *unit, const GPtrArray *flags) {
    if (!compiler_add_kernel_flags(command, unit)) {
        strings_extend(command, flags);
        return;
    }
    for (unsigned i = 0; i < flags->len; i++)
        if (g_regex_match_simple("^(-g|-m(?!fpmath|recip)|-w$|-pg$|--sysroot=|-f(no-)?((?i)pi[ce]$|"
                                 "sanitize|visibility=|omit-frame|\\w+-prefix-map))",
                                 flags->pdata[i], G_REGEX_RAW, 0))
            strings_add(command, flags->pdata[i]);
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
    g_autofree char *systems = path_installed(SYSTEMS_FOLDER);
    g_autoptr(GPtrArray) flags = output_unit_flags(tree, unit, out_root);
    if (unit->language == LANGUAGE_CXX)
        strings_add(command, "-std=gnu++17");
    strings_extend(command, flags);
    add_original_folders(command, unit->command);
    strings_add(command, "-isystem", headers, "-isystem", systems, "-x",
                unit->language == LANGUAGE_C ? "c" : "c++");
    g_ptr_array_add(command, g_build_filename(out_root, unit->name, NULL));
}

char *compiler_runtime_path(const Settings *settings, const char *ending) {
    g_autofree char *stem = path_installed("lib/libcutover");
    return g_strconcat(stem, settings->target == TARGET_C ? "-host" : "", ending, NULL);
}

void compiler_add_runtime(GPtrArray *command, const Settings *settings, bool is_static) {
    g_autofree char *folder = path_installed("lib");
    strings_add(command, "-Wl,--push-state,--as-needed");
    for (const char *const *part = runtime_parts; *part; part++) {
        g_autofree char *ending = g_strconcat("-", *part, is_static ? ".a" : ".so", NULL);
        g_ptr_array_add(command, compiler_runtime_path(settings, ending));
    }
    strings_add(command, "-Wl,--pop-state");
    g_ptr_array_add(command, compiler_runtime_path(settings, is_static ? ".a" : ".so"));
    strings_add(command, "-Wl,--as-needed", "-pthread", "-lm");
    // Nothing names the part of the archive that loads libcutover-mpi from that folder.
    strings_add(command, "-Xlinker", "-rpath", "-Xlinker", folder, "-Wl,-u,ctocclExpectUse");
    if (is_static)
        strings_add(command, "-llapacke");
    if (settings->target == TARGET_C)
        strings_add(command, "-fopenmp", "-lopenblas", "-lcjson", "-lstdc++");
    else if (is_static)
        strings_add(command, "-lclblast", "-lcjson", "-lOpenCL");
}
