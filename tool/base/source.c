// Loads source files and turns byte offsets into lines and columns.
#include "base/source.h"

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct Sources {
    GHashTable *by_path; // Every spelling of a path that was asked for.
    GPtrArray *files;
};

SourceFile *source_file_create(const char *path, char *text, unsigned length) {
    SourceFile *file = g_new0(SourceFile, 1);
    file->path = g_strdup(path);
    file->text = text;
    file->length = length;
    file->line_starts = g_array_new(false, false, sizeof(unsigned));
    unsigned start = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    g_array_append_val(file->line_starts, start);
    for (unsigned next = start + 1; next <= length; next++)
        if (text[next - 1] == '\n' || (text[next - 1] == '\r' && text[next] != '\n'))
            g_array_append_val(file->line_starts, next);
    return file;
}

void source_file_destroy(SourceFile *file) {
    g_free(file->path);
    g_free(file->text);
    g_free(file->digest);
    g_array_unref(file->line_starts);
    g_clear_pointer(&file->tokens, g_array_unref);
    g_free(file);
}

Sources *sources_create(void) {
    Sources *sources = g_new(Sources, 1);
    sources->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sources->files = g_ptr_array_new_with_free_func((GDestroyNotify)source_file_destroy);
    return sources;
}

void sources_destroy(Sources *sources) {
    g_hash_table_unref(sources->by_path);
    g_ptr_array_unref(sources->files);
    g_free(sources);
}

static bool check_readable(const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set(error, "cannot read %s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_set(error, "cannot read %s: it is not a regular file", path);
    if (status.st_size > SOURCE_SIZE_LIMIT)
        return error_set(error, "cannot read %s: it is larger than the limit of %d MiB", path,
                         SOURCE_SIZE_LIMIT >> 20);
    return true;
}

const SourceFile *sources_load(Sources *sources, const char *path, GError **error) {
    SourceFile *file = g_hash_table_lookup(sources->by_path, path);
    if (file || !check_readable(path, error))
        return file;
    g_autofree char *real = realpath(path, NULL);
    if (!real) {
        error_set(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    file = g_hash_table_lookup(sources->by_path, real);
    if (!file) {
        char *text;
        size_t length;
        if (!g_file_get_contents(real, &text, &length, error))
            return NULL;
        file = source_file_create(real, text, (unsigned)length);
        g_ptr_array_add(sources->files, file);
        g_hash_table_insert(sources->by_path, g_strdup(real), file);
    }
    g_hash_table_insert(sources->by_path, g_strdup(path), file);
    return file;
}

unsigned source_line(SourceLocation location) {
    const GArray *starts = location.file->line_starts;
    unsigned low = 1, high = starts->len;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(starts, unsigned, middle) <= location.offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

SourceRange source_line_range(SourceLocation location) {
    const SourceFile *file = location.file;
    unsigned begin = g_array_index(file->line_starts, unsigned, source_line(location) - 1);
    return (SourceRange){file, begin, begin + (unsigned)strcspn(file->text + begin, "\r\n")};
}

unsigned source_column(SourceLocation location) {
    unsigned begin = source_line_range(location).begin;
    return MAX(location.offset, begin) - begin + 1;
}

const char *source_newline(const SourceFile *file) {
    const char *first = strchr(file->text, '\n');
    if (!first && strchr(file->text, '\r'))
        return "\r";
    return first && first > file->text && first[-1] == '\r' ? "\r\n" : "\n";
}

const char *source_digest(const SourceFile *file) {
    if (!file->digest)
        ((SourceFile *)file)->digest = g_compute_checksum_for_data(
            G_CHECKSUM_SHA256, (const unsigned char *)file->text, file->length);
    return file->digest;
}

char *source_copy(SourceRange range) {
    return g_strndup(range.file->text + range.begin, range.end - range.begin);
}
