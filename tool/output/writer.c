// .cutover/manifest.json gives the digest of each file as it was last generated, and
// .cutover/base/DIGEST its text. The manifest is written last, so after a kill a file is either as
// the manifest says or already new, and both are recognised.
#include "output/writer.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"
#include "output/links.h"

#include <cJSON.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MANIFEST_VERSION = 1, LARGEST_MERGED_FILE = 4 << 20, PLAIN_FILE_MODE = 0666 };

static const char conflict_mark[] = "<<<<<<< your edit";

typedef struct Writer {
    const OutputTree *tree;
    const char *out_root;
    Sources *sources;
    Diagnostics *diagnostics;
    GHashTable *digests; // From a file's name to the digest of what was generated for it.
} Writer;

GBytes *writer_read_file(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        error_set(error, "cannot read %s: it is not a regular file", path);
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static bool make_parent(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           error_set(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
}

bool writer_replace_file(const char *path, GBytes *text, int mode, GError **error) {
    size_t size;
    const char *data = g_bytes_get_data(text, &size);
    return make_parent(path, error) &&
           g_file_set_contents_full(
               path, data ? data : "", (gssize)size,
               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode, error);
}

bool writer_replace_link(const char *path, const char *target, GError **error) {
    g_autofree char *fresh = g_strdup_printf("%s.%08x", path, g_random_int());
    if (!make_parent(path, error))
        return false;
    if (symlink(target, fresh) == 0 && rename(fresh, path) == 0)
        return true;
    error_set(error, "cannot make the link %s: %s", path, g_strerror(errno));
    unlink(fresh);
    return false;
}

static bool check_destination(const char *name, const char *out_root, GHashTable *inputs,
                              GError **error) {
    g_autofree char *path = g_build_filename(out_root, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = path_resolve(folder, NULL);
    g_autofree char *real = g_build_filename(real_folder, path_name(path), NULL);
    if (!path_inside(real_folder, out_root))
        return error_set(error, "%s is a link that leads outside the out-root", folder);
    if (g_hash_table_contains(inputs, real))
        return error_set(
            error, "the output would overwrite the input %s; choose another --out-root", real);
    return true;
}

static bool is_foreign_folder(const char *folder) {
    g_autofree char *state = g_build_filename(folder, ".cutover", NULL);
    g_autoptr(GPtrArray) entries = path_list(folder, "", NULL);
    return entries && entries->len > 0 && !g_file_test(state, G_FILE_TEST_EXISTS);
}

bool writer_check(const OutputTree *tree, const Project *project, const char *out_root,
                  GError **error) {
    bool is_input = strcmp(out_root, tree->in_root) == 0;
    for (unsigned i = 0; i < project->folders->len; i++)
        is_input |=
            path_inside(out_root, project->folders->pdata[i]) && is_foreign_folder(out_root);
    if (is_input)
        return error_set(error, "the out-root %s is part of the input; choose another", out_root);
    g_autoptr(GHashTable) inputs = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < tree->files->len; i++) {
        const OutputFile *file = tree->files->pdata[i];
        if (file->source)
            g_hash_table_add(inputs, file->source);
    }
    for (unsigned i = 0; i < tree->files->len; i++)
        if (!check_destination(((OutputFile *)tree->files->pdata[i])->name, out_root, inputs,
                               error))
            return false;
    return check_destination(".cutover/base/", out_root, inputs, error) &&
           check_destination(".cutover/units/", out_root, inputs, error);
}

static char *state_path(const Writer *writer, const char *name, const char *digest) {
    return g_build_filename(writer->out_root, ".cutover", name, digest, NULL);
}

static bool read_manifest(Writer *writer, GError **error) {
    g_autofree char *path = state_path(writer, "manifest.json", NULL), *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return true;
    cJSON *manifest = cJSON_Parse(text), *file;
    bool known = cJSON_GetNumberValue(cJSON_GetObjectItem(manifest, "version")) == MANIFEST_VERSION;
    cJSON_ArrayForEach(file, cJSON_GetObjectItem(manifest, "files")) {
        if (file->string && cJSON_IsString(file) && !strchr(file->valuestring, '/'))
            g_hash_table_insert(writer->digests, g_strdup(file->string),
                                g_strdup(file->valuestring));
    }
    cJSON_Delete(manifest);
    return known || error_set(error,
                              "%s is damaged, or from another version of Cutover; remove it, "
                              "and files that differ will be left alone",
                              path);
}

static bool write_manifest(const Writer *writer, GError **error) {
    cJSON *manifest = cJSON_CreateObject();
    cJSON_AddNumberToObject(manifest, "version", MANIFEST_VERSION);
    cJSON *files = cJSON_AddObjectToObject(manifest, "files");
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(writer->digests), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next)
        cJSON_AddStringToObject(files, name->data,
                                g_hash_table_lookup(writer->digests, name->data));
    char *json = cJSON_Print(manifest);
    cJSON_Delete(manifest);
    g_autoptr(GBytes) text = g_bytes_new_take(json, strlen(json));
    g_autofree char *path = state_path(writer, "manifest.json", NULL);
    return writer_replace_file(path, text, PLAIN_FILE_MODE, error);
}

static void report_conflict(const Writer *writer, const char *path, const char *message) {
    const SourceFile *file = sources_load(writer->sources, path, NULL);
    const char *mark = file ? strstr(file->text, conflict_mark) : NULL;
    SourceLocation location = {file, mark ? (unsigned)(mark - file->text) : 0};
    if (message || mark)
        diagnostics_report(writer->diagnostics, SEVERITY_ERROR, location, "merge-conflict", "%s",
                           message ? message
                                   : "your edit and the new migration both change these lines; "
                                     "keep one side, and remove the marks");
}

// NULL when there is no base to merge from, or the files are not text.
static GBytes *merge(const char *edited, const char *base, const char *generated) {
    g_autoptr(GPtrArray) arguments = strings_create();
    strings_add(arguments, "diff3", "-m", "-E", "-L", "your edit", "-L", "base", "-L",
                "new migration", "--", edited, base, generated);
    g_autofree char *merged = NULL, *messages = NULL;
    int status = process_capture(arguments, &merged, &messages, NULL);
    return status == 0 || status == 1 ? g_bytes_new(merged, strlen(merged)) : NULL;
}

// A copy is no more readable than its source, but its owner can always edit it.
static int mode_like(const char *source) {
    struct stat status;
    return source && stat(source, &status) == 0 ? (int)(status.st_mode & 0777) | 0600
                                                : PLAIN_FILE_MODE;
}

static bool keep_hand_edits(Writer *writer, const char *name, GBytes *text, const char *digest,
                            GError **error) {
    const char *last_digest = g_hash_table_lookup(writer->digests, name);
    g_autofree char *path = g_build_filename(writer->out_root, name, NULL);
    if (g_strcmp0(last_digest, digest) != 0) {
        g_autofree char *base = state_path(writer, "base", last_digest);
        g_autofree char *generated = state_path(writer, "base", digest);
        g_autoptr(GBytes) merged = last_digest ? merge(path, base, generated) : NULL;
        if (!merged) {
            g_autofree char *beside = g_strconcat(path, ".cutover-new", NULL);
            report_conflict(
                writer, path,
                "this file differs from the new migration and cannot be merged with it, "
                "so it was left alone; the new one is beside it, as .cutover-new");
            return writer_replace_file(beside, text, mode_like(path), error);
        }
        if (!writer_replace_file(path, merged, mode_like(path), error))
            return false;
        g_hash_table_insert(writer->digests, g_strdup(name), g_strdup(digest));
    }
    report_conflict(writer, path, NULL);
    return true;
}

static bool store_base(const Writer *writer, GBytes *text, const char *digest, int mode,
                       GError **error) {
    g_autofree char *path = state_path(writer, "base", digest);
    size_t size;
    const char *data = g_bytes_get_data(text, &size);
    return size > LARGEST_MERGED_FILE || (size && memchr(data, '\0', size)) ||
           g_file_test(path, G_FILE_TEST_EXISTS) ||
           writer_replace_file(path, text, mode & PLAIN_FILE_MODE, error);
}

static char *digest_of_file(const char *path) {
    g_autoptr(GBytes) text = writer_read_file(path, NULL);
    return text ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, text) : NULL;
}

