// cuSPARSE's statuses and results for bad arguments, empty matrices and other edges. nvcc flags: -lcusparse
#include <cmath>
#include <cstdio>
#include <cusparse.h>
#include <vector>

#define SHOW(name, ...) printf("%s %d\n", name, (int)(__VA_ARGS__))

const cusparseOperation_t N = CUSPARSE_OPERATION_NON_TRANSPOSE, T = CUSPARSE_OPERATION_TRANSPOSE, H = CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
const cusparseIndexType_t i32 = CUSPARSE_INDEX_32I, i64 = CUSPARSE_INDEX_64I;
const cusparseIndexBase_t zero = CUSPARSE_INDEX_BASE_ZERO;
const cudaDataType f32 = CUDA_R_32F;
const float two = 2, three = 3, none = 0;
static cusparseHandle_t h;
static void *buffer;
static size_t size;

template <class V> static V *upload(std::vector<V> values) {
    V *copy;
    values.resize(64);
    cudaMalloc(&copy, 64 * sizeof(V));
    cudaMemcpy(copy, values.data(), 64 * sizeof(V), cudaMemcpyHostToDevice);
    return copy;
}
static int *ints(std::vector<int> values = {}) { return upload(values); }
static float *floats(std::vector<float> values = {}) { return upload(values); }

template <class V> static void show(const char *name, const V *values, int count) {
    V host[64] = {};
    cudaMemcpy(host, values, count * sizeof(V), cudaMemcpyDeviceToHost);
    printf("%s", name);
    for (int i = 0; i < count; i++) std::isfinite(double(host[i])) ? printf(" %.4f", double(host[i]) + 0) : printf(" odd");
    printf("\n");
}

static cusparseSpMatDescr_t csr(int rows, int columns, int count, void *offsets, void *indices, void *values, cudaDataType type = f32) {
    cusparseSpMatDescr_t a;
    cusparseCreateCsr(&a, rows, columns, count, offsets, indices, values, i32, i32, zero, type);
    return a;
}
static cusparseSpMatDescr_t square(float *values = floats({2, 1, 1, 4, 3, 5}), cudaDataType type = f32) {
    return csr(3, 3, 6, ints({0, 2, 4, 6}), ints({0, 2, 0, 1, 1, 2}), values, type);
}
static cusparseSpMatDescr_t other_format(bool is_coo) {
    cusparseSpMatDescr_t a;
    is_coo ? cusparseCreateCoo(&a, 3, 3, 3, ints({0, 1, 2}), ints({0, 1, 2}), floats({1, 2, 4}), i32, zero, f32)
           : cusparseCreateCsc(&a, 3, 3, 4, ints({0, 2, 3, 4}), ints({0, 1, 1, 2}), floats({1, 3, 2, 4}), i32, i32, zero, f32);
    return a;
}
static cusparseDnVecDescr_t vector(int count, void *values = floats({1, 2, 3}), cudaDataType type = f32) {
    cusparseDnVecDescr_t x;
    cusparseCreateDnVec(&x, count, values, type);
    return x;
}
static cusparseDnMatDescr_t dense(int rows, int columns, void *values = floats({1, 2, 3, 4, 5, 6}), cudaDataType type = f32, int batch = 1) {
    cusparseDnMatDescr_t x;
    cusparseCreateDnMat(&x, rows, columns, rows, values, type, CUSPARSE_ORDER_COL);
    if (batch > 1) cusparseDnMatSetStridedBatch(x, batch, rows * columns);
    return x;
}
static cusparseSpVecDescr_t sparse(int length, int count, void *values = floats({5, 7}), cudaDataType type = f32) {
    cusparseSpVecDescr_t x;
    cusparseCreateSpVec(&x, length, count, ints({0, 2}), values, i32, zero, type);
    return x;
}

