// The program behind `cutover tune`: measures the matmul paths of the present device, and stores
// its tuning table. An earlier table stays until the new one is complete.
#include <glib.h> // first, since the runtime defines __noinline__ as CUDA does

#include "blaslt/opencl/tiled/tune.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_WRONG_USE = 2 };

static int fail(int status, const char *what, const char *why) {
    fprintf(stderr, "cutover: error: %s: %s\n", what, why);
    return status;
}

static int tune_into(const char *path, const struct cto_device *device) {
    printf("Tuning %s. Other work on it will spoil the result.\n", device->name);
    struct cto_tuning tuning;
    ctoError_t status = cto_tune(device, stdout, &tuning);
    g_autofree char *text = status == ctoSuccess ? cto_tuning_print(&tuning, device) : NULL;
    free(tuning.timings);
    if (!text)
        return fail(EXIT_FAILURE, "measuring failed",
                    ctoGetErrorString(status ? status : ctoErrorMemoryAllocation));

    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(path, text, -1, &error))
        return fail(EXIT_FAILURE, "cannot store the table", error->message);
    printf("Wrote %s\n", path);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    if (count > 1)
        return fail(EXIT_WRONG_USE, "tune takes no arguments", arguments[1]);
    const struct cto_device *device;
    if (cto_device_get(&device) != ctoSuccess)
        return EXIT_FAILURE; // the runtime has said why

    // Measuring takes minutes, so a place that cannot be written is refused first.
    char path[PATH_MAX];
    if (!cto_tuning_file(device, path, sizeof path))
        return fail(EXIT_WRONG_USE, "there is no place for the table",
                    "set CUTOVER_CACHE_DIR or CUTOVER_TUNING");
    g_autofree char *folder = g_path_get_dirname(path);
    if (access(folder, W_OK) != 0 || g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(EXIT_WRONG_USE, "cannot write the table", path);
    return tune_into(path, device);
}
