/* cuRAND's host generator. It deals its draws out in turn from 4096 subsequences. They are made on
 * the host, and copied to the device in stream order. */
#include "core/copy.h"
#include "core/memory.h"

#include <cutover/rand_kernel.h>
#include <stdlib.h>

enum { LANES = 4096, CHUNK_BYTES = 1 << 20 };

struct ctorandGenerator_st {
    unsigned long long seed;
    unsigned long long offset; /* counts draws, and a new seed does not reset it */
    ctoStream_t stream;
    bool is_on_host, is_seeded;

    ctorandState lanes[LANES];
};

/* One draw gives one number, or a pair of normal ones. */
struct distribution {
    void (*draw)(const struct distribution *, ctorandState *, void *output);
    size_t number_size, numbers;
    double mean, stddev;
    bool is_exponentiated;
};

static ctorandStatus_t create(ctorandGenerator_t *generator, ctorandRngType_t type,
                              bool is_on_host) {
    if (!generator)
        return CTORAND_STATUS_INITIALIZATION_FAILED;
    if (type != CTORAND_RNG_PSEUDO_DEFAULT && type != CTORAND_RNG_PSEUDO_XORWOW)
        return CTORAND_STATUS_TYPE_ERROR;
    *generator = calloc(1, sizeof **generator);
    if (!*generator)
        return CTORAND_STATUS_ALLOCATION_FAILED;
    (*generator)->is_on_host = is_on_host;
    return CTORAND_STATUS_SUCCESS;
}

ctorandStatus_t ctorandCreateGenerator(ctorandGenerator_t *generator, ctorandRngType_t type) {
    return create(generator, type, false);
}

ctorandStatus_t ctorandCreateGeneratorHost(ctorandGenerator_t *generator, ctorandRngType_t type) {
    return create(generator, type, true);
}

ctorandStatus_t ctorandDestroyGenerator(ctorandGenerator_t generator) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    free(generator);
    return CTORAND_STATUS_SUCCESS;
}

ctorandStatus_t ctorandSetStream(ctorandGenerator_t generator, ctoStream_t stream) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    generator->stream = stream;
    return CTORAND_STATUS_SUCCESS;
}

ctorandStatus_t ctorandSetPseudoRandomGeneratorSeed(ctorandGenerator_t generator,
                                                    unsigned long long seed) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    generator->seed = seed;
    generator->is_seeded = false;
    return CTORAND_STATUS_SUCCESS;
}

ctorandStatus_t ctorandSetGeneratorOffset(ctorandGenerator_t generator, unsigned long long offset) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    generator->offset = offset;
    generator->is_seeded = false;
    return CTORAND_STATUS_SUCCESS;
}

ctorandStatus_t ctorandSetGeneratorOrdering(ctorandGenerator_t generator, ctorandOrdering_t order) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    if (order != CTORAND_ORDERING_PSEUDO_BEST && order != CTORAND_ORDERING_PSEUDO_DEFAULT &&
        order != CTORAND_ORDERING_PSEUDO_LEGACY)
        return CTORAND_STATUS_OUT_OF_RANGE;
    generator->is_seeded = false;
    return CTORAND_STATUS_SUCCESS;
}

ctorandStatus_t ctorandGenerateSeeds(ctorandGenerator_t generator) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    ctorandState lane;
    ctorand_init(generator->seed, 0, generator->offset / LANES, &lane);

    for (unsigned i = 0; i < LANES; i++) {
        generator->lanes[i] = lane;
        if (i < generator->offset % LANES)
            ctorand(&generator->lanes[i]);
        skipahead_sequence(1, &lane);
    }
    generator->is_seeded = true;
    return CTORAND_STATUS_SUCCESS;
}

static void draw_all(ctorandGenerator_t generator, const struct distribution *distribution,
                     char *output, size_t size) {
    for (size_t at = 0; at < size; at += distribution->number_size * distribution->numbers) {
        distribution->draw(distribution, &generator->lanes[generator->offset++ % LANES],
                           output + at);
    }
}

