// Copies the runtime's source from the installation, under a CMakeLists.txt that builds it alone.
#include "output/vendor.h"

#include "base/paths.h"
#include "output/compiler.h"

#include <string.h>

static const char lists_format[] =
    "# Cutover's runtime. It gives this back end's targets, as find_package(Cutover) would.\n"
    "cmake_minimum_required(VERSION 3.20)\n"
    "project(CutoverRuntime VERSION " CUTOVER_VERSION " LANGUAGES C)\n"
    "set(CMAKE_C_STANDARD 11)\n"
    "add_compile_options(-O2)\n"
    "set(CUTOVER_BACK_ENDS %s CACHE STRING \"The runtimes to build\" FORCE)\n"
    "set(CUTOVER_PARTS \"%s\" CACHE STRING \"The optional libraries to build\")\n"
    "add_subdirectory(source EXCLUDE_FROM_ALL)\n"
    "include(source/cmake/package/GeneratedFunctions.cmake)\n"
    "include(source/cmake/package/KernelFunctions.cmake)\n"
    "include(source/cmake/package/RefreshFunctions.cmake)\n"
    "set(Cutover_FOUND TRUE PARENT_SCOPE)\n";

static bool add_folder(OutputTree *tree, const char *folder, const char *name, GError **error) {
    g_autoptr(GPtrArray) entries = path_list(folder, "", error);
    for (unsigned i = 0; entries && i < entries->len; i++) {
        const char *path = entries->pdata[i];
        g_autofree char *entry_name = g_build_filename(name, path_name(path), NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            output_tree_put(tree, entry_name, path, NULL);
        else if (!add_folder(tree, path, entry_name, error))
            return false;
    }
    return entries != NULL;
}

static bool includes_part(const OutputTree *tree, const char *part) {
    // As in cutover/rand_kernel.h, a name may go on.
    g_autofree char *header = g_strdup_printf("cutover/%s", part);
    for (unsigned i = 0; i < tree->files->len; i++) {
        GBytes *text = ((const OutputFile *)tree->files->pdata[i])->text;
        if (text &&
            memmem(g_bytes_get_data(text, NULL), g_bytes_get_size(text), header, strlen(header)))
            return true;
    }
    return false;
}

bool vendor_add_runtime(OutputTree *tree, const char *parent, Target target, GError **error) {
    g_autofree char *installed = path_installed("share/cutover/runtime");
    g_autofree char *lists_name =
        g_build_filename(parent, "cutover-runtime", "CMakeLists.txt", NULL);
    g_autofree char *source_name = g_build_filename(parent, "cutover-runtime", "source", NULL);
    g_autoptr(GString) parts = g_string_new(NULL);
    for (const char *const *part = runtime_parts; *part; part++)
        if (includes_part(tree, *part))
            g_string_append_printf(parts, "%s%s", parts->len ? ";" : "", *part);
    GString *lists = g_string_new(NULL);
    g_string_printf(lists, lists_format, target == TARGET_C ? "host" : "opencl", parts->str);
    output_tree_put(tree, lists_name, NULL, lists);
    return add_folder(tree, installed, source_name, error);
}
