/* The descriptors of cutover/sparse.h. They point to device memory, and do not own it. */
#ifndef CUTOVER_SPARSE_DESCRIPTORS_H
#define CUTOVER_SPARSE_DESCRIPTORS_H

#include <cutover/library_types.h>
#include <cutover/sparse_types.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The parameters that make a descriptor, or with a `*` those that read it. V is void or const void.
 * NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in parentheses. */
#define CTO_SPARSE_COMPRESSED(V, ...)                                                 \
    int64_t __VA_ARGS__ rows, int64_t __VA_ARGS__ columns, int64_t __VA_ARGS__ count, \
        V *__VA_ARGS__ offsets, V *__VA_ARGS__ indices, V *__VA_ARGS__ values,        \
        ctosparseIndexType_t __VA_ARGS__ offset_type, CTO_SPARSE_TYPES(__VA_ARGS__)
#define CTO_SPARSE_COO(V, ...)                                                        \
    int64_t __VA_ARGS__ rows, int64_t __VA_ARGS__ columns, int64_t __VA_ARGS__ count, \
        V *__VA_ARGS__ row_indices, V *__VA_ARGS__ indices, V *__VA_ARGS__ values,    \
        CTO_SPARSE_TYPES(__VA_ARGS__)
#define CTO_SPARSE_VECTOR(V, ...)                                                \
    int64_t __VA_ARGS__ size, int64_t __VA_ARGS__ count, V *__VA_ARGS__ indices, \
        V *__VA_ARGS__ values, CTO_SPARSE_TYPES(__VA_ARGS__)
#define CTO_SPARSE_TYPES(...)                                                           \
    ctosparseIndexType_t __VA_ARGS__ index_type, ctosparseIndexBase_t __VA_ARGS__ base, \
        ctoDataType __VA_ARGS__ type
#define CTO_SPARSE_DENSE(V, ...)                                                     \
    int64_t __VA_ARGS__ rows, int64_t __VA_ARGS__ columns, int64_t __VA_ARGS__ step, \
        V *__VA_ARGS__ values, ctoDataType __VA_ARGS__ type, ctosparseOrder_t __VA_ARGS__ order
/* NOLINTEND(bugprone-macro-parentheses) */

ctosparseStatus_t ctosparseCreateCsr(ctosparseSpMatDescr_t *a, CTO_SPARSE_COMPRESSED(void, ));
ctosparseStatus_t ctosparseCreateCsc(ctosparseSpMatDescr_t *a, CTO_SPARSE_COMPRESSED(void, ));
ctosparseStatus_t ctosparseCreateCoo(ctosparseSpMatDescr_t *a, CTO_SPARSE_COO(void, ));
ctosparseStatus_t ctosparseCreateConstCsr(ctosparseConstSpMatDescr_t *a,
                                          CTO_SPARSE_COMPRESSED(const void, ));
ctosparseStatus_t ctosparseCreateConstCsc(ctosparseConstSpMatDescr_t *a,
                                          CTO_SPARSE_COMPRESSED(const void, ));
ctosparseStatus_t ctosparseCreateConstCoo(ctosparseConstSpMatDescr_t *a,
                                          CTO_SPARSE_COO(const void, ));
ctosparseStatus_t ctosparseDestroySpMat(ctosparseConstSpMatDescr_t a);
ctosparseStatus_t ctosparseCsrGet(ctosparseSpMatDescr_t a, CTO_SPARSE_COMPRESSED(void, *));
ctosparseStatus_t ctosparseCscGet(ctosparseSpMatDescr_t a, CTO_SPARSE_COMPRESSED(void, *));
ctosparseStatus_t ctosparseCooGet(ctosparseSpMatDescr_t a, CTO_SPARSE_COO(void, *));
ctosparseStatus_t ctosparseConstCsrGet(ctosparseConstSpMatDescr_t a,
                                       CTO_SPARSE_COMPRESSED(const void, *));
ctosparseStatus_t ctosparseConstCscGet(ctosparseConstSpMatDescr_t a,
                                       CTO_SPARSE_COMPRESSED(const void, *));
ctosparseStatus_t ctosparseConstCooGet(ctosparseConstSpMatDescr_t a, CTO_SPARSE_COO(const void, *));
ctosparseStatus_t ctosparseCsrSetPointers(ctosparseSpMatDescr_t a, void *offsets, void *columns,
                                          void *values);
ctosparseStatus_t ctosparseCscSetPointers(ctosparseSpMatDescr_t a, void *offsets, void *rows,
                                          void *values);
ctosparseStatus_t ctosparseCooSetPointers(ctosparseSpMatDescr_t a, void *rows, void *columns,
                                          void *values);
ctosparseStatus_t ctosparseCsrSetStridedBatch(ctosparseSpMatDescr_t a, int count,
                                              int64_t offset_step, int64_t entry_step);
ctosparseStatus_t ctosparseCooSetStridedBatch(ctosparseSpMatDescr_t a, int count, int64_t step);
ctosparseStatus_t ctosparseSpMatGetStridedBatch(ctosparseConstSpMatDescr_t a, int *count);
ctosparseStatus_t ctosparseSpMatGetFormat(ctosparseConstSpMatDescr_t a, ctosparseFormat_t *format);
ctosparseStatus_t ctosparseSpMatGetIndexBase(ctosparseConstSpMatDescr_t a,
                                             ctosparseIndexBase_t *base);
ctosparseStatus_t ctosparseSpMatGetSize(ctosparseConstSpMatDescr_t a, int64_t *rows,
                                        int64_t *columns, int64_t *count);