static ctorandStatus_t generate(ctorandGenerator_t generator, void *output, size_t count,
                                struct distribution distribution) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    if (count % distribution.numbers)
        return CTORAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (!generator->is_seeded)
        ctorandGenerateSeeds(generator);
    const size_t size = count * distribution.number_size;
    if (generator->is_on_host || size == 0) {
        draw_all(generator, &distribution, output, size);
        return CTORAND_STATUS_SUCCESS;
    }
    if (!cto_memory_is_usable(output, size))
        return CTORAND_STATUS_LAUNCH_FAILURE;
    char *chunk = malloc(CHUNK_BYTES);
    ctorandStatus_t status = chunk ? CTORAND_STATUS_SUCCESS : CTORAND_STATUS_ALLOCATION_FAILED;
    for (size_t done = 0; done < size && status == CTORAND_STATUS_SUCCESS; done += CHUNK_BYTES) {
        const size_t part = size - done < CHUNK_BYTES ? size - done : CHUNK_BYTES;
        draw_all(generator, &distribution, chunk, part);
        if (cto_copy(generator->stream, (char *)output + done, chunk, part) != ctoSuccess)
            status = CTORAND_STATUS_LAUNCH_FAILURE;
    }
    free(chunk);
    return status;
}

static void draw_bits(const struct distribution *distribution, ctorandState *state, void *output) {
    (void)distribution;
    *(unsigned *)output = ctorand(state);
}

static void draw_uniform(const struct distribution *distribution, ctorandState *state,
                         void *output) {
    if (distribution->number_size == sizeof(float))
        *(float *)output = ctorand_uniform(state);
    else
        *(double *)output = ctorand_uniform_double(state);
}

static void draw_normal(const struct distribution *distribution, ctorandState *state,
                        void *output) {
    for (int i = 0; i < 2; i++) {
        const bool is_float = distribution->number_size == sizeof(float);
        const double unit = is_float ? ctorand_normal(state) : ctorand_normal_double(state);
        const double normal = distribution->mean + distribution->stddev * unit;
        const double number = distribution->is_exponentiated ? exp(normal) : normal;
        if (is_float)
            ((float *)output)[i] = (float)number;
        else
            ((double *)output)[i] = number;
    }
}

static struct distribution normal(size_t size, double mean, double stddev, bool is_exponentiated) {
    return (struct distribution){draw_normal, size, 2, mean, stddev, is_exponentiated};
}

ctorandStatus_t ctorandGenerate(ctorandGenerator_t generator, unsigned int *output, size_t count) {
    return generate(
        generator, output, count,
        (struct distribution){.draw = draw_bits, .number_size = sizeof *output, .numbers = 1});
}

ctorandStatus_t ctorandGenerateUniform(ctorandGenerator_t generator, float *output, size_t count) {
    return generate(
        generator, output, count,
        (struct distribution){.draw = draw_uniform, .number_size = sizeof *output, .numbers = 1});
}

ctorandStatus_t ctorandGenerateUniformDouble(ctorandGenerator_t generator, double *output,
                                             size_t count) {
    return generate(
        generator, output, count,
        (struct distribution){.draw = draw_uniform, .number_size = sizeof *output, .numbers = 1});
}

ctorandStatus_t ctorandGenerateNormal(ctorandGenerator_t generator, float *output, size_t count,
                                      float mean, float stddev) {
    return generate(generator, output, count, normal(sizeof *output, mean, stddev, false));
}

ctorandStatus_t ctorandGenerateNormalDouble(ctorandGenerator_t generator, double *output,
                                            size_t count, double mean, double stddev) {
    return generate(generator, output, count, normal(sizeof *output, mean, stddev, false));
}

ctorandStatus_t ctorandGenerateLogNormal(ctorandGenerator_t generator, float *output, size_t count,
                                         float mean, float stddev) {
    return generate(generator, output, count, normal(sizeof *output, mean, stddev, true));
}

ctorandStatus_t ctorandGenerateLogNormalDouble(ctorandGenerator_t generator, double *output,
                                               size_t count, double mean, double stddev) {
    return generate(generator, output, count, normal(sizeof *output, mean, stddev, true));
}
