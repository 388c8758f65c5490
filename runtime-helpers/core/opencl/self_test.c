#include "core/opencl/self_test.h"

#include "core/cache.h"
#include "core/context.h"
#include "core/hash.h"
#include "core/opencl/context.h"
#include "core/stream.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TESTS = 16 };

/* A verdict is complete before it is counted, so a look-up takes no lock. */
struct verdicts {
    pthread_mutex_t lock;
    atomic_int count;
    struct {
        const char *name;
        bool has_passed;
    } at[MOST_TESTS];
};

CTO_PER_DEVICE(struct verdicts, verdicts, {.lock = PTHREAD_MUTEX_INITIALIZER})

static int find_verdict(const char *name) {
    for (int i = verdicts()->count; i-- > 0;)
        if (strcmp(verdicts()->at[i].name, name) == 0)
            return i;
    return -1;
}

static bool run(const struct cto_device *device, const struct cto_self_test *test) {
    void *memory;
    if (cto_memory_allocate(CTO_MEMORY_DEVICE, test->memory_size, &memory) != ctoSuccess)
        return false;
    const bool has_passed = test->run(device, test->data, memory);
    cto_stream_synchronize(CTO_SETUP_STREAM);
    cto_memory_destroy(memory);
    return has_passed;
}

static bool recall_or_run(const struct cto_device *device, const struct cto_self_test *test) {
    char *text = cto_opencl_expand(&(struct cto_source){.name = test->file});
    char key[sizeof device->name + sizeof device->driver + 128];
    snprintf(key, sizeof key, "self-test of %s\n%s\n%s\n%" PRIx64, test->name, device->name,
             device->driver, text ? cto_hash(CTO_HASH_START, text, strlen(text)) : 0);
    free(text);
    size_t size;
    void *earlier = cto_cache_load(key, &size);
    const bool has_passed = earlier || run(device, test);
    if (!has_passed)
        cto_report("the self-test of %s fails on %s, so a slower way is taken", test->name,
                   device->name);
    else if (!earlier)
        cto_cache_store(key, "passed", sizeof "passed");
    if (has_passed)
        cto_log("the self-test of %s has passed", test->name);
    free(earlier);
    return has_passed;
}

bool cto_self_test_passes(const struct cto_device *device, const struct cto_self_test *test) {
    int index = find_verdict(test->name);
    if (index < 0) {
        pthread_mutex_lock(&verdicts()->lock);
        if ((index = find_verdict(test->name)) < 0 && verdicts()->count < MOST_TESTS) {
            index = verdicts()->count;
            verdicts()->at[index].name = test->name;
            verdicts()->at[index].has_passed = recall_or_run(device, test);
            verdicts()->count = index + 1;
        }
        pthread_mutex_unlock(&verdicts()->lock);
    }
    return index >= 0 && verdicts()->at[index].has_passed;
}
