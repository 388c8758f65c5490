// Seeded matrices, kept on the host as dense complex doubles, and their copies on the device in any type and format.
#include <algorithm>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cusparse.h>
#include <random>
#include <vector>

typedef std::complex<double> Number;
static std::mt19937 generator(17);
static cusparseHandle_t handle;
static cudaStream_t stream;
static cudaDataType type;
static std::vector<void *> allocations;
static int failures;

#define MUST(...) must(#__VA_ARGS__, __VA_ARGS__)
static void must(const char *call, int status) {
    if (status) printf("status %d with type %d from %s\n", status, type, call), failures++;
}

static int below(int limit) { return generator() % limit; }
static bool is_complex(cudaDataType of) { return of == CUDA_C_32F || of == CUDA_C_64F; }
static size_t size_of(cudaDataType of) {
    return of == CUDA_R_8I ? 1 : of == CUDA_R_16F || of == CUDA_R_16BF ? 2 : of == CUDA_R_32F ? 4 : of == CUDA_C_64F ? 16 : 8;
}

// Never 0, and exact in every type.
static Number draw(cudaDataType of = type) {
    const double real = (below(15) - 7.5) / (of == CUDA_R_8I ? 0.5 : 8);
    return {real, is_complex(of) ? (below(15) - 7.5) / 8 : 0};
}

static std::vector<char> encode(const std::vector<Number> &numbers, cudaDataType of) {
    std::vector<char> bytes(numbers.size() * size_of(of));
    for (size_t i = 0; i < numbers.size(); i++) {
        const std::complex<float> single(numbers[i]);
        const __half half = __float2half(single.real());
        const __nv_bfloat16 brain = __float2bfloat16(single.real());
        const signed char byte = single.real();
        const void *from = of == CUDA_R_8I ? &byte : of == CUDA_R_16F ? &half : of == CUDA_R_16BF ? &brain
                           : of == CUDA_R_32F || of == CUDA_C_32F ? (const void *)&single : (const void *)&numbers[i];
        memcpy(&bytes[i * size_of(of)], from, size_of(of));
    }
    return bytes;
}

static void *allocate(size_t size) {
    allocations.push_back(nullptr);
    MUST(cudaMalloc(&allocations.back(), size + 16));
    return allocations.back();
}
template <class T> static T *upload(const std::vector<T> &values) {
    void *copy = allocate(values.size() * sizeof(T));
    MUST(cudaMemcpyAsync(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice, stream));
    MUST(cudaStreamSynchronize(stream));
    return (T *)copy;
}
template <class T> static std::vector<T> download(const void *from, size_t count) {
    std::vector<T> values(count);
    MUST(cudaMemcpyAsync(values.data(), from, count * sizeof(T), cudaMemcpyDeviceToHost, stream));
    MUST(cudaStreamSynchronize(stream));
    return values;
}
static void *upload_indices(const std::vector<int> &indices, bool is_wide) {
    return is_wide ? (void *)upload(std::vector<int64_t>(indices.begin(), indices.end())) : upload(indices);
}

static void compare(const char *what, const void *results, const std::vector<Number> &expected, cudaDataType of = type) {
    const std::vector<char> bytes = download<char>(results, expected.size() * size_of(of));
    const double tolerance = size_of(of) == 2 ? 2e-2 : of == CUDA_R_64F || of == CUDA_C_64F ? 1e-11 : 1e-4;
    for (size_t i = 0; i < expected.size(); i++) {
        const void *at = &bytes[i * size_of(of)];
        const Number result = of == CUDA_R_16F ? Number(__half2float(*(__half *)at)) : of == CUDA_R_16BF ? Number(__bfloat162float(*(__nv_bfloat16 *)at))
                              : of == CUDA_R_32F ? Number(*(float *)at) : of == CUDA_R_64F ? Number(*(double *)at)
                              : of == CUDA_C_32F ? Number(*(std::complex<float> *)at) : *(Number *)at;
        if (!(abs(result - expected[i]) <= tolerance * (1 + abs(expected[i]))))
            return printf("%s in type %d: element %zu is %g, not %g\n", what, of, i, result.real(), expected[i].real()), void(failures++);
    }
}
static void compare_indices(const char *what, const void *results, const std::vector<int> &expected, bool is_wide = false) {
    if (is_wide ? download<int64_t>(results, expected.size()) != std::vector<int64_t>(expected.begin(), expected.end())
                : download<int>(results, expected.size()) != expected)
        printf("%s: wrong indices\n", what), failures++;
}

struct Matrix {
    int rows, columns;
    std::vector<Number> values;

    // With a share under 100, some rows are empty and a few are full.
    Matrix(int m, int n, int percent = 100, cudaDataType of = type) : rows(m), columns(n), values(size_t(m) * n) {
        for (int i = 0; i < m && percent; i++) {
            const int kind = i ? below(40) : 2;
            for (int j = 0; j < n; j++)
                if (percent == 100 || kind == 0 || i + j == 0 || (kind > 4 && below(100) < percent)) at(i, j) = draw(of);
        }
    }
    Number &at(int i, int j) { return values[size_t(i) * columns + j]; }
    Matrix under(cusparseOperation_t op) {
        Matrix result(columns, rows, 0);
        for (int i = 0; i < rows; i++)
            for (int j = 0; j < columns; j++) result.at(j, i) = op == CUSPARSE_OPERATION_TRANSPOSE ? at(i, j) : conj(at(i, j));
        return op ? result : *this;
    }
};

