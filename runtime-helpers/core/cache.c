/* The disk cache: one file for each key, named by the key's hash.
 *
 * A file holds a header, the whole key and the data. It is written under another name and then
 * renamed, so a reader sees all of it or none. Whatever does not check out is a miss, and the next
 * store replaces it. */
#include "core/cache.h"
#include "core/hash.h"
#include "core/log.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FORMAT_VERSION = 1, MAX_DATA_SIZE = 1 << 30 };

struct header {
    uint64_t version, key_size, data_size, data_hash;
};

static char directory[PATH_MAX - 64];

/* A failure shows later, as a store that is logged and skipped. */
static void create_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    mkdir(path, 0700);
}

bool cto_cache_create_folder(const struct cto_cache_place *places, char *path, size_t size) {
    for (; places->variable; places++) {
        const char *base = getenv(places->variable);
        if (!base || !*base)
            continue;
        if ((size_t)snprintf(path, size, "%s%s", base, places->suffix) >= size)
            return false;
        create_folders(path);
        return true;
    }
    return false;
}

static void choose_directory(void) {
    static const struct cto_cache_place places[] = {{"CUTOVER_CACHE_DIR", ""},
                                                    {"XDG_CACHE_HOME", "/cutover"},
                                                    {"HOME", "/.cache/cutover"},
                                                    {NULL, NULL}};
    if (!cto_cache_create_folder(places, directory, sizeof directory))
        directory[0] = '\0';
}

const char *cto_cache_directory(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_directory);
    return directory[0] ? directory : NULL;
}

static bool path_of(const char *key, const char *suffix, char path[PATH_MAX]) {
    if (!cto_cache_directory())
        return false;
    snprintf(path, PATH_MAX, "%s/%016" PRIx64 "%s", directory,
             cto_hash(CTO_HASH_START, key, strlen(key)), suffix);
    return true;
}

static void *read_bytes(FILE *file, size_t size) {
    void *bytes = malloc(size + 1);
    if (bytes && fread(bytes, 1, size, file) == size)
        return bytes;
    free(bytes);
    return NULL;
}

static void *read_entry(FILE *file, const char *key, size_t *size) {
    struct header header;
    if (fread(&header, sizeof header, 1, file) != 1 || header.version != FORMAT_VERSION ||
        header.key_size != strlen(key) || header.data_size > MAX_DATA_SIZE)
        return NULL;
    void *stored_key = read_bytes(file, header.key_size);
    bool is_same_key = stored_key && memcmp(stored_key, key, header.key_size) == 0;
    free(stored_key);
    void *data = is_same_key ? read_bytes(file, header.data_size) : NULL;
    if (data && cto_hash(CTO_HASH_START, data, header.data_size) == header.data_hash) {
        *size = header.data_size;
        return data;
    }
    free(data);
    return NULL;
}

void *cto_cache_load(const char *key, size_t *size) {
    char path[PATH_MAX];
    FILE *file = path_of(key, ".bin", path) ? fopen(path, "rb") : NULL;
    if (!file)
        return NULL;
    void *data = read_entry(file, key, size);
    fclose(file);
    if (!data)
        cto_log("ignoring the damaged cache entry %s", path);
    return data;
}

/* Closes the descriptor. */
static bool write_entry(int descriptor, const char *key, const void *data, size_t size) {
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        return false;
    }
    struct header header = {FORMAT_VERSION, strlen(key), size,
                            cto_hash(CTO_HASH_START, data, size)};
    bool is_written = fwrite(&header, sizeof header, 1, file) == 1 && fputs(key, file) != EOF &&
                      fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && is_written;
}

void cto_cache_store(const char *key, const void *data, size_t size) {
    char path[PATH_MAX], temporary[PATH_MAX];
    if (!path_of(key, ".bin", path) || !path_of(key, ".XXXXXX", temporary))
        return;
    int descriptor = mkstemp(temporary);
    if (descriptor >= 0 && write_entry(descriptor, key, data, size) && rename(temporary, path) == 0)
        return;
    cto_log("cannot write the cache entry %s: %s", path, strerror(errno));
    if (descriptor >= 0)
        unlink(temporary);
}
