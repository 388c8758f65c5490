// Compares all that a trial received with a plain computation in double. Each element has a bound
// of its own, worked out from the precision that was asked for, and every other byte must be
// unchanged.
#ifndef TESTS_BLASLT_REFERENCE_H
#define TESTS_BLASLT_REFERENCE_H

#include "trial.h"

// An exact value, and how far a correct computation may stray from it.
struct estimate {
    double complex value;
    double error;
};

// The relative error of one operation in the epilogue, with some room.
static inline double unit_error(const struct precision *precision) {
    if (precision->scale == CTO_R_32I)
        return 0;
    return facts_of(precision->scale).part == CTO_R_64F ? 0x1p-51 : 0x1p-22;
}

// The spacing of the mantissas that fp32 inputs may be cut to, or 0.
static inline double narrowing(const struct precision *precision) {
    ctoblasComputeType_t type = precision->compute;
    if (type == CTOBLAS_COMPUTE_32F_FAST_TF32 || type == CTOBLAS_COMPUTE_32F_FAST_16F)
        return 0x1p-10;
    return type == CTOBLAS_COMPUTE_32F_FAST_16BF ? 0x1p-7 : 0;
}

static inline struct estimate dot(const struct precision *precision, const double complex *a,
                                  const double complex *b, int k) {
    double real = 0, imaginary = 0, magnitudes = 0, squares = 0;
    for (int i = 0; i < k; i++) {
        double x = creal(a[i]) * creal(b[i]) - cimag(a[i]) * cimag(b[i]);
        double y = creal(a[i]) * cimag(b[i]) + cimag(a[i]) * creal(b[i]);
        real += x, imaginary += y, magnitudes += fabs(x) + fabs(y), squares += x * x;
    }
    double error =
        is_integer(precision->a) ? 0 : unit_error(precision) * (2 + sqrt(k) / 2) * magnitudes;
    // Truncation shrinks the sum as a whole, and scatters its terms.
    error += narrowing(precision) * (fabs(real) + 3 * sqrt(squares));
    if (facts_of(precision->a).part_size == 1 && !is_integer(precision->a))
        error += 0x1p-12 * magnitudes; // tensor cores keep about 14 bits of a sum of 8-bit floats
    return (struct estimate){complex_of(real, imaginary), error};
}

static inline double scale_at(const struct trial *trial, int index) {
    return trial->problem.scaled ? creal(array_get(&trial->scales, index)) : 1;
}

static inline struct estimate activation_input(const struct trial *trial, int batch, int row,
                                               int column, struct estimate sum) {
    const struct problem *problem = &trial->problem;
    bool alpha_varies = problem->pointer_mode >= CTOBLASLT_POINTER_MODE_DEVICE_VECTOR;
    bool beta_varies = problem->pointer_mode == CTOBLASLT_POINTER_MODE_DEVICE_VECTOR;
    double complex alpha =
        array_get(&trial->alpha, alpha_varies ? batch * trial->alpha_stride + row : 0) *
        scale_at(trial, A_SCALE + (problem->vector_scales ? row : 0)) *
        scale_at(trial, trial->b_scale + (problem->vector_scales ? column : 0));
    double complex product = alpha * sum.value, addend = 0, bias = 0;
    if (!problem->zero_beta)
        addend = array_get(&trial->beta, beta_varies ? row : 0) * scale_at(trial, C_SCALE) *
                 operand_get(problem->in_place ? &trial->d : &trial->c, CTOBLAS_OP_N, batch, row,
                             column);
    if (problem->epilogue & BIAS)
        bias = array_get(&trial->bias, batch * trial->bias_stride + row);
    double rounding =
        2 * unit_error(problem->precision) * (cabs(product) + cabs(addend) + cabs(bias));
    return (struct estimate){product + addend + bias, cabs(alpha) * sum.error + rounding};
}

// What the checks of single elements add up to.
struct totals {
    struct estimate d_amax, aux_amax, *row_sums;
};

static inline void raise_amax(struct estimate *amax, struct estimate x) {
    *amax = (struct estimate){fmax(creal(amax->value), cabs(x.value)), fmax(amax->error, x.error)};
}

static inline bool take_mask_bit(const struct trial *trial, int64_t bit, struct estimate x) {
    size_t at = trial->aux.start + bit / 8;
    unsigned selected = 1u << bit % 8;
    bool is_set = trial->aux.received[at] & selected;
    trial->aux.received[at] =
        (trial->aux.received[at] & ~selected) | (trial->aux.sent[at] & selected);
    bool agrees = is_set == (creal(x.value) >= 0) || cabs(x.value) < x.error;
    if (!agrees && trial->label)
        fprintf(stderr, "mask bit %lld is %d, for %g\n", (long long)bit, is_set, creal(x.value));
    return agrees;
}

static inline double gelu_derivative(double x) {
    double t = reference_gelu_tanh(x);
    return (1 + t) / 2 + x * (1 - t * t) / 2 * sqrt(2 / acos(-1)) * (1 + 3 * 0.044715 * x * x);
}

static inline struct estimate activate(const struct trial *trial, int64_t aux_index,
                                       struct estimate x) {
    const struct problem *problem = &trial->problem;
    // Below fp32, tanh may be the hardware's approximation.
    bool is_coarse = narrowing(problem->precision) > 0 || facts_of(problem->a.type).part_size < 4;
    double tanh_error = is_coarse ? 0x1p-11 : 2 * unit_error(problem->precision),
           real = creal(x.value);
    if (problem->epilogue & RELU)
        return (struct estimate){fmax(real, 0), x.error};
    if (problem->epilogue & DRELU)
        return trial->aux.sent[trial->aux.start + aux_index / 8] >> aux_index % 8 & 1
                   ? x
                   : (struct estimate){0, 0};
    if (problem->epilogue & GELU)
        return (struct estimate){reference_gelu(real), 1.2 * x.error + tanh_error * fabs(real)};
    if (problem->epilogue & DGELU) {
        double input = creal(array_get(&trial->aux, aux_index));
        return (struct estimate){real * gelu_derivative(input),
                                 1.2 * x.error + (2 + input * input) * tanh_error * fabs(real)};
    }
    return x;
}