static bool copy_link(const Writer *writer, const char *source, const char *path, GError **error) {
    g_autofree char *target = links_target(writer->tree, source, error);
    return target && make_parent(path, error) &&
           (symlink(target, path) == 0 || errno == EEXIST ||
            error_set(error, "cannot make the link %s: %s", path, g_strerror(errno)));
}

static bool write_file(Writer *writer, const OutputFile *file, GError **error) {
    g_autofree char *path = g_build_filename(writer->out_root, file->name, NULL);
    if (file->source && g_file_test(file->source, G_FILE_TEST_IS_SYMLINK))
        return copy_link(writer, file->source, path, error);
    g_autoptr(GBytes) text =
        file->text ? g_bytes_ref(file->text) : writer_read_file(file->source, error);
    g_autofree char *digest = text ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, text) : NULL;
    int mode = mode_like(file->source);
    if (!text || !store_base(writer, text, digest, mode, error))
        return false;
    g_autofree char *present = digest_of_file(path);
    bool is_current = g_strcmp0(present, digest) == 0;
    bool is_ours =
        present && g_strcmp0(present, g_hash_table_lookup(writer->digests, file->name)) == 0;
    if (!is_current && !is_ours && g_file_test(path, G_FILE_TEST_EXISTS))
        return keep_hand_edits(writer, file->name, text, digest, error);
    g_hash_table_insert(writer->digests, g_strdup(file->name), g_strdup(digest));
    return is_current || writer_replace_file(path, text, mode, error);
}

