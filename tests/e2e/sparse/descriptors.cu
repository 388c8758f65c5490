// What cuSPARSE's descriptors accept, and give back. nvcc flags: -lcusparse
#include <cstdio>
#include <cusparse.h>

#define SHOW(name, call) printf("%s %d\n", name, (int)(call))

int main() {
    alignas(16) static char p[64];
    const cusparseIndexType_t i16 = CUSPARSE_INDEX_16U, i32 = CUSPARSE_INDEX_32I, i64 = CUSPARSE_INDEX_64I;
    const cusparseIndexBase_t zero = CUSPARSE_INDEX_BASE_ZERO, one = CUSPARSE_INDEX_BASE_ONE;
    const cudaDataType f32 = CUDA_R_32F;
    const int64_t huge = int64_t(1) << 32;
    for (int i = 0; i <= 12; i++)
        printf("%s\n", cusparseGetErrorString((cusparseStatus_t)i));

    cusparseSpMatDescr_t a, csr, csc, coo;
    SHOW("csr_no_place", cusparseCreateCsr(nullptr, 2, 2, 1, p, p, p, i32, i32, zero, f32));
    SHOW("csr_rows", cusparseCreateCsr(&a, -1, 2, 0, p, p, p, i32, i32, zero, f32));
    SHOW("csr_columns", cusparseCreateCsr(&a, 2, -1, 0, p, p, p, i32, i32, zero, f32));
    SHOW("csr_count", cusparseCreateCsr(&a, 2, 2, -1, p, p, p, i32, i32, zero, f32));
    SHOW("csr_overfull", cusparseCreateCsr(&a, 2, 2, 5, p, p, p, i32, i32, zero, f32));
    SHOW("csr_empty", cusparseCreateCsr(&a, 0, 0, 0, nullptr, nullptr, nullptr, i32, i32, zero, f32));
    SHOW("csr_empty_with_arrays", cusparseCreateCsr(&a, 0, 0, 0, p, p, p, i32, i32, zero, f32));
    SHOW("csr_no_entries", cusparseCreateCsr(&a, 2, 2, 0, nullptr, nullptr, nullptr, i32, i32, zero, f32));
    SHOW("csr_no_offsets", cusparseCreateCsr(&a, 2, 2, 1, nullptr, p, p, i32, i32, zero, f32));
    SHOW("csr_no_indices", cusparseCreateCsr(&a, 2, 2, 1, p, nullptr, p, i32, i32, zero, f32));
    SHOW("csr_no_values", cusparseCreateCsr(&a, 2, 2, 1, p, p, nullptr, i32, i32, zero, f32));
    SHOW("csr_short", cusparseCreateCsr(&a, 2, 2, 1, p, p, p, i16, i16, zero, f32));
    SHOW("csr_wide_offsets", cusparseCreateCsr(&a, 2, 2, 1, p, p, p, i64, i32, zero, f32));
    SHOW("csr_wide_indices", cusparseCreateCsr(&a, 2, 2, 1, p, p, p, i32, i64, zero, f32));
    SHOW("csr_index_type", cusparseCreateCsr(&a, 2, 2, 1, p, p, p, (cusparseIndexType_t)0, i32, zero, f32));
    SHOW("csr_base", cusparseCreateCsr(&a, 2, 2, 1, p, p, p, i32, i32, (cusparseIndexBase_t)2, f32));
    SHOW("csr_type", cusparseCreateCsr(&a, 2, 2, 1, p, p, p, i32, i32, zero, (cudaDataType)60));
    SHOW("csr_many_rows", cusparseCreateCsr(&a, huge, 2, 1, p, p, p, i32, i32, zero, f32));
    SHOW("csr_many_columns", cusparseCreateCsr(&a, 2, huge, 1, p, p, p, i32, i32, zero, f32));
    SHOW("csr_many_entries", cusparseCreateCsr(&a, 1 << 20, 1 << 20, huge, p, p, p, i32, i32, zero, f32));
    SHOW("csr_huge", cusparseCreateCsr(&a, huge, huge, huge, p, p, p, i64, i64, zero, f32));
    SHOW("csr_odd_indices", cusparseCreateCsr(&a, 2, 2, 1, p, p + 1, p, i32, i32, zero, f32));
    SHOW("csr_odd_values", cusparseCreateCsr(&a, 2, 2, 1, p, p, p + 1, i32, i32, zero, f32));
    SHOW("coo_no_rows", cusparseCreateCoo(&a, 2, 2, 1, nullptr, p, p, i32, zero, f32));
    SHOW("coo_overfull", cusparseCreateCoo(&a, 2, 2, 5, p, p, p, i32, zero, f32));
    SHOW("coo_no_entries", cusparseCreateCoo(&a, 2, 2, 0, nullptr, nullptr, nullptr, i32, zero, f32));
    printf("types");
    for (int type = 0; type < 30; type++)
        printf(" %d", cusparseCreateCsr(&a, 2, 2, 1, p, p, p, i32, i32, zero, (cudaDataType)type));
    SHOW("\ncsr", cusparseCreateCsr(&csr, 2, 3, 4, p, p + 16, p + 32, i64, i64, one, CUDA_R_64F));
    SHOW("csc", cusparseCreateCsc(&csc, 2, 3, 4, p, p + 16, p + 32, i32, i32, zero, f32));
    SHOW("coo", cusparseCreateCoo(&coo, 2, 3, 4, p, p + 16, p + 32, i32, zero, f32));

    int64_t rows, columns, count, stride;
    void *first, *second, *values;
    cusparseIndexType_t first_type, second_type;
    cusparseIndexBase_t base;
    cudaDataType type;
    cusparseFormat_t format;
    int batch;
    auto show_matrix = [&] {
        printf("%d %d %d %d %d %d %d %d %d %d\n", int(rows), int(columns), int(count), int((char *)first - p), int((char *)second - p),
               int((char *)values - p), first_type, second_type, base, type);
    };
    SHOW("csr_get", cusparseCsrGet(csr, &rows, &columns, &count, &first, &second, &values, &first_type, &second_type, &base, &type));
    show_matrix();
    SHOW("csc_get", cusparseCscGet(csc, &rows, &columns, &count, &first, &second, &values, &first_type, &second_type, &base, &type));
    show_matrix();
    SHOW("coo_set", cusparseCooSetPointers(coo, p + 32, p, p + 16));
    SHOW("coo_get", cusparseCooGet(coo, &rows, &columns, &count, &first, &second, &values, &first_type, &base, &type));
    show_matrix();
    SHOW("get_other_format", cusparseCsrGet(coo, &rows, &columns, &count, &first, &second, &values, &first_type, &second_type, &base, &type));
    SHOW("get_no_place", cusparseCsrGet(csr, nullptr, &columns, &count, &first, &second, &values, &first_type, &second_type, &base, &type));
    SHOW("size_no_place", cusparseSpMatGetSize(csr, &rows, &columns, nullptr));
    SHOW("size_of_none", cusparseSpMatGetSize(nullptr, &rows, &columns, &count));
    SHOW("set_other_format", cusparseCsrSetPointers(coo, p, p, p));
    SHOW("set_no_arrays", cusparseCsrSetPointers(csr, nullptr, nullptr, nullptr));
    SHOW("set_no_values", cusparseSpMatSetValues(csr, nullptr));
    SHOW("format", cusparseSpMatGetFormat(csc, &format)), SHOW("is", format);
    SHOW("batch", cusparseSpMatGetStridedBatch(csr, &batch)), SHOW("is", batch);
    SHOW("batch_zero", cusparseCsrSetStridedBatch(csr, 0, 3, 4));
    SHOW("batch_negative", cusparseCsrSetStridedBatch(csr, 2, -1, 4));
    SHOW("batch_overlaps", cusparseCsrSetStridedBatch(csr, 2, 1, 1));
    SHOW("batch_other_format", cusparseCsrSetStridedBatch(coo, 2, 3, 4));
    SHOW("batch_csc", cusparseCsrSetStridedBatch(csc, 2, 4, 4));
    SHOW("batch_coo", cusparseCooSetStridedBatch(coo, 3, 0));
    SHOW("batch", cusparseSpMatGetStridedBatch(coo, &batch)), SHOW("is", batch);
    int attribute = 7;
    SHOW("fill", cusparseSpMatGetAttribute(csr, CUSPARSE_SPMAT_FILL_MODE, &attribute, 4)), SHOW("is", attribute);
    SHOW("diagonal", cusparseSpMatGetAttribute(csr, CUSPARSE_SPMAT_DIAG_TYPE, &attribute, 4)), SHOW("is", attribute);
    SHOW("attribute_size", cusparseSpMatSetAttribute(csr, CUSPARSE_SPMAT_FILL_MODE, &attribute, 8));
    SHOW("attribute_name", cusparseSpMatSetAttribute(csr, (cusparseSpMatAttribute_t)2, &attribute, 4));
    SHOW("attribute_value", cusparseSpMatSetAttribute(csr, CUSPARSE_SPMAT_FILL_MODE, &(attribute = 2), 4));
    SHOW("destroy", cusparseDestroySpMat(csr));
    SHOW("destroy_none", cusparseDestroySpMat(nullptr));

    cusparseDnVecDescr_t x;
    SHOW("vector_size", cusparseCreateDnVec(&x, -1, p, f32));
    SHOW("vector_no_values", cusparseCreateDnVec(&x, 2, nullptr, f32));
    SHOW("vector_empty", cusparseCreateDnVec(&x, 0, nullptr, f32));
    SHOW("vector_odd", cusparseCreateDnVec(&x, 2, p + 1, f32));
    SHOW("vector", cusparseCreateDnVec(&x, 2, p, f32));
    SHOW("vector_set_none", cusparseDnVecSetValues(x, nullptr));
    SHOW("vector_destroy_none", cusparseDestroyDnVec(nullptr));
    cusparseSpVecDescr_t v;
    SHOW("sparse_overfull", cusparseCreateSpVec(&v, 2, 3, p, p, i32, zero, f32));
    SHOW("sparse_no_indices", cusparseCreateSpVec(&v, 2, 1, nullptr, p, i32, zero, f32));
    SHOW("sparse_empty", cusparseCreateSpVec(&v, 0, 0, nullptr, nullptr, i32, zero, f32));
    SHOW("sparse", cusparseCreateSpVec(&v, 5, 2, p + 8, p + 16, i64, one, f32));
    SHOW("sparse_get", cusparseSpVecGet(v, &columns, &count, &second, &values, &second_type, &base, &type));
    show_matrix();

    cusparseDnMatDescr_t d;
    cusparseOrder_t order;
    SHOW("dense_rows", cusparseCreateDnMat(&d, -1, 2, 2, p, f32, CUSPARSE_ORDER_COL));
    SHOW("dense_column_step", cusparseCreateDnMat(&d, 3, 2, 2, p, f32, CUSPARSE_ORDER_COL));
    SHOW("dense_row_step", cusparseCreateDnMat(&d, 2, 3, 2, p, f32, CUSPARSE_ORDER_ROW));
    SHOW("dense_order", cusparseCreateDnMat(&d, 2, 2, 2, p, f32, (cusparseOrder_t)0));
    SHOW("dense_no_values", cusparseCreateDnMat(&d, 2, 2, 2, nullptr, f32, CUSPARSE_ORDER_ROW));
    SHOW("dense_empty", cusparseCreateDnMat(&d, 0, 0, 0, nullptr, f32, CUSPARSE_ORDER_ROW));
    SHOW("dense_no_rows", cusparseCreateDnMat(&d, 0, 2, 2, nullptr, f32, CUSPARSE_ORDER_ROW));
    SHOW("dense", cusparseCreateDnMat(&d, 2, 3, 4, p, f32, CUSPARSE_ORDER_ROW));
    SHOW("dense_get", cusparseDnMatGet(d, &rows, &columns, &count, &values, &type, &order)), SHOW("order", order);
    show_matrix();
    SHOW("dense_batch", cusparseDnMatGetStridedBatch(d, &batch, &stride)), SHOW("is", batch), SHOW("stride", stride);
    SHOW("dense_batch_zero", cusparseDnMatSetStridedBatch(d, 0, 8));
    SHOW("dense_batch_negative", cusparseDnMatSetStridedBatch(d, 2, -8));
    SHOW("dense_batch_overlaps", cusparseDnMatSetStridedBatch(d, 2, 3));
    SHOW("dense_batch_shared", cusparseDnMatSetStridedBatch(d, 2, 0));

    cusparseMatDescr_t old;
    SHOW("old", cusparseCreateMatDescr(&old));
    printf("%d %d %d %d\n", cusparseGetMatType(old), cusparseGetMatFillMode(old), cusparseGetMatDiagType(old), cusparseGetMatIndexBase(old));
    SHOW("old_type", cusparseSetMatType(old, (cusparseMatrixType_t)4));
    SHOW("old_base", cusparseSetMatIndexBase(old, (cusparseIndexBase_t)2));
    SHOW("old_none", cusparseSetMatFillMode(nullptr, CUSPARSE_FILL_MODE_UPPER));
    SHOW("old_destroy_none", cusparseDestroyMatDescr(nullptr));
    SHOW("solve_destroy_none", cusparseSpSV_destroyDescr(nullptr));
    SHOW("product_destroy_none", cusparseSpGEMM_destroyDescr(nullptr));
    SHOW("factor_destroy_none", cusparseDestroyCsrilu02Info(nullptr));
    SHOW("no_handle", cusparseSetStream(nullptr, 0));
    SHOW("handle_destroy_none", cusparseDestroy(nullptr));
    SHOW("handle_no_place", cusparseCreate(nullptr));
}
