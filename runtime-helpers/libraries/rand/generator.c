/* cuRAND's host API. A generator's lanes, which cuda/draws.h explains, are in device memory, where
 * kernels seed them and draw from them. A generator for the host runs the same functions itself. */
#include "libraries/rand/generator.h"

#include "core/copy.h"
#include "core/device.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/stream.h"
#include "graphs/capture.h"

#include <cutover/launch.h>

enum { FEW_LANES = 4096, PHILOX_LANES = 65536, MRG_LANES = 81920, MOST_POISSON_MEAN = 400000 };
enum { MOST_DIMENSIONS = 20000, SOBOL_BLOCK = 256, MOST_SOBOL_BLOCKS = 1 << 20 };

static unsigned lanes_of(int kind, ctorandOrdering_t order) {
    return kind == KIND_PHILOX                                           ? PHILOX_LANES
           : kind == KIND_MRG && order != CTORAND_ORDERING_PSEUDO_LEGACY ? MRG_LANES
                                                                         : FEW_LANES;
}

static size_t states_size(int kind) {
    return sizeof(unsigned[LANE_WORDS]) * lanes_of(kind, CTORAND_ORDERING_PSEUDO_DEFAULT);
}

static ctorandStatus_t create(ctorandGenerator_t *generator, ctorandRngType_t type,
                              bool is_on_host) {
    if (!generator)
        return CTORAND_STATUS_INITIALIZATION_FAILED;
    const int kind = type == CTORAND_RNG_PSEUDO_PHILOX4_32_10 ? KIND_PHILOX
                     : type == CTORAND_RNG_PSEUDO_MRG32K3A    ? KIND_MRG
                                                              : KIND_XORWOW;
    const int sobol_bits = type == CTORAND_RNG_QUASI_SOBOL64 ? 64
                           : type == CTORAND_RNG_QUASI_SOBOL32 || type == CTORAND_RNG_QUASI_DEFAULT
                               ? 32
                               : 0;
    if (sobol_bits ? !cto_sobol_has_dimensions(1)
                   : kind == KIND_XORWOW && type != CTORAND_RNG_PSEUDO_DEFAULT &&
                         type != CTORAND_RNG_PSEUDO_XORWOW)
        return CTORAND_STATUS_TYPE_ERROR;
    *generator = malloc(sizeof **generator);
    if (!*generator)
        return CTORAND_STATUS_ALLOCATION_FAILED;
    **generator = (struct ctorandGenerator_st){
        .kind = kind,
        .lanes = sobol_bits ? 1 : lanes_of(kind, CTORAND_ORDERING_PSEUDO_DEFAULT),
        .sobol_bits = sobol_bits,
        .is_on_host = is_on_host};
    return CTORAND_STATUS_SUCCESS;
}

static void drop_states(ctorandGenerator_t generator) {
    (generator->is_on_host ? free : cto_memory_free)(generator->states);
    generator->states = NULL;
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
    drop_states(generator);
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
    if (generator->sobol_bits)
        return CTORAND_STATUS_TYPE_ERROR;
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
    if (generator->sobol_bits)
        return order == CTORAND_ORDERING_QUASI_DEFAULT ? CTORAND_STATUS_SUCCESS
                                                       : CTORAND_STATUS_OUT_OF_RANGE;
    if (order != CTORAND_ORDERING_PSEUDO_BEST && order != CTORAND_ORDERING_PSEUDO_DEFAULT &&
        order != CTORAND_ORDERING_PSEUDO_LEGACY)
        return CTORAND_STATUS_OUT_OF_RANGE;
    generator->lanes = lanes_of(generator->kind, order);
    generator->is_seeded = false;
    return CTORAND_STATUS_SUCCESS;
}