static int mv(cusparseSpMatDescr_t a, cusparseDnVecDescr_t x, cusparseDnVecDescr_t y, cusparseOperation_t op = N, int algorithm = 0,
              const void *alpha = &two, const void *beta = &three, cudaDataType type = f32) {
    const int status = cusparseSpMV_bufferSize(h, op, alpha, a, x, beta, y, type, (cusparseSpMVAlg_t)algorithm, &size);
    return status ? status : cusparseSpMV(h, op, alpha, a, x, beta, y, type, (cusparseSpMVAlg_t)algorithm, buffer);
}
static int mm(cusparseSpMatDescr_t a, cusparseDnMatDescr_t b, cusparseDnMatDescr_t c, cusparseOperation_t op = N, cusparseOperation_t op_b = N, int algorithm = 0) {
    const int status = cusparseSpMM_bufferSize(h, op, op_b, &two, a, b, &three, c, f32, (cusparseSpMMAlg_t)algorithm, &size);
    return status ? status : cusparseSpMM(h, op, op_b, &two, a, b, &three, c, f32, (cusparseSpMMAlg_t)algorithm, buffer);
}
static int sample(cusparseDnMatDescr_t a, cusparseDnMatDescr_t b, cusparseSpMatDescr_t c, cusparseOperation_t op = N) {
    const int status = cusparseSDDMM_bufferSize(h, op, N, &two, a, b, &three, c, f32, CUSPARSE_SDDMM_ALG_DEFAULT, &size);
    return status ? status : cusparseSDDMM(h, op, N, &two, a, b, &three, c, f32, CUSPARSE_SDDMM_ALG_DEFAULT, buffer);
}

