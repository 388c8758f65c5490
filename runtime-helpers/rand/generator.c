/* cuRAND's host generator. It deals its draws out in turn from many subsequences. A GPU makes
 * XORWOW's by itself. All others are made on the host, and copied to the device in stream order. */
#include "core/copy.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/stream.h"
#include "graphs/capture.h"
#include "rand/xorwow.h"

#include <cutover/rand_kernel.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = CTO_XORWOW_LANES, PHILOX_LANES = 65536, PHILOX_GROUP = 4, CHUNK_BYTES = 1 << 20 };

struct ctorandGenerator_st {
    unsigned long long seed;
    unsigned long long offset; /* counts draws, and a new seed does not reset it */
    ctoStream_t stream;
    bool is_on_host, is_philox, is_seeded;

    /* Once a GPU has drawn, it has the lanes, and those here are stale until they are seeded. */
    void *device_lanes;
    bool device_has_lanes;
    ctoStream_t last_stream; /* that used them; it may be gone */

    union {
        ctorandState lanes[LANES];
        struct {
            unsigned long long position, counters[PHILOX_LANES];
        } philox;
    };
};

static ctorandStatus_t create(ctorandGenerator_t *generator, ctorandRngType_t type,
                              bool is_on_host) {
    if (!generator)
        return CTORAND_STATUS_INITIALIZATION_FAILED;
    if (type != CTORAND_RNG_PSEUDO_DEFAULT && type != CTORAND_RNG_PSEUDO_XORWOW &&
        type != CTORAND_RNG_PSEUDO_PHILOX4_32_10)
        return CTORAND_STATUS_TYPE_ERROR;
    *generator = calloc(1, sizeof **generator);
    if (!*generator)
        return CTORAND_STATUS_ALLOCATION_FAILED;
    (*generator)->is_on_host = is_on_host;
    (*generator)->is_philox = type == CTORAND_RNG_PSEUDO_PHILOX4_32_10;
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
    cto_memory_free(generator->device_lanes);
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
    generator->is_seeded &= seed == generator->seed;
    generator->seed = seed;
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

static void seed_xorwow(ctorandGenerator_t generator) {
    ctorandState lane;
    ctorand_init(generator->seed, 0, generator->offset / LANES, &lane);
    for (unsigned i = 0; i < LANES; i++) {
        generator->lanes[i] = lane;
        if (i < generator->offset % LANES)
            ctorand(&generator->lanes[i]);
        skipahead_sequence(1, &lane);
    }
}

static void seed_philox(ctorandGenerator_t generator) {
    const unsigned long long groups = generator->offset / PHILOX_GROUP;
    generator->philox.position = generator->offset;
    for (unsigned i = 0; i < PHILOX_LANES; i++)
        generator->philox.counters[i] = groups / PHILOX_LANES + (i < groups % PHILOX_LANES);
}

ctorandStatus_t ctorandGenerateSeeds(ctorandGenerator_t generator) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    (generator->is_philox ? seed_philox : seed_xorwow)(generator);
    generator->is_seeded = true;
    generator->device_has_lanes = false;
    return CTORAND_STATUS_SUCCESS;
}

/* Normal numbers come in pairs. */
static size_t numbers_per_draw(const struct cto_distribution *distribution) {
    return distribution->shape >= CTO_NORMAL ? 2 : 1;
}

static double2 normal_pair(const unsigned *bits, bool is_float) {
    if (!is_float)
        return cto_normal_double_pair_from(make_uint4(bits[0], bits[1], bits[2], bits[3]));
    const float2 pair = cto_normal_pair_from(bits[0], bits[1]);
    return make_double2(pair.x, pair.y);
}

