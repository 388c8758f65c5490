// manifest.json is the record, and base/DIGEST holds each text that it names. New files are all
// written to staged/ first, so a full disk changes nothing. Then the new record is written as
// pending.json, the files are moved, and pending.json becomes manifest.json. So where there is a
// pending.json, it is true of the files that have left staged/, and the manifest of the rest.
#include "output/record.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/strings.h"
#include "output/files.h"

#include <cJSON.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { MANIFEST_VERSION = 1 };

static char *state_path(const Record *record, const char *name, const char *entry) {
    return g_build_filename(record->out_root, ".cutover", name, entry, NULL);
}

char *record_base_path(const Record *record, const char *digest) {
    return state_path(record, "base", digest);
}

static char *staged_path(const Record *record, const char *name) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return state_path(record, "staged", digest);
}

char *record_stage(Record *record, const char *name) {
    strings_add(record->staged, name);
    return staged_path(record, name);
}

static bool is_staged(const Record *record, const char *name) {
    g_autofree char *path = staged_path(record, name);
    return file_is_there(path);
}

static void read_table(const Record *record, const cJSON *object, bool is_pending,
                       GHashTable *table) {
    const cJSON *entry;
    cJSON_ArrayForEach(entry, object) {
        bool is_valid = entry->string && cJSON_IsString(entry) &&
                        (table != record->digests || !strchr(entry->valuestring, '/'));
        if (is_valid && !(is_pending && is_staged(record, entry->string)))
            g_hash_table_insert(table, g_strdup(entry->string), g_strdup(entry->valuestring));
    }
}

static bool read_manifest(Record *record, const char *path, bool is_pending, GError **error) {
    g_autofree char *text = NULL;
    if (!file_is_there(path))
        return true;
    if (!g_file_get_contents(path, &text, NULL, error))
        return false;
    cJSON *manifest = cJSON_Parse(text);
    bool known = cJSON_GetNumberValue(cJSON_GetObjectItem(manifest, "version")) == MANIFEST_VERSION;
    read_table(record, cJSON_GetObjectItem(manifest, "files"), is_pending, record->digests);
    read_table(record, cJSON_GetObjectItem(manifest, "origins"), is_pending, record->origins);
    g_free(record->in_root);
    record->in_root = g_strdup(cJSON_GetStringValue(cJSON_GetObjectItem(manifest, "in_root")));
    record->is_whole = cJSON_IsTrue(cJSON_GetObjectItem(manifest, "whole"));
    cJSON_Delete(manifest);
    return known || error_set(error,
                              "%s is damaged, or from another version of Cutover; remove it, "
                              "and files that differ will be left alone",
                              path);
}

static void add_table(cJSON *manifest, const char *key, GHashTable *table) {
    cJSON *object = cJSON_AddObjectToObject(manifest, key);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next)
        cJSON_AddStringToObject(object, name->data, g_hash_table_lookup(table, name->data));
}

static bool write_manifest(const Record *record, const char *path, GError **error) {
    cJSON *manifest = cJSON_CreateObject();
    cJSON_AddNumberToObject(manifest, "version", MANIFEST_VERSION);
    if (record->in_root)
        cJSON_AddStringToObject(manifest, "in_root", record->in_root);
    cJSON_AddBoolToObject(manifest, "whole", record->is_whole);
    add_table(manifest, "files", record->digests);
    add_table(manifest, "origins", record->origins);
    char *json = cJSON_Print(manifest);
    cJSON_Delete(manifest);
    g_autoptr(GBytes) text = g_bytes_new_take(json, strlen(json));
    g_autofree char *fresh = state_path(record, "staged", "manifest");
    return file_replace(fresh, text, PLAIN_FILE_MODE, error) && file_move(fresh, path, error);
}

// `kept` is a set of names, or NULL.
static void empty_folder(const Record *record, const char *name, GHashTable *kept) {
    g_autofree char *folder = state_path(record, name, NULL);
    g_autoptr(GPtrArray) entries = path_list(folder, "", NULL);
    for (unsigned i = 0; entries && i < entries->len; i++)
        if (!kept || !g_hash_table_contains(kept, path_name(entries->pdata[i])))
            unlink(entries->pdata[i]);
    rmdir(folder);
}

