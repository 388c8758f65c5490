// The data and descriptors of one matmul, made from a description of the problem, and a way to run
// it.
#ifndef TESTS_BLASLT_TRIAL_H
#define TESTS_BLASLT_TRIAL_H

#include "matrix.h"

struct precision {
    const char *name;
    ctoDataType a, b, c, d, scale, bias;
    ctoblasComputeType_t compute;
};

// The bits of ctoblasLtEpilogue_t.
enum {
    RELU = 2,
    BIAS = 4,
    DRELU = 8,
    BGRAD = 16,
    GELU = 32,
    DGELU = 64,
    AUX = 128,
    BGRADA = 256,
    BGRADB = 512
};

struct problem {
    const struct precision *precision;
    ctoblasLtEpilogue_t epilogue;
    ctoblasLtPointerMode_t pointer_mode;
    ctoblasOperation_t operation_a, operation_b;
    int m, n, k, batch_count;
    struct shape a, b, c, d;
    int aux_padding;
    bool names_types; // of the bias and aux, which otherwise have their defaults
    ctoDataType bias_type, aux_type;
    bool in_place, zero_beta, scaled, vector_scales, pack_a, pack_b;
    // Gives the device inputs that were rounded by this, to show that the bounds then fail.
    double (*coarsen)(double);
};

// The floats in `trial.scales`. The vectors for A and B follow them.
enum { C_SCALE = 0, D_SCALE = 4, AUX_SCALE = 8, D_AMAX = 12, AUX_AMAX = 16, A_SCALE = 20 };

struct trial {
    struct problem problem;
    struct matrix a, b, c, d;
    struct array aux, bias, alpha, beta, scales;
    int64_t aux_ld, aux_stride, bias_stride, alpha_stride;
    int b_scale;
    ctoblasLtMatmulDescOpaque_t descriptor;
    const char *label; // for messages; NULL to say nothing
};

#define TRIAL_ARRAYS(trial)                                                                     \
    {&(trial)->a.array, &(trial)->b.array, &(trial)->c.array, &(trial)->d.array, &(trial)->aux, \
     &(trial)->bias,    &(trial)->alpha,   &(trial)->beta,    &(trial)->scales}

static inline bool has_mask(const struct problem *problem) {
    return problem->epilogue & AUX && problem->epilogue & (RELU | DRELU);
}

static inline bool scales_d(const struct problem *problem) {
    return problem->scaled && facts_of(problem->d.type).part_size == 1;
}

static inline bool beta_is_on_device(const struct problem *problem) {
    return problem->pointer_mode == CTOBLASLT_POINTER_MODE_DEVICE ||
           problem->pointer_mode == CTOBLASLT_POINTER_MODE_DEVICE_VECTOR;
}

static inline void make_factors(struct trial *trial) {
    const struct problem *problem = &trial->problem;
    const struct precision *precision = problem->precision;
    bool is_batched = problem->pointer_mode == CTOBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST;
    int count = problem->m * problem->batch_count;
    trial->alpha_stride = is_batched ? problem->m : 0;
    trial->alpha = array_create_random(precision->scale, count);
    trial->beta = array_create_random(precision->scale, count);
    for (int i = 0; i < count; i++) {
        if (precision->scale == CTO_R_32I)
            array_set(&trial->alpha, i, random_below(7) - 3);
        else if (is_integer(precision->a)) // so that some results saturate, and most do not
            array_set(&trial->alpha, i, random_real() / 300);
        if (problem->zero_beta)
            array_set(&trial->beta, i, 0);
    }
    trial->b_scale = A_SCALE + round_up(problem->m, 4);
    trial->scales = array_create(CTO_R_32F, trial->b_scale + problem->n, 0, false);
    for (int i = 0; i < trial->b_scale + problem->n; i++)
        array_set(&trial->scales, i, 1.25 + 0.75 * random_real());
}

