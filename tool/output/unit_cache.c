// One file for each source and variant. It opens with a digest of everything but the user's text,
// and the packed migration follows, which holds the digests of that.
#include "output/unit_cache.h"

#include "base/paths.h"
#include "base/strings.h"
#include "host/packing.h"
#include "output/files.h"
#include "project/names.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { DIGEST_LENGTH = 64 };

struct UnitCache {
    char *folder;
    const Settings *settings;
    Sources *sources;
    GChecksum *shared; // Of what all units depend on.
    char *build;       // A digest of every command and link.
    char *start;       // The time, written as at the start of a stamp.
    GRegex *header_name;
    GHashTable *stamps;     // From a path to what stamp_of gave.
    GHashTable *real_paths; // From a path to the file that it leads to, or "".
    GHashTable *loaded;     // A set of CompileCommand.
    GHashTable *unwritten;  // From a path to its entry.
};

static void add_text(GChecksum *checksum, const char *text) {
    g_checksum_update(checksum, (const unsigned char *)text, (gssize)strlen(text) + 1);
}

// It changes whenever the file does. The caller frees it.
static char *stamp_of(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return g_strdup_printf("%020lld.%09ld %llu %lld", (long long)status.st_ctim.tv_sec,
                           status.st_ctim.tv_nsec, (unsigned long long)status.st_ino,
                           (long long)status.st_size);
}

static char *real_path_of(const char *path) {
    char *real = realpath(path, NULL);
    return real ? real : g_strdup("");
}

// Units share most of their headers.
static const char *remembered(GHashTable *answers, char *(*ask)(const char *), const char *path) {
    if (!g_hash_table_contains(answers, path))
        g_hash_table_insert(answers, g_strdup(path), ask(path));
    return g_hash_table_lookup(answers, path);
}

// A build makes the data folders afresh, so their times stand for all that is in them.
static void add_installed(GChecksum *checksum, const char *relative) {
    g_autofree char *path = path_installed(relative);
    g_autofree char *stamp = stamp_of(path);
    add_text(checksum, stamp);
}

static void add_command(GChecksum *checksum, const CompileCommand *command) {
    g_autofree char *choices =
        g_strdup_printf("%s %d %d", command->path, command->language, command->fast_math);
    add_text(checksum, choices);
    for (unsigned i = 0; i < command->flags->len; i++)
        add_text(checksum, command->flags->pdata[i]);
    for (unsigned i = 0; i < command->parser_flags->len; i++)
        add_text(checksum, command->parser_flags->pdata[i]);
}

static char *digest_of_build(const Project *project) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (unsigned i = 0; i < project->commands->len; i++)
        add_command(checksum, project->commands->pdata[i]);
    for (unsigned i = 0; i < project->database->links->len; i++) {
        add_text(checksum, "link");
        const GPtrArray *link = ((const Link *)project->database->links->pdata[i])->commands;
        for (unsigned j = 0; j < link->len; j++)
            add_command(checksum, link->pdata[j]);
    }
    return g_strdup(g_checksum_get_string(checksum));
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
        .folder = g_build_filename(out_root, ".cutover", "units", NULL),
        .settings = settings,
        .sources = sources,
        .shared = g_checksum_new(G_CHECKSUM_SHA256),
        .build = digest_of_build(project),
        .header_name = g_regex_new("include\\w*[ \\t(]*[<\"]([^>\"\\n]+)", G_REGEX_RAW, 0, NULL),
        .stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .real_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .loaded = g_hash_table_new(NULL, NULL),
        .unwritten =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
    };
    gint64 now = g_get_real_time();
    cache->start = g_strdup_printf("%020lld.%06lld", (long long)(now / G_USEC_PER_SEC),
                                   (long long)(now % G_USEC_PER_SEC));
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        add_text(cache->shared, g_getenv(variables[i]) ? g_getenv(variables[i]) : "");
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
    g_free(cache->build);
    g_free(cache->start);
    g_regex_unref(cache->header_name);
    g_hash_table_unref(cache->stamps);
    g_hash_table_unref(cache->real_paths);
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

// What each name in an #include or a __has_include finds, in each folder that is searched.
static void add_named_headers(const UnitCache *cache, GChecksum *checksum,
                              const CompileCommand *command, const SourceFile *file) {
    g_autoptr(GPtrArray) folders = compile_command_folders(command, file->path);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(cache->header_name, file->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        for (unsigned i = 0; i < folders->len; i++) {
            g_autofree char *path = g_build_filename(folders->pdata[i], name, NULL);
            add_text(checksum, remembered(cache->real_paths, real_path_of, path));
        }
    }
}

