// cuSPARSE against dense arithmetic on the host, for seeded shapes, formats, types and layouts, on a stream and in graphs.
// nvcc flags: -lcusparse
#include "support.h"

const cusparseOperation_t N = CUSPARSE_OPERATION_NON_TRANSPOSE, T = CUSPARSE_OPERATION_TRANSPOSE;
static size_t size;

static void multiply(cudaDataType of_a, cudaDataType of_x, cudaDataType of_y, int columns) {
    const int format = 1 + below(3), batches = columns && format != CUSPARSE_FORMAT_CSC && !below(3) ? 3 : 1;
    const cusparseOperation_t op = any_operation(of_a), op_x = columns ? any_operation() : N;
    Matrix a(1 + below(300), 1 + below(200), 1 + below(30), of_a), applied = a.under(op);
    std::vector<Matrix> x, y, expected;
    Scalar alpha, beta(below(3) ? draw() : 0);
    // A 16-bit sum may be rounded at every step, so those are kept short.
    if (size_of(of_y) == 2) a = Matrix(1 + below(6), 1 + below(6), 60, of_a), applied = a.under(op);
    for (int i = 0; i < batches; i++) {
        Matrix factor(applied.columns, std::max(columns, 1), 100, of_x);
        x.push_back(factor.under(op_x)), y.emplace_back(applied.rows, factor.columns);
        expected.push_back(product(alpha.value, applied, factor, beta.value, y[i]));
    }
    Sparse sparse(a, format, below(2), below(2), of_a);
    if (batches > 1) MUST(format == CUSPARSE_FORMAT_COO ? cusparseCooSetStridedBatch(sparse.matrix, batches, 0) : cusparseCsrSetStridedBatch(sparse.matrix, batches, 0, 0));
    Dense in(x, of_x), out(y, of_y);
    if (columns) {
        MUST(cusparseSpMM_bufferSize(handle, op, op_x, alpha.at, sparse.matrix, in.matrix, beta.at, out.matrix, type, CUSPARSE_SPMM_ALG_DEFAULT, &size));
        void *buffer = allocate(size);
        run("SpMM", [&] { return cusparseSpMM(handle, op, op_x, alpha.at, sparse.matrix, in.matrix, beta.at, out.matrix, type, CUSPARSE_SPMM_ALG_DEFAULT, buffer); });
    } else {
        const cusparseSpMVAlg_t algorithm = below(2) ? CUSPARSE_SPMV_ALG_DEFAULT : format == CUSPARSE_FORMAT_COO ? CUSPARSE_SPMV_COO_ALG2 : CUSPARSE_SPMV_CSR_ALG2;
        MUST(cusparseSpMV_bufferSize(handle, op, alpha.at, sparse.matrix, in.vector, beta.at, out.vector, type, algorithm, &size));
        void *buffer = allocate(size);
        run("SpMV", [&] { return cusparseSpMV(handle, op, alpha.at, sparse.matrix, in.vector, beta.at, out.vector, type, algorithm, buffer); });
    }
    out.expect(columns ? "SpMM" : "SpMV", expected);
}

static void mixed() {
    const cudaDataType narrow[] = {CUDA_R_16F, CUDA_R_16BF, CUDA_R_8I}, input = narrow[below(3)];
    if (type == CUDA_R_32F) multiply(input, input, input == CUDA_R_8I || below(2) ? type : input, below(2) * 9);
    else multiply(type == CUDA_C_64F ? CUDA_R_64F : CUDA_R_32F, type, type, 0);
}

static void sample() {
    const cusparseOperation_t op_a = cusparseOperation_t(below(2)), op_b = cusparseOperation_t(below(2));
    Matrix c(1 + below(90), 1 + below(90), 20), a(c.rows, 1 + below(70)), b(a.columns, c.columns);
    Sparse out(c, CUSPARSE_FORMAT_CSR, below(2), below(2));
    Dense left({a.under(op_a)}), right({b.under(op_b)});
    Scalar alpha, beta;
    MUST(cusparseSDDMM_bufferSize(handle, op_a, op_b, alpha.at, left.matrix, right.matrix, beta.at, out.matrix, type, CUSPARSE_SDDMM_ALG_DEFAULT, &size));
    void *buffer = allocate(size);
    run("SDDMM", [&] { return cusparseSDDMM(handle, op_a, op_b, alpha.at, left.matrix, right.matrix, beta.at, out.matrix, type, CUSPARSE_SDDMM_ALG_DEFAULT, buffer); });
    compare("SDDMM", out.numbers, Entries(product(alpha.value, a, b, beta.value, c), c, 0).values);
}

