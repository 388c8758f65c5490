// One file for each source and variant. It opens with a digest of everything but the source text,
// and the packed migration follows.
#include "output/unit_cache.h"

#include "base/paths.h"
#include "base/strings.h"
#include "host/packing.h"
#include "output/writer.h"
#include "project/names.h"

#include <string.h>
#include <sys/stat.h>

enum { DIGEST_LENGTH = 64 };

struct UnitCache {
    char *folder;
    const Settings *settings;
    Sources *sources;
    GChecksum *shared;     // Of what all units depend on.
    GHashTable *loaded;    // A set of CompileCommand.
    GHashTable *unwritten; // From a path to its entry.
};

static void add_text(GChecksum *checksum, const char *text) {
    g_checksum_update(checksum, (const unsigned char *)text, (gssize)strlen(text) + 1);
}

// A build makes the data folders afresh, so their times stand for all that is in them.
static void add_installed(GChecksum *checksum, const char *relative) {
    g_autofree char *path = path_installed(relative);
    struct stat status = {0};
    stat(path, &status);
    g_autofree char *stamp =
        g_strdup_printf("%s %lld %lld.%ld", path, (long long)status.st_size,
                        (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    add_text(checksum, stamp);
}

static void add_header_names(GChecksum *checksum, const GPtrArray *paths) {
    for (unsigned i = 0; paths && i < paths->len; i++)
        if (path_is_header(paths->pdata[i]))
            add_text(checksum, paths->pdata[i]);
}

// A new header may hide one that a unit read, or change the answer of a __has_include.
static void add_reachable_headers(GChecksum *checksum, const Project *project) {
    g_autoptr(GPtrArray) folders = project_include_folders(project);
    for (unsigned i = 0; i < project->named_files->len; i++) {
        g_autofree char *folder = g_path_get_dirname(project->named_files->pdata[i]);
        strings_add_once(folders, folder);
    }
    add_header_names(checksum, project->files);
    for (unsigned i = 0; i < folders->len; i++) {
        g_autoptr(GPtrArray) entries = path_list(folders->pdata[i], "", NULL);
        add_header_names(checksum, entries);
    }
}

UnitCache *unit_cache_create(const char *out_root, const Project *project, const Settings *settings,
                             const GPtrArray *rule_files, Sources *sources) {
    UnitCache *cache = g_new(UnitCache, 1);
    *cache = (UnitCache){
        g_build_filename(out_root, ".cutover", "units", NULL),
        settings,
        sources,
        g_checksum_new(G_CHECKSUM_SHA256),
        g_hash_table_new(NULL, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref)};
    add_installed(cache->shared, "bin/cutover");
    add_installed(cache->shared, "share/cutover/cuda");
    add_installed(cache->shared, "share/cutover/rules");
    add_reachable_headers(cache->shared, project);
    for (unsigned i = 0; i < rule_files->len; i++) {
        const SourceFile *file = sources_load(sources, rule_files->pdata[i], NULL);
        add_text(cache->shared, file ? source_digest(file) : "");
    }
    return cache;
}

void unit_cache_destroy(UnitCache *cache) {
    g_free(cache->folder);
    g_checksum_free(cache->shared);
    g_hash_table_unref(cache->loaded);
    g_hash_table_unref(cache->unwritten);
    g_free(cache);
}

static char *entry_path(const UnitCache *cache, const CompileCommand *command) {
    g_autofree char *unit =
        g_strdup_printf("%u %u %s", command->listing, command->variant, command->path);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, unit, -1);
    return g_build_filename(cache->folder, name, NULL);
}

// It covers the migration too, so that a damaged entry is a miss.
static char *entry_digest(const UnitCache *cache, const CompileCommand *command, GBytes *packed) {
    g_autoptr(GChecksum) checksum = g_checksum_copy(cache->shared);
    g_autofree char *host_file = names_host_file(command->path, cache->settings);
    g_autofree char *kernel_file = names_kernel_file(command->path, cache->settings);
    g_autofree char *choices =
        g_strdup_printf("%s %s %d %d %d", host_file, kernel_file, cache->settings->host_language,
                        command->language, command->fast_math);
    add_text(checksum, choices);
    for (unsigned i = 0; i < command->flags->len; i++)
        add_text(checksum, command->flags->pdata[i]);
    for (unsigned i = 0; i < command->parser_flags->len; i++)
        add_text(checksum, command->parser_flags->pdata[i]);
    g_checksum_update(checksum, g_bytes_get_data(packed, NULL), (gssize)g_bytes_get_size(packed));
    return g_strdup(g_checksum_get_string(checksum));
}

Migration *unit_cache_load(UnitCache *cache, const CompileCommand *command) {
    g_autofree char *path = entry_path(cache, command);
    g_autoptr(GBytes) entry = writer_read_file(path, NULL);
    size_t size = entry ? g_bytes_get_size(entry) : 0;
    if (size <= DIGEST_LENGTH)
        return NULL;
    g_autoptr(GBytes) packed = g_bytes_new_from_bytes(entry, DIGEST_LENGTH, size - DIGEST_LENGTH);
    g_autofree char *digest = entry_digest(cache, command, packed);
    if (memcmp(g_bytes_get_data(entry, NULL), digest, DIGEST_LENGTH) != 0)
        return NULL;
    Migration *migration = migration_unpack(packed, cache->sources);
    if (migration)
        g_hash_table_add(cache->loaded, (CompileCommand *)command);
    return migration;
}

void unit_cache_store(UnitCache *cache, const CompileCommand *command, Migration *migration) {
    // An error may be cured by a file that the unit never read, such as a missing header.
    if (g_hash_table_contains(cache->loaded, command) ||
        diagnostics_count(migration->diagnostics, SEVERITY_ERROR) > 0)
        return;
    g_autofree char *path = entry_path(cache, command);
    g_autoptr(GBytes) packed = migration_pack(migration);
    g_autofree char *digest = entry_digest(cache, command, packed);
    GString *text = g_string_append_len(g_string_new(digest), g_bytes_get_data(packed, NULL),
                                        (gssize)g_bytes_get_size(packed));
    g_hash_table_insert(cache->unwritten, g_steal_pointer(&path), g_string_free_to_bytes(text));
}

void unit_cache_write(const UnitCache *cache) {
    GHashTableIter entries;
    void *path, *entry;
    for (g_hash_table_iter_init(&entries, cache->unwritten);
         g_hash_table_iter_next(&entries, &path, &entry);)
        writer_replace_file(path, entry, 0666, NULL);
    // The rest of .cutover belongs under version control.
    g_autofree char *ignore_file = g_build_filename(cache->folder, ".gitignore", NULL);
    g_autoptr(GBytes) everything = g_bytes_new_static("*\n", 2);
    if (g_hash_table_size(cache->unwritten) > 0)
        writer_replace_file(ignore_file, everything, 0666, NULL);
}
