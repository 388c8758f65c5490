/* The disk cache. Entries are written whole and carry a checksum, so processes can share the
 * folder, and a damaged, missing or read-only cache costs only time. */
#ifndef CUTOVER_CORE_CACHE_H
#define CUTOVER_CORE_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* CUTOVER_CACHE_DIR, else $XDG_CACHE_HOME/cutover, else ~/.cache/cutover; NULL if none is set.
 * The first call tries to create it. */
const char *cto_cache_directory(void);

/* Returns the entry stored under `key`, which the caller frees, or NULL. A key is any text. */
void *cto_cache_load(const char *key, size_t *size);
void cto_cache_store(const char *key, const void *data, size_t size);

/* A folder whose path is an environment variable's value and a suffix. */
struct cto_cache_place {
    const char *variable, *suffix;
};

/* Sets `path` to the first place whose variable is set, and tries to create it. The list ends with
 * a null variable. False if there is no such place, or its path is too long. */
bool cto_cache_create_folder(const struct cto_cache_place *places, char *path, size_t size);

#endif