static inline void make_data(struct trial *trial) {
    const struct problem *problem = &trial->problem;
    trial->a = matrix_create(problem->a);
    trial->b = matrix_create(problem->b);
    trial->c = matrix_create(problem->c);
    trial->d = matrix_create(problem->d);
    matrix_randomize(&trial->a);
    matrix_randomize(&trial->b);
    if (!problem->zero_beta)
        matrix_randomize(problem->in_place ? &trial->d : &trial->c);

    bool is_mask = has_mask(problem);
    trial->aux_ld = is_mask ? round_up(problem->m + problem->aux_padding, 128)
                            : problem->m + problem->aux_padding;
    trial->aux_stride = trial->aux_ld * (problem->n + 1);
    trial->bias_stride =
        (problem->epilogue & BGRADB ? problem->n : problem->m) + problem->aux_padding;
    size_t aux_count = problem->epilogue & AUX ? trial->aux_stride * problem->batch_count : 0;
    trial->aux = array_create_random(is_mask ? CTO_R_8U : problem->aux_type,
                                     is_mask ? aux_count / 8 : aux_count);
    trial->bias =
        array_create_random(problem->bias_type, trial->bias_stride * problem->batch_count);
    make_factors(trial);
}

static inline void describe_scales(struct trial *trial) {
    ctoblasLtMatmulDesc_t descriptor = &trial->descriptor;
    const struct array *scales = &trial->scales;
    SET_MATMUL(descriptor, A_SCALE_POINTER, void *, array_pointer(scales, A_SCALE));
    SET_MATMUL(descriptor, B_SCALE_POINTER, void *, array_pointer(scales, trial->b_scale));
    SET_MATMUL(descriptor, C_SCALE_POINTER, void *, array_pointer(scales, C_SCALE));
    if (scales_d(&trial->problem)) {
        SET_MATMUL(descriptor, D_SCALE_POINTER, void *, array_pointer(scales, D_SCALE));
        SET_MATMUL(descriptor, AMAX_D_POINTER, void *, array_pointer(scales, D_AMAX));
    }
    SET_MATMUL(descriptor, EPILOGUE_AUX_SCALE_POINTER, void *, array_pointer(scales, AUX_SCALE));
    SET_MATMUL(descriptor, EPILOGUE_AUX_AMAX_POINTER, void *, array_pointer(scales, AUX_AMAX));
    if (trial->problem.vector_scales) {
        SET_MATMUL(descriptor, A_SCALE_MODE, int32_t, CTOBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F);
        SET_MATMUL(descriptor, B_SCALE_MODE, int32_t, CTOBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F);
    }
}

static inline void describe(struct trial *trial) {
    const struct problem *problem = &trial->problem;
    ctoblasLtMatmulDesc_t descriptor = &trial->descriptor;
    MUST(ctoblasLtMatmulDescInit(descriptor, problem->precision->compute,
                                 problem->precision->scale));
    SET_MATMUL(descriptor, TRANSA, int32_t, problem->operation_a);
    SET_MATMUL(descriptor, TRANSB, int32_t, problem->operation_b);
    SET_MATMUL(descriptor, EPILOGUE, int32_t, problem->epilogue);
    SET_MATMUL(descriptor, POINTER_MODE, int32_t, problem->pointer_mode);
    SET_MATMUL(descriptor, ALPHA_VECTOR_BATCH_STRIDE, int64_t, trial->alpha_stride);
    // Set whether or not the epilogue uses it, since plain GELU must leave it alone.
    SET_MATMUL(descriptor, EPILOGUE_AUX_POINTER, void *, array_pointer(&trial->aux, 0));
    SET_MATMUL(descriptor, EPILOGUE_AUX_LD, int64_t, trial->aux_ld);
    SET_MATMUL(descriptor, EPILOGUE_AUX_BATCH_STRIDE, int64_t, trial->aux_stride);
    if (problem->epilogue & (BIAS | BGRAD | BGRADA | BGRADB)) {
        SET_MATMUL(descriptor, BIAS_POINTER, void *, array_pointer(&trial->bias, 0));
        SET_MATMUL(descriptor, BIAS_BATCH_STRIDE, int64_t, trial->bias_stride);
    }
    if (problem->names_types) {
        SET_MATMUL(descriptor, BIAS_DATA_TYPE, int32_t, problem->bias_type);
        SET_MATMUL(descriptor, EPILOGUE_AUX_DATA_TYPE, int32_t, problem->aux_type);
    }
    if (problem->scaled)
        describe_scales(trial);
}

