/* PoCL compiles through files in its cache folder. If it cannot write there, it lists no device or
 * builds nothing, so it is then given a temporary folder, which lasts as long as the process. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for nftw */
#include "core/cache.h"
#include "core/opencl/context.h"

#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

static char usual[PATH_MAX], temporary[PATH_MAX];
static pid_t owner;

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static void remove_temporary(void) {
    if (getpid() == owner)
        nftw(temporary, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void cto_opencl_mend_pocl_cache(void) {
    if (!*temporary)
        cto_opencl_check_pocl_entries(usual);
}

void cto_opencl_secure_pocl_cache(void) {
    static const struct cto_cache_place places[] = {{"POCL_CACHE_DIR", ""},
                                                    {"XDG_CACHE_HOME", "/pocl/kcache"},
                                                    {"HOME", "/.cache/pocl/kcache"},
                                                    {NULL, NULL}};
    if (cto_cache_create_folder(places, usual, sizeof usual) && access(usual, W_OK | X_OK) == 0)
        return;
    const char *base = getenv("TMPDIR");
    snprintf(temporary, sizeof temporary, "%s/cutover-pocl-XXXXXX", base && *base ? base : "/tmp");
    if (!mkdtemp(temporary)) {
        cto_report("PoCL can write neither its cache nor a temporary folder; set POCL_CACHE_DIR");
        return;
    }
    cto_log("PoCL cannot write its cache, so it builds in %s", temporary);
    setenv("POCL_CACHE_DIR", temporary, 1);
    owner = getpid();
    atexit(remove_temporary);
}
