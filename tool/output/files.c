// A replacement is written beside its place, and renamed into it.
#include "output/files.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

GBytes *file_read(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        error_set(error, "cannot read %s: it is not a regular file", path);
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

bool file_make_folder(const char *folder, GError **error) {
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           error_set(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
}

static bool make_parent(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    return file_make_folder(folder, error);
}

bool file_replace(const char *path, GBytes *text, int mode, GError **error) {
    size_t size;
    const char *data = g_bytes_get_data(text, &size);
    return make_parent(path, error) &&
           g_file_set_contents_full(
               path, data ? data : "", (gssize)size,
               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode, error);
}

bool file_move(const char *from, const char *to, GError **error) {
    return make_parent(to, error) &&
           (rename(from, to) == 0 ||
            error_set(error, "cannot write %s: %s", to, g_strerror(errno)));
}

bool file_replace_link(const char *path, const char *target, GError **error) {
    g_autofree char *fresh = g_strdup_printf("%s.%06x", path, g_random_int() >> 8);
    return make_parent(path, error) &&
           (symlink(target, fresh) == 0 ||
            error_set(error, "cannot make the link %s: %s", path, g_strerror(errno))) &&
           file_move(fresh, path, error);
}

bool file_holds(const char *folder, const char *name, const char *text) {
    g_autofree char *path = g_build_filename(folder, name, NULL), *present = NULL;
    return g_file_get_contents(path, &present, NULL, NULL) && g_str_equal(present, text);
}

bool file_update(const char *folder, const char *name, const char *text, int mode, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return file_holds(folder, name, text) || file_replace(path, bytes, mode, error);
}

bool file_update_link(const char *folder, const char *name, const char *target, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *present = g_file_read_link(path, NULL);
    return g_strcmp0(present, target) == 0 || file_replace_link(path, target, error);
}

bool file_is_there(const char *path) { return lstat(path, &(struct stat){0}) == 0; }
