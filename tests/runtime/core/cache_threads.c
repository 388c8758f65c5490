/* The disk cache gives back what was stored or nothing, whatever happens to its files. */
#include "core/cache.h"
#include "support.h"

#include <glob.h>
#include <pthread.h>

static char folder[] = "/tmp/cutover cache XXXXXX";

static bool holds(const char *key, const char *expected) {
    size_t size;
    char *data = cto_cache_load(key, &size);
    bool is_hit = data != NULL;
    REQUIRE(!is_hit || (size == strlen(expected) && memcmp(data, expected, size) == 0));
    free(data);
    return is_hit;
}

/* The path of the folder's one file, which the caller frees. */
static char *only_file(void) {
    char pattern[sizeof folder + 2];
    glob_t files;
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    REQUIRE_SUCCESS(glob(pattern, 0, NULL, &files));
    REQUIRE_EQUAL(files.gl_pathc, 1);
    char *path = strdup(files.gl_pathv[0]);
    globfree(&files);
    return path;
}

/* False if the file has no byte at `offset`. */
static bool flip_byte(const char *path, long offset) {
    FILE *file = fopen(path, "r+b");
    REQUIRE(file && fseek(file, offset, SEEK_SET) == 0);
    int byte = fgetc(file);
    if (byte != EOF)
        REQUIRE(fseek(file, offset, SEEK_SET) == 0 && fputc(byte ^ 0x40, file) != EOF);
    fclose(file);
    return byte != EOF;
}

static void test_damage(void) {
    REQUIRE(!holds("key", "binary"));
    cto_cache_store("key", "binary", 6);
    char *path = only_file();
    for (long offset = 0; flip_byte(path, offset); offset++) {
        REQUIRE(!holds("key", "binary"));
        cto_cache_store("key", "binary", 6);
        REQUIRE_SUCCESS(truncate(path, offset));
        REQUIRE(!holds("key", "binary"));
        cto_cache_store("key", "binary", 6);
        REQUIRE(holds("key", "binary"));
    }
    free(path);
}

static void *store_and_load(void *unused) {
    for (int round = 0; round < 50; round++) {
        cto_cache_store("key", "binary", 6);
        REQUIRE(holds("key", "binary"));
    }
    return unused;
}

static void test_concurrent_use(void) {
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        REQUIRE_SUCCESS(pthread_create(&threads[i], NULL, store_and_load, NULL));
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        REQUIRE_SUCCESS(pthread_join(threads[i], NULL));
}

static void test_unwritable_folder(void) {
    cto_cache_store("key", "binary", 6);
    REQUIRE(!holds("key", "binary"));
}

int main(void) {
    run_with("CUTOVER_CACHE_DIR", "/dev/null/cache", test_unwritable_folder);
    REQUIRE(mkdtemp(folder));
    setenv("CUTOVER_CACHE_DIR", folder, 1);
    test_damage();
    test_concurrent_use();
    char *path = only_file();
    REQUIRE_SUCCESS(unlink(path));
    REQUIRE_SUCCESS(rmdir(folder));
    free(path);
}
