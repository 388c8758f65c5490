// Reads, writes and interprets tuning tables: see tuning.h, and docs/contributing/matmuls.md for
// the format.
#include "blaslt/opencl/tiled/tuning.h"

#include "core/cache.h"
#include "core/log.h"
#include "core/opencl/embedded.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION = 1, MAX_FILE_SIZE = 1 << 20 };

const char *const cto_input_kind_names[CTO_INPUT_KINDS] = {"fp32",  "tf32", "16-bit",
                                                           "8-bit", "fp64", "complex fp64"};
static const char *const trial_names[CTO_TRIALS] = {"light", "heavy", "unaligned"};

enum cto_input_kind cto_input_kind(const struct cto_matmul_path *path,
                                   const struct cto_matmul *matmul) {
    if (CTO_ARITHMETIC_IS_DOUBLE(matmul->arithmetic))
        return matmul->a.format.is_complex ? CTO_INPUTS_COMPLEX_FP64 : CTO_INPUTS_FP64;
    if (matmul->a.format.type == CTO_F32)
        return path->uses_tensor_cores && path != &cto_bf16x6_path.path ? CTO_INPUTS_TF32
                                                                        : CTO_INPUTS_FP32;
    return matmul->a.format.size == 1 && path->uses_tensor_cores ? CTO_INPUTS_8_BIT
                                                                 : CTO_INPUTS_16_BIT;
}

static double interpolate(const int at[2], double low, double high, double x) {
    return low + fmax(high - low, 0) * (x - at[0]) / (at[1] - at[0]);
}

static double time_at_depth(const float times[CTO_TIMED_DEPTHS], int depth) {
    int low = depth > cto_timed_depths[1];
    double least = times[0] * fmin(1, (double)depth / cto_timed_depths[0]);
    return fmax(least, interpolate(&cto_timed_depths[low], times[low], times[low + 1], depth));
}

// Between timed shapes, time is linear in k and in the number of tiles that the busiest compute
// unit gets. A lone tile waits on latencies that many hide, so past the timed rounds it says
// nothing of the slope.
double cto_timing_predict(const struct cto_timing *timing, const struct cto_device *device,
                          int64_t tiles, int depth, enum cto_trial trial) {
    double rounds = (double)cto_divide_up(tiles, device->compute_units);
    double many = time_at_depth(timing->microseconds[trial][1], depth);
    if (rounds >= cto_timed_rounds[1])
        return many * rounds / cto_timed_rounds[1];
    // A lone round may have fitted the cache at every timed depth, which a deeper k does not.
    double lone =
        fmax(time_at_depth(timing->microseconds[trial][0], depth), many / cto_timed_rounds[1]);
    return interpolate(cto_timed_rounds, lone, many, rounds);
}

double cto_timing_predict_even(const struct cto_timing *timing, const struct cto_device *device,
                               int64_t tiles, int depth) {
    double many = time_at_depth(timing->microseconds[CTO_TRIAL_LIGHT][1], depth);
    return many * (double)tiles / (cto_timed_rounds[1] * device->compute_units);
}

const struct cto_tile *cto_timing_tile(const struct cto_timing *timing) {
    const struct cto_tiled_path *path = cto_as_tiled_path(timing->path);
    return path ? &path->tiles[timing->tile] : &cto_nominal_tile;
}

static const char *string_of(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static bool find_tile(const char *path_name, const char *tile_name, struct cto_timing *timing) {
    for (const struct cto_matmul_path *const *path = cto_matmul_paths; *path; path++) {
        const struct cto_tiled_path *tiled = cto_as_tiled_path(*path);
        timing->path = *path;
        if (strcmp((*path)->name, path_name) != 0)
            continue;
        for (timing->tile = 0; timing->tile < (tiled ? tiled->tile_count : 1); timing->tile++)
            if (strcmp(cto_timing_tile(timing)->name, tile_name) == 0)
                return true;
    }
    return false;
}

static bool parse_times(const cJSON *list, float times[2][CTO_TIMED_DEPTHS]) {
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != CTO_TIMED_SHAPES)
        return false;
    for (int i = 0; i < CTO_TIMED_SHAPES; i++) {
        float time = (float)cJSON_GetNumberValue(cJSON_GetArrayItem(list, i));
        if (!isfinite(time) || time <= 0)
            return false;
        times[i / CTO_TIMED_DEPTHS][i % CTO_TIMED_DEPTHS] = time;
    }
    return true;
}

