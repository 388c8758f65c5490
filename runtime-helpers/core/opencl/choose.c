/* Lists the machine's OpenCL devices, numbered in the loader's order, and picks those that a
 * program sees. The first is the one that CUTOVER_DEVICE names, by number or by part of its name.
 * Unset, it is the first GPU, else the first device. A number names one device alone. Otherwise
 * its like on the same platform follow, and CUDA_VISIBLE_DEVICES chooses among them.
 *
 * A setting that matches nothing is an error, never a silent run on something slower. */
#include "core/opencl/context.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* Drivers take these from the environment alone, so they are set before any thread can read it. */
__attribute__((constructor)) static void instruct_drivers(void) {
    /* Intel's GPUs without fp64, such as Arc, then emulate it. CUDA programs need it wherever they
     * write 0.5 for 0.5f. */
    setenv("OverrideDefaultFP64Settings", "1", 0);
    setenv("IGC_EnableDPEmulation", "1", 0);
    /* Otherwise PoCL 7 adds barriers to the loops of kernels that have none. A twin then takes
     * minutes to build, and may give wrong results. */
    setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", 0);
}

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64 };

struct candidate {
    cl_device_id id;
    cl_platform_id platform_id;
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
        *item = (struct candidate){.id = ids[i], .platform_id = platform};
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

/* A longer number, such as 4090, is part of a name. */
static bool is_number(const char *setting) {
    return setting && strlen(setting) <= 2 && strspn(setting, "0123456789") == strlen(setting);
}

static bool matches(const struct candidate *item, const char *setting) {
    return !setting || contains(item->name, setting) || contains(item->platform, setting);
}

static const struct candidate *pick_first(const struct candidates *found) {
    const char *setting = device_setting();
    if (!setting && first_gpu(found))
        return first_gpu(found);
    if (is_number(setting)) {
        size_t number = strtoul(setting, NULL, 10);
        return number < found->count ? &found->items[number] : NULL;
    }
    for (size_t i = 0; i < found->count; i++)
        if (matches(&found->items[i], setting))
            return &found->items[i];
    return NULL;
}

struct choice {
    cl_device_id ids[MAX_DEVICES];
    int count;
};

static int position_in(const struct choice *choice, cl_device_id id) {
    for (int i = 0; i < choice->count; i++)
        if (choice->ids[i] == id)
            return i;
    return -1;
}

/* The device that an entry of CUDA_VISIBLE_DEVICES names by number or by the start of its UUID. */
static cl_device_id find_entry(const struct choice *all, const char *entry) {
    char *end;
    const long number = strtol(entry, &end, 10);
    if (end != entry)
        return number >= 0 && number < all->count ? all->ids[number] : NULL;
    const size_t length = strcspn(entry, ", ");
    for (int i = 0; i < all->count && length > strlen("GPU-"); i++) {
        struct cto_device device = {0};
        char uuid[CTO_UUID_TEXT_SIZE];
        cto_opencl_read_capabilities(all->ids[i], &device);
        cto_device_spell_uuid(&device, uuid);
        if (strncasecmp(uuid, entry, length) == 0)
            return all->ids[i];
    }
    return NULL;
}

/* As in CUDA, the list ends before the first entry that names no device. */
static struct choice keep_visible(const struct choice *all, const char *list) {
    struct choice kept = {.count = 0};
    for (cl_device_id id; (id = find_entry(all, list)) && position_in(&kept, id) < 0;) {
        kept.ids[kept.count++] = id;
        list += strcspn(list, ",");
        list += strspn(list, ", ");
    }
    return kept;
}

static struct choice pick(const struct candidates *found) {
    const cl_device_type kinds = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU;
    const struct candidate *first = pick_first(found);
    if (!first || is_number(device_setting()))
        return (struct choice){{first ? first->id : NULL}, first != NULL};
    struct choice all = {.count = 0};
    for (const struct candidate *item = first; item < found->items + found->count; item++)
        if (item->platform_id == first->platform_id &&
            (item->type & kinds) == (first->type & kinds) && matches(item, device_setting()))
            all.ids[all.count++] = item->id;
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    if (visible && !cto_opencl_driver_of(first->platform_id).hides_devices)
        all = keep_visible(&all, visible);
    all.count = all.count < CTO_MAX_DEVICES ? all.count : CTO_MAX_DEVICES;
    return all;
}

/* For a machine that has devices, of which a program gets none. */
static void report_no_match(const struct candidates *found, const char *ending) {
    const char *variable = pick_first(found) ? "CUDA_VISIBLE_DEVICES" : "CUTOVER_DEVICE";
    cto_report("%s=%s matches none of these devices%s", variable, getenv(variable), ending);
}

static bool has_unlisted_nvidia_gpu(const struct candidates *found) {
    return !first_gpu(found) && !getenv("CUDA_VISIBLE_DEVICES") &&
           access("/dev/nvidiactl", F_OK) == 0;
}

static void print_candidates(const struct candidates *found, FILE *output) {
    const struct choice chosen = pick(found);
    for (size_t i = 0; i < found->count; i++) {
        const struct candidate *item = &found->items[i];
        cl_ulong memory = 0;
        clGetDeviceInfo(item->id, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
        const char *type = item->type & CL_DEVICE_TYPE_CPU   ? "CPU"
                           : item->type & CL_DEVICE_TYPE_GPU ? "GPU"
                                                             : "accelerator";
        const int number = position_in(&chosen, item->id);
        fprintf(output, "%c %zu: %s (%s, %.1f GiB, %s)", number >= 0 ? '*' : ' ', i, item->name,
                type, (double)memory / (1 << 30), item->platform);
        if (number >= 0 && chosen.count > 1)
            fprintf(output, ", a program's device %d", number);
        fputc('\n', output);
    }
}

void cto_backend_list_devices(FILE *output) {
    struct candidates found;
    find_candidates(&found);
    print_candidates(&found, output);
    if (found.count == 0)
        cto_report("%s", no_device_advice);
    else if (pick(&found).count == 0)
        report_no_match(&found, "");
    if (has_unlisted_nvidia_gpu(&found))
        cto_report("%s", nvidia_advice);
}

ctoError_t cto_opencl_choose_devices(cl_device_id *ids, int *count) {
    struct candidates found;
    find_candidates(&found);
    const struct choice chosen = pick(&found);
    if (found.count == 0) {
        cto_report("%s", no_device_advice);
    } else if (chosen.count == 0) {
        report_no_match(&found, ":");
        print_candidates(&found, stderr);
    }
    if ((chosen.count == 0 || !device_setting()) && has_unlisted_nvidia_gpu(&found))
        cto_report("%s", nvidia_advice);
    if (chosen.count == 0)
        return ctoErrorNoDevice;
    memcpy(ids, chosen.ids, (size_t)chosen.count * sizeof(cl_device_id));
    *count = chosen.count;
    return ctoSuccess;
}
