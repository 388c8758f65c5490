/* A panel is dense, and has a place of one shape on each side, with room for a square behind it. */
#include "libraries/solver/panels.h"

#include "blas/compute.h"
#include "core/memory.h"
#include "libraries/solver/routines.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The host's work on a tall panel grows with its width, and the number of waits falls. */
enum { SMALLEST_ORDER = 320, SQUARE_WIDTH = 128, TALL_WIDTH = 32, ROW_ALIGNMENT = 8 };

struct panels {
    struct cto_solver_call *solver;
    struct cto_call blas;
    struct cto_solver_staging *staging;
    cto_array device;
    long leading; /* of the present panel */
};

static long least(long a, long b) { return a < b ? a : b; }

static long aligned(long rows) {
    return (rows + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
}

/* Naming a path lets a CPU test this code. */
bool cto_panels_suit(const struct cto_solver_call *call, struct cto_solver_matrix matrix) {
    const struct cto_device *device = NULL;
    const char *path = getenv("CUTOVER_GEMM");
    return !call->status && matrix.rows >= SMALLEST_ORDER && matrix.columns > TALL_WIDTH &&
           matrix.rows * matrix.columns >= (long)SMALLEST_ORDER * SMALLEST_ORDER &&
           cto_device_get(&device) == ctoSuccess && device->memory_mode != CTO_MEMORY_BUFFER &&
           (!device->is_cpu || (path && *path && strcmp(path, "auto") != 0)) &&
           cto_memory_is_usable(matrix.address, call->size);
}

static bool is_good(const struct panels *panels) { return cto_call_is_good(&panels->blas); }

/* Pinned memory takes milliseconds to allocate, so the handle keeps it between calls. */
static void take_staging(struct panels *panels, size_t size) {
    struct cto_solver_staging *staging = atomic_exchange(&panels->solver->handle->staging, NULL);
    if (staging && staging->size < size) {
        ctoFreeHost(staging);
        staging = NULL;
    }
    if (!staging) {
        cto_call_note(&panels->blas, ctoMallocHost((void **)&staging, sizeof *staging + size));
        if (staging)
            staging->size = size;
    }
    panels->staging = staging;
}

static struct panels begin(struct cto_solver_call *call, long rows, long width) {
    struct panels panels = {.solver = call,
                            .blas = cto_call_begin("cuSOLVER",
                                                   &(struct ctoblasContext){.stream = call->stream},
                                                   call->type)};
    panels.device = cto_temporary(&panels.blas, aligned(rows) + width, width);
    if (width)
        take_staging(&panels, (size_t)((aligned(rows) + width) * width) * call->size);
    return panels;
}

static void end(struct panels *panels) {
    if (panels->staging) {
        cto_call_note(&panels->blas, ctoStreamSynchronize(panels->solver->stream));
        struct cto_solver_staging *other =
            atomic_exchange(&panels->solver->handle->staging, panels->staging);
        if (other)
            ctoFreeHost(other);
    }
    const ctoblasStatus_t status = cto_call_end(&panels->blas);
    if (status)
        panels->solver->status =
            status == CTOBLAS_STATUS_ALLOC_FAILED    ? CTOSOLVER_STATUS_ALLOC_FAILED
            : status == CTOBLAS_STATUS_INVALID_VALUE ? CTOSOLVER_STATUS_INVALID_VALUE
                                                     : CTOSOLVER_STATUS_EXECUTION_FAILED;
}

static cto_array array_of(struct panels *panels, struct cto_solver_matrix matrix) {
    return cto_dense(&panels->blas, CTO_DATA(&panels->blas, 'A', matrix.address, matrix.leading),
                     matrix.rows, matrix.columns);
}

static cto_array adjoint(cto_array array) { return cto_conjugated(cto_transposed(array)); }

static cto_array lower(cto_array array, ctoblasDiagType_t diagonal) {
    return cto_triangle_of(array, CTOBLAS_FILL_MODE_LOWER, diagonal);
}

/* D -= A B, or with `is_new`, D = A B. */
static void multiply(struct panels *panels, long m, long n, long k, cto_array a, cto_array b,
                     cto_array d, bool is_new) {
    struct cto_call *blas = &panels->blas;
    if (m > 0 && n > 0 && k > 0)
        cto_blas_multiply(blas, (struct cto_product){m, n, k, cto_constant(blas, is_new ? 1 : -1),
                                                     cto_constant(blas, is_new ? 0 : 1), a, b, d,
                                                     CTO_WANTS_ALL});
}

static void solve(struct panels *panels, long m, long n, cto_array triangle, cto_array b) {
    cto_blas_solve(&panels->blas, m, n, cto_constant(&panels->blas, 1), triangle, b);
}

/* The panel on the device, from its element `offset` on, with this leading dimension. */
static cto_array panel_at(const struct panels *panels, long offset, long leading) {
    cto_array panel = panels->device;
    panel.address += (cto_address)offset * panels->solver->size;
    panel.column_step = leading;
    return panel;
}

static void *host_at(const struct panels *panels, long offset) {
    return cto_solver_advance(panels->staging->bytes, offset, panels->solver->size);
}

/* Returns whether the host now has that block as its panel. */
static bool fetch(struct panels *panels, cto_array block, long rows, long width) {
    const struct cto_solver_call *call = panels->solver;
    panels->leading = aligned(rows);
    cto_blas_assign(&panels->blas, rows, width, panel_at(panels, 0, panels->leading), block);
    if (is_good(panels))
        cto_call_note(&panels->blas,
                      ctoMemcpyAsync(host_at(panels, 0), (void *)panels->device.address,
                                     (size_t)(panels->leading * width) * call->size,
                                     ctoMemcpyDeviceToHost, call->stream));
    if (is_good(panels))
        cto_call_note(&panels->blas, ctoStreamSynchronize(call->stream));
    return is_good(panels);
}

static void send(struct panels *panels, long offset, long count) {
    const struct cto_solver_call *call = panels->solver;
    cto_call_note(&panels->blas, ctoMemcpyAsync((void *)panel_at(panels, offset, 0).address,
                                                host_at(panels, offset), (size_t)count * call->size,
                                                ctoMemcpyHostToDevice, call->stream));
}

static void store(struct panels *panels, cto_array block, long rows, long width) {
    send(panels, 0, panels->leading * width);
    cto_blas_assign(&panels->blas, rows, width, block, panel_at(panels, 0, panels->leading));
}

/* Cholesky. U is the transpose of the L of A's transpose, so the code knows only L. */

/* Each block of columns gets all its updates at once, apart from A, whose other triangle must stay.
 */
int cto_panels_cholesky(struct cto_solver_call *call, ctoblasFillMode_t fill,
                        struct cto_solver_matrix a) {
    const long n = a.rows;
    struct panels panels = begin(call, SQUARE_WIDTH, SQUARE_WIDTH);
    const cto_array stored = array_of(&panels, a);
    const cto_array whole = fill == CTOBLAS_FILL_MODE_LOWER ? stored : cto_transposed(stored);
    const cto_array columns = cto_temporary(&panels.blas, aligned(n), SQUARE_WIDTH);
    int info = 0;
    for (long j = 0; j < n && !info; j += SQUARE_WIDTH) {
        const long width = least(SQUARE_WIDTH, n - j);
        const cto_array done = cto_block_at(whole, j, 0);
        const cto_array own = cto_block_at(lower(whole, CTOBLAS_DIAG_NON_UNIT), j, j);
        cto_blas_assign(&panels.blas, n - j, width, columns, own);
        multiply(&panels, n - j, width, j, done, adjoint(done), columns, false);
        if (!fetch(&panels, columns, width, width))
            break;
        info = CTO_LAPACK(call, potrf_work, 'L', width, host_at(&panels, 0), panels.leading);
        info += info ? (int)j : 0;
        store(&panels, columns, width, width);
        solve(&panels, width, info ? 0 : n - j - width,
              cto_conjugated(lower(panel_at(&panels, 0, panels.leading), CTOBLAS_DIAG_NON_UNIT)),
              cto_transposed(cto_block_at(columns, width, 0)));
        cto_blas_assign(&panels.blas, n - j, width, own, columns);
    }
    end(&panels);
    return info;
}

void cto_panels_cholesky_solve(struct cto_solver_call *call, ctoblasFillMode_t fill,
                               struct cto_solver_matrix a, struct cto_solver_matrix b) {
    struct panels panels = begin(call, 0, 0);
    const cto_array stored = cto_triangle_of(array_of(&panels, a), fill, CTOBLAS_DIAG_NON_UNIT);
    const cto_array factor = fill == CTOBLAS_FILL_MODE_LOWER ? stored : adjoint(stored);
    solve(&panels, b.rows, b.columns, factor, array_of(&panels, b));
    solve(&panels, b.rows, b.columns, adjoint(factor), array_of(&panels, b));
    end(&panels);
}

/* LU */

struct lu {
    struct panels panels;
    cto_array a;
    long rows, columns;
    int *pivots, info;
};

/* A panel's swaps go to all columns at once, and its own are then overwritten. */
static void factor_lu_panel(struct lu *lu, long j, long width) {
    struct panels *panels = &lu->panels;
    const long rows = lu->rows - j;
    if (!fetch(panels, cto_block_at(lu->a, j, j), rows, width))
        return;
    const long behind = panels->leading * width;
    int *pivots = host_at(panels, behind);
    const int info = lu->pivots ? CTO_LAPACK(panels->solver, getrf_work, rows, width,
                                             host_at(panels, 0), panels->leading, pivots)
                                : cto_solver_lu_in_order(panels->solver, rows, width,
                                                         host_at(panels, 0), panels->leading);
    lu->info = lu->info || !info ? lu->info : info + (int)j;
    for (long i = 0; lu->pivots && i < width; i++)
        lu->pivots[j + i] = pivots[i] + (int)j;
    send(panels, 0, behind + width);
    const int *sent = (const int *)panel_at(panels, behind, 0).address;
    if (lu->pivots)
        cto_blas_run(&panels->blas,
                     (cto_blas_problem){.operation = CTO_PERMUTE,
                                        .m = width,
                                        .n = lu->columns,
                                        .k = rows - width,
                                        .b = cto_integers(&panels->blas, 'P', sent, width),
                                        .d = cto_block_at(lu->a, j, 0)});
    cto_blas_assign(&panels->blas, rows, width, cto_block_at(lu->a, j, j),
                    panel_at(panels, 0, panels->leading));
}

/* The `count` columns that follow take the effect of the `width` from j on. */
static void update_lu(struct lu *lu, long j, long width, long count) {
    const long next = j + width;
    solve(&lu->panels, width, count, cto_block_at(lower(lu->a, CTOBLAS_DIAG_UNIT), j, j),
          cto_block_at(lu->a, j, next));
    multiply(&lu->panels, lu->rows - next, count, width, cto_block_at(lu->a, next, j),
             cto_block_at(lu->a, j, next), cto_block_at(lu->a, next, next), false);
}

/* Halving leaves most of the work in a few large products. */
static void factor_lu(struct lu *lu, long j, long width) {
    if (width <= TALL_WIDTH) {
        factor_lu_panel(lu, j, width);
        return;
    }
    const long head = (width / 2 + TALL_WIDTH - 1) / TALL_WIDTH * TALL_WIDTH;
    factor_lu(lu, j, head);
    update_lu(lu, j, head, width - head);
    factor_lu(lu, j + head, width - head);
}

int cto_panels_lu(struct cto_solver_call *call, struct cto_solver_matrix a, int *pivots) {
    struct lu lu = {begin(call, a.rows, TALL_WIDTH), .rows = a.rows, .columns = a.columns};
    lu.a = array_of(&lu.panels, a);
    lu.pivots = pivots;
    const long order = least(a.rows, a.columns);
    factor_lu(&lu, 0, order);
    update_lu(&lu, 0, order, a.columns - order);
    end(&lu.panels);
    return lu.info;
}

void cto_panels_lu_solve(struct cto_solver_call *call, ctoblasOperation_t operation,
                         struct cto_solver_matrix a, const int *pivots,
                         struct cto_solver_matrix b) {
    struct panels panels = begin(call, a.rows, 1);
    if (is_good(&panels)) {
        memcpy(host_at(&panels, 0), pivots, (size_t)a.rows * sizeof *pivots);
        send(&panels, 0, a.rows);
        cto_blas_solve_lu(
            &panels.blas, operation, (int)b.rows, (int)b.columns, array_of(&panels, a),
            cto_integers(&panels.blas, 'P', (const int *)panels.device.address, a.rows),
            array_of(&panels, b));
    }
    end(&panels);
}

/* QR. A panel's reflectors together are I - V T adjoint(V), with V in the panel and T behind it. */

struct reflectors {
    struct panels panels;
    cto_array a, products;
    long rows;
    const void *tau;
};

static struct reflectors begin_reflectors(struct cto_solver_call *call, struct cto_solver_matrix a,
                                          const void *tau, long columns) {
    struct reflectors all = {begin(call, a.rows, TALL_WIDTH), .rows = a.rows, .tau = tau};
    all.a = array_of(&all.panels, a);
    all.products = cto_temporary(&all.panels.blas, 2L * TALL_WIDTH, columns);
    return all;
}

/* The host has the panel that starts at (j, j), and so has A. */
static void gather_reflectors(struct reflectors *all, long j, long width) {
    struct panels *panels = &all->panels;
    const struct cto_solver_call *call = panels->solver;
    const long behind = panels->leading * width;
    memset(host_at(panels, behind), 0, (size_t)(width * width) * call->size);
    CTO_LAPACK(call, larft_work, 'F', 'C', all->rows - j, width, host_at(panels, 0),
               panels->leading, cto_solver_advance((void *)all->tau, j, call->size),
               host_at(panels, behind), width);
    send(panels, behind, width * width);
    cto_blas_assign(&panels->blas, all->rows - j, width, panel_at(panels, 0, panels->leading),
                    cto_block_at(lower(all->a, CTOBLAS_DIAG_UNIT), j, j));
}

/* From the right, `target` is the transpose. */
static void reflect(struct reflectors *all, long j, long width, cto_array target, long columns,
                    bool is_right, bool is_adjoint) {
    struct panels *panels = &all->panels;
    cto_array v = panel_at(panels, 0, panels->leading);
    cto_array t = panel_at(panels, panels->leading * width, width);
    v = is_right ? cto_conjugated(v) : v;
    t = is_adjoint ? adjoint(t) : t;
    t = is_right ? cto_transposed(t) : t;
    const cto_array first = all->products, second = cto_block_at(first, TALL_WIDTH, 0);
    multiply(panels, width, columns, all->rows - j, adjoint(v), target, first, true);
    multiply(panels, width, columns, width, t, first, second, true);
    multiply(panels, all->rows - j, columns, width, v, second, target, false);
}

void cto_panels_qr(struct cto_solver_call *call, struct cto_solver_matrix a, void *tau) {
    struct reflectors all = begin_reflectors(call, a, tau, a.columns);
    struct panels *panels = &all.panels;
    const long order = least(a.rows, a.columns);
    for (long j = 0; j < order; j += TALL_WIDTH) {
        const long width = least(TALL_WIDTH, order - j);
        if (!fetch(panels, cto_block_at(all.a, j, j), a.rows - j, width))
            break;
        CTO_LAPACK(call, geqrf_work, a.rows - j, width, host_at(panels, 0), panels->leading,
                   cto_solver_advance(tau, j, call->size), host_at(panels, panels->leading * width),
                   width * width);
        store(panels, cto_block_at(all.a, j, j), a.rows - j, width);
        gather_reflectors(&all, j, width);
        reflect(&all, j, width, cto_block_at(all.a, j, j + width), a.columns - j - width, false,
                true);
    }
    end(panels);
}

static bool load_reflectors(struct reflectors *all, long j, long width) {
    if (fetch(&all->panels, cto_block_at(all->a, j, j), all->rows - j, width))
        gather_reflectors(all, j, width);
    return is_good(&all->panels);
}

static void set_to_identity(struct reflectors *all, long first, long count) {
    struct cto_call *blas = &all->panels.blas;
    cto_blas_assign(blas, all->rows, count, cto_block_at(all->a, 0, first),
                    cto_block_at(cto_identity(blas), 0, first));
}

/* Backwards, each panel changes only the rows and columns from its own on. */
void cto_panels_qr_expand(struct cto_solver_call *call, struct cto_solver_matrix a, long count,
                          const void *tau) {
    struct reflectors all = begin_reflectors(call, a, tau, a.columns);
    set_to_identity(&all, count, a.columns - count);
    for (long step = (count + TALL_WIDTH - 1) / TALL_WIDTH; step-- > 0;) {
        const long j = step * TALL_WIDTH, width = least(TALL_WIDTH, count - j);
        if (!load_reflectors(&all, j, width))
            break;
        set_to_identity(&all, j, width);
        reflect(&all, j, width, cto_block_at(all.a, j, j), a.columns - j, false, false);
    }
    end(&all.panels);
}

void cto_panels_qr_multiply(struct cto_solver_call *call, bool is_right, bool is_adjoint,
                            struct cto_solver_matrix a, const void *tau,
                            struct cto_solver_matrix b) {
    const long columns = is_right ? b.rows : b.columns;
    const long steps = (a.columns + TALL_WIDTH - 1) / TALL_WIDTH;
    struct reflectors all = begin_reflectors(call, a, tau, columns);
    const cto_array given = array_of(&all.panels, b);
    const cto_array target = is_right ? cto_transposed(given) : given;
    for (long step = 0; step < steps; step++) {
        const long j = (is_right != is_adjoint ? step : steps - 1 - step) * TALL_WIDTH;
        const long width = least(TALL_WIDTH, a.columns - j);
        if (!load_reflectors(&all, j, width))
            break;
        reflect(&all, j, width, cto_block_at(target, j, 0), columns, is_right, is_adjoint);
    }
    end(&all.panels);
}
