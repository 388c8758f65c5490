// What the tiled kernels ask of a matmul, and the build options that tell them of it.
#include "blaslt/opencl/tiled/tiled.h"

static bool is_run_type(const struct cto_matmul *matmul, int type) {
    if (matmul->arithmetic == CTO_ARITHMETIC_INTEGER)
        return type == CTO_S32;
    return type == CTO_F32 || type == CTO_F16 || type == CTO_BF16;
}

static bool has_runs(const struct cto_device *device, const struct cto_matmul *matmul,
                     const cto_matrix *matrix, int length) {
    return is_run_type(matmul, matrix->format.type) && cto_is_strided(matrix) &&
           !matrix->format.transposed &&
           (device->is_cpu || cto_is_aligned(matrix, length * matrix->format.size));
}

static bool has_only_run_steps(const cto_epilogue *epilogue) {
    return !epilogue->steps.device_factors && !epilogue->steps.post_op_count &&
           !epilogue->a_scale_per_row && !epilogue->b_scale_per_column && !epilogue->c_scale &&
           !epilogue->d_scale && !epilogue->aux_scale && !epilogue->d_amax && !epilogue->aux_amax;
}

static bool fits_runs(const struct cto_device *device, const struct cto_matmul *matmul,
                      int length) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    cto_matrix bias = epilogue->bias;
    bias.ld = 0;
    // The CPU's kernel finishes the rows after the last whole run one by one.
    if (!device->is_cpu && matmul->m % length)
        return false;
    if (!has_runs(device, matmul, &epilogue->d, length) ||
        (epilogue->steps.adds_c && !has_runs(device, matmul, &epilogue->c, length)) ||
        (epilogue->steps.adds_bias && !has_runs(device, matmul, &bias, length)))
        return false;
    if (!epilogue->steps.has_aux)
        return true;
    if (cto_aux_is_mask(epilogue))
        return length == 8 && (epilogue->aux.ld | epilogue->aux.batch_stride) % 8 == 0;
    return has_runs(device, matmul, &epilogue->aux, length);
}

int cto_run_length(const struct cto_device *device, const struct cto_matmul *matmul, int limit) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    if (!has_only_run_steps(epilogue))
        return 0;
    // A GPU moves at most 16 bytes an access, and neighbouring threads' accesses should touch.
    bool has_mask = epilogue->steps.has_aux && cto_aux_is_mask(epilogue);
    if (limit >= 8 && (device->is_cpu || epilogue->d.format.size == 2 || has_mask) &&
        fits_runs(device, matmul, 8))
        return 8;
    return !device->is_cpu && fits_runs(device, matmul, 4) ? 4 : 0;
}

static bool overflows_cache(const struct cto_matmul *matmul) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    int outputs =
        epilogue->steps.activation == CTO_ACTIVATION_GELU && epilogue->steps.has_aux ? 2 : 1;
    return (double)matmul->m * matmul->n * matmul->batch_count * epilogue->d.format.size * outputs >
           CTO_CACHE_BYTES;
}

void cto_tiled_options(struct cto_options *options, const struct cto_tiled_call *call,
                       int run_limit) {
    const struct cto_matmul *matmul = &call->matmul;
    int run =
        cto_is_worth_specializing(matmul) ? cto_run_length(call->device, matmul, run_limit) : 0;
    cto_options_if_worthwhile(options, call->device, matmul);
    cto_options_define(options, "TILE_ROWS", call->tile->rows);
    cto_options_define(options, "TILE_COLUMNS", call->tile->columns);
    cto_options_define(options, "IS_TRIANGLE", cto_skips_triangle(matmul, call->tile));
    cto_options_define(options, "A_TYPE", matmul->a.format.type);
    cto_options_define(options, "B_TYPE", matmul->b.format.type);
    cto_options_define(options, "INPUT_SIZE", matmul->a.format.size);
    cto_options_define(options, "A_K_MAJOR", matmul->a.format.transposed);
    cto_options_define(options, "B_K_MAJOR", !matmul->b.format.transposed);
    cto_options_define(options, "WHOLE_RUNS", run != 0);
    cto_options_define(options, "RUN", run ? run : 4);
    cto_options_define(options, "STREAMS_OUTPUT", run && overflows_cache(matmul));
    cto_options_define(options, "COARSE_TANH", run && matmul->epilogue.d.format.size == 2);
}

const char *cto_tensor_cores_refuse(const struct cto_device *device,
                                    const struct cto_matmul *matmul) {
    const cto_format *a = &matmul->a.format, *b = &matmul->b.format;
    if (device->compute_major < 8)
        return "it needs NVIDIA's driver and compute capability 8.0";
    if (matmul->arithmetic == CTO_ARITHMETIC_DOUBLE ||
        CTO_ARITHMETIC_IS_COMPLEX(matmul->arithmetic))
        return "it has no double or complex arithmetic";
    if (a->size != b->size || (a->size > 1 && a->type != b->type))
        return "A and B differ in type";
    if (a->type == CTO_F32 && matmul->narrowing == CTO_NARROW_NEVER)
        return "the compute type does not allow tf32";
    bool has_integers = a->type == CTO_S8 || a->type == CTO_U8;
    if (has_integers != (matmul->arithmetic != CTO_ARITHMETIC_FLOAT))
        return "it cannot sum integers as floats";
    if (cto_has_fp8_inputs(matmul) && device->compute_major * 10 + device->compute_minor < 89)
        return "8-bit floats need compute capability 8.9";
    return NULL;
}

// Only 16-bit operands can be transposed on the way into the tensor cores.
bool cto_tensor_cores_read_in_place(const cto_matrix *lines) {
    return cto_is_strided(lines) && cto_is_aligned(lines, 16) && lines->batch_stride >= 0 &&
           (lines->format.transposed || lines->format.size == 2);
}
