/* Lists the machine's OpenCL devices, numbered in the loader's order, and picks the one that
 * CUTOVER_DEVICE names: by number or by part of its name. Unset, it is the first GPU, else the
 * first device. A setting that matches nothing is an error, never a silent run on something slower.
 */
#include "core/opencl/context.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64 };

struct candidate {
    cl_device_id id;
    cl_device_type type;
    char name[256];
    char platform[256];
};

struct candidates {
    struct candidate items[MAX_DEVICES];
    size_t count;
};

static const char no_device_advice[] =
    "no OpenCL device was found. Install your GPU's OpenCL driver, or PoCL to run on the CPU "
    "(on Debian and Ubuntu: apt install pocl-opencl-icd).";

static const char nvidia_advice[] =
    "this machine has an NVIDIA GPU that OpenCL does not list. To use it, write the line "
    "libnvidia-opencl.so.1 to /etc/OpenCL/vendors/nvidia.icd.";

static void add_platform(struct candidates *found, cl_platform_id platform) {
    cl_device_id ids[MAX_DEVICES];
    cl_uint count;
    char name[sizeof found->items->platform] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    if (cto_opencl_driver_of(platform).is_pocl)
        cto_opencl_secure_pocl_cache();
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &count) != CL_SUCCESS)
        return;
    for (cl_uint i = 0; i < count && found->count < MAX_DEVICES; i++) {
        struct candidate *item = &found->items[found->count++];
        *item = (struct candidate){.id = ids[i]};
        clGetDeviceInfo(item->id, CL_DEVICE_TYPE, sizeof item->type, &item->type, NULL);
        clGetDeviceInfo(item->id, CL_DEVICE_NAME, sizeof item->name, item->name, NULL);
        memcpy(item->platform, name, sizeof name);
    }
}

static void find_candidates(struct candidates *found) {
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count;
    found->count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        return;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS; i++)
        add_platform(found, platforms[i]);
}

static const char *device_setting(void) {
    const char *setting = getenv("CUTOVER_DEVICE");
    return setting && *setting ? setting : NULL;
}

static bool contains(const char *text, const char *part) {
    for (; *text; text++)
        if (strncasecmp(text, part, strlen(part)) == 0)
            return true;
    return false;
}

static const struct candidate *first_gpu(const struct candidates *found) {
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i].type & CL_DEVICE_TYPE_GPU)
            return &found->items[i];
    return NULL;
}

static const struct candidate *pick(const struct candidates *found) {
    const char *setting = device_setting();
    if (found->count == 0)
        return NULL;
    if (!setting)
        return first_gpu(found) ? first_gpu(found) : &found->items[0];
    /* A longer number, such as 4090, is part of a name. */
    if (strlen(setting) <= 2 && strspn(setting, "0123456789") == strlen(setting)) {
        size_t number = strtoul(setting, NULL, 10);
        return number < found->count ? &found->items[number] : NULL;
    }
    for (size_t i = 0; i < found->count; i++)
        if (contains(found->items[i].name, setting) || contains(found->items[i].platform, setting))
            return &found->items[i];
    return NULL;
}

static bool has_unlisted_nvidia_gpu(const struct candidates *found) {
    return !first_gpu(found) && access("/dev/nvidiactl", F_OK) == 0;
}

static void print_candidates(const struct candidates *found, FILE *output) {
    const struct candidate *chosen = pick(found);
    for (size_t i = 0; i < found->count; i++) {
        const struct candidate *item = &found->items[i];
        cl_ulong memory = 0;
        clGetDeviceInfo(item->id, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
        const char *type = item->type & CL_DEVICE_TYPE_CPU   ? "CPU"
                           : item->type & CL_DEVICE_TYPE_GPU ? "GPU"
                                                             : "accelerator";
        fprintf(output, "%c %zu: %s (%s, %.1f GiB, %s)\n", item == chosen ? '*' : ' ', i,
                item->name, type, (double)memory / (1 << 30), item->platform);
    }
}

void cto_backend_list_devices(FILE *output) {
    struct candidates found;
    find_candidates(&found);
    print_candidates(&found, output);
    if (found.count == 0)
        cto_report("%s", no_device_advice);
    else if (!pick(&found))
        cto_report("CUTOVER_DEVICE=%s matches none of these devices", device_setting());
    if (has_unlisted_nvidia_gpu(&found))
        cto_report("%s", nvidia_advice);
}

ctoError_t cto_opencl_choose_device(cl_device_id *device) {
    struct candidates found;
    find_candidates(&found);
    const struct candidate *chosen = pick(&found);
    if (found.count == 0) {
        cto_report("%s", no_device_advice);
    } else if (!chosen) {
        cto_report("CUTOVER_DEVICE=%s matches none of these devices:", device_setting());
        print_candidates(&found, stderr);
    }
    if ((!chosen || !device_setting()) && has_unlisted_nvidia_gpu(&found))
        cto_report("%s", nvidia_advice);
    if (!chosen)
        return ctoErrorNoDevice;
    *device = chosen->id;
    return ctoSuccess;
}
