// Path helpers that GLib lacks.
#include "base/paths.h"

#include <stdlib.h>
#include <string.h>

char *path_installed(const char *relative) {
    g_autofree char *program = path_resolve("/proc/self/exe", NULL);
    g_autofree char *bin = g_path_get_dirname(program);
    g_autofree char *prefix = g_path_get_dirname(bin);
    return g_build_filename(prefix, relative, NULL);
}

char *path_resolve(const char *path, const char *folder) {
    g_autofree char *joined =
        folder && !g_path_is_absolute(path) ? g_build_filename(folder, path, NULL) : g_strdup(path);
    char *real = realpath(joined, NULL);
    if (real)
        return real;
    g_autofree char *absolute = g_canonicalize_filename(joined, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    g_autofree char *real_parent = path_resolve(parent, NULL);
    return g_build_filename(real_parent, path_name(absolute), NULL);
}

char *path_for_display(const char *path) {
    g_autofree char *working = path_resolve(".", NULL);
    const char *inside = path_inside(path, working);
    return g_strdup(!inside ? path : *inside ? inside : ".");
}

const char *path_inside(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return NULL;
    return path[length] == '/' ? path + length + 1 : path[length] ? NULL : path + length;
}

char *path_common_folder(const char *left, const char *right) {
    char *common = g_strdup(left);
    while (!path_inside(right, common)) {
        char *parent = g_path_get_dirname(common);
        g_free(common);
        common = parent;
    }
    return common;
}

char *path_relative(const char *path, const char *folder) {
    g_autofree char *common = path_common_folder(folder, path);
    GString *relative = g_string_new(NULL);
    const char *descent = path_inside(folder, common), *rest = path_inside(path, common);
    for (const char *byte = descent; *byte; byte++)
        if (byte == descent || *byte == '/')
            g_string_append(relative, "../");
    return g_string_free(g_string_append(relative, *rest ? rest : "."), false);
}

void path_widen(char **folder, const char *other) {
    g_autofree char *before = *folder;
    *folder = before ? path_common_folder(before, other) : g_strdup(other);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

char *path_with_extension(const char *path, const char *extension) {
    return g_strdup_printf("%.*s%s", (int)(path_extension(path) - path), path, extension);
}

int path_compare_entries(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

GPtrArray *path_list(const char *folder, const char *suffix, GError **error) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        if (g_str_has_suffix(name, suffix))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, path_compare_entries);
    return paths;
}
