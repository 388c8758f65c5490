// Random dense problems, each judged by the equation that defines its answer: ROUNDS SEED. It checks
// itself. nvcc flags: -lcusolver
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cusolverDn.h>
#include <random>
#include <vector>

using Number = std::complex<double>;
static std::mt19937 source;
static int draw(int count) { return (int)(source() % count); }
static cusolverDnHandle_t handle;
static cusolverDnParams_t params;
static cudaStream_t stream;
static int wrong;

struct Matrix {
    int m, n;
    std::vector<Number> cells;
    Matrix(int rows, int columns, double diagonal = 0) : m(rows), n(columns), cells(rows * columns) {
        for (int i = 0; i < std::min(m, n); i++) at(i, i) = diagonal;
    }
    Number &at(int i, int j) { return cells[j * m + i]; }
    Number at(int i, int j) const { return cells[j * m + i]; }
    template <class F> Matrix map(int rows, int columns, F cell) const {
        Matrix result(rows, columns);
        for (int i = 0; i < rows * columns; i++) result.cells[i] = cell(i % rows, i / rows);
        return result;
    }
    Matrix adjoint() const { return map(n, m, [&](int i, int j) { return std::conj(at(j, i)); }); }
    Matrix corner(int rows, int columns) const { return map(rows, columns, [&](int i, int j) { return at(i, j); }); }
    Matrix upper() const { return map(m, n, [&](int i, int j) { return i <= j ? at(i, j) : 0; }); }
    Matrix diagonal(int count) const { return map(count, count, [&](int i, int j) { return i == j ? cells[i] : 0; }); }
    Matrix operator*(const Matrix &right) const {
        return map(m, right.n, [&](int i, int j) {
            Number sum = 0;
            for (int k = 0; k < n; k++) sum += at(i, k) * right.at(k, j);
            return sum;
        });
    }
};

// A matrix on the device, with rows of padding that must stay as they are.
template <class T, class R> struct Array {
    static constexpr int parts = sizeof(T) / sizeof(R);
    int m, n, ld;
    T *data;
    explicit Array(const Matrix &given, int padding = draw(3)) : m(given.m), n(given.n), ld(m + padding) {
        std::vector<R> host(ld * n * parts, 55);
        for (int i = 0; i < m * n * parts; i++)
            host[(i / parts / m * ld + i / parts % m) * parts + i % parts] = i % parts ? given.cells[i / parts].imag() : given.cells[i / parts].real();
        cudaMalloc(&data, host.size() * sizeof(R));
        cudaMemcpyAsync(data, host.data(), host.size() * sizeof(R), cudaMemcpyHostToDevice, stream);
    }
    Array(const Array &) = delete;
    ~Array() { cudaFree(data); }
    Matrix get() const {
        std::vector<R> host(ld * n * parts);
        cudaMemcpyAsync(host.data(), data, host.size() * sizeof(R), cudaMemcpyDeviceToHost, stream);
        cudaStreamSynchronize(stream);
        for (int i = 0; i < ld * n; i++) wrong += i % ld >= m && host[i * parts] != 55;
        return Matrix(0, 0).map(m, n, [&](int i, int j) { return Number(host[(j * ld + i) * parts], parts == 2 ? host[(j * ld + i) * parts + 1] : 0); });
    }
};

static void *work;
static int *info;
static char host_work[1 << 22];
enum { WORK = 1 << 20 };
#define BUFFERS work, 16 * WORK, host_work, sizeof host_work, info

static void expect(const char *name, int status, const Matrix &got, const Matrix &wanted, double tolerance) {
    int result = -1;
    cudaMemcpyAsync(&result, info, sizeof result, cudaMemcpyDeviceToHost, stream);
    cudaMemsetAsync(info, 1, sizeof result, stream);
    cudaStreamSynchronize(stream);
    double error = 0, norm = 1e-30;
    for (size_t i = 0; i < wanted.cells.size(); i++)
        error += std::norm(got.cells[i] - wanted.cells[i]), norm += std::norm(wanted.cells[i]);
    if (status == 0 && result == 0 && std::sqrt(error / norm) < tolerance) return;
    printf("wrong: %s %dx%d: status %d info %d error %g\n", name, wanted.m, wanted.n, status, result, std::sqrt(error / norm));
    wrong++;
}