static void vectors() {
    Matrix x(1, 1 + below(9000)), y(x.columns, 1);
    for (int i = 1; i < x.columns; i++) x.values[i] *= below(3) > 0;
    const int base = below(2), is_wide = below(2);
    Sparse row(x, CUSPARSE_FORMAT_CSR, base, is_wide);
    cusparseSpVecDescr_t sparse;
    MUST(cusparseCreateSpVec(&sparse, x.columns, row.values.size(), row.indices, row.numbers, is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I, cusparseIndexBase_t(base), type));
    Dense dense({y});
    Scalar alpha, beta, result;
    const cusparseOperation_t op = is_complex(type) && below(2) ? CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE : N;
    MUST(cusparseSpVV_bufferSize(handle, op, sparse, dense.vector, result.at, type, &size));
    MUST(cusparseSpVV(handle, op, sparse, dense.vector, (void *)result.at, type, allocate(size)));
    MUST(cudaStreamSynchronize(stream));
    compare("SpVV", result.at == result.bytes.data() ? upload(result.bytes) : result.at, product(1, op ? x.under(op).under(T) : x, y, 0, Matrix(1, 1)).values);
    run("Axpby", [&] { return cusparseAxpby(handle, alpha.at, sparse, beta.at, dense.vector); });
    for (int i = 0; i < y.rows; i++) y.values[i] = alpha.value * x.values[i] + beta.value * y.values[i];
    dense.expect("Axpby", {y});
    run("Scatter", [&] { return cusparseScatter(handle, sparse, dense.vector); });
    for (int i = 0; i < y.rows; i++) y.values[i] = x.values[i] != 0.0 ? x.values[i] : y.values[i];
    dense.expect("Scatter", {y});
    Dense other({y = Matrix(y.rows, 1)});
    run("Gather", [&] { return cusparseGather(handle, other.vector, sparse); });
    compare("Gather", row.numbers, Entries(y.under(T), x, 0).values);
    cusparseDestroySpVec(sparse);
}