ctorandStatus_t ctorandSetQuasiRandomGeneratorDimensions(ctorandGenerator_t generator,
                                                         unsigned int dimensions) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    if (!generator->sobol_bits)
        return CTORAND_STATUS_TYPE_ERROR;
    if (!dimensions || dimensions > MOST_DIMENSIONS || !cto_sobol_has_dimensions(dimensions))
        return CTORAND_STATUS_OUT_OF_RANGE;
    if (dimensions != generator->lanes)
        drop_states(generator);
    generator->lanes = dimensions;
    return CTORAND_STATUS_SUCCESS;
}

static ctoError_t launch(ctorandGenerator_t generator, void (*stub)(void), unsigned blocks,
                         dim3 block, void *output, draw_work work) {
    return ctoLaunchKernel((const void *)stub, (dim3){blocks, 1, 1}, block,
                           (void *[]){(void *)&generator->states, (void *)&output, &work}, 0,
                           generator->stream);
}

/* Makes the lanes ready for work on the generator's stream, and gives its capture's number, or 0.
 */
static ctoError_t enter_device(ctorandGenerator_t generator, unsigned long long *capture) {
    if (cto_is_capturing(generator->stream)) {
        enum ctoStreamCaptureStatus status;
        CTO_TRY(ctoStreamGetCaptureInfo(generator->stream, &status, capture));
    } else if (generator->states && generator->last_stream != generator->stream) {
        CTO_TRY(cto_stream_synchronize_all());
    }
    generator->last_stream = generator->stream;
    if (generator->states)
        return ctoSuccess;
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    generator->takes_runs =
        device->is_cpu || device->max_group_size < (size_t)LANE_RUN * XORWOW_SHARES;
    return cto_memory_allocate(CTO_MEMORY_DEVICE, states_size(generator->kind),
                               (void **)&generator->states);
}

static ctoError_t prepare_sobol(ctorandGenerator_t generator) {
    if (generator->states)
        return ctoSuccess;
    unsigned long long *directions = cto_sobol_directions(generator->lanes);
    if (!directions || generator->is_on_host) {
        generator->states = (unsigned *)directions;
        return directions ? ctoSuccess : ctoErrorMemoryAllocation;
    }
    const size_t size = generator->lanes * sizeof(unsigned long long[64]);
    ctoError_t status = cto_memory_allocate(CTO_MEMORY_DEVICE, size, (void **)&generator->states);
    if (status == ctoSuccess)
        status = cto_copy_now(generator->states, directions, size, size, 1);
    if (status != ctoSuccess)
        drop_states(generator);
    free(directions);
    return status;
}

/* Lanes that a graph seeds may still be unseeded for work outside it. */
static ctoError_t prepare(ctorandGenerator_t generator) {
    if (generator->sobol_bits)
        return prepare_sobol(generator);
    unsigned long long capture = 0;
    if (!generator->is_on_host)
        CTO_TRY(enter_device(generator, &capture));
    else if (!generator->states)
        generator->states = malloc(states_size(generator->kind));
    if (!generator->states)
        return ctoErrorMemoryAllocation;
    if (generator->is_seeded &&
        (!generator->seeding_capture || generator->seeding_capture == capture))
        return ctoSuccess;
    const int kind = generator->kind;
    const unsigned lanes = generator->lanes;
    /* Philox's offset counts numbers here, though draw() adds draws to it. So it is in cuRAND. */
    if (!generator->is_seeded)
        generator->position = generator->offset;
    const draw_work work = {.seed = generator->seed,
                            .draws = generator->position / (kind == KIND_PHILOX ? 4 : 1),
                            .lanes = lanes};
    if (generator->is_on_host)
        for (unsigned first = 0; first < lanes; first += LANE_RUN)
            seed_lanes(kind, generator->states, first, lanes, work.seed, work.draws);
    else
        CTO_TRY(launch(generator, cto_rand_seeding_stubs[kind], lanes / LANE_RUN / LANE_RUN,
                       (dim3){LANE_RUN, 1, 1}, generator->states, work));
    generator->is_seeded = true;
    generator->seeding_capture = capture;
    return ctoSuccess;
}

