// How the `bf16x6` path keeps fp32 operands as bf16. Compiled both as C11 and as OpenCL C.
//
// A value, times THIRDS_SCALE, is rounded to bf16, then the remainder is, and then its remainder.
// These three "thirds" add up to it exactly. The scale lifts the last bit of the smallest subnormal
// float to the smallest normal bf16, so no value is too small. One that is too large, or is not
// finite, has a third that is NaN.
//
// In scratch memory, each line has the first thirds of a stretch of k, then their second ones and
// their last ones, and then the next stretch. Zeros fill it up to whole blocks of THIRDS_DEPTH.
//
// A complex product is computed as a real one of twice the rows and twice the depth. There an
// element of B is the column (x, y), and one of A is the columns (x, y) and (-y, x).
#ifndef CUTOVER_BLASLT_TILED_THIRDS_H
#define CUTOVER_BLASLT_TILED_THIRDS_H

#include "blaslt/opencl/tiled/tiling.h"

#define THIRDS 3
#define THIRDS_DEPTH 64
#define STRETCH 32 // with 64, widely scaled inputs lose more than in fp32
#define THIRDS_SCALE 0x1p23f

#ifdef __OPENCL_VERSION__

#include "blaslt/common/element.h"

// Build options: ORIGINAL_A and ORIGINAL_B, the formats.
INLINE void specialize_originals(cto_originals *originals) {
    originals->a.format = (cto_format){ORIGINAL_A};
    originals->b.format = (cto_format){ORIGINAL_B};
}

INLINE float load_original(const cto_originals *originals, bool is_a, int batch, int line, int k) {
    const cto_matrix *lines = is_a ? &originals->a : &originals->b;
    if (!lines->format.is_complex)
        return CTO_AT(const float, cto_matrix_address(lines, batch, line, k));
    bool is_second_line = is_a && line & 1, is_imaginary = is_second_line != (k & 1);
    cto_address element = cto_matrix_address(lines, batch, line >> is_a, k >> 1);
    float x = CTO_AT(const float, element + (is_imaginary ? lines->imaginary_offset : 0));
    return is_imaginary && (is_a && !is_second_line) != lines->format.conjugated ? -x : x;
}

#endif

#endif
