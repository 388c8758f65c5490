// The program behind `cutover tune`: measures the matmul paths of the present device, and stores
// its tuning table. An earlier table stays until the new one is complete.
#include <glib.h> // first, since the runtime defines __noinline__ as CUDA does

#include "blaslt/opencl/tiled/tune.h"
#include "core/cache.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_WRONG_USE = 2, MAX_BUILDERS = 16 };

// Each builder has a context and matrices of its own on the device.
static const size_t MEMORY_OF_BUILDER = (size_t)2 << 30;

// Makes this program a builder: its argument is followed by its share and the number of shares.
static const char builder_option[] = "--build-share";

static int fail(int status, const char *what, const char *why) {
    fprintf(stderr, "cutover: error: %s: %s\n", what, why);
    return status;
}

// NVIDIA's driver builds one program at a time in a process, so copies of this one fill the cache.
static void build_side_by_side(const struct cto_device *device) {
    const int count = (int)MIN(MIN(g_get_num_processors(), MAX_BUILDERS),
                               device->global_memory / MEMORY_OF_BUILDER);
    if (device->is_cpu || count < 2 || !cto_cache_directory())
        return;
    printf("Building the kernels, %d at a time.\n", count);
    fflush(stdout);
    for (int i = 0; i < count; i++) {
        g_autofree char *share = g_strdup_printf("%d", i), *shares = g_strdup_printf("%d", count);
        char *command[] = {"/proc/self/exe", (char *)builder_option, share, shares, NULL};
        g_spawn_async(NULL, command, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                      NULL, NULL, NULL, NULL);
    }
    while (wait(NULL) > 0)
        continue;
}

static int build_share(char **numbers) {
    const struct cto_device *device;
    gint64 share, shares;
    if (!g_ascii_string_to_signed(numbers[1], 10, 1, MAX_BUILDERS, &shares, NULL) ||
        !g_ascii_string_to_signed(numbers[0], 10, 0, shares - 1, &share, NULL) ||
        cto_device_get(&device) != ctoSuccess)
        return EXIT_FAILURE;
    cto_tune_build(device, (int)share, (int)shares);
    return EXIT_SUCCESS;
}

static int tune_into(const char *path, const struct cto_device *device) {
    printf("Tuning %s. Other work on it will spoil the result.\n", device->name);
    build_side_by_side(device);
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
    if (count == 4 && g_str_equal(arguments[1], builder_option))
        return build_share(arguments + 2);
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
