// Which combinations of types a matmul takes, what each is computed in, and how alpha and beta
// enter a snapshot. The table holds all of cuBLAS's combinations, and some more with a clear
// meaning.
#include "blaslt/layout.h"
#include "blaslt/logger.h"

#include <string.h>

// Sets of element types.
enum {
    F64 = 1 << CTO_F64,
    F32 = 1 << CTO_F32,
    F16 = 1 << CTO_F16,
    BF16 = 1 << CTO_BF16,
    FP8 = 1 << CTO_E4M3 | 1 << CTO_E5M2,
    INT8 = 1 << CTO_S8 | 1 << CTO_U8,
    S32 = 1 << CTO_S32,
};

static const struct combination {
    ctoblasComputeType_t compute_type;
    ctoDataType scale_type; // the matrices are complex where this is
    unsigned inputs, outputs;
    int arithmetic;
} combinations[] = {
    {CTOBLAS_COMPUTE_32F, CTO_R_32F, F32 | F16 | BF16, F32 | F16 | BF16, CTO_ARITHMETIC_FLOAT},
    {CTOBLAS_COMPUTE_32F, CTO_R_32F, FP8, F32 | F16 | BF16 | FP8, CTO_ARITHMETIC_FLOAT},
    {CTOBLAS_COMPUTE_32F, CTO_R_32F, INT8, F32, CTO_ARITHMETIC_SCALED_INTEGER},
    {CTOBLAS_COMPUTE_32F, CTO_C_32F, F32 | F16 | BF16 | INT8, F32 | F16 | BF16,
     CTO_ARITHMETIC_COMPLEX},
    {CTOBLAS_COMPUTE_16F, CTO_R_16F, F16, F16, CTO_ARITHMETIC_FLOAT},
    {CTOBLAS_COMPUTE_64F, CTO_R_64F, F64, F64, CTO_ARITHMETIC_DOUBLE},
    {CTOBLAS_COMPUTE_64F, CTO_C_64F, F64, F64, CTO_ARITHMETIC_DOUBLE_COMPLEX},
    {CTOBLAS_COMPUTE_32I, CTO_R_32I, INT8, S32, CTO_ARITHMETIC_INTEGER},
    {CTOBLAS_COMPUTE_32I, CTO_R_32F, INT8, INT8 | S32, CTO_ARITHMETIC_SCALED_INTEGER},
};

// Gives the plain compute type that `*type` is a variant of, and sets the narrowing that it allows.
static ctoblasStatus_t reduce_compute_type(ctoblasComputeType_t *type,
                                           enum cto_narrowing *narrowing) {
    *narrowing = *type == CTOBLAS_COMPUTE_32F_FAST_TF32   ? CTO_NARROW_TO_TF32
                 : *type == CTOBLAS_COMPUTE_32F_FAST_16F  ? CTO_NARROW_TO_F16
                 : *type == CTOBLAS_COMPUTE_32F_FAST_16BF ? CTO_NARROW_TO_BF16
                                                          : CTO_NARROW_NEVER;
    switch (*type) {
    case CTOBLAS_COMPUTE_16F:
    case CTOBLAS_COMPUTE_32F:
    case CTOBLAS_COMPUTE_64F:
    case CTOBLAS_COMPUTE_32I: break;
    case CTOBLAS_COMPUTE_16F_PEDANTIC: *type = CTOBLAS_COMPUTE_16F; break;
    case CTOBLAS_COMPUTE_64F_PEDANTIC: *type = CTOBLAS_COMPUTE_64F; break;
    case CTOBLAS_COMPUTE_32I_PEDANTIC: *type = CTOBLAS_COMPUTE_32I; break;
    case CTOBLAS_COMPUTE_32F_PEDANTIC:
    case CTOBLAS_COMPUTE_32F_FAST_TF32:
    case CTOBLAS_COMPUTE_32F_FAST_16F:
    case CTOBLAS_COMPUTE_32F_FAST_16BF: *type = CTOBLAS_COMPUTE_32F; break;
    case CTOBLAS_COMPUTE_32F_EMULATED_16BFX9:
    case CTOBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
        return CTO_BLAS_UNSUPPORTED("the emulated compute types are not supported");
    default: return CTO_BLAS_INVALID("compute type %d is unknown", *type);
    }
    return CTOBLAS_STATUS_SUCCESS;
}

static bool is_among(const cto_matrix *matrix, unsigned types, bool is_complex) {
    return matrix->format.size && types >> matrix->format.type & 1 &&
           matrix->format.is_complex == is_complex;
}

// A and B have one type, but the 8-bit types mix with their own kind.
static bool inputs_agree(cto_format a, cto_format b) {
    unsigned both = 1u << a.type | 1u << b.type;
    return a.is_complex == b.is_complex && (a.type == b.type || both == FP8 || both == INT8);
}

