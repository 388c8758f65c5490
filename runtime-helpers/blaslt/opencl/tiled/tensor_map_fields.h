// What a tensor map says of an operand. Compiled both as C11 and as OpenCL C. It has no padding,
// so the host can hash and compare it as bytes.
#ifndef CUTOVER_BLASLT_TILED_TENSOR_MAP_FIELDS_H
#define CUTOVER_BLASLT_TILED_TENSOR_MAP_FIELDS_H

#include "blaslt/common/dialect.h"

typedef struct {
    cto_address address;
    uint64_t strides[2]; // in bytes, of the second and third dimensions
    uint32_t extents[3];
    uint32_t box[2]; // the third is 1
    uint32_t element_size;
} cto_tensor_map_fields;

#endif
