// Gives the expander its texts, and keeps them.
#include "derived/source.h"

#include "../runtime-helpers/kernel_text/library.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/strings.h"
#include "output/files.h"

enum { DIGEST_LENGTH = 16 };

static const char *load(KernelSource *source, const char *path, GError **error) {
    g_autofree char *name = source->tree ? cto_path_beside("", path) : NULL;
    const OutputFile *file = name ? output_tree_find(source->tree, name) : NULL;
    g_autoptr(GBytes) bytes = !name                ? file_read(path, error)
                              : file && file->text ? g_bytes_ref(file->text)
                                                   : NULL;
    if (!bytes)
        return NULL;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    g_ptr_array_add(source->texts, g_strndup(size ? data : "", size));
    return source->texts->pdata[source->texts->len - 1];
}

static const char *find_header(const char *name, void *data) {
    KernelSource *source = data;
    g_autofree char *path = g_strdup_printf("%.*s%s", (int)(path_name(source->path) - source->path),
                                            source->path, name);
    return load(source, path, NULL);
}

static char *digest_of(const GPtrArray *texts) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    for (unsigned i = 0; i < texts->len; i++)
        for (const char *line = texts->pdata[i]; *line; line += *line == '\r') {
            const size_t length = strcspn(line, "\r");
            g_checksum_update(checksum, (const guchar *)line, (gssize)length);
            line += length;
        }
    return g_strndup(g_checksum_get_string(checksum), DIGEST_LENGTH);
}

KernelSource *kernel_source_open(const char *path, const OutputTree *tree, GError **error) {
    g_autoptr(KernelSource) source = g_new(KernelSource, 1);
    *source = (KernelSource){.path = g_strdup(path), .tree = tree, .texts = strings_create()};
    const char *text = load(source, path, error);
    if (!text)
        return NULL;
    source->expander = cto_expander_create(path_name(path), text, find_header, source);
    if (!source->expander)
        g_error("out of memory");
    bool includes_library = false;
    for (unsigned i = 0; i < source->texts->len; i++)
        includes_library |= strstr(source->texts->pdata[i], CTO_LIBRARY_HEADER) != NULL;
    if (includes_library)
        strings_add(source->texts, cto_library_text);
    source->digest = digest_of(source->texts);
    return g_steal_pointer(&source);
}

void kernel_source_close(KernelSource *source) {
    cto_expander_destroy(source->expander);
    g_ptr_array_unref(source->texts);
    g_free(source->digest);
    g_free(source->path);
    g_free(source);
}

char *kernel_source_expand(const KernelSource *source, const char *name, GError **error) {
    g_autoptr(GPtrArray) names = strings_create();
    if (name) {
        strings_add(names, name);
    } else {
        strings_add_all(names, cto_variable_items);
        strings_add_all(names, cto_expander_kernels(source->expander));
    }
    char *plain = cto_expand(source->expander, (const char *const *)names->pdata);
    if (!plain)
        error_set(error, "%s", cto_expander_error(source->expander));
    return plain;
}

bool kernel_source_is_at(const char *path) {
    g_autofree char *text = NULL;
    return g_str_has_suffix(path, ".cl") && g_file_get_contents(path, &text, NULL, NULL) &&
           strstr(text, "CTO_EMBED_KERNELS(");
}