// A file that is no longer generated goes too, unless it was edited.
static void remove_stale_files(Writer *writer, const OutputTree *tree) {
    GHashTableIter entries;
    void *name, *digest;
    for (g_hash_table_iter_init(&entries, writer->digests);
         g_hash_table_iter_next(&entries, &name, &digest);) {
        if (output_tree_find(tree, name))
            continue;
        g_autofree char *path = path_resolve(name, writer->out_root);
        g_autofree char *present = digest_of_file(path);
        if (path_inside(path, writer->out_root) && g_strcmp0(present, digest) == 0)
            unlink(path);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            g_hash_table_iter_remove(&entries);
    }
}

static void remove_unused_bases(const Writer *writer) {
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) digests = g_hash_table_get_values(writer->digests);
    for (const GList *digest = digests; digest; digest = digest->next)
        g_hash_table_add(used, digest->data);
    g_autofree char *folder = state_path(writer, "base", NULL);
    g_autoptr(GPtrArray) bases = path_list(folder, "", NULL);
    for (unsigned i = 0; bases && i < bases->len; i++)
        if (!g_hash_table_contains(used, path_name(bases->pdata[i])))
            unlink(bases->pdata[i]);
}

bool writer_write(const OutputTree *tree, const char *out_root, Sources *sources,
                  Diagnostics *diagnostics, GError **error) {
    g_autoptr(GHashTable) digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Writer writer = {tree, out_root, sources, diagnostics, digests};
    if (!read_manifest(&writer, error))
        return false;
    for (unsigned i = 0; i < tree->files->len; i++)
        if (!write_file(&writer, tree->files->pdata[i], error))
            return false;
    if (tree->is_whole_project)
        remove_stale_files(&writer, tree);
    if (!write_manifest(&writer, error))
        return false;
    remove_unused_bases(&writer);
    return true;
}
