/* One call of cuSOLVER: its matrices come to the host, LAPACK runs, and the results go back.
 *
 *     void *matrix = cto_solver_take(call, a, n, n, lda, CTO_SOLVER_UPDATE);
 *     return cto_solver_end(call, CTO_LAPACK(call, potrf_work, fill, n, matrix, n));
 *
 * After the first failure, every later step does nothing. */
#ifndef CUTOVER_LIBRARIES_SOLVER_CALL_H
#define CUTOVER_LIBRARIES_SOLVER_CALL_H

#include <cutover/solver.h>
#include <lapacke.h>
#include <limits.h>
#include <stdbool.h>

/* Pinned memory, through which panels travel. */
struct cto_solver_staging {
    size_t size;
    _Alignas(16) char bytes[];
};

struct ctosolverDnContext {
    ctoStream_t stream;
    struct cto_solver_staging *_Atomic staging; /* NULL while a call has it */
};

struct syevjInfo {
    double residual;
};

struct gesvdjInfo {
    double residual;
};

enum cto_solver_access { CTO_SOLVER_READ = 1, CTO_SOLVER_WRITE = 2, CTO_SOLVER_UPDATE = 3 };

struct cto_solver_call {
    ctosolverStatus_t status;
    ctosolverDnHandle_t handle;
    ctoDataType type;
    size_t size, real_size; /* of an element, and of its real type */
    ctoStream_t stream;
    int *info;      /* on the device, for the next matrix; may be NULL */
    int bad_number; /* of the first argument that was wrong, or 0 */

    struct cto_solver_copy {
        void *host, *device; /* `device` is NULL if nothing goes back */
        size_t width, height, pitch;
    } copies[10];
    size_t copy_count;
};

struct cto_solver_call *cto_solver_begin(struct cto_solver_call *call, ctosolverDnHandle_t handle,
                                         ctoDataType type, int *info);

/* `number` counts the arguments as LAPACK does, from 1 after the handle. */
void cto_solver_require(struct cto_solver_call *call, bool is_valid, int number);
void cto_solver_require_size(struct cto_solver_call *call, long size, int number);
void cto_solver_require_leading(struct cto_solver_call *call, long leading, long rows, int number);
/* LAPACK's letter for each. */
char cto_solver_fill(struct cto_solver_call *call, ctoblasFillMode_t fill, int number);
char cto_solver_operation(struct cto_solver_call *call, ctoblasOperation_t operation, int number);

/* A copy on the host, whose leading dimension is cto_solver_leading(rows). With a NULL array and no
 * access, it is only memory. It lasts until the next flush. */
void *cto_solver_take(struct cto_solver_call *call, const void *array, long rows, long columns,
                      long leading, enum cto_solver_access access);
/* The same for a vector of any type. */
void *cto_solver_take_bytes(struct cto_solver_call *call, const void *array, size_t size,
                            enum cto_solver_access access);

static inline int cto_solver_leading(long rows) { return rows > 1 ? (int)rows : 1; }

static inline void *cto_solver_advance(void *array, long count, size_t size) {
    return array ? (char *)array + (size_t)count * size : NULL;
}

/* Of a host copy's triangle 'L' or 'U', or with 'A' of all of it. LAPACK's iterations may never end
 * on anything else. */
bool cto_solver_is_finite(const struct cto_solver_call *call, const void *matrix, long rows,
                          long columns, char part);

/* In place of LAPACK's result, this makes all results NaN. */
enum { CTO_SOLVER_NOT_FINITE = INT_MIN };

/* Ends one matrix of a batch: writes back what was taken, and stores LAPACK's result in the next
 * `info`. */
void cto_solver_flush(struct cto_solver_call *call, int result);
/* Flushes, and gives the call's status. */
ctosolverStatus_t cto_solver_end(struct cto_solver_call *call, int result);

ctoDataType cto_solver_real_type(ctoDataType type);
/* Element `index` of a host array of the real type of `type`. */
double cto_solver_real_at(ctoDataType type, const void *reals, long index);
void cto_solver_set_real(ctoDataType type, void *reals, long index, double value);
/* The error to expect of a decomposition that has these eigenvalues or singular values. */
double cto_solver_residual(ctoDataType type, const void *values, long count);

/* Calls the routine of the call's precision, unless the call has failed. The first form takes the
 * arguments for real and for complex numbers, each in parentheses. */
#define CTO_LAPACK_APART(call, real, for_real, pair, for_pair)              \
    ((call)->status              ? 0                                        \
     : (call)->type == CTO_R_32F ? LAPACKE_s##real(CTO_BY_COLUMNS for_real) \
     : (call)->type == CTO_R_64F ? LAPACKE_d##real(CTO_BY_COLUMNS for_real) \
     : (call)->type == CTO_C_32F ? LAPACKE_c##pair(CTO_BY_COLUMNS for_pair) \
                                 : LAPACKE_z##pair(CTO_BY_COLUMNS for_pair))
#define CTO_BY_COLUMNS(...) LAPACK_COL_MAJOR, __VA_ARGS__
#define CTO_LAPACK_EITHER(call, real, pair, ...) \
    CTO_LAPACK_APART(call, real, (__VA_ARGS__), pair, (__VA_ARGS__))
#define CTO_LAPACK(call, name, ...) CTO_LAPACK_EITHER(call, name, name, __VA_ARGS__)

#endif