ctoblasStatus_t cto_matmul_set_types(struct cto_matmul *matmul, ctoblasComputeType_t compute_type,
                                     ctoDataType scale_type) {
    ctoblasComputeType_t plain = compute_type;
    CTO_BLAS_TRY(reduce_compute_type(&plain, &matmul->narrowing));
    matmul->is_pedantic = compute_type == CTOBLAS_COMPUTE_32F_PEDANTIC;
    if (!inputs_agree(matmul->a.format, matmul->b.format))
        return CTO_BLAS_INVALID("A and B have different data types");

    bool only_scale_differs = false;
    for (size_t i = 0; i < sizeof combinations / sizeof *combinations; i++) {
        const struct combination *row = &combinations[i];
        bool is_complex = cto_format_of(row->scale_type).is_complex;
        if (row->compute_type != plain || !is_among(&matmul->a, row->inputs, is_complex) ||
            !is_among(&matmul->b, row->inputs, is_complex) ||
            !is_among(&matmul->epilogue.c, row->outputs, is_complex) ||
            !is_among(&matmul->epilogue.d, row->outputs, is_complex))
            continue;
        if (row->scale_type == scale_type) {
            matmul->arithmetic = row->arithmetic;
            return CTOBLAS_STATUS_SUCCESS;
        }
        only_scale_differs = true;
    }
    if (only_scale_differs)
        return CTO_BLAS_INVALID("scale type %d does not go with compute type %d", scale_type,
                                compute_type);
    return CTO_BLAS_UNSUPPORTED(
        "compute type %d and scale type %d do not go with inputs of type %d, "
        "a C of type %d and a D of type %d",
        compute_type, scale_type, matmul->a.format.type, matmul->epilogue.c.format.type,
        matmul->epilogue.d.format.type);
}

// A double holds any part of any scale type exactly.
static double read_part(int type, const char *part) {
    union {
        double f64;
        float f32;
        int32_t s32;
        uint16_t bits;
    } copy;
    memcpy(&copy, part, cto_format_of(type).size);
    switch (type) {
    case CTO_F64: return copy.f64;
    case CTO_F16: return cto_half_to_float(copy.bits);
    case CTO_BF16: return cto_bfloat16_to_float(copy.bits);
    case CTO_S32: return copy.s32;
    default: return copy.f32;
    }
}

cto_factor cto_factor_copy(int arithmetic, cto_format format, const char *scalar) {
    double real = read_part(format.type, scalar);
    double imaginary = format.is_complex ? read_part(format.type, scalar + format.size / 2) : 0;
    cto_factor factor = {.value.bits = {0, 0}, .format = format};
    if (arithmetic == CTO_ARITHMETIC_INTEGER) {
        factor.value.s32 = (int32_t)real;
    } else if (CTO_ARITHMETIC_IS_DOUBLE(arithmetic)) {
        factor.value.f64[0] = real;
        factor.value.f64[1] = imaginary;
    } else {
        factor.value.f32[0] = (float)real;
        factor.value.f32[1] = (float)imaginary;
    }
    return factor;
}

cto_factor cto_factor_one(int arithmetic) {
    const float one = 1;
    return cto_factor_copy(arithmetic, cto_format_of(CTO_R_32F), (const char *)&one);
}

bool cto_factor_is_zero(const cto_factor *factor, int arithmetic) {
    if (factor->address)
        return false;
    if (arithmetic == CTO_ARITHMETIC_INTEGER)
        return factor->value.s32 == 0;
    if (CTO_ARITHMETIC_IS_DOUBLE(arithmetic))
        return factor->value.f64[0] == 0 && factor->value.f64[1] == 0;
    return factor->value.f32[0] == 0 && factor->value.f32[1] == 0;
}

enum place { ON_HOST, ON_DEVICE, PER_ROW, ZERO };

static ctoblasStatus_t set_factor(cto_factor *factor, const char *name, int arithmetic,
                                  cto_format format, enum place place, const void *pointer) {
    if (place != ZERO && !pointer)
        return CTO_BLAS_INVALID("%s is null", name);
    if (place == ON_HOST)
        *factor = cto_factor_copy(arithmetic, format, pointer);
    else
        *factor = (cto_factor){.value.bits = {0, 0},
                               .address = place == ZERO ? 0 : (uintptr_t)pointer,
                               .per_row = place == PER_ROW,
                               .format = format};
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t cto_matmul_set_factors(struct cto_matmul *matmul, ctoDataType scale_type,
                                       ctoblasLtPointerMode_t mode, const void *alpha,
                                       const void *beta) {
    static const struct {
        enum place alpha, beta;
    } places[] = {
        [CTOBLASLT_POINTER_MODE_HOST] = {ON_HOST, ON_HOST},
        [CTOBLASLT_POINTER_MODE_DEVICE] = {ON_DEVICE, ON_DEVICE},
        [CTOBLASLT_POINTER_MODE_DEVICE_VECTOR] = {PER_ROW, PER_ROW},
        [CTOBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO] = {PER_ROW, ZERO},
        [CTOBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST] = {PER_ROW, ON_HOST},
    };
    if ((size_t)mode >= sizeof places / sizeof *places)
        return CTO_BLAS_INVALID("pointer mode %d is unknown", mode);

    cto_epilogue *epilogue = &matmul->epilogue;
    cto_format format = cto_format_of(scale_type);
    int arithmetic = matmul->arithmetic;
    CTO_BLAS_TRY(
        set_factor(&epilogue->alpha, "alpha", arithmetic, format, places[mode].alpha, alpha));
    CTO_BLAS_TRY(set_factor(&epilogue->beta, "beta", arithmetic, format, places[mode].beta, beta));
    epilogue->steps.device_factors = mode != CTOBLASLT_POINTER_MODE_HOST;
    epilogue->steps.adds_c = !cto_factor_is_zero(&epilogue->beta, arithmetic);
    // A beta on the device cannot be seen from here, but it can only be zero if there is no C.
    if (epilogue->beta.address && !epilogue->c.address)
        epilogue->steps.adds_c = false;
    return CTOBLAS_STATUS_SUCCESS;
}