/* Makes one draw, from a word of bits for each four bytes of it. */
static void convert(const struct cto_distribution *distribution, const unsigned *bits,
                    void *output) {
    const bool is_float = distribution->number_size == sizeof(float);
    double numbers[2];
    if (distribution->shape == CTO_BITS) {
        *(unsigned *)output = bits[0];
        return;
    }
    if (distribution->shape == CTO_UNIFORM) {
        numbers[0] =
            is_float ? cto_uniform_from(bits[0]) : cto_uniform_double_from(bits[0], bits[1]);
    } else {
        const double2 pair = normal_pair(bits, is_float);
        numbers[0] = distribution->mean + distribution->stddev * pair.x;
        numbers[1] = distribution->mean + distribution->stddev * pair.y;
    }
    for (size_t i = 0; i < numbers_per_draw(distribution); i++) {
        const double number = distribution->shape == CTO_LOG_NORMAL ? exp(numbers[i]) : numbers[i];
        if (is_float)
            ((float *)output)[i] = (float)number;
        else
            ((double *)output)[i] = number;
    }
}

/* Each draw comes from the next subsequence, and the offset counts draws. */
static void draw_xorwow(ctorandGenerator_t generator, const struct cto_distribution *distribution,
                        char *output, size_t size) {
    const size_t draw_size = distribution->number_size * numbers_per_draw(distribution);
    for (size_t at = 0; at < size; at += draw_size) {
        ctorandState *lane = &generator->lanes[generator->offset++ % LANES];
        unsigned bits[4] = {0};
        for (size_t i = 0; i < draw_size / sizeof *bits; i++)
            bits[i] = ctorand(lane);
        convert(distribution, bits, output + at);
    }
}

static void make_philox_group(ctorandGenerator_t generator, unsigned lane,
                              const struct cto_distribution *distribution, char *numbers) {
    const size_t words = distribution->number_size / sizeof(unsigned);
    unsigned bits[2 * PHILOX_GROUP] = {0};
    for (size_t i = 0; i < words; i++) {
        const uint2 step = cto_halves_of(generator->philox.counters[lane] + i);
        const uint4 four =
            cto_philox(make_uint4(step.x, step.y, lane, 0), cto_halves_of(generator->seed));
        memcpy(bits + i * PHILOX_GROUP, &four, sizeof four);
    }
    for (size_t i = 0; i < PHILOX_GROUP; i += numbers_per_draw(distribution))
        convert(distribution, bits + i * words, numbers + i * distribution->number_size);
}

/* Each group of numbers comes from the next subsequence, and the position counts numbers. A
 * subsequence moves on only when the last number of its group is taken. */
static void draw_philox(ctorandGenerator_t generator, const struct cto_distribution *distribution,
                        char *output, size_t size) {
    const size_t number_size = distribution->number_size;
    union {
        unsigned bits[PHILOX_GROUP];
        float floats[PHILOX_GROUP];
        double doubles[PHILOX_GROUP];
    } numbers;
    for (size_t at = 0; at < size; at += number_size, generator->philox.position++) {
        const size_t place = generator->philox.position % PHILOX_GROUP;
        const unsigned lane = generator->philox.position / PHILOX_GROUP % PHILOX_LANES;
        if (at == 0 || place == 0)
            make_philox_group(generator, lane, distribution, (char *)&numbers);
        memcpy(output + at, (char *)&numbers + place * number_size, number_size);
        if (place < PHILOX_GROUP - 1)
            continue;
        generator->philox.counters[lane] += number_size / sizeof(unsigned);
        /* As in cuRAND, though the offset is read as a count of numbers when the seed changes. */
        generator->offset++;
    }
}

static void draw_all(ctorandGenerator_t generator, const struct cto_distribution *distribution,
                     char *output, size_t size) {
    (generator->is_philox ? draw_philox : draw_xorwow)(generator, distribution, output, size);
}

