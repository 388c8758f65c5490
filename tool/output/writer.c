// Compares each file of the tree with what the out-root holds and with what the record says was
// generated, and stages the file, a merge, or nothing. A link counts as a file whose text is its
// target.
#include "output/writer.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"
#include "output/files.h"
#include "output/links.h"
#include "output/record.h"
#include "output/stamp.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_MERGED_FILE = 4 << 20 };

static const char conflict_mark[] = "<<<<<<< your edit";

bool writer_left_conflict(const char *text) { return strstr(text, conflict_mark); }

typedef struct Writer {
    const OutputTree *tree;
    Record *record;
    Sources *sources;
    Diagnostics *diagnostics;
    GPtrArray *edited; // Of strings: the paths of the files that hold hand edits.
} Writer;

typedef struct Content {
    GBytes *text; // NULL for a link.
    char *target; // NULL for a file.
    char *digest; // NULL where nothing could be read.
} Content;

static void content_clear(Content *content) {
    g_bytes_unref(content->text);
    g_free(content->target);
    g_free(content->digest);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Content, content_clear)

// Takes both.
static Content content_of(GBytes *text, char *target) {
    g_autofree char *digest = target ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, target, -1)
                              : text ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, text)
                                     : NULL;
    return (Content){text, target,
                     digest ? g_strconcat(target ? "link-" : "", digest, NULL) : NULL};
}

static Content content_at(const char *path) {
    char *target = g_file_read_link(path, NULL);
    return content_of(target ? NULL : file_read(path, NULL), target);
}

// `cutover refresh` may have written a derived file since the record's.
static bool is_unedited(const Content *present, const char *recorded) {
    return (present->digest && g_strcmp0(present->digest, recorded) == 0) ||
           (present->text && stamp_is_intact(present->text));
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
           check_destination(".cutover/staged/", out_root, inputs, error) &&
           check_destination(".cutover/units/", out_root, inputs, error);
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

static bool stage(const Writer *writer, const char *name, const Content *content, int mode,
                  GError **error) {
    g_autofree char *path = record_stage(writer->record, name);
    return content->target ? file_replace_link(path, content->target, error)
                           : file_replace(path, content->text, mode, error);
}

static bool keep_hand_edits(Writer *writer, const char *name, const Content *content,
                            GError **error) {
    Record *record = writer->record;
    const char *last_digest = g_hash_table_lookup(record->digests, name);
    g_autofree char *path = g_build_filename(record->out_root, name, NULL);
    if (g_strcmp0(last_digest, content->digest) != 0) {
        g_autofree char *base = record_base_path(record, last_digest);
        g_autofree char *generated = record_base_path(record, content->digest);
        g_auto(Content) merged = {.text = last_digest ? merge(path, base, generated) : NULL};
        if (!merged.text) {
            g_autofree char *beside = g_strconcat(name, ".cutover-new", NULL);
            g_autofree char *message = g_strdup_printf(
                "%s differs from the new migration and cannot be merged with it, so it was left "
                "alone; the new one is beside it, as .cutover-new",
                name);
            report_conflict(writer, path, message);
            return stage(writer, beside, content, mode_like(path), error);
        }
        if (!stage(writer, name, &merged, mode_like(path), error))
            return false;
        g_hash_table_insert(record->digests, g_strdup(name), g_strdup(content->digest));
    }
    strings_add(writer->edited, path);
    return true;
}

static bool store_base(const Writer *writer, const Content *content, int mode, GError **error) {
    if (content->target)
        return true;
    g_autofree char *path = record_base_path(writer->record, content->digest);
    size_t size;
    const char *data = g_bytes_get_data(content->text, &size);
    return size > LARGEST_MERGED_FILE || (size && memchr(data, '\0', size)) ||
           g_file_test(path, G_FILE_TEST_EXISTS) ||
           file_replace(path, content->text, mode & PLAIN_FILE_MODE, error);
}

static Content content_to_write(const OutputTree *tree, const OutputFile *file, GError **error) {
    if (file->source && g_file_test(file->source, G_FILE_TEST_IS_SYMLINK))
        return content_of(NULL, links_target(tree, file->source, error));
    return content_of(file->text ? g_bytes_ref(file->text) : file_read(file->source, error), NULL);
}

// Two names of one file would overwrite each other.
static bool check_way(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real = path_resolve(folder, NULL);
    return strcmp(folder, real) == 0 ||
           error_set(error,
                     "%s is a folder in the input, but reached by a link here; remove the link",
                     folder);
}

static const char *origin_of(const OutputTree *tree, const OutputFile *file) {
    const char *origin = file->source ? file->source : file->unit;
    return origin ? path_inside(origin, tree->in_root) : NULL;
}

static bool write_file(Writer *writer, const OutputFile *file, GError **error) {
    Record *record = writer->record;
    g_autofree char *path = g_build_filename(record->out_root, file->name, NULL);
    g_auto(Content) content = content_to_write(writer->tree, file, error);
    int mode = mode_like(file->source);
    if (!content.digest || !check_way(path, error) || !store_base(writer, &content, mode, error))
        return false;
    const char *origin = origin_of(writer->tree, file);
    if (origin)
        g_hash_table_insert(record->origins, g_strdup(file->name), g_strdup(origin));
    g_auto(Content) present = content_at(path);
    bool is_current = g_strcmp0(present.digest, content.digest) == 0;
    bool is_ours = is_unedited(&present, g_hash_table_lookup(record->digests, file->name));
    if (!is_current && !is_ours && file_is_there(path))
        return keep_hand_edits(writer, file->name, &content, error);
    g_hash_table_insert(record->digests, g_strdup(file->name), g_strdup(content.digest));
    bool became_program = content.text && (mode & ~mode_like(path) & S_IXUSR);
    return (is_current && !became_program) || stage(writer, file->name, &content, mode, error);
}

// An edited file stays. A build might still find it, in place of a header or by a glob.
static void remove_stale_file(const Writer *writer, const char *name, const char *digest) {
    const char *out_root = writer->record->out_root;
    g_autofree char *path = g_canonicalize_filename(name, out_root);
    if (!path_inside(path, out_root) || !check_way(path, NULL) || !file_is_there(path))
        return;
    g_auto(Content) present = content_at(path);
    if (!is_unedited(&present, digest) || unlink(path) != 0) {
        g_autofree char *message = g_strdup_printf(
            "%s was edited, and the new migration no longer writes it; it is yours from now on, "
            "so move your edit and delete it unless you need it",
            name);
        report_conflict(writer, path, message);
        return;
    }
    do
        *strrchr(path, '/') = '\0';
    while (strlen(path) > strlen(out_root) && rmdir(path) == 0);
}

static bool is_under(const char *name, const char *folder) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_is_there(path);
}

