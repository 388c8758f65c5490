/* SpSV and SpSM. The analysis copies the matrix into the program's buffer, in CSR and transposed if
 * it is to be, and finds its levels. */
#include "libraries/sparse/levels.h"
#include "libraries/sparse/patterns.h"

#include <stdlib.h>

struct ctosparseSpSMDescr {
    sweep_work work;
    struct cto_sparse_levels levels;
    unsigned *order; /* where each entry is in the program's matrix */
    char *diagonal;  /* room for one that replaces the matrix's */
    ctoDataType type;
};

struct ctosparseSpSVDescr {
    struct ctosparseSpSMDescr plan;
};

/* Gives the size of the buffer. If there is one, it points the plan's arrays into it. */
static size_t lay_out(ctosparseConstSpMatDescr_t a, char *buffer, struct ctosparseSpSMDescr *plan) {
    const size_t rows = a->view.rows, count = a->view.count, size = a->view.values.size;
    const size_t order = (count + rows) * size, minors = order + count * sizeof(int),
                 offsets = minors + count * sizeof(int),
                 levels = offsets + (rows + 1) * sizeof(int);
    if (buffer) {
        buffer += -(uintptr_t)buffer % size;
        plan->work.a = (sparse_matrix){.offsets = cto_sparse_array(buffer + offsets, sizeof(int)),
                                       .minors = cto_sparse_array(buffer + minors, sizeof(int)),
                                       .values = cto_sparse_array(buffer, size),
                                       .rows = a->view.rows,
                                       .columns = a->view.rows,
                                       .count = a->view.count};
        plan->diagonal = buffer + count * size;
        plan->order = (unsigned *)(buffer + order);
        plan->levels.on_device = (int *)(buffer + levels);
    }
    return size + levels + cto_sparse_levels_size(a->view.rows);
}

/* Only the solve looks at the dense operands. */
static struct cto_sparse_call begin(CTO_SPARSE_SPSM) {
    (void)op_b, (void)alpha, (void)b, (void)c;
    struct cto_sparse_call call = cto_sparse_begin(handle, type);
    if (!cto_sparse_require(&call, a && plan && !algorithm && a->view.rows == a->view.columns) ||
        !cto_sparse_check_operation(&call, op_a, a->type))
        return call;
    cto_sparse_support(&call, a->format != CTOSPARSE_FORMAT_CSC && a->batches == 1,
                       "solving in CSC, or a batch,");
    cto_sparse_support(&call, a->view.values.size >= 4, "solving in fewer than 32 bits");
    cto_sparse_support(&call, a->view.rows < INT32_MAX && a->view.count < INT32_MAX,
                       "solving a matrix of this size");
    return call;
}

ctosparseStatus_t ctosparseSpSM_bufferSize(CTO_SPARSE_SPSM, size_t *size) {
    struct cto_sparse_call call = begin(handle, op_a, op_b, alpha, a, b, c, type, algorithm, plan);
    if (cto_sparse_require(&call, size))
        *size = lay_out(a, NULL, plan);
    return cto_sparse_end(&call);
}

ctosparseStatus_t ctosparseSpSM_analysis(CTO_SPARSE_SPSM, void *buffer) {
    struct cto_sparse_call call = begin(handle, op_a, op_b, alpha, a, b, c, type, algorithm, plan);
    if (call.status || !cto_sparse_check_matrix(&call, &a->view) ||
        !cto_sparse_check_array(&call, cto_sparse_array(buffer, 1),
                                (long long)lay_out(a, NULL, plan)))
        return cto_sparse_end(&call);
    const sparse_matrix given = cto_sparse_apply(op_a, a->view);
    plan->type = a->type;
    plan->work = (sweep_work){
        .step = STEP_SUBSTITUTE,
        .is_upper = (a->attributes[CTOSPARSE_SPMAT_FILL_MODE] == CTOSPARSE_FILL_MODE_UPPER) ==
                    (op_a == CTOSPARSE_OPERATION_NON_TRANSPOSE),
        .is_unit = a->attributes[CTOSPARSE_SPMAT_DIAG_TYPE] == CTOSPARSE_DIAG_TYPE_UNIT};
    lay_out(a, buffer, plan);
    plan->work.a.is_conjugate = given.is_conjugate;
    cto_sparse_regroup(&call, &given, &plan->work.a, plan->order);
    cto_sparse_find_levels(&call, &plan->work.a, plan->work.is_upper, (int *)plan->levels.on_device,
                           &plan->levels);
    return cto_sparse_end(&call);
}

