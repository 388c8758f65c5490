// Matrices that are large enough to stay on a GPU, with odd sizes and padding. Each result is judged
// by its equation, on a random vector. It checks itself. nvcc flags: -lcusolver
#include <complex>
#include <cstdio>
#include <cusolverDn.h>
#include <random>
#include <vector>

using Number = std::complex<double>;
using Vector = std::vector<Number>;
static std::mt19937 source(5);
static cusolverDnHandle_t handle;
static void *work;
static int *info, *pivots, wrong;
enum { WORK = 1 << 21, PADDING = 3 };

static Number draw(bool is_complex) {
    std::normal_distribution<double> normal;
    const double real = normal(source);
    return Number(real, is_complex ? normal(source) : 0);
}

struct Matrix {
    int m, n;
    Vector cells;
    template <class F> Matrix(int rows, int columns, F cell) : m(rows), n(columns), cells(m * n) {
        for (int i = 0; i < m * n; i++) cells[i] = cell(i % m, i / m);
    }
    Number at(int i, int j) const { return cells[j * m + i]; }
    Matrix adjoint() const { return Matrix(n, m, [&](int i, int j) { return std::conj(at(j, i)); }); }
    Matrix upper(int rows) const { return Matrix(rows, n, [&](int i, int j) { return i <= j ? at(i, j) : 0; }); }
    Vector operator*(const Vector &x) const {
        Vector y(m);
        for (int i = 0; i < m * n; i++) y[i % m] += cells[i] * x[i / m];
        return y;
    }
};

template <class T, class R> struct Array {
    static constexpr int parts = sizeof(T) / sizeof(R);
    int m, n, ld;
    T *data;
    explicit Array(const Matrix &given) : m(given.m), n(given.n), ld(m + PADDING) {
        std::vector<R> host(ld * n * parts, 55);
        for (int i = 0; i < m * n * parts; i++)
            host[(i / parts / m * ld + i / parts % m) * parts + i % parts] = ((const double *)&given.cells[i / parts])[i % parts];
        cudaMalloc(&data, host.size() * sizeof(R));
        cudaMemcpy(data, host.data(), host.size() * sizeof(R), cudaMemcpyHostToDevice);
    }
    ~Array() { cudaFree(data); }
    Matrix get() const {
        std::vector<R> host(ld * n * parts);
        cudaMemcpy(host.data(), data, host.size() * sizeof(R), cudaMemcpyDeviceToHost);
        for (int i = 0; i < ld * n; i++) wrong += i % ld >= m && host[i * parts] != 55;
        return Matrix(m, n, [&](int i, int j) { return Number(host[(j * ld + i) * parts], parts == 2 ? host[(j * ld + i) * parts + 1] : 0); });
    }
};

static int read_info() {
    int result = -1;
    cudaMemcpy(&result, info, sizeof result, cudaMemcpyDeviceToHost);
    return result;
}

static void expect(const char *name, int status, const Vector &got, const Vector &wanted, double tolerance) {
    double error = 0, norm = 0;
    for (size_t i = 0; i < wanted.size(); i++) error += std::norm(got[i] - wanted[i]), norm += std::norm(wanted[i]);
    if (status == 0 && read_info() == 0 && std::sqrt(error / norm) < tolerance) return;
    printf("wrong: %s: status %d info %d error %g\n", name, status, read_info(), std::sqrt(error / norm));
    wrong++;
}

