/* CUDA_MODULE_LOADING=EAGER builds every kernel at the first use of one. A kernel that does not
 * build is reported only when it is used, and then with the compiler's log. */
#include "check.h"

#include "core/kernels/registry.h"

#include <string.h>
#include <unistd.h>

static void sound(int *out) { CTO_RUN_KERNEL(sound, out); }
static void broken(int *out) { CTO_RUN_KERNEL(broken, out); }
static void refused(void) { CTO_RUN_KERNEL(refused); }

static bool is_prepared(const void *stub) {
    cto_registry_lock();
    const bool result = cto_registry_function(stub)->is_prepared;
    cto_registry_unlock();
    return result;
}

static bool use_says(const void *stub, const char *words) {
    FILE *file = tmpfile();
    const int original = dup(STDERR_FILENO);
    dup2(fileno(file), STDERR_FILENO);
    ctoFuncGetAttributes(&(struct ctoFuncAttributes){0}, stub);
    dup2(original, STDERR_FILENO);
    close(original);
    char text[4096] = "";
    const bool is_read = pread(fileno(file), text, sizeof text - 1, 0) >= 0;
    fclose(file);
    return is_read && strstr(text, words);
}

int main(void) {
    setenv("CUDA_MODULE_LOADING", "EAGER", 1);
    unsetenv("CUTOVER_LOG");
    CHECK(!use_says((const void *)refused, "broken"));
    CHECK(is_prepared((const void *)sound));
    CHECK(use_says((const void *)broken, "this_is_not_declared"));
    return check_finish();
}

#include "partly_broken.cl"
CTO_KERNEL(sound, (int *), sound);
CTO_KERNEL(broken, (int *), broken);
CTO_MISSING_KERNEL(refused, "it was not migrated", (void), refused);