ctosparseStatus_t ctosparseSpSM_solve(CTO_SPARSE_SPSM) {
    struct cto_sparse_call call = begin(handle, op_a, op_b, alpha, a, b, c, type, algorithm, plan);
    if (call.status ||
        !cto_sparse_expect(&call, plan->levels.starts, CTOSPARSE_STATUS_NOT_INITIALIZED) ||
        !cto_sparse_require(&call, b && c) || !cto_sparse_check_operation(&call, op_b, b->type))
        return cto_sparse_end(&call);
    sweep_work work = plan->work;
    work.x = cto_sparse_apply_dense(op_b, b->view);
    work.y = c->view;
    cto_sparse_require(&call, work.x.rows >= work.a.rows && work.y.rows >= work.a.rows &&
                                  work.x.columns == work.y.columns && b->batches == 1 &&
                                  c->batches == 1);
    cto_sparse_support(&call, plan->type == type && b->type == type && c->type == type,
                       "this mixture of types");
    cto_sparse_take_input(&call, &work.x.values, type);
    work.alpha = cto_sparse_take_scalar(&call, alpha);
    cto_sparse_check_matrix(&call, &work.a);
    cto_sparse_check_dense(&call, &work.x);
    cto_sparse_check_dense(&call, &work.y);
    if (work.x.values.at == work.y.values.at &&
        (work.x.row_step != work.y.row_step ||
         (work.x.columns > 1 && work.x.column_step != work.y.column_step)))
        work.x = cto_sparse_pack_rows(&call, work.x);
    cto_sparse_sweep(&call, &plan->levels, work);
    return cto_sparse_end(&call);
}

ctosparseStatus_t ctosparseSpSM_updateMatrix(ctosparseHandle_t handle, ctosparseSpSMDescr_t plan,
                                             void *values, ctosparseSpSMUpdate_t part) {
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    if (!cto_sparse_require(&call, plan && plan->levels.starts &&
                                       (unsigned)part <= CTOSPARSE_SPSM_UPDATE_DIAGONAL))
        return cto_sparse_end(&call);
    const sparse_matrix *a = &plan->work.a;
    const bool is_diagonal = part == CTOSPARSE_SPSM_UPDATE_DIAGONAL;
    const sparse_array given = cto_sparse_array(values, a->values.size);
    if (cto_sparse_check_array(&call, given, is_diagonal ? a->rows : a->count))
        plan->work.diagonal = cto_sparse_array(is_diagonal ? plan->diagonal : NULL, given.size);
    if (is_diagonal)
        cto_sparse_copy(&call, plan->diagonal, values, a->rows * given.size);
    else
        cto_sparse_permute(&call, a->values, given, plan->order, a->count);
    return cto_sparse_end(&call);
}

ctosparseStatus_t ctosparseSpSM_createDescr(ctosparseSpSMDescr_t *plan) {
    return cto_sparse_create((void *)plan, sizeof **plan);
}

ctosparseStatus_t ctosparseSpSM_destroyDescr(ctosparseSpSMDescr_t plan) {
    free(plan ? plan->levels.starts : NULL);
    return cto_sparse_destroy(plan);
}

/* The arguments of SpSV, as those of SpSM. */
#define AS_MATRICES                                                                 \
    handle, op, CTOSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x ? &x->matrix : NULL, \
        y ? &y->matrix : NULL, type, (ctosparseSpSMAlg_t)algorithm, plan ? &plan->plan : NULL

ctosparseStatus_t ctosparseSpSV_bufferSize(CTO_SPARSE_SPSV, size_t *size) {
    return ctosparseSpSM_bufferSize(AS_MATRICES, size);
}

ctosparseStatus_t ctosparseSpSV_analysis(CTO_SPARSE_SPSV, void *buffer) {
    return ctosparseSpSM_analysis(AS_MATRICES, buffer);
}

ctosparseStatus_t ctosparseSpSV_solve(CTO_SPARSE_SPSV) { return ctosparseSpSM_solve(AS_MATRICES); }

ctosparseStatus_t ctosparseSpSV_updateMatrix(ctosparseHandle_t handle, ctosparseSpSVDescr_t plan,
                                             void *values, ctosparseSpSVUpdate_t part) {
    return ctosparseSpSM_updateMatrix(handle, plan ? &plan->plan : NULL, values,
                                      (ctosparseSpSMUpdate_t)part);
}

ctosparseStatus_t ctosparseSpSV_createDescr(ctosparseSpSVDescr_t *plan) {
    return cto_sparse_create((void *)plan, sizeof **plan);
}

ctosparseStatus_t ctosparseSpSV_destroyDescr(ctosparseSpSVDescr_t plan) {
    return ctosparseSpSM_destroyDescr(plan ? &plan->plan : NULL);
}
