// Checks the memory that an epilogue will touch, so that a call which would crash or race in CUDA
// is refused before anything is queued.
#include "blaslt/layout.h"
#include "blaslt/logger.h"
#include "core/copy.h"
#include "graphs/capture.h"

#include <stdlib.h>

static ctoblasStatus_t check_factor(const struct cto_matmul *matmul, const char *name,
                                    const cto_factor *factor) {
    if (!factor->address)
        return CTOBLAS_STATUS_SUCCESS;
    cto_matrix vector = {
        .address = factor->address, .batch_stride = factor->batch_stride, .format = factor->format};
    return cto_matrix_check(name, &vector, factor->per_row ? matmul->m : 1, 1, matmul->batch_count);
}

static ctoblasStatus_t check_scales(const struct cto_matmul *matmul) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    const struct {
        const char *name;
        cto_address address;
        int32_t count;
    } floats[] = {
        {"A's scale", epilogue->a_scale, epilogue->a_scale_per_row ? matmul->m : 1},
        {"B's scale", epilogue->b_scale, epilogue->b_scale_per_column ? matmul->n : 1},
        {"C's scale", epilogue->c_scale, 1},
        {"D's scale", epilogue->d_scale, 1},
        {"aux's scale", epilogue->aux_scale, 1},
        {"D's amax", epilogue->d_amax, 1},
        {"aux's amax", epilogue->aux_amax, 1},
    };
    for (size_t i = 0; i < sizeof floats / sizeof *floats; i++) {
        cto_matrix vector = {.address = floats[i].address, .format = cto_format_of(CTO_R_32F)};
        if (vector.address)
            CTO_BLAS_TRY(cto_matrix_check(floats[i].name, &vector, floats[i].count, 1, 1));
    }
    return CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t check_aux(const struct cto_matmul *matmul) {
    cto_matrix aux = matmul->epilogue.aux;
    int32_t rows = matmul->m;
    if (cto_aux_is_mask(&matmul->epilogue)) { // as bytes, in the whole words that kernels write
        rows = ((rows - 1) / 32 + 1) * 4;
        aux.ld /= 8;
        aux.batch_stride /= 8;
    }
    return cto_matrix_check("aux", &aux, rows, matmul->n, matmul->batch_count);
}

ctoblasStatus_t cto_matmul_check_in_place(const struct cto_matmul *matmul, const char *name,
                                          const cto_matrix *input) {
    const cto_matrix *d = &matmul->epilogue.d;
    int32_t stored_columns = d->format.transposed ? matmul->m : matmul->n;
    bool coincides = input->format.size == d->format.size &&
                     input->format.order == d->format.order &&
                     input->format.transposed == d->format.transposed &&
                     (input->ld == d->ld || stored_columns == 1) &&
                     (input->batch_stride == d->batch_stride || matmul->batch_count == 1);
    if (input->address == d->address && !coincides)
        return CTO_BLAS_INVALID("%s is also the output, but has another layout", name);
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t cto_matmul_check_epilogue(const struct cto_matmul *matmul) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    int32_t m = matmul->m, n = matmul->n, batch_count = matmul->batch_count;
    CTO_BLAS_TRY(cto_matrix_check("the output", &epilogue->d, m, n, batch_count));
    if (epilogue->steps.adds_c) {
        CTO_BLAS_TRY(cto_matrix_check("the addend", &epilogue->c, m, n, batch_count));
        CTO_BLAS_TRY(cto_matmul_check_in_place(matmul, "the addend", &epilogue->c));
    }
    if (epilogue->steps.adds_bias || matmul->gradient)
        CTO_BLAS_TRY(cto_matrix_check("the bias", &epilogue->bias,
                                      matmul->gradient == CTO_GRADIENT_OF_B ? n : m, 1,
                                      batch_count));
    if (epilogue->steps.has_aux)
        CTO_BLAS_TRY(check_aux(matmul));
    if (epilogue->steps.scaled)
        CTO_BLAS_TRY(check_scales(matmul));
    CTO_BLAS_TRY(check_factor(matmul, "alpha", &epilogue->alpha));
    return check_factor(matmul, "beta", &epilogue->beta);
}

ctoblasStatus_t cto_matmul_check_idle_factor(const struct cto_matmul *matmul, const char *name,
                                             const cto_factor *factor, ctoStream_t stream) {
    if (!factor->address || cto_is_capturing(stream))
        return CTOBLAS_STATUS_SUCCESS;
    size_t size = (size_t)(factor->per_row ? matmul->m : 1) * factor->format.size;
    char *values = malloc(size);
    if (!values)
        return CTOBLAS_STATUS_ALLOC_FAILED;
    ctoblasStatus_t status =
        cto_blas_status(cto_copy(stream, values, (const void *)factor->address, size));
    for (size_t at = 0; at < size && status == CTOBLAS_STATUS_SUCCESS; at += factor->format.size) {
        cto_factor value = cto_factor_copy(matmul->arithmetic, factor->format, values + at);
        if (!cto_factor_is_zero(&value, matmul->arithmetic))
            status = CTO_BLAS_INVALID("%s is null, but its factor is not zero", name);
    }
    free(values);
    return status;
}

ctoblasStatus_t cto_matmul_check_null_addend(const struct cto_matmul *matmul, ctoStream_t stream) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    int type = epilogue->d.format.type;
    bool holds_integers = type == CTO_S8 || type == CTO_U8 || type == CTO_S32 ||
                          type == CTO_CAST_S8 || type == CTO_CAST_S32;
    if (epilogue->c.address || !holds_integers)
        return CTOBLAS_STATUS_SUCCESS;
    return cto_matmul_check_idle_factor(matmul, "the addend", &epilogue->beta, stream);
}
