// The loop over tiles, and the passes of blaslt/backend.h on top of it.
#include "blaslt/c/tiles.h"

#include "blaslt/backend.h"
#include "blaslt/layout.h"
#include "core/c/queue.h"
#include "core/c/workers.h"
#include "core/error.h"
#include "core/scratch.h"

#include <cblas.h>
#include <pthread.h>
#include <string.h>

// A thread is worth waking for this many multiplications, and an element's epilogue costs about 32.
static const double WORK_PER_THREAD = 1 << 20, WORK_PER_ELEMENT = 32;

enum { SMALLEST_SIDE = 16, PASS_SIDE = 128, CACHE_LINE = 64 };

static const struct cto_block_functions *const functions[] = {
    [CTO_ARITHMETIC_FLOAT] = &cto_float_blocks,
    [CTO_ARITHMETIC_DOUBLE] = &cto_double_blocks,
    [CTO_ARITHMETIC_INTEGER] = &cto_integer_blocks,
    [CTO_ARITHMETIC_SCALED_INTEGER] = &cto_scaled_integer_blocks,
    [CTO_ARITHMETIC_COMPLEX] = &cto_complex_blocks,
    [CTO_ARITHMETIC_DOUBLE_COMPLEX] = &cto_double_complex_blocks,
};

struct tiling {
    int64_t height, width; // of a tile
    int64_t down, across, count;
    int threads;
};

static int64_t smaller(int64_t x, int64_t y) { return x < y ? x : y; }

static int64_t divide_up(int64_t x, int64_t y) { return (x + y - 1) / y; }

// The side of one of `parts` even parts, in whole vectors.
static int64_t side_of_part(int64_t size, int64_t parts) {
    return smaller(size, divide_up(divide_up(size, parts), SMALLEST_SIDE) * SMALLEST_SIDE);
}

// Large tiles reuse their inputs best, so they are cut further only to keep the threads even.
static struct tiling choose_tiling(const struct cto_matmul *matmul, int32_t side) {
    double work =
        (double)matmul->m * matmul->n * matmul->batch_count * (matmul->k + WORK_PER_ELEMENT);
    int threads = cto_worker_count();
    if (work < threads * WORK_PER_THREAD)
        threads = 1 + (int)(work / WORK_PER_THREAD);

    int64_t down = divide_up(matmul->m, side), across = divide_up(matmul->n, side);
    for (;;) {
        struct tiling tiling = {side_of_part(matmul->m, down),
                                .width = side_of_part(matmul->n, across)};
        tiling.down = divide_up(matmul->m, tiling.height);
        tiling.across = divide_up(matmul->n, tiling.width);
        tiling.count = tiling.down * tiling.across * matmul->batch_count;
        tiling.threads = (int)smaller(threads, tiling.count);
        bool is_even = 8 * tiling.count >= 7 * divide_up(tiling.count, threads) * threads;
        if (is_even || (tiling.height <= SMALLEST_SIDE && tiling.width <= SMALLEST_SIDE))
            return tiling;
        if (tiling.height > tiling.width)
            down++;
        else
            across++;
    }
}

static struct cto_block tile_at(const struct cto_matmul *matmul, const struct tiling *tiling,
                                int64_t index) {
    int64_t row = index % tiling->down * tiling->height;
    int64_t column = index / tiling->down % tiling->across * tiling->width;
    return (struct cto_block){(int32_t)(index / tiling->down / tiling->across), (int32_t)row,
                              (int32_t)column, (int32_t)smaller(tiling->height, matmul->m - row),
                              (int32_t)smaller(tiling->width, matmul->n - column)};
}

static size_t dense_size(const struct cto_matmul *matmul, int64_t rows, int64_t columns) {
    return divide_up(rows * columns * (int64_t)cto_sum_size(matmul->arithmetic), CACHE_LINE) *
           CACHE_LINE;
}

// OpenBLAS's own threads would fight ours, so it has just one while any matmul runs.
static struct {
    pthread_mutex_t lock;
    int running, former_threads;
} blas = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void begin_blas(void) {
    pthread_mutex_lock(&blas.lock);
    if (blas.running++ == 0) {
        blas.former_threads = openblas_get_num_threads();
        openblas_set_num_threads(1);
    }
    pthread_mutex_unlock(&blas.lock);
}

