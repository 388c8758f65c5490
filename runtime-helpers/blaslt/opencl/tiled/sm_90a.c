// Builds for sm_90a, and keeps tensor maps: see sm_90a.h.
//
// Writing maps takes a launch, and programs repeat their matmuls, so maps are kept. An entry never
// changes its meaning and is never evicted, which makes it safe for all streams at once. Until its
// writer has told the host that it is done, every user writes the same bytes again first.
#include "blaslt/opencl/tiled/sm_90a.h"

#include "blaslt/opencl/tiled/tiled.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/scratch.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REWRITE_VERSION = 1, PAIR_BYTES = 256, ENTRIES = 4096, PROBES = 16, WARP_SIZE = 32 };

char *cto_retarget_to_sm_90a(const char *ptx, const char *options) {
    (void)options;
    static const char target[] = ".target sm_90", marker[] = "//sm_90a";
    // Without this, the assembler cannot tell the registers at entry, and ignores setmaxnreg.
    static const char one_group_at_a_time[] = ".minnctapersm 1\n";
    const char *found = strstr(ptx, target), *entry = strstr(ptx, ".entry");
    const char *body = entry ? strchr(entry, '{') : NULL;
    if (!found || !body || found > body)
        return NULL;
    const char *rest = found + strlen(target);
    size_t size = strlen(ptx) + sizeof "a" + sizeof one_group_at_a_time;
    char *text = malloc(size);
    if (!text)
        return NULL;
    snprintf(text, size, "%.*s%s%.*s%s%s", (int)(rest - ptx), ptx, *rest == 'a' ? "" : "a",
             (int)(body - rest), rest, one_group_at_a_time, body);
    for (char *line = text; (line = strstr(line, marker));)
        memset(line, ' ', strlen(marker));
    return text;
}

ctoError_t cto_sm_90a_kernel(const char *file, const char *options, const char *name,
                             bool is_optional, struct cto_kernel **kernel) {
    struct cto_source source = {.name = file,
                                .options = options,
                                .rewrite_binary = cto_retarget_to_sm_90a,
                                .rewrite_version = REWRITE_VERSION,
                                .is_optional = is_optional};
    struct cto_program *program;
    CTO_TRY(cto_program_get(&source, &program));
    return cto_program_kernel(program, name, kernel);
}

struct table {
    pthread_mutex_t lock;
    char *maps;                               // on the device, a pair for each entry
    volatile uint32_t *written;               // in pinned memory, a word for each entry
    cto_tensor_map_fields fields[ENTRIES][2]; // all zero where free
};

CTO_PER_DEVICE(struct table, table, {.lock = PTHREAD_MUTEX_INITIALIZER})

static ctoError_t allocate_table(void) {
    if (!table()->maps)
        CTO_TRY(cto_memory_allocate(CTO_MEMORY_DEVICE, (size_t)ENTRIES * PAIR_BYTES,
                                    (void **)&table()->maps));
    if (!table()->written) {
        void *words;
        CTO_TRY(cto_memory_allocate(CTO_MEMORY_PINNED, ENTRIES * sizeof(uint32_t), &words));
        table()->written = memset(words, 0, ENTRIES * sizeof(uint32_t));
    }
    return ctoSuccess;
}

static size_t hash_fields(const cto_tensor_map_fields fields[2]) {
    uint64_t words[2 * sizeof *fields / sizeof(uint64_t)], hash = 0;
    memcpy(words, fields, sizeof words);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = (hash ^ hash >> 32 ^ words[i]) * 0x9e3779b97f4a7c15u;
    return hash >> 32;
}

// The entry of these fields, or -1 if the table has no room for them.
static int claim_entry(const cto_tensor_map_fields fields[2]) {
    size_t hash = hash_fields(fields);
    for (size_t probe = 0; probe < PROBES; probe++) {
        size_t entry = (hash + probe) % ENTRIES;
        if (!table()->fields[entry][0].address)
            memcpy(table()->fields[entry], fields, sizeof *table()->fields);
        if (memcmp(table()->fields[entry], fields, sizeof *table()->fields) == 0)
            return (int)entry;
    }
    return -1;
}

static ctoError_t write_maps(const cto_tensor_map_fields fields[2], cto_address maps,
                             cto_address written, ctoStream_t stream) {
    struct cto_kernel *kernel;
    CTO_TRY(cto_sm_90a_kernel(CTO_TILED_FILE("tensor_map.cl"), NULL, "write_tensor_maps", true,
                              &kernel));
    struct cto_grid grid = {{1}, {WARP_SIZE}};
    struct cto_argument arguments[] = {CTO_VALUE(maps), CTO_VALUE(fields[0]), CTO_VALUE(fields[1]),
                                       CTO_VALUE(written)};
    return cto_kernel_launch(kernel, stream, &grid, arguments, 4);
}

ctoError_t cto_tensor_maps_get(const cto_tensor_map_fields fields[2], ctoStream_t stream,
                               cto_address *maps, void **scratch) {
    *scratch = NULL;
    pthread_mutex_lock(&table()->lock);
    int entry = allocate_table() == ctoSuccess ? claim_entry(fields) : -1;
    pthread_mutex_unlock(&table()->lock);

    if (entry < 0) {
        CTO_TRY(cto_scratch_acquire(stream, PAIR_BYTES, scratch));
        *maps = (cto_address)*scratch;
        return write_maps(fields, *maps, 0, stream);
    }
    *maps = (cto_address)(table()->maps + (size_t)entry * PAIR_BYTES);
    if (table()->written[entry])
        return ctoSuccess;
    return write_maps(fields, *maps, (cto_address)&table()->written[entry], stream);
}
