/* A kernel gives its result whether the caches are shared, read-only, absent or damaged. They are
 * the runtime's and the driver's, both in one folder here. */
#include "support.h"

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

static void test_damage(void) {
    char pattern[sizeof folder + 16];
    glob_t entries;
    snprintf(pattern, sizeof pattern, "%s/cutover/*.bin", folder);
    if (glob(pattern, 0, NULL, &entries) != 0) {
        puts("skipped: damaged entries, since this driver keeps its own cache");
        return;
    }
    struct stat facts;
    for (size_t i = 0; i < entries.gl_pathc; i++)
        REQUIRE_SUCCESS(truncate(entries.gl_pathv[i], 100));
    run_with("XDG_CACHE_HOME", folder, run_kernel);
    for (size_t i = 0; i < entries.gl_pathc; i++)
        REQUIRE(stat(entries.gl_pathv[i], &facts) == 0 && facts.st_size > 100);
    globfree(&entries);
}

int main(void) {
    REQUIRE(mkdtemp(folder));
    unsetenv("CUTOVER_CACHE_DIR");
    unsetenv("POCL_CACHE_DIR");
    test_concurrent_processes();
    test_damage();
    RUN("chmod", "-R", "a+rX,a-w", folder);
    run_with("XDG_CACHE_HOME", folder, run_kernel_unprivileged);
    RUN("chmod", "-R", "u+w", folder);
    RUN("rm", "-r", folder);
    run_with("XDG_CACHE_HOME", "/dev/null", run_kernel);
}