// False if a header changed while this migration ran, so that it is not known what was read.
static bool add_surroundings(const UnitCache *cache, GChecksum *checksum,
                             const CompileCommand *command, const Migration *migration) {
    g_autoptr(GPtrArray) files = g_ptr_array_copy(migration->files, NULL, NULL);
    g_ptr_array_extend(files, migration->consulted, NULL, NULL);
    g_autoptr(GHashTable) digested = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < files->len; i++) {
        const SourceFile *file = files->pdata[i];
        g_autofree char *host_file = names_host_file(file->path, cache->settings);
        add_text(checksum, host_file);
        add_named_headers(cache, checksum, command, file);
        g_hash_table_add(digested, file->path);
    }
    add_text(checksum, migration->consulted->len > 0 ? cache->build : "");
    for (unsigned i = 0; i < migration->included->len; i++) {
        const char *real =
            remembered(cache->real_paths, real_path_of, migration->included->pdata[i]);
        const char *stamp =
            g_hash_table_contains(digested, real) ? "" : remembered(cache->stamps, stamp_of, real);
        if (strcmp(stamp, cache->start) > 0)
            return false;
        add_text(checksum, real);
        add_text(checksum, stamp);
    }
    return true;
}

// It covers the migration too, so that a damaged entry is a miss. NULL if there can be no entry.
static char *entry_digest(const UnitCache *cache, const CompileCommand *command,
                          const Migration *migration, GBytes *packed) {
    g_autoptr(GChecksum) checksum = g_checksum_copy(cache->shared);
    g_autofree char *kernel_file = names_kernel_file(command->path, cache->settings);
    add_text(checksum, kernel_file);
    add_text(checksum, cache->settings->host_language == LANGUAGE_C ? "c" : "c++");
    add_command(checksum, command);
    g_checksum_update(checksum, g_bytes_get_data(packed, NULL), (gssize)g_bytes_get_size(packed));
    return add_surroundings(cache, checksum, command, migration)
               ? g_strdup(g_checksum_get_string(checksum))
               : NULL;
}

Migration *unit_cache_load(UnitCache *cache, const CompileCommand *command) {
    g_autofree char *path = entry_path(cache, command);
    g_autoptr(GBytes) entry = file_read(path, NULL);
    size_t size = entry ? g_bytes_get_size(entry) : 0;
    if (size <= DIGEST_LENGTH)
        return NULL;
    g_autoptr(GBytes) packed = g_bytes_new_from_bytes(entry, DIGEST_LENGTH, size - DIGEST_LENGTH);
    g_autoptr(Migration) migration = migration_unpack(packed, cache->sources);
    g_autofree char *digest = migration ? entry_digest(cache, command, migration, packed) : NULL;
    if (!digest || memcmp(g_bytes_get_data(entry, NULL), digest, DIGEST_LENGTH) != 0)
        return NULL;
    g_hash_table_add(cache->loaded, (CompileCommand *)command);
    return g_steal_pointer(&migration);
}

void unit_cache_store(UnitCache *cache, const CompileCommand *command, Migration *migration) {
    // An error may be cured by a file that the unit never read, such as a missing header.
    if (g_hash_table_contains(cache->loaded, command) ||
        diagnostics_count(migration->diagnostics, SEVERITY_ERROR) > 0)
        return;
    g_autoptr(GBytes) packed = migration_pack(migration);
    g_autofree char *digest = entry_digest(cache, command, migration, packed);
    if (!digest)
        return;
    GString *text = g_string_append_len(g_string_new(digest), g_bytes_get_data(packed, NULL),
                                        (gssize)g_bytes_get_size(packed));
    g_hash_table_insert(cache->unwritten, entry_path(cache, command), g_string_free_to_bytes(text));
}

void unit_cache_write(const UnitCache *cache) {
    GHashTableIter entries;
    void *path, *entry;
    for (g_hash_table_iter_init(&entries, cache->unwritten);
         g_hash_table_iter_next(&entries, &path, &entry);)
        file_replace(path, entry, 0666, NULL);
    // The rest of .cutover belongs under version control.
    g_autofree char *ignore_file = g_build_filename(cache->folder, ".gitignore", NULL);
    g_autoptr(GBytes) everything = g_bytes_new_static("*\n", 2);
    if (g_hash_table_size(cache->unwritten) > 0)
        file_replace(ignore_file, everything, 0666, NULL);
}