ctosparseStatus_t ctosparseSpMatGetValues(ctosparseSpMatDescr_t a, void **values);
ctosparseStatus_t ctosparseConstSpMatGetValues(ctosparseConstSpMatDescr_t a, const void **values);
ctosparseStatus_t ctosparseSpMatSetValues(ctosparseSpMatDescr_t a, void *values);
ctosparseStatus_t ctosparseSpMatGetAttribute(ctosparseConstSpMatDescr_t a,
                                             ctosparseSpMatAttribute_t attribute, void *value,
                                             size_t size);
ctosparseStatus_t ctosparseSpMatSetAttribute(ctosparseSpMatDescr_t a,
                                             ctosparseSpMatAttribute_t attribute, void *value,
                                             size_t size);

ctosparseStatus_t ctosparseCreateSpVec(ctosparseSpVecDescr_t *x, CTO_SPARSE_VECTOR(void, ));
ctosparseStatus_t ctosparseCreateConstSpVec(ctosparseConstSpVecDescr_t *x,
                                            CTO_SPARSE_VECTOR(const void, ));
ctosparseStatus_t ctosparseDestroySpVec(ctosparseConstSpVecDescr_t x);
ctosparseStatus_t ctosparseSpVecGet(ctosparseSpVecDescr_t x, CTO_SPARSE_VECTOR(void, *));
ctosparseStatus_t ctosparseConstSpVecGet(ctosparseConstSpVecDescr_t x,
                                         CTO_SPARSE_VECTOR(const void, *));
ctosparseStatus_t ctosparseSpVecGetIndexBase(ctosparseConstSpVecDescr_t x,
                                             ctosparseIndexBase_t *base);
ctosparseStatus_t ctosparseSpVecGetValues(ctosparseSpVecDescr_t x, void **values);
ctosparseStatus_t ctosparseConstSpVecGetValues(ctosparseConstSpVecDescr_t x, const void **values);
ctosparseStatus_t ctosparseSpVecSetValues(ctosparseSpVecDescr_t x, void *values);

ctosparseStatus_t ctosparseCreateDnMat(ctosparseDnMatDescr_t *x, CTO_SPARSE_DENSE(void, ));
ctosparseStatus_t ctosparseCreateConstDnMat(ctosparseConstDnMatDescr_t *x,
                                            CTO_SPARSE_DENSE(const void, ));
ctosparseStatus_t ctosparseDestroyDnMat(ctosparseConstDnMatDescr_t x);
ctosparseStatus_t ctosparseDnMatGet(ctosparseDnMatDescr_t x, CTO_SPARSE_DENSE(void, *));
ctosparseStatus_t ctosparseConstDnMatGet(ctosparseConstDnMatDescr_t x,
                                         CTO_SPARSE_DENSE(const void, *));
ctosparseStatus_t ctosparseDnMatGetValues(ctosparseDnMatDescr_t x, void **values);
ctosparseStatus_t ctosparseConstDnMatGetValues(ctosparseConstDnMatDescr_t x, const void **values);
ctosparseStatus_t ctosparseDnMatSetValues(ctosparseDnMatDescr_t x, void *values);
ctosparseStatus_t ctosparseDnMatSetStridedBatch(ctosparseDnMatDescr_t x, int count, int64_t step);
ctosparseStatus_t ctosparseDnMatGetStridedBatch(ctosparseConstDnMatDescr_t x, int *count,
                                                int64_t *step);

ctosparseStatus_t ctosparseCreateDnVec(ctosparseDnVecDescr_t *x, int64_t size, void *values,
                                       ctoDataType type);
ctosparseStatus_t ctosparseCreateConstDnVec(ctosparseConstDnVecDescr_t *x, int64_t size,
                                            const void *values, ctoDataType type);
ctosparseStatus_t ctosparseDestroyDnVec(ctosparseConstDnVecDescr_t x);
ctosparseStatus_t ctosparseDnVecGet(ctosparseDnVecDescr_t x, int64_t *size, void **values,
                                    ctoDataType *type);
ctosparseStatus_t ctosparseConstDnVecGet(ctosparseConstDnVecDescr_t x, int64_t *size,
                                         const void **values, ctoDataType *type);
ctosparseStatus_t ctosparseDnVecGetValues(ctosparseDnVecDescr_t x, void **values);
ctosparseStatus_t ctosparseConstDnVecGetValues(ctosparseConstDnVecDescr_t x, const void **values);
ctosparseStatus_t ctosparseDnVecSetValues(ctosparseDnVecDescr_t x, void *values);

/* The traits of a matrix, for the routines that take its arrays one by one. */
ctosparseStatus_t ctosparseCreateMatDescr(ctosparseMatDescr_t *traits);
ctosparseStatus_t ctosparseDestroyMatDescr(ctosparseMatDescr_t traits);
ctosparseStatus_t ctosparseSetMatType(ctosparseMatDescr_t traits, ctosparseMatrixType_t value);
ctosparseStatus_t ctosparseSetMatFillMode(ctosparseMatDescr_t traits, ctosparseFillMode_t value);
ctosparseStatus_t ctosparseSetMatDiagType(ctosparseMatDescr_t traits, ctosparseDiagType_t value);
ctosparseStatus_t ctosparseSetMatIndexBase(ctosparseMatDescr_t traits, ctosparseIndexBase_t value);
ctosparseMatrixType_t ctosparseGetMatType(ctosparseMatDescr_t traits);
ctosparseFillMode_t ctosparseGetMatFillMode(ctosparseMatDescr_t traits);
ctosparseDiagType_t ctosparseGetMatDiagType(ctosparseMatDescr_t traits);
ctosparseIndexBase_t ctosparseGetMatIndexBase(ctosparseMatDescr_t traits);

#ifdef __cplusplus
}
#endif

#endif
