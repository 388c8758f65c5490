// Cuts both operands of an fp32 matmul, in any layout, into the thirds of thirds.h. A work-group
// passes a square through local memory, so that both sides are coalesced.
//
// The build options are those of thirds.h.
#include "blaslt/opencl/tiled/thirds.h"

#include "blaslt/opencl/tiled/ptx.h"

#define SIDE THIRDS_DEPTH
#define THREADS 256
#define PIECE 8 // values of k, whose thirds are 16 bytes each
#define PIECES (SIDE / PIECE)

typedef float square[SIDE][SIDE + 1];

// Takes the next third off two values.
INLINE uint take_thirds(float *pair) {
    uint thirds = pack_bf16(pair[0], pair[1]);
    pair[0] -= as_float(thirds << 16);
    pair[1] -= as_float(thirds & 0xffff0000);
    return thirds;
}

INLINE void store_piece(global ushort *block, int k, const local float *values) {
    float x[PIECE];
    UNROLLED for (int i = 0; i < PIECE; i++) x[i] = values[k + i] * THIRDS_SCALE;
    global ushort *first = block + k / STRETCH * THIRDS * STRETCH + k % STRETCH;
    UNROLLED for (int third = 0; third < THIRDS; third++) {
        *(global uint4 *)(first + third * STRETCH) =
            (uint4)(take_thirds(x), take_thirds(x + 2), take_thirds(x + 4), take_thirds(x + 6));
    }
}

INLINE void cut_square(local square values, const cto_originals *originals, bool is_a, uint index,
                       int lines, int depth, const cto_matrix *target) {
    bool is_k_major = is_a ? originals->a.format.transposed : originals->b.format.transposed;
    uint down = (lines + SIDE - 1) / SIDE, along = (depth + SIDE - 1) / SIDE;
    int batch = index / (down * along), first_line = index / along % down * SIDE;
    int first_k = index % along * SIDE;
    uint thread = get_local_id(0);

    // Loading all before storing any keeps many loads in flight.
    float loaded[SIDE * SIDE / THREADS];
    int fast = thread % SIDE;
    UNROLLED for (int i = 0; i < SIDE * SIDE / THREADS; i++) {
        int slow = thread / SIDE + i * THREADS / SIDE;
        int line = first_line + (is_k_major ? slow : fast);
        int k = first_k + (is_k_major ? fast : slow);
        loaded[i] = line < lines && k < depth ? load_original(originals, is_a, batch, line, k) : 0;
    }
    UNROLLED for (int i = 0; i < SIDE * SIDE / THREADS; i++) {
        int slow = thread / SIDE + i * THREADS / SIDE;
        values[is_k_major ? slow : fast][is_k_major ? fast : slow] = loaded[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED for (int i = 0; i < SIDE * PIECES / THREADS; i++) {
        int line = thread / PIECES + i * THREADS / PIECES;
        long offset = batch * target->batch_stride + (first_line + line) * target->ld;
        if (first_line + line < lines)
            store_piece((global ushort *)target->address + offset + THIRDS * first_k,
                        thread % PIECES * PIECE, values[line]);
    }
}

// The first `a_squares` work-groups take A.
kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void
cut_into_thirds(cto_tiling tiling, cto_originals originals, cto_matrix a, cto_matrix b,
                uint a_squares) {
    local square values;
    specialize_originals(&originals);
    uint group = get_group_id(0);
    if (group < a_squares)
        cut_square(values, &originals, true, group, tiling.m, tiling.k, &a);
    else
        cut_square(values, &originals, false, group - a_squares, tiling.n, tiling.k, &b);
}