static bool load(Record *record, GError **error) {
    g_autofree char *manifest = state_path(record, "manifest.json", NULL);
    g_autofree char *pending = state_path(record, "pending.json", NULL);
    if (!read_manifest(record, manifest, false, error))
        return false;
    if (file_is_there(pending) &&
        !(read_manifest(record, pending, true, error) && write_manifest(record, manifest, error) &&
          (unlink(pending) == 0 ||
           error_set(error, "cannot remove %s: %s", pending, g_strerror(errno)))))
        return false;
    empty_folder(record, "staged", NULL);
    return true;
}

Record *record_open(const char *out_root, GError **error) {
    g_autoptr(Record) record = g_new(Record, 1);
    *record = (Record){
        .out_root = g_strdup(out_root),
        .digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .origins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .staged = strings_create(),
        .lock = -1,
    };
    g_autofree char *folder = state_path(record, NULL, NULL);
    g_autofree char *lock = state_path(record, "lock", NULL);
    if (!file_make_folder(folder, error))
        return NULL;
    // NFS locks only a file that is open for writing.
    record->lock = open(lock, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, PLAIN_FILE_MODE);
    if (record->lock < 0 || flock(record->lock, LOCK_EX) != 0) {
        error_set(error, "cannot lock %s: %s", lock, g_strerror(errno));
        return NULL;
    }
    return load(record, error) ? g_steal_pointer(&record) : NULL;
}

void record_close(Record *record) {
    if (record->lock >= 0)
        close(record->lock);
    g_free(record->out_root);
    g_free(record->in_root);
    g_hash_table_unref(record->digests);
    g_hash_table_unref(record->origins);
    g_ptr_array_unref(record->staged);
    g_free(record);
}

bool record_commit(Record *record, GError **error) {
    g_autofree char *manifest = state_path(record, "manifest.json", NULL);
    g_autofree char *pending = state_path(record, "pending.json", NULL);
    if (!write_manifest(record, pending, error))
        return false;
    for (unsigned i = 0; i < record->staged->len; i++) {
        g_autofree char *staged = staged_path(record, record->staged->pdata[i]);
        g_autofree char *path = g_build_filename(record->out_root, record->staged->pdata[i], NULL);
        if (!file_move(staged, path, error))
            return false;
    }
    if (!file_move(pending, manifest, error))
        return false;
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) digests = g_hash_table_get_values(record->digests);
    for (const GList *digest = digests; digest; digest = digest->next)
        g_hash_table_add(used, digest->data);
    empty_folder(record, "base", used);
    empty_folder(record, "staged", NULL);
    return true;
}

GBytes *record_original_of(const char *path) {
    g_autofree char *whole = path_resolve(path, NULL), *folder = g_strdup(whole);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        g_autofree char *manifest = g_strconcat(folder, "/.cutover/manifest.json", NULL);
        g_autoptr(Record) record = file_is_there(manifest) ? record_open(folder, NULL) : NULL;
        const char *digest =
            record ? g_hash_table_lookup(record->digests, whole + strlen(folder) + 1) : NULL;
        g_autofree char *base = digest ? record_base_path(record, digest) : NULL;
        if (base)
            return file_read(base, NULL);
    }
    return NULL;
}

bool record_has_others_headers(const char *out_root, GHashTable *inputs) {
    g_autofree char *manifest = g_build_filename(out_root, ".cutover", "manifest.json", NULL);
    g_autoptr(Record) record = file_is_there(manifest) ? record_open(out_root, NULL) : NULL;
    if (!record || !record->in_root || record->is_whole)
        return false;
    g_autofree char *in_root = path_resolve(record->in_root, out_root);
    bool has_headers = false, has_others = false;
    GHashTableIter names;
    g_hash_table_iter_init(&names, record->digests);
    for (void *name; g_hash_table_iter_next(&names, &name, NULL);) {
        const char *origin = g_hash_table_lookup(record->origins, name);
        g_autofree char *input = origin ? g_build_filename(in_root, origin, NULL) : NULL;
        has_headers |= !origin && g_str_has_suffix(name, ".clh");
        has_others |= origin && g_str_has_suffix(name, ".cl") && !g_str_equal(name, origin) &&
                      file_is_there(input) && !g_hash_table_contains(inputs, input);
    }
    return has_headers && has_others;
}
