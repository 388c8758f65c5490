// The frame of the fast matmul paths. Each is one kernel with a list of tiles. The frame picks the
// tile and the split of k that the tuning table predicts to be fastest, repacks operands that the
// kernel cannot read in place, and adds up the splits, always in the same order.
#ifndef CUTOVER_BLASLT_TILED_TILED_H
#define CUTOVER_BLASLT_TILED_TILED_H

#include "blaslt/opencl/finish.h"
#include "blaslt/opencl/tiled/tiling.h"

#define CTO_TILED_FILE(name) "blaslt/opencl/tiled/" name

enum { CTO_CACHE_BYTES = 50000000 }; // an H100's; the driver does not tell the L2's size

struct cto_tile {
    const char *name;            // as tuning tables spell it
    int rows, columns;           // of a work-group
    int part_rows, part_columns; // of a warp or a thread, where the kernel needs them
    int depth;                   // the values of k in a step; 0 for BLOCK_BYTES of them
    bool takes_turns;
};

// How an operand is read that the kernel can read where it is.
enum cto_reading {
    CTO_READ_IN_PLACE,
    CTO_READ_REALIGNED,  // from a copy
    CTO_READ_BY_THREADS, // in place, and without the copy engine
    CTO_READINGS
};

// What a kernel is asked to do. Where k is split and the path has no add_parts, `matmul` is a plain
// product into scratch memory.
struct cto_tiled_call {
    const struct cto_device *device;
    struct cto_matmul matmul;
    const struct cto_tile *tile;
    cto_tiling tiling;
    void *parts;   // room for the sums of the split tiles
    void *scratch; // the path's own
    ctoStream_t stream;
    bool a_by_threads, b_by_threads;
    bool has_thirds; // the operands of `matmul` are those of thirds.h, cut from `originals`
    cto_originals originals;
};

struct cto_tiled_path {
    struct cto_matmul_path path; // with cto_tiled_plan and cto_tiled_launch
    const struct cto_tile *tiles;
    int tile_count;
    bool splits_k;
    bool reads_by_threads; // if asked to, for elements of up to 16 bits
    bool skips_triangles;  // with square tiles, where only one is wanted
    // Optional: a later path, to which this one yields where that is predicted to be faster.
    const struct cto_tiled_path *rival;
    // Optional: a path whose timings, for tiles of the same names, serve where this one has none.
    const struct cto_tiled_path *timed_like;

    // Why the path cannot serve, or NULL.
    const char *(*refuse)(const struct cto_device *device, const struct cto_matmul *matmul);
    bool (*tile_fits)(const struct cto_device *device, const struct cto_matmul *matmul,
                      const struct cto_tile *tile);
    // Optional: whether the kernel reads this operand, with a row for each line, where it is.
    bool (*reads_in_place)(const cto_matrix *lines);
    // Optional: whether the kernel, with k in one piece, also writes this matmul's gradient.
    bool (*sums_gradient)(const struct cto_device *device, const struct cto_matmul *matmul);
    // Optional.
    size_t (*scratch_size)(const struct cto_matmul *matmul, const struct cto_tile *tile);
    // Optional: the microseconds that `multiply` takes before its product, which timings leave out.
    double (*preparation)(const struct cto_matmul *matmul);
    ctoError_t (*multiply)(const struct cto_tiled_call *call);
    // Optional: finishes the split tiles. With it, only those of the last round are split, and
    // `multiply` finishes the others.
    ctoError_t (*add_parts)(const struct cto_tiled_call *call);
};

extern const struct cto_tiled_path cto_wgmma_path, cto_mma_path, cto_bf16x6_path, cto_dmma_path,
    cto_matrix_path, cto_simt_path, cto_vector_path;
extern const struct cto_matmul_path cto_complex_bf16x6_path;

// NULL for a path that is not one of those.
const struct cto_tiled_path *cto_as_tiled_path(const struct cto_matmul_path *path);

const char *cto_tiled_plan(const struct cto_device *device, const struct cto_matmul *matmul,
                           struct cto_matmul_plan *plan);

struct cto_tiled_choice {
    int tile, splits;
    enum cto_reading a, b;
};

struct cto_tiled_choice cto_choice_of_plan(const struct cto_matmul_plan *plan);

struct cto_tuning;

// The same by a given table, or by the one in use if that is NULL.
const char *cto_tiled_plan_by(const struct cto_tuning *tuning, const struct cto_device *device,
                              const struct cto_matmul *matmul, struct cto_matmul_plan *plan);