static inline bool check_element(const struct trial *trial, int batch, int row, int column,
                                 struct estimate sum, struct totals *totals) {
    const struct problem *problem = &trial->problem;
    struct estimate x = activation_input(trial, batch, row, column, sum);
    int64_t aux_index = batch * trial->aux_stride + column * trial->aux_ld + row;
    if (problem->epilogue & AUX && problem->epilogue & RELU && !take_mask_bit(trial, aux_index, x))
        return false;
    if (problem->epilogue & AUX && problem->epilogue & GELU) {
        double scale = scale_at(trial, AUX_SCALE);
        raise_amax(&totals->aux_amax, x);
        if (!array_take(&trial->aux, trial->label ? "aux" : NULL, aux_index, x.value * scale,
                        x.error * scale))
            return false;
    }
    struct estimate y = activate(trial, aux_index, x);
    raise_amax(&totals->d_amax, y);
    double scale = scales_d(problem) ? scale_at(trial, D_SCALE) : 1;
    y = (struct estimate){y.value * scale, y.error * scale};
    // The gradient may be summed from D as it is stored.
    totals->row_sums[row].value += y.value;
    totals->row_sums[row].error +=
        array_allowance(&trial->d.array, y.value, y.error) +
        unit_error(problem->precision) * sqrt(problem->n) * cabs(y.value);
    return array_take(&trial->d.array, trial->label, matrix_index(&trial->d, batch, row, column),
                      y.value, y.error);
}

// op(matrix) or its transpose, as `count` rows of k elements. The caller frees it.
static inline double complex *gather(const struct matrix *matrix, ctoblasOperation_t operation,
                                     bool transpose, int batch, int count, int k) {
    double complex *rows = malloc(((size_t)count * k + 1) * sizeof *rows);
    EXPECT(rows);
    for (int row = 0; row < count; row++)
        for (int i = 0; i < k; i++)
            rows[(size_t)row * k + i] =
                operand_get(matrix, operation, batch, transpose ? i : row, transpose ? row : i);
    return rows;
}

static inline bool check_gradient(const struct trial *trial, int batch, const double complex *a,
                                  const double complex *b, const struct estimate *row_sums) {
    const struct problem *problem = &trial->problem;
    bool of_b = problem->epilogue & BGRADB;
    for (int row = 0; row < (of_b ? problem->n : problem->m); row++) {
        struct estimate sum = problem->epilogue & BGRAD ? row_sums[row] : (struct estimate){0, 0};
        for (int i = 0; i < problem->k && !(problem->epilogue & BGRAD); i++) {
            double complex x = (of_b ? b : a)[(size_t)row * problem->k + i];
            sum.value += x;
            sum.error += unit_error(problem->precision) * sqrt(problem->k) * cabs(x);
        }
        if (!array_take(&trial->bias, "gradient", batch * trial->bias_stride + row, sum.value,
                        sum.error))
            return false;
    }
    return true;
}

static inline bool check_batch(const struct trial *trial, int batch, struct totals *totals) {
    const struct problem *problem = &trial->problem;
    size_t k = problem->k;
    double complex *a =
        gather(&trial->a, problem->operation_a, false, batch, problem->m, problem->k);
    double complex *b =
        gather(&trial->b, problem->operation_b, true, batch, problem->n, problem->k);
    totals->row_sums = calloc(problem->m, sizeof *totals->row_sums);
    EXPECT(totals->row_sums);
    bool agrees = true;
    for (int column = 0; column < problem->n && agrees; column++)
        for (int row = 0; row < problem->m && agrees; row++)
            agrees = check_element(trial, batch, row, column,
                                   dot(problem->precision, a + row * k, b + column * k, problem->k),
                                   totals);
    if (agrees && problem->epilogue & (BGRAD | BGRADA | BGRADB))
        agrees = check_gradient(trial, batch, a, b, totals->row_sums);
    free(a);
    free(b);
    free(totals->row_sums);
    return agrees;
}

static inline bool check_amaxes(const struct trial *trial, const struct totals *totals) {
    bool has_aux = trial->problem.epilogue & AUX && trial->problem.epilogue & GELU;
    return (!scales_d(&trial->problem) || array_take(&trial->scales, "amax", D_AMAX,
                                                     totals->d_amax.value, totals->d_amax.error)) &&
           (!has_aux || array_take(&trial->scales, "amax", AUX_AMAX, totals->aux_amax.value,
                                   totals->aux_amax.error));
}

static inline bool trial_is_right(struct trial *trial) {
    struct totals totals = {0};
    for (int batch = 0; batch < trial->problem.batch_count; batch++)
        if (!check_batch(trial, batch, &totals))
            return false;
    if (trial->problem.scaled && !check_amaxes(trial, &totals))
        return false;

    static const char *const names[] = {"A",        "B",     "C",    "D",         "aux",
                                        "the bias", "alpha", "beta", "the scales"};
    const struct array *arrays[] = TRIAL_ARRAYS(trial);
    for (size_t i = trial->problem.coarsen ? 2 : 0; i < COUNT(arrays); i++) {
        if (!array_is_intact(arrays[i])) {
            fprintf(stderr, "a stray write in or around %s\n", names[i]);
            return false;
        }
    }
    return true;
}

#endif