static const char *parse_timing(const cJSON *item, struct cto_tuning *tuning) {
    struct cto_timing timing = {0};
    const char *path = string_of(item, "path"), *tile = string_of(item, "tile");
    const char *inputs = string_of(item, "inputs");
    if (!path || !tile || !inputs)
        return "a timing lacks its \"path\", \"tile\" or \"inputs\"";
    while (strcmp(cto_input_kind_names[timing.inputs], inputs) != 0)
        if (++timing.inputs == CTO_INPUT_KINDS)
            return "a timing's \"inputs\" is none of fp32, tf32, 16-bit, 8-bit, fp64 and complex "
                   "fp64";
    for (int trial = 0; trial < CTO_TRIALS; trial++)
        if (!parse_times(cJSON_GetObjectItemCaseSensitive(item, trial_names[trial]),
                         timing.microseconds[trial]))
            return "a timing's \"light\", \"heavy\" or \"unaligned\" is not six positive numbers";
    if (find_tile(path, tile, &timing))
        tuning->timings[tuning->count++] = timing;
    else
        cto_log("the tuning table names an unknown tile, %s %s", path, tile);
    return NULL;
}

static const char *parse_table(const cJSON *root, const struct cto_device *device,
                               struct cto_tuning *tuning) {
    const cJSON *timings = cJSON_GetObjectItemCaseSensitive(root, "timings"), *item;
    const char *name = string_of(root, "device");
    if (cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(root, "version")) != VERSION)
        return "its \"version\" is not 1";
    if (!name || !cJSON_IsArray(timings))
        return "it lacks its \"device\" or \"timings\"";
    tuning->is_measured = strcmp(name, device->name) == 0;
    tuning->timings = calloc(cJSON_GetArraySize(timings) + 1, sizeof *tuning->timings);
    if (!tuning->timings)
        return "there is no memory for it";
    cJSON_ArrayForEach(item, timings) {
        const char *problem = parse_timing(item, tuning);
        if (problem)
            return problem;
    }
    return NULL;
}

const char *cto_tuning_parse(const char *text, const struct cto_device *device,
                             struct cto_tuning *tuning) {
    *tuning = (struct cto_tuning){0};
    cJSON *root = cJSON_ParseWithOpts(text, NULL, true);
    const char *problem = root ? parse_table(root, device, tuning) : "it is not JSON";
    cJSON_Delete(root);
    if (problem) {
        free(tuning->timings);
        *tuning = (struct cto_tuning){0};
    }
    return problem;
}

// cJSON's own printer would spread each timing over seven lines.
static bool print_item(FILE *stream, const char *before, cJSON *item) {
    char *text = cJSON_PrintUnformatted(item);
    bool is_printed = text && fprintf(stream, "%s%s", before, text) > 0;
    cJSON_free(text);
    cJSON_Delete(item);
    return is_printed;
}

static cJSON *describe_timing(const struct cto_timing *timing) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddStringToObject(item, "path", timing->path->name);
    cJSON_AddStringToObject(item, "tile", cto_timing_tile(timing)->name);
    cJSON_AddStringToObject(item, "inputs", cto_input_kind_names[timing->inputs]);
    for (int trial = 0; trial < CTO_TRIALS; trial++) {
        double times[CTO_TIMED_SHAPES];
        for (int i = 0; i < CTO_TIMED_SHAPES; i++)
            times[i] =
                ceil(timing->microseconds[trial][i / CTO_TIMED_DEPTHS][i % CTO_TIMED_DEPTHS] *
                     10.0) /
                10;
        cJSON_AddItemToObject(item, trial_names[trial],
                              cJSON_CreateDoubleArray(times, CTO_TIMED_SHAPES));
    }
    return item;
}