static void end_blas(void) {
    pthread_mutex_lock(&blas.lock);
    if (--blas.running == 0)
        openblas_set_num_threads(blas.former_threads);
    pthread_mutex_unlock(&blas.lock);
}

struct tile_loop {
    struct cto_matmul matmul;
    struct tiling tiling;
    void (*work)(const struct cto_tile_task *);
    char *scratch;
    size_t a_start, b_start, room; // within the scratch of one thread
};

static ctoError_t run_tiles(const void *arguments) {
    const struct tile_loop *loop = arguments;
    const struct cto_matmul *matmul = &loop->matmul;
    begin_blas();
#pragma omp parallel for schedule(dynamic) num_threads(loop->tiling.threads)
    for (int64_t index = 0; index < loop->tiling.count; index++) {
        char *own = loop->scratch + loop->room * cto_worker_number();
        loop->work(&(struct cto_tile_task){matmul, functions[matmul->arithmetic],
                                           tile_at(matmul, &loop->tiling, index), own,
                                           own + loop->a_start, own + loop->b_start});
    }
    end_blas();
    return ctoSuccess;
}

ctoError_t cto_for_each_tile(const struct cto_matmul *matmul, int32_t side,
                             void (*work)(const struct cto_tile_task *), ctoStream_t stream) {
    struct tiling tiling = choose_tiling(matmul, side);
    int64_t depth = smaller(matmul->k, CTO_SLICE_DEPTH);
    size_t a_start = dense_size(matmul, tiling.height, tiling.width);
    size_t b_start = a_start + dense_size(matmul, tiling.height, depth);
    size_t room = b_start + dense_size(matmul, depth, tiling.width);

    void *scratch;
    CTO_TRY(cto_scratch_acquire(stream, room * tiling.threads, &scratch));
    struct tile_loop loop = {*matmul, tiling, work, scratch, a_start, b_start, room};
    ctoError_t error =
        cto_stream_run(stream, (struct cto_work){run_tiles, &loop, sizeof loop, false});
    cto_scratch_release(stream, scratch);
    return error;
}

void cto_tile_clear(const struct cto_tile_task *task) {
    memset(task->sums, 0, dense_size(task->matmul, task->tile.rows, task->tile.columns));
}

struct cto_block cto_tile_of_a(struct cto_block tile, int32_t start, int32_t depth) {
    return (struct cto_block){tile.batch, tile.row, start, tile.rows, depth};
}

struct cto_block cto_tile_of_b(struct cto_block tile, int32_t start, int32_t depth) {
    return (struct cto_block){tile.batch, start, tile.column, depth, tile.columns};
}

static void finish_without_a(const struct cto_tile_task *task) {
    cto_tile_clear(task);
    task->functions->finish(&task->matmul->epilogue, task->tile, task->sums);
}

static void finish_from_a(const struct cto_tile_task *task) {
    task->functions->load(&task->matmul->a, task->tile, task->sums);
    task->functions->finish(&task->matmul->epilogue, task->tile, task->sums);
}

ctoError_t cto_backend_transform(const struct cto_device *device, const struct cto_matmul *pass,
                                 bool reads_a, ctoStream_t stream) {
    (void)device;
    return cto_for_each_tile(pass, PASS_SIDE, reads_a ? finish_from_a : finish_without_a, stream);
}

static void sum_rows(const struct cto_tile_task *task) {
    task->functions->sum_rows(task->matmul, task->tile, task->sums);
}

ctoError_t cto_backend_sum_rows(const struct cto_device *device, const struct cto_matmul *pass,
                                ctoStream_t stream) {
    (void)device;
    return cto_for_each_tile(pass, PASS_SIDE, sum_rows, stream);
}

// The CBLAS packs for itself, from plain columns.
enum cto_order cto_backend_packed_order(const struct cto_device *device) {
    (void)device;
    return CTO_ORDER_COLUMNS;
}
