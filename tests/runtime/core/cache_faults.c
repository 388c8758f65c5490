/* A kernel gives its result whether the caches are shared, read-only, absent or damaged. They are
 * the runtime's and the driver's, both in one folder here. */
#include "support.h"

#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/stat.h>

enum { PROCESSES = 3, UNPRIVILEGED_USER = 65534 };

static char folder[] = "/tmp/cutover-caches-XXXXXX";

static void run_kernel(void) {
    unsigned *value;
    REQUIRE_SUCCESS(ctoMalloc((void **)&value, sizeof *value));
    REQUIRE_SUCCESS(ctoMemcpy(value, &(unsigned){2}, sizeof *value, ctoMemcpyHostToDevice));
    queue_step(NULL, value, 1, 5);
    REQUIRE_EQUAL(read_word(value), 11);
    REQUIRE_SUCCESS(ctoFree(value));
}

/* Permissions do not bind root. */
static void run_kernel_unprivileged(void) {
    if (getuid() == 0)
        REQUIRE_SUCCESS(setuid(UNPRIVILEGED_USER));
    REQUIRE_SUCCESS(prctl(PR_SET_DUMPABLE, 1)); /* or LeakSanitizer cannot inspect the process */
    REQUIRE(access(folder, W_OK) != 0);
    run_kernel();
}

static void test_concurrent_processes(void) {
    for (int i = 0; i < PROCESSES; i++) {
        if (fork() == 0) {
            run_with("XDG_CACHE_HOME", folder, run_kernel);
            _exit(0);
        }
    }
    for (int i = 0, status; i < PROCESSES; i++)
        REQUIRE(wait(&status) > 0 && status == 0);
}

#define RUN(...) run((char *[]){__VA_ARGS__, NULL})

static void run(char **command) {
    pid_t child;
    int status;
    REQUIRE_SUCCESS(posix_spawnp(&child, command[0], NULL, NULL, command, (char *[]){NULL}));
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

static void cut_short(const char *path, off_t size) { REQUIRE_SUCCESS(truncate(path, size / 2)); }

static void overwrite(const char *path, off_t size) {
    static const char garbage[512] = {0};
    FILE *file = fopen(path, "r+");
    REQUIRE(file && fseeko(file, size / 4, SEEK_SET) == 0);
    REQUIRE(fwrite(garbage, sizeof garbage, 1, file) == 1 && fclose(file) == 0);
}

/* As a power cut does, it leaves the time at which the file was written. */
static void cut_short_unnoticed(const char *path, off_t size) {
    cut_short(path, size);
    REQUIRE_SUCCESS(utimensat(AT_FDCWD, path, (struct timespec[]){{1, 0}, {1, 0}}, 0));
}

/* Gives the number of files. */
static size_t test_damage(const char *names, void (*damage)(const char *, off_t)) {
    char pattern[sizeof folder + 64];
    glob_t entries;
    snprintf(pattern, sizeof pattern, "%s/%s", folder, names);
    if (glob(pattern, 0, NULL, &entries) != 0)
        return 0;
    struct stat before, after;
    for (size_t i = 0; i < entries.gl_pathc; i++) {
        REQUIRE_SUCCESS(stat(entries.gl_pathv[i], &before));
        damage(entries.gl_pathv[i], before.st_size);
    }
    const size_t count = entries.gl_pathc;
    REQUIRE_SUCCESS(stat(entries.gl_pathv[count - 1], &before));
    run_with("XDG_CACHE_HOME", folder, run_kernel);
    REQUIRE_SUCCESS(stat(entries.gl_pathv[count - 1], &after));
    REQUIRE(memcmp(&before.st_mtim, &after.st_mtim, sizeof after.st_mtim) != 0);
    globfree(&entries);
    return count;
}

int main(void) {
    REQUIRE(mkdtemp(folder));
    unsetenv("CUTOVER_CACHE_DIR");
    unsetenv("POCL_CACHE_DIR");
    test_concurrent_processes();
    REQUIRE(test_damage("cutover/*.bin", cut_short) +
                test_damage("pocl/kcache/*/*/program.bc", cut_short_unnoticed) >
            0);
    test_damage("pocl/kcache/*/*/*/*/*.so", cut_short_unnoticed);
    test_damage("pocl/kcache/*/*/*/*/*.so", overwrite);
    RUN("chmod", "-R", "a+rX,a-w", folder);
    run_with("XDG_CACHE_HOME", folder, run_kernel_unprivileged);
    RUN("chmod", "-R", "u+w", folder);
    RUN("rm", "-r", folder);
    run_with("XDG_CACHE_HOME", "/dev/null", run_kernel);
}