static ctorandStatus_t status_of(ctoError_t error) {
    return error == ctoSuccess                 ? CTORAND_STATUS_SUCCESS
           : error == ctoErrorMemoryAllocation ? CTORAND_STATUS_ALLOCATION_FAILED
                                               : CTORAND_STATUS_LAUNCH_FAILURE;
}

ctorandStatus_t ctorandGenerateSeeds(ctorandGenerator_t generator) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    generator->is_seeded = false;
    return status_of(prepare(generator));
}

static void draw_on_host(ctorandGenerator_t generator, int form, const draw_work *work,
                         void *output) {
    const int kind = generator->kind;
    unsigned lane = work->first_lane, words[MOST_DRAW_WORDS] = {0};
    for (unsigned long long draw = 0; draw < work->draws; draw++) {
        take_words(kind, form, work, draw, lane, generator->states + (size_t)lane * LANE_WORDS,
                   words);
        (IS_SINGLE(kind, form) ? store_single : store_double)(kind, form, work, draw, words,
                                                              output);
        lane = lane + 1 < work->lanes ? lane + 1 : 0;
    }
}

static ctoError_t draw_on_device(ctorandGenerator_t generator, int form, draw_work work,
                                 void *output) {
    const bool takes_runs = generator->takes_runs;
    const unsigned threads = (work.draws < work.lanes ? work.draws : work.lanes);
    const dim3 block = takes_runs ? (dim3){1, 1, 1}
                       : generator->kind == KIND_XORWOW
                           ? (dim3){LANE_RUN, XORWOW_SHARES, 1}
                           : (dim3){LANE_RUN * XORWOW_SHARES / 2, 1, 1};
    const unsigned lanes_of_block = takes_runs ? LANE_RUN : block.x;
    return launch(generator,
                  cto_rand_drawing_stubs[generator->kind * FORM_COUNT + form][takes_runs],
                  (threads + lanes_of_block - 1) / lanes_of_block, block, output, work);
}

static ctoError_t draw_points(ctorandGenerator_t generator, int form, draw_work work,
                              void *output) {
    work.seed = generator->offset;
    work.draws = work.count / generator->lanes;
    work.form = form;
    work.bits = generator->sobol_bits;
    const unsigned long long blocks = (work.count + SOBOL_BLOCK - 1) / SOBOL_BLOCK;
    if (generator->is_on_host)
        for (unsigned long long place = 0; place < work.count; place++)
            store_sobol(&work, (const unsigned long long *)generator->states, output, place);
    else if (blocks)
        CTO_TRY(launch(generator, cto_rand_sobol_stub,
                       blocks < MOST_SOBOL_BLOCKS ? blocks : MOST_SOBOL_BLOCKS,
                       (dim3){SOBOL_BLOCK, 1, 1}, output, work));
    generator->offset += work.draws;
    return ctoSuccess;
}

static ctoError_t draw(ctorandGenerator_t generator, int form, draw_work work, void *output) {
    CTO_TRY(prepare(generator));
    if (generator->sobol_bits)
        return draw_points(generator, form, work, output);
    const bool is_philox = generator->kind == KIND_PHILOX;
    const unsigned numbers = numbers_of_draw(generator->kind, form);
    work.seed = generator->seed;
    work.lanes = generator->lanes;
    work.first_lane = generator->position / (is_philox ? numbers : 1) % work.lanes;
    work.skipped = is_philox ? generator->position % numbers : 0;
    work.draws = (work.skipped + work.count + numbers - 1) / numbers;
    if (generator->is_on_host)
        draw_on_host(generator, form, &work, output);
    else if (work.count)
        CTO_TRY(draw_on_device(generator, form, work, output));
    generator->position += is_philox ? work.count : work.draws;
    generator->offset += (work.skipped + work.count) / numbers;
    return ctoSuccess;
}