// The same with the choices made by the caller, for tuning and tests. Fewer splits may result.
const char *cto_tiled_plan_with(const struct cto_device *device, const struct cto_matmul *matmul,
                                struct cto_tiled_choice choice, struct cto_matmul_plan *plan);

ctoError_t cto_tiled_launch(const struct cto_device *device, const struct cto_matmul *matmul,
                            const struct cto_matmul_plan *plan, void *scratch, ctoStream_t stream);

// Splits every tile.
cto_tiling cto_make_tiling(const struct cto_matmul *matmul, const struct cto_tile *tile,
                           int splits);

// How many of the tiles are split, if any are.
int64_t cto_count_split_tiles(const struct cto_tiled_path *path, const struct cto_device *device,
                              int64_t tiles);

// The rows that runs.h finishes at once for this matmul, or 0 if it cannot serve. A thread holds at
// most `limit` neighbouring rows.
int cto_run_length(const struct cto_device *device, const struct cto_matmul *matmul, int limit);

// The build options that the GPU kernels have in common.
void cto_tiled_options(struct cto_options *options, const struct cto_tiled_call *call,
                       int run_limit);

// Launches a work-group for each tile, of a kernel that takes the tiling, A, B and the epilogue.
ctoError_t cto_launch_tiles(const struct cto_tiled_call *call, const char *file, const char *name,
                            const struct cto_options *options, size_t threads);

// For the two tensor-core paths: the refusal and the operand layouts that they share.
const char *cto_tensor_cores_refuse(const struct cto_device *device,
                                    const struct cto_matmul *matmul);
bool cto_tensor_cores_read_in_place(const cto_matrix *lines);

static inline int64_t cto_divide_up(int64_t count, int64_t unit) {
    return (count + unit - 1) / unit;
}

static inline int64_t cto_round_up(int64_t count, int64_t unit) {
    return cto_divide_up(count, unit) * unit;
}

static inline cto_matrix cto_transposed(cto_matrix matrix) {
    matrix.format.transposed = !matrix.format.transposed;
    return matrix;
}

// The warps or threads that share a tile.
static inline size_t cto_count_parts(const struct cto_tile *tile) {
    return (size_t)(tile->rows / tile->part_rows) * (tile->columns / tile->part_columns);
}

static inline bool cto_skips_triangle(const struct cto_matmul *matmul,
                                      const struct cto_tile *tile) {
    return matmul->wanted != CTO_WANTS_ALL && tile->rows == tile->columns;
}

static inline int64_t cto_count_tiles(const struct cto_matmul *matmul,
                                      const struct cto_tile *tile) {
    int64_t down = cto_divide_up(matmul->m, tile->rows);
    if (cto_skips_triangle(matmul, tile))
        return down * (down + 1) / 2 * matmul->batch_count;
    return down * cto_divide_up(matmul->n, tile->columns) * matmul->batch_count;
}

// A or B, with a row for each of its lines.
struct cto_lines {
    cto_matrix lines;
    int line_count;
};

static inline struct cto_lines cto_operand_a(const struct cto_matmul *matmul) {
    return (struct cto_lines){matmul->a, matmul->m};
}

static inline struct cto_lines cto_operand_b(const struct cto_matmul *matmul) {
    return (struct cto_lines){cto_transposed(matmul->b), matmul->n};
}

static inline bool cto_reads_in_place(const struct cto_tiled_path *path, const cto_matrix *lines) {
    return !path->reads_in_place || path->reads_in_place(lines);
}

// The copy engine rounds wider elements as it goes.
static inline bool cto_may_read_by_threads(const struct cto_tiled_path *path,
                                           const struct cto_matmul *matmul) {
    return path->reads_by_threads && matmul->a.format.size <= 2;
}

// Whether the elements lie at plain strides from the address.
static inline bool cto_is_strided(const cto_matrix *matrix) {
    return matrix->format.order == CTO_ORDER_COLUMNS && !matrix->format.indirect;
}

// Whether every stored column starts at a multiple of `bytes`, a power of two.
static inline bool cto_is_aligned(const cto_matrix *matrix, unsigned bytes) {
    uint64_t strides = (uint64_t)(matrix->ld | matrix->batch_stride) * matrix->format.size;
    return ((matrix->address | strides) & (bytes - 1)) == 0;
}

static inline bool cto_has_fp8_inputs(const struct cto_matmul *matmul) {
    return matmul->a.format.type == CTO_E4M3 || matmul->a.format.type == CTO_E5M2;
}

// A matrix that all batches share counts as one.
static inline int cto_distinct_batches(const cto_matrix *matrix, int batch_count) {
    return matrix->batch_stride || matrix->format.indirect ? batch_count : 1;
}

#endif