static Matrix product(Number alpha, Matrix a, Matrix b, Number beta, Matrix c) {
    for (Number &each : c.values) each *= beta;
    for (int i = 0; i < a.rows; i++)
        for (int k = 0; k < a.columns; k++)
            for (int j = 0; a.at(i, k) != 0.0 && j < b.columns; j++) c.at(i, j) += alpha * a.at(i, k) * b.at(k, j);
    return c;
}

static cusparseOperation_t any_operation(cudaDataType of = type) { return cusparseOperation_t(below(is_complex(of) ? 3 : 2)); }

// A batch of matrices with gaps, which must keep their value.
struct Dense {
    cudaDataType of;
    bool by_rows = below(2);
    int step;
    void *values;
    cusparseDnMatDescr_t matrix;
    cusparseDnVecDescr_t vector;

    std::vector<Number> lay_out(std::vector<Matrix> batch) {
        const int lines = by_rows ? batch[0].rows : batch[0].columns;
        std::vector<Number> numbers(batch.size() * lines * step, 5);
        for (size_t k = 0; k < batch.size(); k++)
            for (int i = 0; i < batch[0].rows; i++)
                for (int j = 0; j < batch[0].columns; j++) numbers[k * lines * step + (by_rows ? i * step + j : j * step + i)] = batch[k].at(i, j);
        return numbers;
    }
    Dense(std::vector<Matrix> batch, cudaDataType kind = type) : of(kind) {
        const int rows = batch[0].rows, columns = batch[0].columns;
        by_rows &= columns > 1;
        step = (by_rows ? columns : rows) + below(3);
        values = upload(encode(lay_out(batch), of));
        MUST(cusparseCreateDnMat(&matrix, rows, columns, step, values, of, by_rows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
        MUST(cusparseDnMatSetStridedBatch(matrix, batch.size(), batch.size() > 1 ? step * (by_rows ? rows : columns) : 0));
        MUST(cusparseCreateDnVec(&vector, rows, values, of));
    }
    ~Dense() { cusparseDestroyDnMat(matrix), cusparseDestroyDnVec(vector); }
    void expect(const char *what, std::vector<Matrix> batch) { compare(what, values, lay_out(batch), of); }
};

// The entries of `a` where `pattern` has one.
struct Entries {
    std::vector<int> offsets, majors, minors;
    std::vector<Number> values;

    Entries(Matrix a, Matrix pattern, int base, bool by_columns = false) : offsets{base} {
        if (by_columns) a = a.under(CUSPARSE_OPERATION_TRANSPOSE), pattern = pattern.under(CUSPARSE_OPERATION_TRANSPOSE);
        for (int i = 0; i < a.rows; i++) {
            for (int j = 0; j < a.columns; j++)
                if (pattern.at(i, j) != 0.0) majors.push_back(i + base), minors.push_back(j + base), values.push_back(a.at(i, j));
            offsets.push_back(minors.size() + base);
        }
    }
};

struct Sparse : Entries {
    void *first, *indices, *numbers;
    cusparseSpMatDescr_t matrix;

    Sparse(Matrix a, int format, int base, bool is_wide, cudaDataType of = type) : Entries(a, a, base, format == CUSPARSE_FORMAT_CSC) {
        const cusparseIndexType_t index = is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
        first = upload_indices(format == CUSPARSE_FORMAT_COO ? majors : offsets, is_wide);
        indices = upload_indices(minors, is_wide);
        numbers = upload(encode(values, of));
        if (format == CUSPARSE_FORMAT_COO)
            MUST(cusparseCreateCoo(&matrix, a.rows, a.columns, values.size(), first, indices, numbers, index, cusparseIndexBase_t(base), of));
        else
            MUST((format == CUSPARSE_FORMAT_CSR ? cusparseCreateCsr : cusparseCreateCsc)(&matrix, a.rows, a.columns, values.size(), first, indices, numbers, index, index, cusparseIndexBase_t(base), of));
    }
    ~Sparse() { cusparseDestroySpMat(matrix); }
};

// It is where the pointer mode says.
struct Scalar {
    Number value;
    std::vector<char> bytes;
    const void *at;

    Scalar(Number number = draw()) : value(number), bytes(encode({number}, type)) {
        cusparsePointerMode_t mode;
        cusparseGetPointerMode(handle, &mode);
        at = mode == CUSPARSE_POINTER_MODE_DEVICE ? upload(bytes) : bytes.data();
    }
};

// Makes the call, or half the time captures it and launches the graph.
template <class Call> static void run(const char *what, Call call) {
    if (below(2)) return must(what, call());
    cudaGraph_t graph;
    cudaGraphExec_t launchable;
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    must(what, call());
    MUST(cudaStreamEndCapture(stream, &graph));
    MUST(cudaGraphInstantiateWithFlags(&launchable, graph, 0));
    MUST(cudaGraphLaunch(launchable, stream));
    MUST(cudaStreamSynchronize(stream));
    cudaGraphExecDestroy(launchable), cudaGraphDestroy(graph);
}

static void rounds(const char *name, void (*test)(), int count, const std::vector<cudaDataType> &types) {
    failures = 0;
    for (cudaDataType each : types)
        for (int i = 0; i < count; i++) {
            type = each;
            cusparseSetPointerMode(handle, cusparsePointerMode_t(below(2)));
            test();
            for (; !allocations.empty(); allocations.pop_back()) cudaFree(allocations.back());
        }
    printf("%s: %d wrong\n", name, failures);
}