static void convert() {
    const int format = 1 + below(3), base = below(2), is_wide = below(2);
    Matrix a(1 + below(300), 1 + below(70), 1 + below(40));
    Sparse sparse(a, format, base, is_wide), empty(Matrix(a.rows, a.columns, 0), format, base, is_wide);
    Dense dense({Matrix(a.rows, a.columns)});
    MUST(cusparseSparseToDense_bufferSize(handle, sparse.matrix, dense.matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, &size));
    MUST(cusparseSparseToDense(handle, sparse.matrix, dense.matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, allocate(size)));
    dense.expect("SparseToDense", {a});

    MUST(cusparseDenseToSparse_bufferSize(handle, dense.matrix, empty.matrix, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, &size));
    void *buffer = allocate(size);
    MUST(cusparseDenseToSparse_analysis(handle, dense.matrix, empty.matrix, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
    int64_t m, n, count;
    cusparseSpMatGetSize(empty.matrix, &m, &n, &count);
    MUST(count != int64_t(sparse.values.size()));
    void *first = format == CUSPARSE_FORMAT_COO ? allocate(8 * count) : empty.first, *indices = allocate(8 * count), *values = allocate(16 * count);
    MUST((format == CUSPARSE_FORMAT_COO ? cusparseCooSetPointers : format == CUSPARSE_FORMAT_CSR ? cusparseCsrSetPointers : cusparseCscSetPointers)(empty.matrix, first, indices, values));
    MUST(cusparseDenseToSparse_convert(handle, dense.matrix, empty.matrix, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
    compare_indices("DenseToSparse", first, format == CUSPARSE_FORMAT_COO ? sparse.majors : sparse.offsets, is_wide);
    compare_indices("DenseToSparse", indices, sparse.minors, is_wide), compare("DenseToSparse", values, sparse.values);

    Sparse rows(a, CUSPARSE_FORMAT_CSR, base, false);
    Entries columns(a, a, base, true);
    int *offsets = (int *)allocate(4 * (m + n + 1)), *found = (int *)indices;
    const cusparseIndexBase_t from = cusparseIndexBase_t(base);
    MUST(cusparseCsr2cscEx2_bufferSize(handle, m, n, count, rows.numbers, (int *)rows.first, (int *)rows.indices, values, offsets, found, type, CUSPARSE_ACTION_NUMERIC, from, CUSPARSE_CSR2CSC_ALG1, &size));
    buffer = allocate(size);
    run("Csr2csc", [&] { return cusparseCsr2cscEx2(handle, m, n, count, rows.numbers, (int *)rows.first, (int *)rows.indices, values, offsets, found, type, CUSPARSE_ACTION_NUMERIC, from, CUSPARSE_CSR2CSC_ALG1, buffer); });
    compare_indices("Csr2csc", offsets, columns.offsets), compare_indices("Csr2csc", found, columns.minors), compare("Csr2csc", values, columns.values);
    run("csr2coo", [&] { return cusparseXcsr2coo(handle, (int *)rows.first, count, m, found, from); });
    run("coo2csr", [&] { return cusparseXcoo2csr(handle, found, count, m, offsets, from); });
    compare_indices("csr2coo", found, rows.majors), compare_indices("coo2csr", offsets, rows.offsets);
}

static void sort() {
    Matrix a(1 + below(300), 1 + below(300), 1 + below(20));
    const bool is_coo = below(2);
    Entries sorted(a, a, is_coo ? 0 : below(2));
    const int count = sorted.values.size();
    std::vector<int> place(count), majors(count), minors(count);
    for (int i = 0; i < count; i++) {
        const int first = is_coo ? 0 : sorted.offsets[sorted.majors[i] - sorted.offsets[0]] - sorted.offsets[0];
        place[i] = i, std::swap(place[i], place[first + below(i - first + 1)]);
    }
    for (int i = 0; i < count; i++) majors[place[i]] = sorted.majors[i], minors[place[i]] = sorted.minors[i];
    int *first = upload(is_coo ? majors : sorted.offsets), *second = upload(minors), *order = (int *)allocate(4 * count);
    cusparseMatDescr_t traits;
    cusparseCreateMatDescr(&traits), cusparseSetMatIndexBase(traits, cusparseIndexBase_t(sorted.offsets[0]));
    MUST(cusparseCreateIdentityPermutation(handle, count, order));
    MUST((is_coo ? cusparseXcoosort_bufferSizeExt : cusparseXcsrsort_bufferSizeExt)(handle, a.rows, a.columns, count, first, second, &size));
    MUST(is_coo ? cusparseXcoosortByRow(handle, a.rows, a.columns, count, first, second, order, allocate(size))
                : cusparseXcsrsort(handle, a.rows, a.columns, count, traits, first, second, order, allocate(size)));
    compare_indices(is_coo ? "coosort" : "csrsort", first, is_coo ? sorted.majors : sorted.offsets);
    compare_indices(is_coo ? "coosort" : "csrsort", second, sorted.minors), compare_indices("order", order, place);
    cusparseDestroyMatDescr(traits);
}

static void multiply_sparse() {
    Matrix a(1 + below(120), 1 + below(120), 1 + below(8)), b(a.columns, 1 + below(120), 1 + below(8)), none(a.rows, b.columns, 0);
    const int base = below(2);
    Sparse left(a, CUSPARSE_FORMAT_CSR, base, false), right(b, CUSPARSE_FORMAT_CSR, base, false), out(none, CUSPARSE_FORMAT_CSR, base, false);
    Scalar alpha, beta(0);
    cusparseSpGEMMDescr_t plan;
    cusparseSpGEMM_createDescr(&plan);
    for (auto step : {cusparseSpGEMM_workEstimation, cusparseSpGEMM_compute})
        for (bool has_size : {false, true})
            MUST(step(handle, N, N, alpha.at, left.matrix, right.matrix, beta.at, out.matrix, type, CUSPARSE_SPGEMM_DEFAULT, plan, &size, has_size ? allocate(size) : nullptr));
    const Matrix result = product(alpha.value, a, b, 0, none);
    for (Matrix *each : {&a, &b})
        for (Number &value : each->values) value = abs(value);
    Entries expected(result, product(1, a, b, 0, none), base);
    int64_t m, n, count;
    cusparseSpMatGetSize(out.matrix, &m, &n, &count);
    MUST(count != int64_t(expected.values.size()));
    void *indices = allocate(4 * count), *values = allocate(16 * count);
    MUST(cusparseCsrSetPointers(out.matrix, out.first, indices, values));
    MUST(cusparseSpGEMM_copy(handle, N, N, alpha.at, left.matrix, right.matrix, beta.at, out.matrix, type, CUSPARSE_SPGEMM_DEFAULT, plan));
    compare_indices("SpGEMM", out.first, expected.offsets), compare_indices("SpGEMM", indices, expected.minors), compare("SpGEMM", values, expected.values);
    cusparseSpGEMM_destroyDescr(plan);
}

// Its diagonal dominates.
static Matrix solvable(int rows, int percent) {
    Matrix a(rows, rows, percent);
    for (Number &value : a.values) value /= 64;
    for (int i = 0; i < rows; i++) a.at(i, i) = 4.0 + draw();
    return a;
}

static void solve_triangle() {
    int is_upper = below(2), is_unit = below(2), columns = below(2) ? 0 : below(4) ? 1 + below(9) : 300;
    const cusparseOperation_t op = any_operation(), op_x = cusparseOperation_t(columns ? below(2) : 0);
    Matrix a = solvable(1 + below(200), 1 + below(9)), triangle = a, y(a.rows, std::max(columns, 1));
    for (int i = 0; i < a.rows; i++)
        for (int j = 0; j < a.rows; j++) triangle.at(i, j) = i == j && is_unit ? 1 : i == j || (j > i) == is_upper ? a.at(i, j) : 0;
    Scalar alpha;
    Sparse sparse(a, below(2) ? CUSPARSE_FORMAT_CSR : CUSPARSE_FORMAT_COO, below(2), below(2));
    Dense in({product(1.0 / alpha.value, triangle.under(op), y, 0, y).under(op_x)}), out({Matrix(y.rows, y.columns)});
    MUST(cusparseSpMatSetAttribute(sparse.matrix, CUSPARSE_SPMAT_FILL_MODE, &is_upper, 4));
    MUST(cusparseSpMatSetAttribute(sparse.matrix, CUSPARSE_SPMAT_DIAG_TYPE, &is_unit, 4));
    cusparseSpSVDescr_t one;
    cusparseSpSMDescr_t many;
    cusparseSpSV_createDescr(&one), cusparseSpSM_createDescr(&many);
    if (columns) {
        MUST(cusparseSpSM_bufferSize(handle, op, op_x, alpha.at, sparse.matrix, in.matrix, out.matrix, type, CUSPARSE_SPSM_ALG_DEFAULT, many, &size));
        MUST(cusparseSpSM_analysis(handle, op, op_x, alpha.at, sparse.matrix, in.matrix, out.matrix, type, CUSPARSE_SPSM_ALG_DEFAULT, many, allocate(size)));
        run("SpSM", [&] { return cusparseSpSM_solve(handle, op, op_x, alpha.at, sparse.matrix, in.matrix, out.matrix, type, CUSPARSE_SPSM_ALG_DEFAULT, many); });
    } else {
        MUST(cusparseSpSV_bufferSize(handle, op, alpha.at, sparse.matrix, in.vector, out.vector, type, CUSPARSE_SPSV_ALG_DEFAULT, one, &size));
        MUST(cusparseSpSV_analysis(handle, op, alpha.at, sparse.matrix, in.vector, out.vector, type, CUSPARSE_SPSV_ALG_DEFAULT, one, allocate(size)));
        run("SpSV", [&] { return cusparseSpSV_solve(handle, op, alpha.at, sparse.matrix, in.vector, out.vector, type, CUSPARSE_SPSV_ALG_DEFAULT, one); });
    }
    out.expect(columns ? "SpSM" : "SpSV", {y});
    cusparseSpSV_destroyDescr(one), cusparseSpSM_destroyDescr(many);
}

// Calls the routine of the current type, and gives each pointer the type that it needs.
struct Any {
    void *at;
    template <class Element> operator Element *() const { return (Element *)at; }
};
#define TYPED(name, ...)                                                                                                      \
    (type == CUDA_R_32F ? cusparseS##name(handle, __VA_ARGS__) : type == CUDA_R_64F ? cusparseD##name(handle, __VA_ARGS__) \
     : type == CUDA_C_32F ? cusparseC##name(handle, __VA_ARGS__) : cusparseZ##name(handle, __VA_ARGS__))

static void factor() {
    const bool is_lu = below(2);
    const int m = 1 + below(90), base = below(2);
    Matrix a = solvable(m, 1 + below(30));
    for (int i = 0; i < m && !is_lu; i++) a.at(i, i) = a.at(i, i).real();
    Matrix f = a;
    for (int i = 0; i < m; i++)
        for (int j = 0; j < (is_lu ? m : i + 1); j++) {
            if (a.at(i, j) == 0.0) continue;
            for (int k = 0; k < std::min(i, j); k++) f.at(i, j) -= f.at(i, k) * (is_lu ? f.at(k, j) : conj(f.at(j, k)));
            f.at(i, j) = j < i ? f.at(i, j) / f.at(j, j) : is_lu ? f.at(i, j) : sqrt(f.at(i, j));
        }
    Sparse sparse(a, CUSPARSE_FORMAT_CSR, base, false);
    cusparseMatDescr_t traits;
    csrilu02Info_t lu;
    csric02Info_t cholesky;
    cusparseCreateMatDescr(&traits), cusparseSetMatIndexBase(traits, cusparseIndexBase_t(base)), cusparseCreateCsrilu02Info(&lu), cusparseCreateCsric02Info(&cholesky);
    int bytes;
#define FACTOR(step, ...)                                                                                                                      \
    MUST(is_lu ? TYPED(csrilu02##step, m, sparse.values.size(), traits, Any{sparse.numbers}, Any{sparse.first}, Any{sparse.indices}, lu, __VA_ARGS__) \
               : TYPED(csric02##step, m, sparse.values.size(), traits, Any{sparse.numbers}, Any{sparse.first}, Any{sparse.indices}, cholesky, __VA_ARGS__))
    FACTOR(_bufferSize, &bytes);
    void *buffer = allocate(bytes);
    FACTOR(_analysis, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer);
    FACTOR(, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer);
    compare(is_lu ? "csrilu02" : "csric02", sparse.numbers, Entries(f, a, 0).values);
    cusparseDestroyMatDescr(traits), cusparseDestroyCsrilu02Info(lu), cusparseDestroyCsric02Info(cholesky);
}

static void solve_bands() {
    const int kind = below(5), m = 3 + below(200), n = 1 + below(70), step = m + below(3), reach = kind == 4 ? 2 : 1;
    auto place = [&](int i, int j) { return kind >= 3 ? i * n + j : j * step + i; };
    std::vector<std::vector<Number>> bands(5, std::vector<Number>(n * step));
    std::vector<Number> x(n * step), sides(n * step);
    for (int j = 0; j < n; j++)
        for (int i = 0; i < m; i++) x[place(i, j)] = draw();
    for (int j = 0; j < n; j++)
        for (int i = 0; i < m; i++)
            for (int d = std::max(-reach, -i); d <= reach && i + d < m; d++) {
                // Where the routine pivots, the rows of a dominant matrix have changed places in pairs.
                const int largest = (kind == 0 || kind == 4) && (i ^ 1) < m ? (i ^ 1) - i : 0;
                Number &term = bands[d + 2][place(i, kind < 2 ? 0 : j)];
                if (kind >= 2 || j == 0) term = draw() + (d == largest ? 8.0 : 0.0);
                sides[place(i, j)] += term * x[place(i + d, j)];
            }
    Any d[5], b = {upload(encode(sides, type))};
    for (int i = 0; i < 5; i++) d[i].at = upload(encode(bands[i], type));
#define SOLVE(name, ...) (MUST(TYPED(name##_bufferSizeExt, __VA_ARGS__, &size)), MUST(TYPED(name, __VA_ARGS__, allocate(size))), compare(#name, b.at, x))
    if (kind == 0) SOLVE(gtsv2, m, n, d[1], d[2], d[3], b, step);
    if (kind == 1) SOLVE(gtsv2_nopivot, m, n, d[1], d[2], d[3], b, step);
    if (kind == 2) SOLVE(gtsv2StridedBatch, m, d[1], d[2], d[3], b, n, step);
    if (kind == 3) SOLVE(gtsvInterleavedBatch, 0, m, d[1], d[2], d[3], b, n);
    if (kind == 4) SOLVE(gpsvInterleavedBatch, 0, m, d[0], d[1], d[2], d[3], d[4], b, n);
}

int main() {
    setvbuf(stdout, nullptr, _IONBF, 0);
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cusparseCreate(&handle), cusparseSetStream(handle, stream);
    const std::vector<cudaDataType> types = {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F};
    rounds("SpMV", [] { multiply(type, type, type, 0); }, 16, types);
    rounds("SpMM", [] { multiply(type, type, type, 1 + below(below(2) ? 6 : 140)); }, 16, types);
    rounds("mixed types", mixed, 16, types);
    rounds("SDDMM", sample, 6, types);
    rounds("vectors", vectors, 4, types);
    rounds("sorts", sort, 12, {CUDA_R_32F});
    rounds("SpGEMM", multiply_sparse, 4, types);
    rounds("triangles", solve_triangle, 14, types);
    rounds("factors", factor, 6, types);
    rounds("bands", solve_bands, 12, types);
    rounds("conversions", convert, 6, types);
}