char *cto_tuning_print(const struct cto_tuning *tuning, const struct cto_device *device) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    fprintf(stream, "{\n  \"version\": %d,\n", VERSION);
    bool is_whole = print_item(stream, "  \"device\": ", cJSON_CreateString(device->name));
    fputs(",\n  \"timings\": [", stream);
    for (size_t i = 0; i < tuning->count; i++)
        is_whole &=
            print_item(stream, i ? ",\n    " : "\n    ", describe_timing(&tuning->timings[i]));
    fputs("\n  ]\n}\n", stream);
    if (fclose(stream) == 0 && is_whole)
        return text;
    free(text);
    return NULL;
}

static const char *chosen_file(void) {
    const char *name = getenv("CUTOVER_TUNING");
    return name && *name ? name : NULL;
}

bool cto_tuning_file(const struct cto_device *device, char *name, size_t size) {
    if (chosen_file())
        return (size_t)snprintf(name, size, "%s", chosen_file()) < size;
    char plain[sizeof device->name];
    memcpy(plain, device->name, sizeof plain);
    for (char *letter = plain; *letter; letter++)
        if (!isalnum((unsigned char)*letter))
            *letter = '-';
    const char *folder = cto_cache_directory();
    return folder && (size_t)snprintf(name, size, "%s/tuning-%s.json", folder, plain) < size;
}

static const char *parse_file(FILE *file, const struct cto_device *device,
                              struct cto_tuning *tuning) {
    char *text = calloc(MAX_FILE_SIZE + 1, 1);
    if (!text)
        return "there is no memory for it";
    size_t size = fread(text, 1, MAX_FILE_SIZE + 1, file);
    const char *problem = ferror(file)           ? "it cannot be read"
                          : size > MAX_FILE_SIZE ? "it is over 1 MiB"
                                                 : cto_tuning_parse(text, device, tuning);
    free(text);
    return problem;
}

static bool load_file(const struct cto_device *device, struct cto_tuning *tuning) {
    char name[PATH_MAX];
    if (!cto_tuning_file(device, name, sizeof name))
        return false;
    FILE *file = fopen(name, "rb");
    if (!file && !chosen_file() && (errno == ENOENT || errno == ENOTDIR))
        return false;
    const char *problem = file ? parse_file(file, device, tuning) : strerror(errno);
    if (file)
        fclose(file);
    if (problem)
        cto_report("the tuning table %s is not used: %s. `cutover tune` writes a new one", name,
                   problem);
    else
        cto_log("using the tuning table %s", name);
    return !problem;
}

const char *cto_built_in_tuning(void) {
    const struct cto_embedded_file *file = cto_embedded_files;
    while (file->path && strcmp(file->path, CTO_TILED_FILE("default_tuning.json")) != 0)
        file++;
    return file->text;
}

struct table {
    pthread_once_t loading;
    struct cto_tuning tuning;
};

CTO_PER_DEVICE(struct table, table, {.loading = PTHREAD_ONCE_INIT})

bool cto_tuning_has_path(const struct cto_tuning *tuning, const struct cto_matmul_path *path) {
    for (size_t i = 0; i < tuning->count; i++)
        if (tuning->timings[i].path == path)
            return true;
    return false;
}

void cto_tuning_complete(struct cto_tuning *tuning, const struct cto_device *device) {
    struct cto_tuning built_in;
    if (cto_tuning_parse(cto_built_in_tuning(), device, &built_in))
        return;
    size_t count = tuning->count;
    struct cto_timing *timings =
        realloc(tuning->timings, (count + built_in.count) * sizeof *timings);
    if (timings) {
        tuning->timings = timings;
        for (size_t i = 0; i < built_in.count; i++)
            if (!cto_tuning_has_path(tuning, built_in.timings[i].path))
                timings[count++] = built_in.timings[i];
        tuning->count = count;
    }
    free(built_in.timings);
}

static void load_table(void) {
    const struct cto_device *device;
    if (cto_device_get(&device) != ctoSuccess)
        return;
    if (load_file(device, &table()->tuning))
        cto_tuning_complete(&table()->tuning, device);
    else
        cto_tuning_parse(cto_built_in_tuning(), device, &table()->tuning);
}

const struct cto_tuning *cto_tuning_get(void) {
    pthread_once(&table()->loading, load_table);
    return &table()->tuning;
}
