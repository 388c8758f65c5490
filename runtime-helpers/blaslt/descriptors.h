// What the opaque descriptors hold: attributes just as they were set.
// A call copies a descriptor out with CTO_READ, and works on the copy.
#ifndef CUTOVER_BLASLT_DESCRIPTORS_H
#define CUTOVER_BLASLT_DESCRIPTORS_H

#include <cutover/blasLt.h>
#include <string.h>

// The `type` that the non-null `opaque` holds.
#define CTO_READ(type, opaque) (*(type *)memcpy(&(type){0}, (opaque), sizeof(type)))

struct cto_layout {
    uint64_t rows, columns;
    int64_t ld, batch_stride, plane_offset;
    int32_t type, order, batch_count, batch_mode;
};

enum { CTO_DEFAULT_TYPE = -1 };

struct cto_matmul_descriptor {
    void *bias, *aux;
    const void *a_scale, *b_scale, *c_scale, *d_scale, *aux_scale;
    void *d_amax, *aux_amax, *d_out_scale;
    void *emulation;
    int64_t bias_batch_stride, aux_ld, aux_batch_stride, alpha_batch_stride;
    int32_t compute_type, scale_type, pointer_mode, epilogue;
    int32_t operation_a, operation_b, operation_c, fill_mode;
    int32_t bias_type, aux_type; // or CTO_DEFAULT_TYPE
    int32_t a_scale_mode, b_scale_mode, c_scale_mode, d_scale_mode, aux_scale_mode,
        d_out_scale_mode;
    int32_t sm_count_target;
    int8_t fast_accumulation;
};

struct cto_transform_descriptor {
    int32_t scale_type, pointer_mode, operation_a, operation_b;
};

struct cto_preference {
    uint64_t max_workspace, implementation_mask;
    uint32_t search_mode, reduction_mask, pointer_mode_mask, epilogue_mask;
    uint32_t a_alignment, b_alignment, c_alignment, d_alignment;
    float max_waves;
};

struct cto_emulation_descriptor {
    int32_t *mantissa_bits;
    int32_t strategy, special_values, mantissa_control, max_mantissa_bits, mantissa_bit_offset;
};

#endif
