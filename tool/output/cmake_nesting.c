// CMake sets its own two variables afresh in each folder, so a parent cannot override them.
#include "output/cmake_nesting.h"

#include "base/paths.h"
#include "output/cmake_migration.h"
#include "output/files.h"

#include <string.h>

// NULL for a file that cannot be read.
static GString *text_of(const OutputFile *file) {
    g_autoptr(GBytes) bytes = file->text ? g_bytes_ref(file->text) : file_read(file->source, NULL);
    return bytes ? g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes))
                 : NULL;
}

static bool rename_in_files(OutputTree *tree, const char *folder, const char *old,
                            const char *new) {
    bool is_used = false;
    for (unsigned i = 0; i < tree->files->len; i++) {
        const OutputFile *file = tree->files->pdata[i];
        g_autoptr(GString) text =
            path_inside(file->name, folder) && file->source && path_is_cmake(file->source)
                ? text_of(file)
                : NULL;
        if (text && g_string_replace(text, old, new, 0) > 0) {
            output_tree_put(tree, file->name, NULL, g_steal_pointer(&text));
            is_used = true;
        }
    }
    return is_used;
}

void cmake_nest_project(OutputTree *tree, const char *folder) {
    static const char *const kinds[] = {"BINARY", "SOURCE"};
    g_autofree char *lists = g_build_filename(folder, "CMakeLists.txt", NULL);
    for (size_t i = 0; *folder && i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *old = g_strdup_printf("CMAKE_%s_DIR", kinds[i]);
        g_autofree char *new = g_strdup_printf("TOP_%s_DIR", kinds[i]);
        GString *text =
            rename_in_files(tree, folder, old, new) ? text_of(output_tree_find(tree, lists)) : NULL;
        if (!text)
            continue;
        g_autofree char *line = g_strdup_printf("set(%s \"${CMAKE_CURRENT_%s_DIR}\")%s\n", new,
                                                kinds[i], strstr(text->str, "\r\n") ? "\r" : "");
        const gssize start = g_str_has_prefix(text->str, "\xEF\xBB\xBF") ? 3 : 0;
        output_tree_put(tree, lists, NULL, g_string_insert(text, start, line));
    }
}