static bool is_in_input_folder(const OutputTree *tree, const char *origin) {
    g_autofree char *path = g_build_filename(tree->in_root, origin, NULL);
    for (unsigned i = 0; i < tree->folders->len; i++)
        if (path_inside(path, tree->folders->pdata[i]))
            return true;
    return false;
}

// A project may be migrated a few files at a time. Then a file that the tree lacks is stale only if
// its input was migrated now, or is gone.
static void remove_stale_files(const Writer *writer) {
    const OutputTree *tree = writer->tree;
    g_autoptr(GHashTable) migrated = string_set_create();
    for (unsigned i = 0; i < tree->files->len; i++)
        if (origin_of(tree, tree->files->pdata[i]))
            string_set_add(migrated, origin_of(tree, tree->files->pdata[i]));
    GHashTableIter entries;
    void *name, *digest;
    for (g_hash_table_iter_init(&entries, writer->record->digests);
         g_hash_table_iter_next(&entries, &name, &digest);) {
        const char *origin = g_hash_table_lookup(writer->record->origins, name);
        bool is_covered =
            tree->is_whole_project ||
            (!origin && g_str_has_suffix(name, ".clh") && !tree->leaves_kernel_headers) ||
            (origin && (g_hash_table_contains(migrated, origin) ||
                        is_in_input_folder(tree, origin) || !is_under(origin, tree->in_root)));
        if (!is_covered || output_tree_find(tree, name))
            continue;
        remove_stale_file(writer, name, digest);
        g_hash_table_remove(writer->record->origins, name);
        g_hash_table_iter_remove(&entries);
    }
}

static gboolean origin_is_under(void *name G_GNUC_UNUSED, void *origin, void *folder) {
    return is_under(origin, folder);
}

// A project or an out-root that has moved leaves none of the inputs where the record says.
static bool claim_out_root(Record *record, const OutputTree *tree, GError **error) {
    g_autofree char *last =
        record->in_root ? path_resolve(record->in_root, record->out_root) : NULL;
    bool is_same = g_strcmp0(last, tree->in_root) == 0;
    if (last && !is_same && g_hash_table_find(record->origins, origin_is_under, last))
        return error_set(error,
                         "%s holds the migration of %s, not of %s; choose another --out-root, or "
                         "if this is the same project, delete the line \"in_root\" from its "
                         ".cutover/manifest.json",
                         record->out_root, last, tree->in_root);
    if (is_same && record->is_whole && !tree->is_whole_project)
        return error_set(error,
                         "%s holds the migration of all of %s, and a part would replace its "
                         "headers and its build; migrate the whole folder, which skips what has "
                         "not changed",
                         record->out_root, last);
    g_free(record->in_root);
    record->in_root = path_relative(tree->in_root, record->out_root);
    record->is_whole = tree->is_whole_project;
    return true;
}

bool writer_write(const OutputTree *tree, const char *out_root, Sources *sources,
                  Diagnostics *diagnostics, GError **error) {
    g_autoptr(Record) record = record_open(out_root, error);
    if (!record || !claim_out_root(record, tree, error))
        return false;
    g_autoptr(GPtrArray) edited = strings_create();
    Writer writer = {tree, record, sources, diagnostics, edited};
    // These go first, since a file or link may be in the way of a new folder.
    remove_stale_files(&writer);
    for (unsigned i = 0; i < tree->files->len; i++)
        if (!write_file(&writer, tree->files->pdata[i], error))
            return false;
    if (!record_commit(record, error))
        return false;
    for (unsigned i = 0; i < edited->len; i++)
        report_conflict(&writer, edited->pdata[i], NULL);
    return true;
}