static inline void trial_create(struct trial *trial, const struct problem *problem) {
    *trial = (struct trial){.problem = *problem, .label = problem->coarsen ? NULL : "output"};
    if (!problem->names_types) {
        trial->problem.bias_type = problem->precision->bias;
        trial->problem.aux_type = problem->c.type;
    }
    make_data(trial);
    describe(trial);
}

static inline void trial_destroy(struct trial *trial) {
    struct matrix *matrices[] = {&trial->a, &trial->b, &trial->c, &trial->d};
    struct array *arrays[] = {&trial->aux, &trial->bias, &trial->alpha, &trial->beta,
                              &trial->scales};
    for (size_t i = 0; i < COUNT(matrices); i++)
        matrix_destroy(matrices[i]);
    for (size_t i = 0; i < COUNT(arrays); i++)
        array_destroy(arrays[i]);
}

static inline void upload_coarsened(const struct array *array, double (*coarsen)(double)) {
    memcpy(array->received, array->sent, array->size);
    for (size_t at = 0; at < array->size; at += array->step) {
        double x = decode(array->facts.part, array->sent + at);
        if (!isnan(x))
            encode(array->facts.part, array->received + at, coarsen(x));
    }
    MUST(ctoMemcpy(array->device, array->received, array->size, ctoMemcpyHostToDevice));
}

// Sends all data, runs the matmul, and receives all data.
static inline void trial_run(struct trial *trial, ctoblasLtHandle_t handle,
                             const ctoblasLtMatmulAlgo_t *algo) {
    const struct problem *problem = &trial->problem;
    const struct array *arrays[] = TRIAL_ARRAYS(trial);
    for (size_t i = 0; i < COUNT(arrays); i++)
        array_upload(arrays[i]);
    if (problem->coarsen) {
        upload_coarsened(&trial->a.array, problem->coarsen);
        upload_coarsened(&trial->b.array, problem->coarsen);
    }
    ctoblasLtMatrixLayoutOpaque_t a_layout = trial->a.layout, b_layout = trial->b.layout;
    void *packed_a = problem->pack_a ? matrix_pack(handle, &trial->a, &a_layout) : NULL;
    void *packed_b = problem->pack_b ? matrix_pack(handle, &trial->b, &b_layout) : NULL;

    struct matrix *c = problem->in_place ? &trial->d : &trial->c;
    const void *alpha = problem->pointer_mode ? array_pointer(&trial->alpha, 0)
                                              : trial->alpha.sent + trial->alpha.start;
    const void *beta = beta_is_on_device(problem) ? array_pointer(&trial->beta, 0)
                                                  : trial->beta.sent + trial->beta.start;
    MUST(ctoblasLtMatmul(handle, &trial->descriptor, alpha,
                         packed_a ? packed_a : matrix_pointer(&trial->a), &a_layout,
                         packed_b ? packed_b : matrix_pointer(&trial->b), &b_layout, beta,
                         matrix_pointer(c), &c->layout, matrix_pointer(&trial->d), &trial->d.layout,
                         algo, NULL, 0, NULL));
    for (size_t i = 0; i < COUNT(arrays); i++)
        array_download(arrays[i]);
    MUST(ctoFree(packed_a));
    MUST(ctoFree(packed_b));
}

// A hash of all that was received.
static inline uint64_t trial_digest(struct trial *trial) {
    const struct array *arrays[] = TRIAL_ARRAYS(trial);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT(arrays); i++)
        for (size_t at = 0; at < arrays[i]->size; at++)
            hash = (hash ^ arrays[i]->received[at]) * 0x100000001b3;
    return hash;
}

#endif