static ctoError_t draw_on_device(ctorandGenerator_t generator, cto_xorwow_launcher *launch,
                                 struct cto_xorwow_draws draws) {
    const size_t size = sizeof generator->lanes;
    if (!generator->device_lanes)
        CTO_TRY(cto_memory_allocate(CTO_MEMORY_DEVICE, size, &generator->device_lanes));
    else if (generator->last_stream != generator->stream)
        CTO_TRY(cto_stream_synchronize_all());
    generator->last_stream = generator->stream;
    if (!generator->device_has_lanes)
        CTO_TRY(cto_copy(generator->stream, generator->device_lanes, generator->lanes, size));
    generator->device_has_lanes = true;
    draws.lanes = generator->device_lanes;
    draws.first_lane = generator->offset % LANES;
    CTO_TRY(launch(&draws, generator->stream));
    generator->offset += draws.count;
    return ctoSuccess;
}

static ctorandStatus_t generate(ctorandGenerator_t generator, void *output, size_t count,
                                struct cto_distribution distribution) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    if (!generator->is_philox && count % numbers_per_draw(&distribution))
        return CTORAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (!generator->is_seeded)
        ctorandGenerateSeeds(generator);
    const size_t size = count * distribution.number_size;
    if (generator->is_on_host || size == 0) {
        draw_all(generator, &distribution, output, size);
        return CTORAND_STATUS_SUCCESS;
    }
    const struct cto_device *device;
    if (!cto_memory_is_usable(output, size) || cto_device_get(&device) != ctoSuccess ||
        cto_capture_refuse(generator->stream, "a call of cuRAND's host API") != ctoSuccess)
        return CTORAND_STATUS_LAUNCH_FAILURE;
    cto_xorwow_launcher *launch = generator->is_philox ? NULL : cto_xorwow_launcher_for(device);
    if (launch) {
        const struct cto_xorwow_draws draws = {.output = output,
                                               .count = count / numbers_per_draw(&distribution),
                                               .distribution = distribution};
        return draw_on_device(generator, launch, draws) == ctoSuccess
                   ? CTORAND_STATUS_SUCCESS
                   : CTORAND_STATUS_LAUNCH_FAILURE;
    }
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

ctorandStatus_t ctorandGenerate(ctorandGenerator_t generator, unsigned int *output, size_t count) {
    return generate(generator, output, count,
                    (struct cto_distribution){CTO_BITS, sizeof *output, 0, 0});
}

ctorandStatus_t ctorandGenerateUniform(ctorandGenerator_t generator, float *output, size_t count) {
    return generate(generator, output, count,
                    (struct cto_distribution){CTO_UNIFORM, sizeof *output, 0, 0});
}

ctorandStatus_t ctorandGenerateUniformDouble(ctorandGenerator_t generator, double *output,
                                             size_t count) {
    return generate(generator, output, count,
                    (struct cto_distribution){CTO_UNIFORM, sizeof *output, 0, 0});
}

ctorandStatus_t ctorandGenerateNormal(ctorandGenerator_t generator, float *output, size_t count,
                                      float mean, float stddev) {
    return generate(generator, output, count,
                    (struct cto_distribution){CTO_NORMAL, sizeof *output, mean, stddev});
}

ctorandStatus_t ctorandGenerateNormalDouble(ctorandGenerator_t generator, double *output,
                                            size_t count, double mean, double stddev) {
    return generate(generator, output, count,
                    (struct cto_distribution){CTO_NORMAL, sizeof *output, mean, stddev});
}

ctorandStatus_t ctorandGenerateLogNormal(ctorandGenerator_t generator, float *output, size_t count,
                                         float mean, float stddev) {
    return generate(generator, output, count,
                    (struct cto_distribution){CTO_LOG_NORMAL, sizeof *output, mean, stddev});
}

ctorandStatus_t ctorandGenerateLogNormalDouble(ctorandGenerator_t generator, double *output,
                                               size_t count, double mean, double stddev) {
    return generate(generator, output, count,
                    (struct cto_distribution){CTO_LOG_NORMAL, sizeof *output, mean, stddev});
}
