// How the host describes operands to the copy engine. Compiled both as C11 and as OpenCL C.
#ifndef CUTOVER_BLASLT_TILED_TENSOR_MAP_FIELDS_H
#define CUTOVER_BLASLT_TILED_TENSOR_MAP_FIELDS_H

#include "blaslt/common/dialect.h"

// What a tensor map says of an operand. It has no padding, so it can be hashed and compared as
// bytes.
typedef struct {
    cto_address address;
    uint64_t strides[2]; // in bytes, of the second and third dimensions
    uint32_t extents[3];
    uint32_t box[2]; // the third is 1
    uint32_t element_size;
} cto_tensor_map_fields;

// Where wgmma.cl gets its blocks.
typedef struct {
    cto_tensor_map_fields a, b;
    cto_address maps;      // A's, then B's
    uint32_t engine_bytes; // what the copy engine delivers to one stage
} cto_block_source;

#endif