static void products() {
    float *y = floats({1, 1, 1});
    SHOW("mv_no_handle", cusparseSpMV(nullptr, N, &two, square(), vector(3), &three, vector(3), f32, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
    SHOW("mv_no_matrix", mv(nullptr, vector(3), vector(3)));
    SHOW("mv_no_alpha", mv(square(), vector(3), vector(3), N, 0, nullptr));
    SHOW("mv_no_size", cusparseSpMV_bufferSize(h, N, &two, square(), vector(3), &three, vector(3), f32, CUSPARSE_SPMV_ALG_DEFAULT, nullptr));
    SHOW("mv_short_x", mv(square(), vector(2), vector(3)));
    SHOW("mv_long_x", mv(square(), vector(4), vector(3)));
    SHOW("mv_long_y", mv(square(), vector(3), vector(4)));
    SHOW("mv_operation", mv(square(), vector(3), vector(3), (cusparseOperation_t)3));
    SHOW("mv_conjugate_real", mv(square(), vector(3), vector(3), H));
    SHOW("mv_types", mv(square(), vector(3, floats(), CUDA_R_64F), vector(3)));
    for (int algorithm : {1, 2, 3, 4, 5, 7})
        for (cusparseSpMatDescr_t a : {square(), other_format(false), other_format(true)})
            SHOW("mv_algorithm", mv(a, vector(3), vector(3), N, algorithm));
    SHOW("mv_no_entries", mv(csr(3, 3, 0, ints(), nullptr, nullptr), vector(3), vector(3, y))), show("y", y, 3);
    SHOW("mv_no_offsets", mv(csr(3, 3, 0, nullptr, nullptr, nullptr), vector(3), vector(3, y = floats({1, 1, 1})))), show("y", y, 3);
    SHOW("mv_no_columns", mv(csr(3, 0, 0, ints(), nullptr, nullptr), vector(0), vector(3, y = floats({1, 1, 1})))), show("y", y, 3);
    SHOW("mv_no_rows", mv(csr(0, 3, 0, ints(), nullptr, nullptr), vector(3), vector(0)));
    SHOW("mv_over_nan", mv(square(), vector(3), vector(3, y = floats({NAN, NAN, NAN})), N, 0, &two, &none)), show("y", y, 3);
    SHOW("mv_over_nan", mv(square(), vector(3), vector(3, y = floats({NAN, NAN, NAN})), T, 0, &two, &none)), show("y", y, 3);
    SHOW("mv_none_of_nan", mv(square(), vector(3, floats({NAN, NAN, NAN})), vector(3, y = floats({1, 1, 1})), N, 0, &none)), show("y", y, 3);

    SHOW("mm_inner", mm(square(), dense(2, 2), dense(3, 2)));
    SHOW("mm_columns", mm(square(), dense(3, 2), dense(3, 1)));
    SHOW("mm_types", mm(square(), dense(3, 2, floats(), CUDA_R_64F), dense(3, 2)));
    SHOW("mm_conjugate_real", mm(square(), dense(3, 2), dense(3, 2), H));
    SHOW("mm_conjugate_real_b", mm(square(), dense(2, 3), dense(3, 2), N, H));
    SHOW("mm_batches", mm(square(), dense(3, 2, floats(), f32, 2), dense(3, 2, floats(), f32, 3)));
    SHOW("mm_batch_into_one", mm(square(), dense(3, 2, floats(), f32, 2), dense(3, 2)));
    SHOW("mm_batch_from_one", mm(square(), dense(3, 2), dense(3, 2, floats(), f32, 2)));
    for (int algorithm : {1, 4, 5, 6, 7, 13})
        for (cusparseSpMatDescr_t a : {square(), other_format(false), other_format(true)})
            SHOW("mm_algorithm", mm(a, dense(3, 2), dense(3, 2), N, N, algorithm));
    SHOW("mm_no_columns", mm(square(), dense(3, 0), dense(3, 0)));
    SHOW("mm_no_entries", mm(csr(3, 3, 0, ints(), nullptr, nullptr), dense(3, 1), dense(3, 1, y = floats({1, 1, 1})))), show("y", y, 3);

    SHOW("sample_inner", sample(dense(3, 2), dense(1, 3), square()));
    SHOW("sample_rows", sample(dense(2, 2), dense(2, 3), square()));
    SHOW("sample_conjugate", sample(dense(2, 3), dense(2, 3), square(), H));
    SHOW("sample_csc", sample(dense(3, 2), dense(2, 3), other_format(false)));
    SHOW("sample_coo", sample(dense(3, 2), dense(2, 3), other_format(true)));
    SHOW("sample_no_inner", sample(dense(3, 0), dense(0, 3), square(y = floats({1, 1, 1})))), show("c", y, 3);

    float result = 9;
    SHOW("axpby_size", cusparseAxpby(h, &two, sparse(4, 2), &three, vector(3)));
    SHOW("axpby_long", cusparseAxpby(h, &two, sparse(3, 2), &three, vector(4)));
    SHOW("axpby_types", cusparseAxpby(h, &two, sparse(3, 2), &three, vector(3, floats(), CUDA_R_64F)));
    SHOW("axpby", cusparseAxpby(h, &two, sparse(3, 2), &three, vector(3, y = floats({1, 1, 1})))), show("y", y, 3);
    SHOW("axpby_no_entries", cusparseAxpby(h, &two, sparse(3, 0), &three, vector(3, y = floats({1, 1, 1})))), show("y", y, 3);
    SHOW("gather_size", cusparseGather(h, vector(3), sparse(4, 2)));
    SHOW("gather_long", cusparseGather(h, vector(4), sparse(3, 2)));
    SHOW("scatter_types", cusparseScatter(h, sparse(3, 2), vector(3, floats(), CUDA_R_64F)));
    SHOW("dot_no_entries", cusparseSpVV(h, N, sparse(3, 0), vector(3), &result, f32, buffer)), printf("%.1f\n", result);
    SHOW("dot_transposed", cusparseSpVV(h, T, sparse(3, 2), vector(3), &result, f32, buffer));
    SHOW("dot_conjugate_real", cusparseSpVV(h, H, sparse(3, 2), vector(3), &result, f32, buffer));
    SHOW("dot_no_result", cusparseSpVV(h, N, sparse(3, 2), vector(3), nullptr, f32, buffer));
    const float cosine[] = {1, 2}, sine[] = {3, 4};
    float *x = floats({5, 7});
    SHOW("rotate_complex", cusparseRot(h, cosine, sine, sparse(1, 1, x, CUDA_C_32F), vector(1, y = floats({2, 3}), CUDA_C_32F))), show("x", x, 2), show("y", y, 2);
}

static void conversions() {
    int *offsets = ints({7, 7, 7, 7}), *rows = ints({2, 0, 2, 0}), *columns = ints({1, 2, 0, 1}), *order = ints({10, 11, 12, 13});
    SHOW("coo2csr_count", cusparseXcoo2csr(h, rows, -1, 3, offsets, zero));
    SHOW("coo2csr_no_entries", cusparseXcoo2csr(h, rows, 0, 3, offsets, CUSPARSE_INDEX_BASE_ONE)), show("offsets", offsets, 4);
    SHOW("coo2csr_no_rows", cusparseXcoo2csr(h, rows, 0, 0, offsets = ints({7}), zero)), show("offsets", offsets, 1);
    SHOW("csr2coo_rows", cusparseXcsr2coo(h, offsets, 1, -1, rows, zero));
    SHOW("csr2coo_empty", cusparseXcsr2coo(h, nullptr, 0, 0, nullptr, zero));
    SHOW("identity_count", cusparseCreateIdentityPermutation(h, -1, order));
    SHOW("identity_empty", cusparseCreateIdentityPermutation(h, 0, nullptr));
    SHOW("sort_count", cusparseXcoosortByRow(h, 3, 3, -1, rows, columns, order, buffer));
    SHOW("sort_empty", cusparseXcoosortByRow(h, 3, 3, 0, nullptr, nullptr, nullptr, buffer));
    SHOW("sort_by_row", cusparseXcoosortByRow(h, 3, 3, 4, rows, columns, order, buffer)), show("rows", rows, 4), show("columns", columns, 4), show("order", order, 4);
    rows = ints({2, 2, 0, 0}), columns = ints({1, 0, 2, 1}), order = ints({0, 1, 2, 3});
    SHOW("sort_by_column", cusparseXcoosortByColumn(h, 3, 3, 4, rows, columns, order, buffer)), show("rows", rows, 4), show("columns", columns, 4), show("order", order, 4);
    rows = ints({4, 1, 3, 1}), columns = ints({1, 4, 2, 2}), order = ints({0, 1, 2, 3});
    SHOW("sort_from_one", cusparseXcoosortByRow(h, 4, 4, 4, rows, columns, order, buffer)), show("rows", rows, 4), show("columns", columns, 4);
    cusparseMatDescr_t old;
    cusparseCreateMatDescr(&old);
    SHOW("csrsort", cusparseXcsrsort(h, 2, 3, 4, old, ints({0, 3, 4}), columns = ints({2, 0, 1, 1}), order = ints({10, 11, 12, 13}), buffer)), show("columns", columns, 4), show("order", order, 4);
    cusparseSetMatType(old, CUSPARSE_MATRIX_TYPE_SYMMETRIC);
    SHOW("csrsort_symmetric", cusparseXcsrsort(h, 2, 3, 4, old, ints({0, 3, 4}), columns, order, buffer));
    auto transpose = [&](int m, int n, int count, int algorithm = 1) {
        return cusparseCsr2cscEx2(h, m, n, count, floats(), ints({0, count, count, count}), ints(), floats(), offsets = ints({7, 7, 7, 7}), ints(), f32, CUSPARSE_ACTION_NUMERIC, zero, (cusparseCsr2CscAlg_t)algorithm, buffer);
    };
    SHOW("transpose_rows", transpose(-1, 3, 0));
    SHOW("transpose_algorithm", transpose(3, 3, 1, 0));
    SHOW("transpose_no_entries", transpose(3, 3, 0)), show("offsets", offsets, 4);
    SHOW("transpose_no_rows", transpose(0, 3, 0)), show("offsets", offsets, 4);
    float *y = floats({1, 1, 1});
    SHOW("spread_size", cusparseSparseToDense(h, square(), dense(3, 2), CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer));
    SHOW("spread_types", cusparseSparseToDense(h, square(), dense(3, 3, floats(), CUDA_R_64F), CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer));
    SHOW("spread_no_entries", cusparseSparseToDense(h, csr(3, 1, 0, ints(), nullptr, nullptr), dense(3, 1, y), CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer)), show("y", y, 3);
    cusparseSpMatDescr_t a = csr(3, 2, 0, offsets = ints({7, 7, 7, 7}), nullptr, nullptr);
    SHOW("compress_size", cusparseDenseToSparse_analysis(h, dense(3, 3), a, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
    SHOW("compress", cusparseDenseToSparse_analysis(h, dense(3, 2, floats({-0.0f, NAN, 1, 0, 1e-42f, 2})), a, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer)), show("offsets", offsets, 4);
}

static void sparse_products() {
    cusparseSpGEMMDescr_t plan;
    int *offsets, *columns = ints();
    float *values = floats({1, 1, 1, 1, 1, 1, 1, 1, 1});
    auto multiply = [&](cusparseSpMatDescr_t a, cusparseSpMatDescr_t b, const float *beta = &none, cusparseOperation_t op = N) {
        cusparseSpGEMM_createDescr(&plan);
        cusparseSpMatDescr_t c = csr(3, 3, 0, offsets = ints({7, 7, 7, 7}), nullptr, nullptr);
        int status = 0;
        for (void *given : {(void *)nullptr, buffer})
            status = status ? status : cusparseSpGEMM_workEstimation(h, op, N, &two, a, b, beta, c, f32, CUSPARSE_SPGEMM_DEFAULT, plan, &size, given);
        for (char *given : {(char *)nullptr, (char *)buffer + (8 << 20)})
            status = status ? status : cusparseSpGEMM_compute(h, op, N, &two, a, b, beta, c, f32, CUSPARSE_SPGEMM_DEFAULT, plan, &size, given);
        if (status) return status;
        int64_t m, n, count, products = -1;
        cusparseSpMatGetSize(c, &m, &n, &count), cusparseSpGEMM_getNumProducts(plan, &products);
        printf("count %d products %d\n", int(count), int(products));
        cusparseCsrSetPointers(c, offsets, columns, values);
        return (int)cusparseSpGEMM_copy(h, op, N, &two, a, b, beta, c, f32, CUSPARSE_SPGEMM_DEFAULT, plan);
    };
    SHOW("gemm", multiply(square(), square())), show("offsets", offsets, 4), show("columns", columns, 9), show("values", values, 9);
    SHOW("gemm_beta", multiply(square(), square(), &three)), show("values", values, 9);
    SHOW("gemm_transposed", multiply(square(), square(), &none, T));
    SHOW("gemm_coo", multiply(square(), other_format(true)));
    SHOW("gemm_size", multiply(square(), csr(2, 3, 0, ints(), nullptr, nullptr)));
    SHOW("gemm_no_entries", multiply(square(), csr(3, 3, 0, ints(), nullptr, nullptr))), show("offsets", offsets, 4);
}

static void solves() {
    cusparseSpSVDescr_t plan;
    float *y = floats(), *values;
    cusparseSpMatDescr_t a;
    auto analyse = [&](cusparseSpMatDescr_t matrix, int length = 3, cusparseOperation_t op = N) {
        cusparseSpSV_createDescr(&plan);
        const int status = cusparseSpSV_bufferSize(h, op, &two, a = matrix, vector(length), vector(length, y), f32, CUSPARSE_SPSV_ALG_DEFAULT, plan, &size);
        return status ? status : cusparseSpSV_analysis(h, op, &two, a, vector(length), vector(length, y), f32, CUSPARSE_SPSV_ALG_DEFAULT, plan, buffer);
    };
    auto solve = [&](cusparseOperation_t op = N) { return cusparseSpSV_solve(h, op, &two, a, vector(3), vector(3, y), f32, CUSPARSE_SPSV_ALG_DEFAULT, plan); };
    SHOW("sv_size", analyse(square(), 2));
    SHOW("sv_oblong", analyse(csr(3, 2, 0, ints(), nullptr, nullptr)));
    SHOW("sv_types", analyse(square(floats(), CUDA_R_64F)));
    SHOW("sv_conjugate_real", analyse(square(), 3, H));
    SHOW("sv_csc", analyse(other_format(false)));
    SHOW("sv_empty", analyse(csr(0, 0, 0, nullptr, nullptr, nullptr), 0));
    cusparseSpSV_createDescr(&plan), a = square();
    SHOW("sv_too_soon", solve());
    for (cusparseOperation_t op : {N, T}) {
        SHOW("sv", analyse(square(values = floats({2, 1, 1, 4, 3, 5})), 3, op)), SHOW("solve", solve(op)), show("y", y, 3);
        cudaMemcpy(values, floats({1, 1, 2, 2, 1, 4}), 24, cudaMemcpyDeviceToDevice);
        SHOW("sv_changed_values", solve(op)), show("y", y, 3);
        SHOW("sv_update", cusparseSpSV_updateMatrix(h, plan, floats({4, 1, 1, 2, 2, 8}), CUSPARSE_SPSV_UPDATE_GENERAL)), SHOW("solve", solve(op)), show("y", y, 3);
        SHOW("sv_update_diagonal", cusparseSpSV_updateMatrix(h, plan, floats({1, 2, 4}), CUSPARSE_SPSV_UPDATE_DIAGONAL)), SHOW("solve", solve(op)), show("y", y, 3);
    }
    SHOW("sv_other_operation", solve(N)), show("y", y, 3);
    SHOW("sv_no_diagonal", analyse(csr(3, 3, 2, ints({0, 1, 2, 2}), ints({0, 1}), floats({1, 2})))), SHOW("solve", solve()), show("y", y, 3);
    int unit = CUSPARSE_DIAG_TYPE_UNIT;
    SHOW("sv_late_attribute", analyse(square())), cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_DIAG_TYPE, &unit, 4), SHOW("solve", solve()), show("y", y, 3);

    cusparseMatDescr_t old;
    csrilu02Info_t lu;
    csric02Info_t cholesky;
    cusparseCreateMatDescr(&old), cusparseCreateCsrilu02Info(&lu), cusparseCreateCsric02Info(&cholesky);
    const cusparseSolvePolicy_t policy = CUSPARSE_SOLVE_POLICY_USE_LEVEL;
    int position = 7, bytes, *offsets = ints({0, 2, 4, 5}), *columns = ints({0, 1, 0, 1, 1});
    auto pivot = [&](bool is_lu) {
        SHOW("pivot", is_lu ? cusparseXcsrilu02_zeroPivot(h, lu, &position) : cusparseXcsric02_zeroPivot(h, cholesky, &position)), printf("at %d\n", position);
    };
    SHOW("lu_rows", cusparseScsrilu02_bufferSize(h, -1, 5, old, values, offsets, columns, lu, &bytes));
    SHOW("lu_empty", cusparseScsrilu02_bufferSize(h, 0, 0, old, values, offsets, columns, lu, &bytes));
    SHOW("lu_size", cusparseScsrilu02_bufferSize(h, 3, 5, old, values = floats({1, 2, 2, 4, 1}), offsets, columns, lu, &bytes));
    SHOW("lu_analysis", cusparseScsrilu02_analysis(h, 3, 5, old, values, offsets, columns, lu, policy, buffer)), pivot(true);
    SHOW("lu", cusparseScsrilu02(h, 3, 5, old, values, offsets, columns, lu, policy, buffer)), pivot(true), show("values", values, 4);
    cusparseSetMatIndexBase(old, CUSPARSE_INDEX_BASE_ONE), offsets = ints({1, 3, 5}), columns = ints({1, 2, 1, 2});
    SHOW("cholesky_size", cusparseScsric02_bufferSize(h, 2, 4, old, values, offsets, columns, cholesky, &bytes));
    SHOW("cholesky_analysis", cusparseScsric02_analysis(h, 2, 4, old, values, offsets, columns, cholesky, policy, buffer)), pivot(false);
    for (float last : {5.0f, 1.0f, 0.5f, 5.0f})
        SHOW("cholesky", cusparseScsric02(h, 2, 4, old, values = floats({4, 9, 2, last}), offsets, columns, cholesky, policy, buffer)), pivot(false), show("values", values, 4);
    cusparseSetMatType(old, CUSPARSE_MATRIX_TYPE_SYMMETRIC);
    SHOW("cholesky_symmetric", cusparseScsric02_analysis(h, 2, 4, old, values, offsets, columns, cholesky, policy, buffer));

    float *lower = floats({0, 1, 1}), *middle = floats({4, 4, 4}), *upper = floats({1, 1, 0});
    for (int m : {-1, 0, 1, 2, 3}) {
        SHOW("tridiagonal_rows", cusparseSgtsv2(h, m, 1, lower, middle, upper, floats(), 3, buffer));
        SHOW("unpivoted_rows", cusparseSgtsv2_nopivot(h, m, 1, lower, middle, upper, floats(), 3, buffer));
        SHOW("strided_rows", cusparseSgtsv2StridedBatch(h, m, lower, middle, upper, floats(), 1, 3, buffer));
        SHOW("interleaved_rows", cusparseSgtsvInterleavedBatch(h, 0, m, floats(), floats({1, 1, 1}), floats(), floats(), 1, buffer));
        SHOW("pentadiagonal_rows", cusparseSgpsvInterleavedBatch(h, 0, m, floats(), floats(), floats({1, 1, 1}), floats(), floats(), floats(), 1, buffer));
    }
    for (int n : {-1, 0}) {
        SHOW("tridiagonal_columns", cusparseSgtsv2(h, 3, n, lower, middle, upper, y, 3, buffer));
        SHOW("strided_count", cusparseSgtsv2StridedBatch(h, 3, lower, middle, upper, y, n, 3, buffer));
        SHOW("interleaved_count", cusparseSgtsvInterleavedBatch(h, 0, 3, lower, middle, upper, y, n, buffer));
    }
    SHOW("tridiagonal_step", cusparseSgtsv2(h, 3, 1, lower, middle, upper, y, 2, buffer));
    SHOW("strided_step", cusparseSgtsv2StridedBatch(h, 3, lower, middle, upper, y, 1, 2, buffer));
    SHOW("interleaved_algorithm", cusparseSgtsvInterleavedBatch(h, 3, 3, lower, middle, upper, y, 1, buffer));
    SHOW("pentadiagonal_algorithm", cusparseSgpsvInterleavedBatch(h, 1, 3, lower, lower, middle, upper, upper, y, 1, buffer));
    SHOW("tridiagonal_pivots", cusparseSgtsv2(h, 3, 1, lower, floats({0, 0, 1}), upper, y = floats({1, 2, 3}), 3, buffer)), show("y", y, 3);
}

int main() {
    setvbuf(stdout, nullptr, _IONBF, 0);
    cusparseCreate(&h);
    cudaMalloc(&buffer, 16 << 20);
    SHOW("pointer_mode", cusparseSetPointerMode(h, (cusparsePointerMode_t)2));
    products(), conversions(), sparse_products(), solves();
    SHOW("last_error", cudaDeviceSynchronize());
}