static ctorandStatus_t generate(ctorandGenerator_t generator, void *output, int form,
                                draw_work work) {
    if (!generator)
        return CTORAND_STATUS_NOT_INITIALIZED;
    if (work.is_raw && is_double(form) != (generator->sobol_bits == 64))
        return CTORAND_STATUS_TYPE_ERROR;
    if (generator->sobol_bits ? work.count % generator->lanes
                              : generator->kind != KIND_PHILOX && is_normal(form) && work.count % 2)
        return CTORAND_STATUS_LENGTH_NOT_MULTIPLE;
    const struct cto_device *device;
    if (!generator->is_on_host && work.count) {
        if (cto_device_get(&device) != ctoSuccess ||
            !cto_memory_is_usable(output, work.count * (is_double(form) ? 8 : 4)))
            return CTORAND_STATUS_LAUNCH_FAILURE;
        if ((generator->sobol_bits || !IS_SINGLE(generator->kind, form)) && !device->has_fp64)
            return CTORAND_STATUS_DOUBLE_PRECISION_REQUIRED;
    }
    return status_of(draw(generator, form, work, output));
}

static draw_work shaped(size_t count, const void *mean, const void *spread, size_t size,
                        bool is_log) {
    draw_work work = {.count = count, .is_log = is_log};
    memcpy(&work.mean, mean, size);
    memcpy(&work.spread, spread, size);
    return work;
}

ctorandStatus_t ctorandGenerate(ctorandGenerator_t generator, unsigned int *output, size_t count) {
    return generate(generator, output, FORM_UNIFORM, (draw_work){.count = count, .is_raw = true});
}

ctorandStatus_t ctorandGenerateLongLong(ctorandGenerator_t generator, unsigned long long *output,
                                        size_t count) {
    return generate(generator, output, FORM_UNIFORM_DOUBLE,
                    (draw_work){.count = count, .is_raw = true});
}

ctorandStatus_t ctorandGenerateUniform(ctorandGenerator_t generator, float *output, size_t count) {
    return generate(generator, output, FORM_UNIFORM, (draw_work){.count = count});
}

ctorandStatus_t ctorandGenerateUniformDouble(ctorandGenerator_t generator, double *output,
                                             size_t count) {
    return generate(generator, output, FORM_UNIFORM_DOUBLE, (draw_work){.count = count});
}

ctorandStatus_t ctorandGenerateNormal(ctorandGenerator_t generator, float *output, size_t count,
                                      float mean, float stddev) {
    return generate(generator, output, FORM_NORMAL,
                    shaped(count, &mean, &stddev, sizeof mean, false));
}

ctorandStatus_t ctorandGenerateNormalDouble(ctorandGenerator_t generator, double *output,
                                            size_t count, double mean, double stddev) {
    return generate(generator, output, FORM_NORMAL_DOUBLE,
                    shaped(count, &mean, &stddev, sizeof mean, false));
}

ctorandStatus_t ctorandGenerateLogNormal(ctorandGenerator_t generator, float *output, size_t count,
                                         float mean, float stddev) {
    return generate(generator, output, FORM_NORMAL,
                    shaped(count, &mean, &stddev, sizeof mean, true));
}

ctorandStatus_t ctorandGenerateLogNormalDouble(ctorandGenerator_t generator, double *output,
                                               size_t count, double mean, double stddev) {
    return generate(generator, output, FORM_NORMAL_DOUBLE,
                    shaped(count, &mean, &stddev, sizeof mean, true));
}

ctorandStatus_t ctorandGeneratePoisson(ctorandGenerator_t generator, unsigned int *output,
                                       size_t count, double mean) {
    if (generator && !(mean > 0 && mean <= MOST_POISSON_MEAN))
        return CTORAND_STATUS_OUT_OF_RANGE;
    return generate(generator, output, FORM_POISSON,
                    shaped(count, &mean, &mean, sizeof mean, false));
}