#define CHECKS(P, T, R, or_)                                                                                         \
    static void check_##P(int n) {                                                                                   \
        using On = Array<T, R>;                                                                                      \
        const bool is_complex = On::parts == 2;                                                                      \
        const double tolerance = sizeof(R) == 4 ? 1e-4 : 1e-12;                                                      \
        const cublasOperation_t adjoint = is_complex ? CUBLAS_OP_C : CUBLAS_OP_T;                                    \
        auto any = [&](int rows, int columns) { return Matrix(rows, columns, [&](int, int) { return draw(is_complex); }); }; \
        const Matrix g = any(n, n), sides = any(n, 3);                                                               \
        const Matrix spd(n, n, [&](int i, int j) { return g.at(i, j) + std::conj(g.at(j, i)) + Number(i == j ? n / 2 : 0); }); \
        const Vector x = any(2 * n, 1).cells;                                                                        \
        T *scratch = (T *)work;                                                                                      \
        int status;                                                                                                  \
        for (bool is_upper : {false, true}) {                                                                        \
            const cublasFillMode_t fill = is_upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER;                \
            auto is_other = [&](int i, int j) { return is_upper ? i > j : i < j; };                                  \
            On a(Matrix(n, n, [&](int i, int j) { return is_other(i, j) ? 77 : spd.at(i, j); })), b(sides);          \
            status = cusolverDn##P##potrf(handle, fill, n, a.data, a.ld, scratch, WORK, info);                       \
            const Matrix got = a.get(), u = (is_upper ? got : got.adjoint()).upper(n);                               \
            for (int i = 0; i < n * n; i++) status |= is_other(i % n, i / n) && got.cells[i] != 77.0;                \
            expect(#P "potrf", status, u.adjoint() * (u * x), spd * x, tolerance);                                   \
            status = cusolverDn##P##potrs(handle, fill, n, 3, a.data, a.ld, b.data, b.ld, info);                     \
            expect(#P "potrs", status, spd * (b.get() * x), sides * x, tolerance);                                   \
            On bad(Matrix(n, n, [&](int i, int j) { return i == 200 && j == 200 ? -1 : spd.at(i, j); }));            \
            cusolverDn##P##potrf(handle, fill, n, bad.data, bad.ld, scratch, WORK, info);                            \
            printf(#P "potrf stops at %d\n", read_info());                                                           \
        }                                                                                                            \
        for (int form = 0; form < 4; form++) {                                                                       \
            const Matrix given = form == 0 ? spd : form == 1 ? g : form == 2 ? any(n + 70, n) : any(n, n + 70);      \
            const int order = std::min(given.m, given.n);                                                            \
            On a(given);                                                                                             \
            status = cusolverDn##P##getrf(handle, a.m, a.n, a.data, a.ld, scratch, form ? pivots : nullptr, info);   \
            const Matrix got = a.get();                                                                              \
            std::vector<int> rows(order);                                                                            \
            cudaMemcpy(rows.data(), pivots, order * sizeof(int), cudaMemcpyDeviceToHost);                            \
            Vector wanted = given * x;                                                                               \
            for (int i = 0; form && i < order; i++) std::swap(wanted[i], wanted[rows[i] - 1]);                       \
            const Matrix l(a.m, order, [&](int i, int j) { return i > j ? got.at(i, j) : Number(i == j); });         \
            expect(#P "getrf", status, l * (got.upper(order) * x), wanted, tolerance);                               \
            for (int turn = 0; form < 2 && turn < 2; turn++) {                                                       \
                const Matrix op = turn ? given.adjoint() : given;                                                    \
                const Vector product = op * x;                                                                       \
                On b(Matrix(n, 1, [&](int i, int) { return product[i]; }));                                          \
                status = cusolverDn##P##getrs(handle, turn ? adjoint : CUBLAS_OP_N, n, 1, a.data, a.ld, form ? pivots : nullptr, b.data, b.ld, info); \
                expect(#P "getrs", status, op * b.get().cells, product, tolerance);                                  \
            }                                                                                                        \
        }                                                                                                            \
        On singular(Matrix(n, n, [&](int i, int j) { return j == 100 ? 0 : g.at(i, j); }));                          \
        cusolverDn##P##getrf(handle, n, n, singular.data, singular.ld, scratch, pivots, info);                       \
        printf(#P "getrf finds zero at %d\n", read_info());                                                          \
        for (const Matrix &given : {any(n + 70, n), any(n, n + 70)}) {                                               \
            const int m = given.m;                                                                                   \
            On a(given), tau(any(n, 1));                                                                             \
            status = cusolverDn##P##geqrf(handle, m, a.n, a.data, a.ld, tau.data, scratch, WORK, info);              \
            const Matrix got = a.get();                                                                              \
            On full(Matrix(m, m, [&](int i, int j) { return j < n ? got.at(i, j) : 9; }));                           \
            status |= cusolverDn##P##or_##gqr(handle, m, m, n, full.data, full.ld, tau.data, scratch, WORK, info);   \
            const Matrix q = full.get();                                                                             \
            expect(#P "geqrf", status, q * (got.upper(m) * x), given * x, tolerance);                                \
            expect(#P "orgqr", status, q.adjoint() * (q * x), Vector(x.begin(), x.begin() + m), tolerance);          \
            for (int form = 0; m > n && form < 4; form++) {                                                          \
                const bool is_right = form & 1;                                                                      \
                const Matrix c = is_right ? any(5, m) : any(m, 5), op = form & 2 ? q.adjoint() : q;                  \
                On b(c);                                                                                             \
                status = cusolverDn##P##or_##mqr(handle, is_right ? CUBLAS_SIDE_RIGHT : CUBLAS_SIDE_LEFT, form & 2 ? adjoint : CUBLAS_OP_N, b.m, b.n, n, \
                                                 a.data, a.ld, tau.data, b.data, b.ld, scratch, WORK, info);         \
                expect(#P "ormqr", status, b.get() * x, is_right ? c * (op * x) : op * (c * x), tolerance);          \
            }                                                                                                        \
        }                                                                                                            \
    }

CHECKS(S, float, float, or)
CHECKS(D, double, double, or)
CHECKS(C, cuComplex, float, un)
CHECKS(Z, cuDoubleComplex, double, un)

int main() {
    cusolverDnCreate(&handle);
    cudaMalloc(&work, 16 * WORK);
    cudaMalloc(&info, sizeof *info);
    cudaMalloc(&pivots, 1024 * sizeof *pivots);
    check_S(385), check_D(353), check_C(320), check_Z(331);
    cusolverDnDestroy(handle);
    printf("%d wrong\n", wrong);
}