#define CHECKS(P, T, R, type, real_type, sy, or_)                                                                    \
    static void check_##P() {                                                                                        \
        using On = Array<T, R>;                                                                                      \
        const bool is_complex = On::parts == 2;                                                                      \
        const double tolerance = sizeof(R) == 4 ? 2e-4 : 1e-11;                                                      \
        const int n = 1 + draw(24), m = n + draw(9), count = 1 + draw(4);                                            \
        std::normal_distribution<double> normal;                                                                     \
        auto any = [&](int rows, int columns) { return Matrix(0, 0).map(rows, columns, [&](int, int) { return Number(normal(source), is_complex ? normal(source) : 0); }); }; \
        auto definite = [&] { Matrix g = any(n, n), s = g * g.adjoint(); for (int i = 0; i < n; i++) s.at(i, i) = s.at(i, i).real() + n; return s; }; \
        const Matrix tall = any(m, n), spd = definite(), second = definite(), sides = any(n, count);                 \
        const cublasFillMode_t fill = draw(2) ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER;                     \
        const cusolverEigMode_t vectors = CUSOLVER_EIG_MODE_VECTOR;                                                  \
        T *scratch = (T *)work;                                                                                      \
        int size = 0, status;                                                                                        \
        {   On a(spd), b(sides);                                                                                     \
            status = cusolverDn##P##potrf_bufferSize(handle, fill, n, a.data, a.ld, &size);                          \
            status |= cusolverDn##P##potrf(handle, fill, n, a.data, a.ld, scratch, size, info);                      \
            const Matrix u = (fill == CUBLAS_FILL_MODE_UPPER ? a.get() : a.get().adjoint()).upper();                 \
            expect(#P "potrf", status, u.adjoint() * u, spd, tolerance);                                             \
            status = cusolverDn##P##potrs(handle, fill, n, count, a.data, a.ld, b.data, b.ld, info);                 \
            expect(#P "potrs", status, spd * b.get(), sides, tolerance);                                             \
            status = cusolverDn##P##potri(handle, fill, n, a.data, a.ld, scratch, WORK, info);                       \
            const Matrix half = fill == CUBLAS_FILL_MODE_UPPER ? a.get() : a.get().adjoint();                        \
            expect(#P "potri", status, spd * half.map(n, n, [&](int i, int j) { return i <= j ? half.at(i, j) : std::conj(half.at(j, i)); }), Matrix(n, n, 1), tolerance); } \
        {   On a(spd, 1), a2(second, 1), b(any(n, 1), 1), b2(sides.corner(n, 1), 1);                                 \
            T *pointers[] = {a.data, a2.data, b.data, b2.data};                                                      \
            cudaMemcpyAsync(work, pointers, sizeof pointers, cudaMemcpyHostToDevice, stream);                        \
            status = cusolverDn##P##potrfBatched(handle, fill, n, (T **)work, a.ld, info, 2);                        \
            status |= cusolverDn##P##potrsBatched(handle, fill, n, 1, (T **)work, a.ld, (T **)work + 2, b.ld, info, 2); \
            expect(#P "potrsBatched", status, second * b2.get(), sides.corner(n, 1), tolerance); }                   \
        {   const bool pivots = draw(3), is_wide = draw(2), is_adjoint = draw(2);                                    \
            const Matrix square = pivots ? any(n, n) : spd;                                                          \
            On a(square), b(square.adjoint() * sides), c(square * sides), &x = is_adjoint ? b : c;                   \
            const Matrix given = x.get();                                                                            \
            const cublasOperation_t operation = is_adjoint ? CUBLAS_OP_C : CUBLAS_OP_N;                              \
            int64_t *rows = pivots ? (int64_t *)(info + 64) : nullptr;                                               \
            status = is_wide ? cusolverDnXgetrf(handle, params, n, n, type, a.data, a.ld, rows, type, BUFFERS)       \
                             : cusolverDn##P##getrf(handle, n, n, a.data, a.ld, scratch, (int *)rows, info);         \
            status |= is_wide ? cusolverDnXgetrs(handle, params, operation, n, count, type, a.data, a.ld, rows, type, x.data, x.ld, info) \
                              : cusolverDn##P##getrs(handle, operation, n, count, a.data, a.ld, (int *)rows, x.data, x.ld, info); \
            expect(#P "getrs", status, (is_adjoint ? square.adjoint() : square) * x.get(), given, tolerance); }      \
        {   On a(tall), tau(Matrix(n, 1)), c(tall);                                                                  \
            status = cusolverDn##P##geqrf(handle, m, n, a.data, a.ld, tau.data, scratch, WORK, info);                \
            const Matrix r = a.get().upper();                                                                        \
            status |= cusolverDn##P##or_##mqr(handle, CUBLAS_SIDE_LEFT, is_complex ? CUBLAS_OP_C : CUBLAS_OP_T, m, n, n, a.data, a.ld, tau.data, c.data, c.ld, scratch, WORK, info); \
            expect(#P "ormqr", status, c.get(), r, tolerance);                                                       \
            status = cusolverDn##P##or_##gqr(handle, m, n, n, a.data, a.ld, tau.data, scratch, WORK, info);          \
            expect(#P "orgqr", status, a.get() * r.corner(n, n), tall, tolerance); }                                 \
        syevjInfo_t jacobi;                                                                                          \
        cusolverDnCreateSyevjInfo(&jacobi);                                                                          \
        for (int form = 0; form < 7; form++) {                                                                       \
            On a(spd), b(second);                                                                                    \
            Array<R, R> w(Matrix(n, 1));                                                                             \
            const int first = 1 + draw(n), last = first + draw(n - first + 1);                                       \
            int found = n;                                                                                           \
            status = form == 0 ? cusolverDn##P##sy##evd(handle, vectors, fill, n, a.data, a.ld, w.data, scratch, WORK, info) \
                   : form == 1 ? cusolverDn##P##sy##evj(handle, vectors, fill, n, a.data, a.ld, w.data, scratch, WORK, info, jacobi) \
                   : form == 2 ? cusolverDnXsyevd(handle, params, vectors, fill, n, type, a.data, a.ld, real_type, w.data, type, BUFFERS) \
                   : form == 3 ? cusolverDn##P##sy##evdx(handle, vectors, CUSOLVER_EIG_RANGE_I, fill, n, a.data, a.ld, 0, 0, first, last, &found, w.data, scratch, WORK, info) \
                   : form == 4 ? cusolverDn##P##sy##evjBatched(handle, vectors, fill, n, a.data, a.ld, w.data, scratch, WORK, info, jacobi, 1) \
                   : form == 5 ? cusolverDn##P##sy##gvd(handle, CUSOLVER_EIG_TYPE_1, vectors, fill, n, a.data, a.ld, b.data, b.ld, w.data, scratch, WORK, info) \
                               : cusolverDn##P##sy##gvj(handle, CUSOLVER_EIG_TYPE_1, vectors, fill, n, a.data, a.ld, b.data, b.ld, w.data, scratch, WORK, info, jacobi); \
            status |= form == 3 && found != last - first + 1;                                                        \
            const Matrix v = a.get().corner(n, found), metric = form >= 5 ? second : Matrix(n, n, 1);                \
            const Matrix unit = v.adjoint() * metric * v;                                                            \
            expect(#P "syev", status, spd * v * unit, metric * v * w.get().diagonal(found), tolerance);              \
        }                                                                                                            \
        cusolverDnDestroySyevjInfo(jacobi);                                                                          \
        gesvdjInfo_t sweeps;                                                                                         \
        cusolverDnCreateGesvdjInfo(&sweeps);                                                                         \
        for (int form = 0; form < 5; form++) {                                                                       \
            const Matrix given = form == 3 ? tall.adjoint() : tall;                                                  \
            On a(given), u(Matrix(given.m, given.m)), v(Matrix(given.n, given.n));                                   \
            Array<R, R> s(Matrix(n, 1));                                                                             \
            status = form == 0 ? cusolverDn##P##gesvd(handle, 'A', 'A', m, n, a.data, a.ld, s.data, u.data, u.ld, v.data, v.ld, scratch, WORK, nullptr, info) \
                   : form == 1 ? cusolverDnXgesvd(handle, params, 'S', 'S', m, n, type, a.data, a.ld, real_type, s.data, type, u.data, u.ld, type, v.data, v.ld, type, BUFFERS) \
                   : form < 4 ? cusolverDn##P##gesvdj(handle, vectors, draw(2), given.m, given.n, a.data, a.ld, s.data, u.data, u.ld, v.data, v.ld, scratch, WORK, info, sweeps) \
                              : cusolverDn##P##gesvdjBatched(handle, vectors, m, n, a.data, a.ld, s.data, u.data, u.ld, v.data, v.ld, scratch, WORK, info, sweeps, 1); \
            const Matrix right = (form < 2 ? v.get() : v.get().adjoint()).corner(n, given.n);                        \
            expect(#P "gesvd", status, u.get().corner(given.m, n) * s.get().diagonal(n) * right, given, tolerance);  \
        }                                                                                                            \
        cusolverDnDestroyGesvdjInfo(sweeps);                                                                         \
    }

CHECKS(S, float, float, CUDA_R_32F, CUDA_R_32F, sy, or)
CHECKS(D, double, double, CUDA_R_64F, CUDA_R_64F, sy, or)
CHECKS(C, cuComplex, float, CUDA_C_32F, CUDA_R_32F, he, un)
CHECKS(Z, cuDoubleComplex, double, CUDA_C_64F, CUDA_R_64F, he, un)

int main(int count, char **arguments) {
    source.seed(count > 2 ? atoi(arguments[2]) : 1);
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cusolverDnCreate(&handle);
    cusolverDnSetStream(handle, stream);
    cusolverDnCreateParams(&params);
    cudaMalloc(&work, 16 * WORK);
    cudaMalloc(&info, 1024);
    for (int round = count > 1 ? atoi(arguments[1]) : 10; round > 0; round--)
        check_S(), check_D(), check_C(), check_Z();
    printf("%d wrong\n", wrong);
}
